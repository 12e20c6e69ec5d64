\* check:
\* expect: holds states=1 transitions=2
\* check: --config EnabledInInstanceUnfair.cfg --keep-going
\* expect: property findings=3 says=FairAtZero says=SpecAtZero says=SpecOfSum
-------------------------- MODULE EnabledInInstance --------------------------
\* ENABLED binds the primed variables of its own module, whatever is substituted for them.
EXTENDS Naturals
VARIABLES x, y

Spec == x = 0 /\ y = 0 /\ [][UNCHANGED <<x, y>>]_<<x, y>>

Zero == INSTANCE Counter WITH v <- 0, w <- x
Two == INSTANCE Counter WITH v <- 2, w <- x
Sum == INSTANCE Counter WITH v <- x + y, w <- x
Same == INSTANCE Counter WITH v <- x, w <- x

Enabled ==
  /\ Zero!CanInc /\ Zero!CanChange /\ Zero!CanDiffer /\ Zero!CanFollow
  /\ Sum!CanInc /\ Sum!CanChange
  /\ Same!CanPart
  /\ ~Two!CanInc

FairAtTwo == Two!Fair
FairAtZero == Zero!Fair
SpecAtZero == Zero!Spec
SpecOfSum == Sum!Spec
=============================================================================
