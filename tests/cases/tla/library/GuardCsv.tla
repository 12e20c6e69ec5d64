\* check:
\* expect: error|incomplete says=CSVWrite says=--allow-io
---- MODULE GuardCsv ----
EXTENDS CSV
ASSUME CSVWrite("%s", <<1>>, "written.csv")
====
