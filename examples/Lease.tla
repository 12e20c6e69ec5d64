\* check:
\* expect: invariant says=InOrder steps=6
\* check: -DFixed=TRUE
\* expect: holds states=53
-------------------------------- MODULE Lease --------------------------------
\* Clients take turns at a disk, each under a lease. A lease can run out while
\* its holder is paused, and the holder then writes over a later client's data.
\* With -DFixed=TRUE, the disk refuses a lease that is older than one it has seen.
EXTENDS Naturals, Sequences
CONSTANTS Clients, MostLeases, Fixed

VARIABLES server, \* How many leases it has granted, and whether the last still runs.
          lease,  \* The number of the lease that each client believes it has, or 0.
          disk    \* The lease of each write so far.
vars == <<server, lease, disk>>

Init == /\ server = [granted |-> 0, busy |-> FALSE]
        /\ lease = [c \in Clients |-> 0]
        /\ disk = <<>>

Acquire(c) == /\ ~server.busy /\ lease[c] = 0 /\ server.granted < MostLeases
              /\ server' = [granted |-> server.granted + 1, busy |-> TRUE]
              /\ lease' = [lease EXCEPT ![c] = server'.granted]
              /\ UNCHANGED disk

Expire == /\ server.busy
          /\ server' = [server EXCEPT !.busy = FALSE]
          /\ UNCHANGED <<lease, disk>>

Refused(c) == Fixed /\ \E i \in DOMAIN disk : disk[i] > lease[c]

Write(c) == /\ lease[c] # 0
            /\ disk' = IF Refused(c) THEN disk ELSE Append(disk, lease[c])
            /\ lease' = [lease EXCEPT ![c] = 0]
            /\ UNCHANGED server

Done == server.granted = MostLeases /\ UNCHANGED vars

Next == Expire \/ Done \/ \E c \in Clients : Acquire(c) \/ Write(c)
Spec == Init /\ [][Next]_vars

InOrder == \A i \in 2..Len(disk) : disk[i - 1] < disk[i]
==============================================================================
