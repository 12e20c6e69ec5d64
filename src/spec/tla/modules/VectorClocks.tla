---- MODULE VectorClocks ----
EXTENDS Naturals, Sequences, Functions
LOCAL Ordering == INSTANCE SequencesExt

LOCAL TimeOf(clock, process) == IF process \in DOMAIN clock THEN clock[process] ELSE 0

\* Each entry's clock is ahead of each earlier one for some process.
IsCausalOrder(log, ClockOf(_)) ==
  \A late \in 2..Len(log) :
    LET clock == ClockOf(log[late])
    IN \A early \in 1..(late - 1) :
         \E process \in DOMAIN clock : clock[process] > TimeOf(ClockOf(log[early]), process)

\* A clock has a smaller sum than any that follows from it. Ties keep the order of the log.
CausalOrder(log, ClockOf(_), NodeOf(_), ProcessesOf(_)) ==
  LET Weight(clock) == SumFunctionOnSet(clock, ProcessesOf(clock))
      ranked == Ordering!SetToSeq({<<Weight(ClockOf(log[index])), index>> : index \in DOMAIN log})
  IN [place \in DOMAIN log |-> log[ranked[place][2]]]
====
