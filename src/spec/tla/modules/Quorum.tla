---- MODULE Quorum ----
\* The nonempty families in which any two quorums meet, and any larger set is a quorum too.
QuorumSystem(S) ==
  {quorums \in SUBSET SUBSET S :
     /\ quorums # {}
     /\ \A quorum \in quorums :
          /\ \A other \in quorums : \E member \in quorum : member \in other
          /\ \A member \in S : quorum \cup {member} \in quorums}
====
