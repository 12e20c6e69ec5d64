---- MODULE Variants ----
\* Apalache's tagged values. Each is a function with its tag as the only key.
UNIT == "U_OF_UNIT"
Variant(tag, content) == [key \in {tag} |-> content]
VariantTag(variant) == CHOOSE key \in DOMAIN variant : TRUE
VariantGetUnsafe(tag, variant) == variant[tag]
VariantGetOrElse(tag, variant, default) ==
  IF VariantTag(variant) = tag THEN variant[tag] ELSE default
VariantFilter(tag, variants) ==
  {variant[tag] : variant \in {other \in variants : VariantTag(other) = tag}}
====
