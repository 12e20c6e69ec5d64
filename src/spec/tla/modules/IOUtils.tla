---- MODULE IOUtils ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

IOEnv == "native"
atoi(digits) == "native"
Deserialize(file, options) == "native"

zeroPadN(number, width) ==
  LET RECURSIVE Padded(_)
      Padded(digits) == IF Len(digits) < width THEN Padded("0" \o digits) ELSE digits
  IN Padded(ToString(number))

\* These need --allow-io. They give a record of `exitValue`, `stdout` and `stderr`.
Serialize(value, file, options) == "native"
IOExec(words) == "native"
IOEnvExec(variables, words) == "native"
IOExecTemplate(templates, values) == "native"
IOEnvExecTemplate(variables, templates, values) == "native"

\* These fail when they are evaluated.
IOSerialize(value, file, isCompressed) == "native"
IODeserialize(file, isCompressed) == "native"
====
