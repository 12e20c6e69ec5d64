\* check: --allow-io
\* expect: holds
\* check:
\* expect: error|incomplete says=IOExec says=--allow-io
---- MODULE Commands ----
EXTENDS IOUtils, TLCExt
ASSUME IOExec(<<"echo", "$HOME; *">>) = [exitValue |-> 0, stdout |-> "$HOME; *\n", stderr |-> ""]
ASSUME IOExec(<<"cat", "table.csv">>).stdout = "1;x\n2;\n" /\ IOExec(<<"false">>).exitValue = 1
ASSUME IOEnvExec([COUNT |-> 3], <<"printenv", "COUNT">>).stdout = "3\n"
ASSUME IOExecTemplate(<<"echo", "%2$s%3s%%">>, <<"a", "b">>).stdout = "b  a%\n"
ASSUME AssertError("", IOExec(<<"./absent">>)) /\ AssertError("", IOExec(<<>>))
====
