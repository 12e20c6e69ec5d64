\* check:
\* expect: error|incomplete says=Serialize says=--allow-io
---- MODULE GuardText ----
\* AssertError does not hide a refusal.
EXTENDS SVG, TLCExt
ASSUME AssertError("", SVGSerialize(Group(<<>>, <<>>), "frame", 1))
====
