---- MODULE Json ----
ToJson(value) == "native"
ToJsonArray(value) == "native"
ToJsonObject(value) == "native"
JsonDeserialize(file) == "native"
ndJsonDeserialize(file) == "native"

\* These need --allow-io.
JsonSerialize(file, value) == "native"
ndJsonSerialize(file, sequence) == "native"
====
