---- MODULE CSV ----
CSVRead(columns, delimiter, file) == "native"
CSVRecords(file) == "native"

\* These append a line, and need --allow-io.
CSVWrite(template, values, file) == "native"
CSVWriteRecord(record, delimiter, withHeader, file) == "native"
====
