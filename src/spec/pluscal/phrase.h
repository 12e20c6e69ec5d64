// phrase.h: a TLA+ expression inside an algorithm. It is not parsed, only kept as a run of tokens
// with their columns, so that lists of bullets mean the same after names have been replaced.
#pragma once

#include "spec/pluscal/page.h"
#include "spec/tla/lexer.h"

typedef struct Phrase Phrase;

typedef struct Variable Variable;
struct Variable {
  const char *name;
  Span span;
  Phrase *value;       // At the start.
  bool is_member;      // It starts as any member of `value`.
  bool is_per_process; // It is a function of the process.
  int index;
  Variable *next;
};

typedef struct Piece Piece;
struct Piece {
  const char *text;
  Phrase *inner; // Stands in place of the text.
  const Variable *variable;
  bool is_name;          // And not the name of a field.
  bool is_loose;         // An operator outside all brackets that binds no tighter than `=`.
  bool is_parenthesized; // Of `inner`.
  bool is_subscripted;   // The variable is followed by the identity of the process.
  int breaks;            // The line breaks before it.
  int line, column, width;
  Piece *next;
};

struct Phrase {
  Piece *first, *last;
  Phrase *next;
};

// How variables are to be written.
typedef struct {
  const bool *primed; // By the variable's index. NULL if none is.
  const Phrase *self; // NULL if nothing has a subscript.
} Viewpoint;

Piece *phrase_append(Arena *arena, Phrase *phrase, Piece piece);

// These build on the phrase's last line, and return the new piece.
Piece *phrase_add_text(Arena *arena, Phrase *phrase, const char *text);
Piece *phrase_add_phrase(Arena *arena, Phrase *phrase, Phrase *inner);

Phrase *phrase_of_text(Arena *arena, const char *text, int line);

bool phrase_is_one_line(const Phrase *phrase);

// No line of the phrase begins left of where the page is now.
void phrase_write(Page *page, const Phrase *phrase, Viewpoint viewpoint);

// The same, with parentheses if it could not otherwise stand to the right of `=`.
void phrase_write_operand(Page *page, const Phrase *phrase, Viewpoint viewpoint);

// Writes `[self]`, if there is a self.
void phrase_write_subscript(Page *page, Viewpoint viewpoint);
