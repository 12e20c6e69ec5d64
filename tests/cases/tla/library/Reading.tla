\* check:
\* expect: holds
---- MODULE Reading ----
\* Reading needs no permission.
EXTENDS Json, CSV, IOUtils, TLCExt, Integers
Plain == [format |-> "TXT", charset |-> "UTF-8"]
ASSUME ndJsonDeserialize("events.ndjson") = <<[kind |-> "send", to |-> <<1, 2>>], <<TRUE>>>>
ASSUME AssertError("", JsonDeserialize("table.csv")) /\ AssertError("", JsonDeserialize("absent"))
ASSUME CSVRecords("table.csv") = 2 /\ CSVRecords("absent") = 0
ASSUME CSVRead(<<"a", "b">>, ";", "table.csv") = <<[a |-> "1", b |-> "x"], [a |-> "2", b |-> ""]>>
ASSUME Deserialize("table.csv", Plain).stdout = "1;x\n2;\n"
ASSUME Deserialize("absent", Plain).exitValue = 1
ASSUME "PATH" \in DOMAIN IOEnv /\ atoi("-12") = -12 /\ zeroPadN(7, 3) = "007"
====
