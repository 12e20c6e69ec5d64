#include "spec/tla/symbols.h"

#include <glib.h>

static const Notation notations[] = {
    {FIX_NONE, 0, 0, false, {"("}},
    {FIX_NONE, 0, 0, false, {")"}},
    {FIX_NONE, 0, 0, false, {"["}},
    {FIX_NONE, 0, 0, false, {"]"}},
    {FIX_NONE, 0, 0, false, {"]_"}},
    {FIX_NONE, 0, 0, false, {"{"}},
    {FIX_NONE, 0, 0, false, {"}"}},
    {FIX_NONE, 0, 0, false, {"<<", "⟨"}},
    {FIX_NONE, 0, 0, false, {">>", "⟩"}},
    {FIX_NONE, 0, 0, false, {">>_", "⟩_"}},
    {FIX_NONE, 0, 0, false, {","}},
    {FIX_NONE, 0, 0, false, {":"}},
    {FIX_NONE, 0, 0, false, {"::", "∷"}},
    {FIX_NONE, 0, 0, false, {";"}},
    {FIX_NONE, 0, 0, false, {"."}},
    {FIX_NONE, 0, 0, false, {"!"}},
    {FIX_NONE, 0, 0, false, {"@"}},
    {FIX_NONE, 0, 0, false, {"==", "≜"}},
    {FIX_NONE, 0, 0, false, {"<-", "←"}},
    {FIX_NONE, 0, 0, false, {"->", "→"}},
    {FIX_NONE, 0, 0, false, {"|->", "↦"}},
    {FIX_NONE, 0, 0, false, {"\\A", "\\forall", "∀"}},
    {FIX_NONE, 0, 0, false, {"\\E", "\\exists", "∃"}},
    {FIX_NONE, 0, 0, false, {"\\AA", "∀∀"}},
    {FIX_NONE, 0, 0, false, {"\\EE", "∃∃"}},
    {FIX_PREFIX, 4, 4, true, {"~", "\\lnot", "\\neg", "¬"}},
    {FIX_PREFIX, 4, 15, false, {"[]", "□"}},
    {FIX_PREFIX, 4, 15, false, {"<>", "◇"}},
    {FIX_PREFIX, 4, 15, false, {"ENABLED"}},
    {FIX_PREFIX, 4, 15, false, {"UNCHANGED"}},
    {FIX_PREFIX, 10, 13, false, {"SUBSET"}},
    {FIX_PREFIX, 10, 13, false, {"UNION"}},
    {FIX_PREFIX, 10, 13, false, {"DOMAIN"}},
    {FIX_PREFIX, 12, 12, false, {"-."}},
    {FIX_POSTFIX, 15, 15, false, {"'"}},
    {FIX_POSTFIX, 15, 15, false, {"^+", "⁺"}},
    {FIX_POSTFIX, 15, 15, false, {"^*"}},
    {FIX_POSTFIX, 15, 15, false, {"^#"}},
    {FIX_INFIX, 1, 1, false, {"=>", "⇒", "⟹"}},
    {FIX_INFIX, 2, 2, false, {"<=>", "\\equiv", "≡", "⇔"}},
    {FIX_INFIX, 2, 2, false, {"~>", "↝", "⇝"}},
    {FIX_INFIX, 2, 2, false, {"-+->", "⇸"}},
    {FIX_INFIX, 3, 3, true, {"/\\", "\\land", "∧"}},
    {FIX_INFIX, 3, 3, true, {"\\/", "\\lor", "∨"}},
    {FIX_INFIX, 5, 5, false, {"="}},
    {FIX_INFIX, 5, 5, false, {"#", "/=", "≠"}},
    {FIX_INFIX, 5, 5, false, {"<"}},
    {FIX_INFIX, 5, 5, false, {">"}},
    {FIX_INFIX, 5, 5, false, {"<=", "=<", "\\leq", "≤"}},
    {FIX_INFIX, 5, 5, false, {">=", "\\geq", "≥"}},
    {FIX_INFIX, 5, 5, false, {"\\in", "∈"}},
    {FIX_INFIX, 5, 5, false, {"\\notin", "∉"}},
    {FIX_INFIX, 5, 5, false, {"\\subseteq", "⊆"}},
    {FIX_INFIX, 5, 5, false, {"\\subset", "⊂"}},
    {FIX_INFIX, 5, 5, false, {"\\supset", "⊃"}},
    {FIX_INFIX, 5, 5, false, {"\\supseteq", "⊇"}},
    {FIX_INFIX, 5, 5, false, {"|-", "⊢"}},
    {FIX_INFIX, 5, 5, false, {"|=", "⊨"}},
    {FIX_INFIX, 5, 5, false, {"-|", "⊣"}},
    {FIX_INFIX, 5, 5, false, {"=|", "⫤"}},
    {FIX_INFIX, 5, 5, false, {":=", "≔"}},
    {FIX_INFIX, 5, 5, false, {"::=", "⩴"}},
    {FIX_INFIX, 5, 5, false, {"\\prec", "≺"}},
    {FIX_INFIX, 5, 5, false, {"\\preceq", "⪯"}},
    {FIX_INFIX, 5, 5, false, {"\\succ", "≻"}},
    {FIX_INFIX, 5, 5, false, {"\\succeq", "⪰"}},
    {FIX_INFIX, 5, 5, false, {"\\sim", "∼"}},
    {FIX_INFIX, 5, 5, false, {"\\simeq", "≃"}},
    {FIX_INFIX, 5, 5, false, {"\\ll", "≪"}},
    {FIX_INFIX, 5, 5, false, {"\\gg", "≫"}},
    {FIX_INFIX, 5, 5, false, {"\\asymp", "≍"}},
    {FIX_INFIX, 5, 5, false, {"\\approx", "≈"}},
    {FIX_INFIX, 5, 5, false, {"\\cong", "≅"}},
    {FIX_INFIX, 5, 5, false, {"\\sqsubset", "⊏"}},
    {FIX_INFIX, 5, 5, false, {"\\sqsubseteq", "⊑"}},
    {FIX_INFIX, 5, 5, false, {"\\sqsupset", "⊐"}},
    {FIX_INFIX, 5, 5, false, {"\\sqsupseteq", "⊒"}},
    {FIX_INFIX, 5, 5, false, {"\\doteq", "≐"}},
    {FIX_INFIX, 5, 5, false, {"\\propto", "∝"}},
    {FIX_INFIX, 5, 14, true, {"\\cdot", "⋅"}},
    {FIX_INFIX, 6, 6, true, {"@@"}},
    {FIX_INFIX, 7, 7, false, {":>"}},
    {FIX_INFIX, 7, 7, false, {"<:"}},
    {FIX_INFIX, 8, 8, false, {"\\"}},
    {FIX_INFIX, 8, 8, true, {"\\cap", "\\intersect", "∩"}},
    {FIX_INFIX, 8, 8, true, {"\\cup", "\\union", "∪"}},
    {FIX_INFIX, 9, 9, false, {"..", "‥"}},
    {FIX_INFIX, 9, 9, false, {"...", "…"}},
    {FIX_INFIX, 9, 13, false, {"!!", "‼"}},
    {FIX_INFIX, 9, 13, true, {"$"}},
    {FIX_INFIX, 9, 13, true, {"$$"}},
    {FIX_INFIX, 9, 13, true, {"?\?", "⁇"}},
    {FIX_INFIX, 9, 13, true, {"##"}},
    {FIX_INFIX, 9, 13, true, {"\\uplus", "⊎"}},
    {FIX_INFIX, 9, 13, true, {"\\sqcap", "⊓"}},
    {FIX_INFIX, 9, 13, true, {"\\sqcup", "⊔"}},
    {FIX_INFIX, 9, 14, false, {"\\wr", "≀"}},
    {FIX_INFIX, 10, 10, true, {"+"}},
    {FIX_INFIX, 10, 10, true, {"++"}},
    {FIX_INFIX, 10, 10, true, {"\\oplus", "(+)", "⊕"}},
    {FIX_INFIX, 10, 11, false, {"%"}},
    {FIX_INFIX, 10, 11, true, {"%%"}},
    {FIX_INFIX, 10, 11, true, {"|"}},
    {FIX_INFIX, 10, 11, true, {"||", "‖"}},
    {FIX_INFIX, 10, 13, true, {"\\X", "\\times", "×"}},
    {FIX_INFIX, 11, 11, true, {"-"}},
    {FIX_INFIX, 11, 11, true, {"--"}},
    {FIX_INFIX, 11, 11, true, {"\\ominus", "(-)", "⊖"}},
    {FIX_INFIX, 13, 13, false, {"/"}},
    {FIX_INFIX, 13, 13, false, {"//"}},
    {FIX_INFIX, 13, 13, false, {"\\div", "÷"}},
    {FIX_INFIX, 13, 13, false, {"\\oslash", "(/)", "⊘"}},
    {FIX_INFIX, 13, 13, true, {"*"}},
    {FIX_INFIX, 13, 13, true, {"**"}},
    {FIX_INFIX, 13, 13, true, {"&"}},
    {FIX_INFIX, 13, 13, true, {"&&"}},
    {FIX_INFIX, 13, 13, true, {"\\o", "\\circ", "∘"}},
    {FIX_INFIX, 13, 13, true, {"\\odot", "(.)", "⊙"}},
    {FIX_INFIX, 13, 13, true, {"\\otimes", "(\\X)", "⊗"}},
    {FIX_INFIX, 13, 13, true, {"\\star", "⋆"}},
    {FIX_INFIX, 13, 13, true, {"\\bigcirc", "◯"}},
    {FIX_INFIX, 13, 13, true, {"\\bullet", "●"}},
    {FIX_INFIX, 14, 14, false, {"^"}},
    {FIX_INFIX, 14, 14, false, {"^^"}},
};

