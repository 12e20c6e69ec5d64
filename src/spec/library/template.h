// template.h: the part of Java's format strings that applies to text: %s, %2$s, %-8s, %n and %%.
#pragma once

#include "spec/value/value.h"

// `spell` gives the text of an item of the sequence. The result lasts as long as a temporary.
const char *template_fill(const char *template, Value sequence, const char *(*spell)(Value));
