// strings.c: the functions of the C library that count as accesses when the program calls them.
#include "program/runtime/control.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/races.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>

// The C library's own, under names that we do not replace.
void *real_move(void *to, const void *from, size_t size, size_t room) __asm__("__memmove_chk");
void *real_fill(void *to, int byte, size_t size, size_t room) __asm__("__memset_chk");
int real_compare(const void *left, const void *right, size_t size) __asm__("bcmp");

static void note(const void *address, size_t size, bool is_write, const void *caller) {
  if (modules_is_instrumented(caller))
    races_access((char *)address, size, is_write, caller);
}

static size_t length_of(const char *text, const void *caller) {
  size_t length = (const char *)rawmemchr(text, 0) - text;
  note(text, length + 1, false, caller);
  return length;
}

static void *move(void *to, const void *from, size_t size, const void *caller) {
  if (modules_is_instrumented(caller)) {
    races_access((char *)from, size, false, caller);
    races_access(to, size, true, caller);
  }
  return real_move(to, from, size, size);
}

REPLACES("memcpy", void *, strings_copy, void *to, const void *from, size_t size) {
  return move(to, from, size, CALLER);
}

REPLACES("memmove", void *, strings_move, void *to, const void *from, size_t size) {
  return move(to, from, size, CALLER);
}

REPLACES("memset", void *, strings_fill, void *to, int byte, size_t size) {
  note(to, size, true, CALLER);
  return real_fill(to, byte, size, size);
}

REPLACES("memcmp", int, strings_compare, const void *left, const void *right, size_t size) {
  note(left, size, false, CALLER);
  note(right, size, false, CALLER);
  return real_compare(left, right, size);
}

REPLACES("strlen", size_t, strings_length, const char *text) {
  return length_of(text, CALLER);
}

REPLACES("strcpy", char *, strings_copy_text, char *to, const char *from) {
  return move(to, from, length_of(from, NULL) + 1, CALLER);
}

REPLACES("strcat", char *, strings_append, char *to, const char *from) {
  move(to + length_of(to, CALLER), from, length_of(from, NULL) + 1, CALLER);
  return to;
}

REPLACES("strcmp", int, strings_compare_text, const char *left, const char *right) {
  size_t same = 0;
  while (left[same] && left[same] == right[same])
    same++;
  note(left, same + 1, false, CALLER);
  note(right, same + 1, false, CALLER);
  return (unsigned char)left[same] - (unsigned char)right[same];
}

REPLACES("strncpy", char *, strings_copy_some_text, char *to, const char *from, size_t size) {
  size_t length = strnlen(from, size);
  note(to, size, true, CALLER);
  real_fill(to + length, 0, size - length, size);
  return move(to, from, length, CALLER);
}

static int note_printed(char *to, size_t room, int length, const void *caller) {
  note(to, length < 0 ? 0 : MIN((size_t)length + 1, room), true, caller);
  return length;
}

REPLACES("snprintf", int, strings_print_some, char *to, size_t room, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(to, room, format, arguments);
  va_end(arguments);
  return note_printed(to, room, length, CALLER);
}

REPLACES("sprintf", int, strings_print, char *to, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsprintf(to, format, arguments);
  va_end(arguments);
  return note_printed(to, SIZE_MAX, length, CALLER);
}

// Both processors let a function ignore a last argument.
REPLACES("qsort", void, strings_sort, void *items, size_t count, size_t size, void *compare) {
  note(items, count * size, true, CALLER);
  qsort_r(items, count, size, compare, NULL);
}

ssize_t real_read(int descriptor, void *into, size_t size) __asm__("__read");

REPLACES("read", ssize_t, strings_read, int descriptor, void *into, size_t size) {
  ssize_t count = real_read(descriptor, into, size);
  note(into, MAX(count, 0), true, CALLER);
  return count;
}
