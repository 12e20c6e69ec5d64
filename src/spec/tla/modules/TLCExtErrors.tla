---- MODULE TLCExtErrors ----
\* Part of TLCExt. It stands apart so that AssertError can be refused in any module named TLCExt,
\* where it would be a stand-in that is always true.
LOCAL Fails(Attempt(_)) == "native"

\* The message is not compared, since the wording of errors is not TLC's.
AssertError(message, expression) == Fails(LAMBDA unused : expression)
====