const Notation *symbols_match(const char *text, size_t *length) {
  const Notation *best = NULL;
  *length = 0;
  for (const Notation *row = notations; row < notations + G_N_ELEMENTS(notations); row++)
    for (size_t i = 0; i < G_N_ELEMENTS(row->spellings) && row->spellings[i]; i++) {
      const char *spelling = row->spellings[i];
      if (*spelling == *text && strlen(spelling) > *length && g_str_has_prefix(text, spelling)) {
        best = row;
        *length = strlen(spelling);
      }
    }
  return best;
}

const Notation *symbols_find(const char *name) {
  size_t length;
  const Notation *found = symbols_match(name, &length);
  return name[length] ? NULL : found;
}

bool symbols_is_keyword(const char *word) {
  static const char *const keywords[] = {
      "ACTION",      "ASSUME",    "ASSUMPTION", "AXIOM",     "BY",        "CASE",   "CHOOSE",
      "CONSTANT",    "CONSTANTS", "COROLLARY",  "DEF",       "DEFINE",    "DEFS",   "DOMAIN",
      "ELSE",        "ENABLED",   "EXCEPT",     "EXTENDS",   "HAVE",      "HIDE",   "IF",
      "IN",          "INSTANCE",  "LAMBDA",     "LEMMA",     "LET",       "LOCAL",  "MODULE",
      "NEW",         "OBVIOUS",   "OMITTED",    "ONLY",      "OTHER",     "PICK",   "PROOF",
      "PROPOSITION", "PROVE",     "QED",        "RECURSIVE", "STATE",     "SUBSET", "SUFFICES",
      "TAKE",        "TEMPORAL",  "THEN",       "THEOREM",   "UNCHANGED", "UNION",  "USE",
      "VARIABLE",    "VARIABLES", "WITH",       "WITNESS",   "_",         NULL};
  return !g_ascii_islower(*word) && g_strv_contains(keywords, word);
}
