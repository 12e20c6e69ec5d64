\* check: --allow-io
\* expect: holds
---- MODULE Writing ----
EXTENDS Json, CSV, IOUtils, Sequences, Naturals
Opening(how) == [format |-> "TXT", charset |-> "UTF-8", openOptions |-> how]
Data == <<[list |-> <<1, 2>>], <<"text">>>>
Works(file) ==
  /\ JsonSerialize(file, Data) /\ JsonDeserialize(file) = Data
  /\ ndJsonSerialize(file, Data) /\ ndJsonDeserialize(file) = Data
  /\ Serialize("", file, Opening(<<"CREATE_NEW">>)).exitValue = 1
  /\ Serialize("first\n", file, Opening(<<"TRUNCATE_EXISTING">>)).exitValue = 0
  /\ CSVWrite("%s;%s", <<1, "a">>, file) /\ CSVWriteRecord([size |-> 2], ";", TRUE, file)
  /\ Deserialize(file, Opening(<<>>)).stdout = "first\n1;\"a\"\nsize\n2\n"
ASSUME \E line \in {IOExec(<<"mktemp">>).stdout} :
  LET file == SubSeq(line, 1, Len(line) - 1) IN Works(file) /\ IOExec(<<"rm", file>>).exitValue = 0
====
