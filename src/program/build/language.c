#include "program/build/language.h"

#include <glib.h>

typedef struct {
  const char *endings;
  Language language;
  const char *refused_name;
} Row;

static const Row *row_of(const char *file) {
  static const Row rows[] = {
      {"c", LANGUAGE_C, NULL},
      {"cc cpp cxx c++ C", LANGUAGE_CXX, NULL},
      {"o a so", LANGUAGE_OBJECT, NULL},
      {"h hh hpp hxx", LANGUAGE_HEADER, NULL},
      {"rs", LANGUAGE_OTHER, "Rust"},
      {"java jar class", LANGUAGE_OTHER, "Java"},
      {"go", LANGUAGE_OTHER, "Go"},
      {"py", LANGUAGE_OTHER, "Python"},
      {"cu", LANGUAGE_OTHER, "CUDA"},
      {"f for f77 f90 f95 f03 f08 F F90", LANGUAGE_OTHER, "Fortran"},

      {"rts", LANGUAGE_OTHER, "Timed CSP#"},
      {"pcsp prts", LANGUAGE_OTHER, "Probabilistic CSP#"},
  };
  static const Row other = {"", LANGUAGE_OTHER, NULL};
  const char *dot = strrchr(file, '.');
  for (size_t i = 0; dot && i < G_N_ELEMENTS(rows); i++) {
    g_auto(GStrv) endings = g_strsplit(rows[i].endings, " ", -1);
    if (g_strv_contains((const char *const *)endings, dot + 1))
      return &rows[i];
  }
  return &other;
}

Language language_of(const char *file) {
  return row_of(file)->language;
}

const char *language_refused_name(const char *file) {
  return row_of(file)->refused_name;
}
