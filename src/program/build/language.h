// language.h: what a file is, by the ending of its name.
#pragma once

typedef enum {
  LANGUAGE_C,
  LANGUAGE_CXX,
  LANGUAGE_OBJECT,
  LANGUAGE_HEADER,
  LANGUAGE_OTHER
} Language;

Language language_of(const char *file);

// The name of the file's language if that is one we know and do not check, else NULL.
const char *language_refused_name(const char *file);
