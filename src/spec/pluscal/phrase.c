#include "spec/pluscal/phrase.h"

// A column of the algorithm, and the column of the page that it has moved to.
typedef struct {
  int from, to;
} Anchor;
typedef VECTOR(Anchor) Anchors;

Piece *phrase_append(Arena *arena, Phrase *phrase, Piece piece) {
  piece.next = NULL;
  Piece *added = arena_copy(arena, &piece, sizeof piece);
  *(phrase->last ? &phrase->last->next : &phrase->first) = added;
  phrase->last = added;
  return added;
}

Piece *phrase_add_text(Arena *arena, Phrase *phrase, const char *text) {
  Piece piece = {.text = text, .width = (int)g_utf8_strlen(text, -1)};
  if (phrase->last) {
    piece.line = phrase->last->line;
    piece.column = phrase->last->column + phrase->last->width;
  }
  return phrase_append(arena, phrase, piece);
}

Piece *phrase_add_phrase(Arena *arena, Phrase *phrase, Phrase *inner) {
  Piece *piece = phrase_add_text(arena, phrase, "");
  piece->inner = inner;
  piece->line = inner->first->line;
  return piece;
}

Phrase *phrase_of_text(Arena *arena, const char *text, int line) {
  Phrase *phrase = ARENA_NEW(arena, Phrase, 1);
  phrase_add_text(arena, phrase, text)->line = line;
  return phrase;
}

bool phrase_is_one_line(const Phrase *phrase) {
  for (const Piece *piece = phrase->first; piece; piece = piece->next)
    if (piece->breaks)
      return false;
  return true;
}

void phrase_write_subscript(Page *page, Viewpoint viewpoint) {
  if (!viewpoint.self)
    return;
  page_put(page, "[");
  phrase_write(page, viewpoint.self, (Viewpoint){0});
  page_put(page, "]");
}

static void write_enclosed(Page *page, const Phrase *phrase, bool encloses, Viewpoint viewpoint) {
  page_put(page, encloses ? "(" : "");
  phrase_write(page, phrase, viewpoint);
  page_put(page, encloses ? ")" : "");
}

static void write_piece(Page *page, const Piece *piece, Viewpoint viewpoint) {
  if (piece->inner) {
    write_enclosed(page, piece->inner, piece->is_parenthesized, viewpoint);
    return;
  }
  page_put(page, piece->variable ? piece->variable->name : piece->text);
  if (piece->variable && viewpoint.primed && viewpoint.primed[piece->variable->index])
    page_put(page, "'");
  if (piece->is_subscripted)
    phrase_write_subscript(page, viewpoint);
}

// The least column for a piece: as far from the nearest anchor on its left as it used to be. No gap
// between anchors ever shrinks, so a line begins left of, under or right of each bullet as before.
static int column_for(const Piece *piece, Anchors *anchors) {
  while (VECTOR_LAST(anchors)->from > piece->column)
    anchors->count--;
  return VECTOR_LAST(anchors)->to + piece->column - VECTOR_LAST(anchors)->from;
}

static int margin_of(const Phrase *phrase) {
  int margin = INT_MAX;
  for (const Piece *piece = phrase->first; piece; piece = piece->next)
    margin = MIN(margin, piece->column);
  return margin;
}

void phrase_write(Page *page, const Phrase *phrase, Viewpoint viewpoint) {
  bool is_one_line = phrase_is_one_line(phrase);
  Anchors anchors = {0};
  VECTOR_PUSH(&anchors, (Anchor){margin_of(phrase), page->column});
  for (const Piece *piece = phrase->first, *before = NULL; piece && !page_is_full(page);
       before = piece, piece = piece->next) {
    for (int i = 0; i < piece->breaks; i++)
      page_break(page, 0);
    if (piece->breaks)
      page_set_origin(page, piece->line);
    else if (before)
      page_pad(page, page->column + piece->column - before->column - before->width);
    if (!is_one_line) {
      page_pad(page, column_for(piece, &anchors));
      VECTOR_PUSH(&anchors, (Anchor){piece->column, page->column});
    }
    write_piece(page, piece, viewpoint);
  }
  VECTOR_FREE(&anchors);
}

void phrase_write_operand(Page *page, const Phrase *phrase, Viewpoint viewpoint) {
  const Piece *piece = phrase->first;
  while (piece && !piece->is_loose)
    piece = piece->next;
  write_enclosed(page, phrase, piece != NULL, viewpoint);
}
