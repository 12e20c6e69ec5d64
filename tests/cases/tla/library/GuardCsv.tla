\* check:
\* expect: error|incomplete says=CSVWrite says=--allow-io
EXTENDS CSV
ASSUME CSVWrite("%s", <<1>>, "written.csv")
---- MODULE GuardCsv ----

====
