\* check:
\* expect: error|incomplete says=JsonSerialize says=--allow-io
EXTENDS Json
ASSUME JsonSerialize("made/written.json", <<1>>)
---- MODULE GuardJson ----

====
