\* check:
\* expect: error|incomplete says=JsonSerialize says=--allow-io
---- MODULE GuardJson ----
EXTENDS Json
ASSUME JsonSerialize("made/written.json", <<1>>)
====
