// drawing.c: the module SVG.
#include "spec/library/build.h"
#include "spec/library/tables.h"

#include <math.h>

// A field's name cannot have a hyphen, so an underscore stands for it.
static void add_attributes(BuildText *text, const Object *attributes) {
  for (uint32_t i = 0; i < attributes->count; i++) {
    const char *name = value_string(function_key(attributes, i));
    const char *content = value_string(attributes->items[i]);
    build_add_text(text, " ");
    build_add_text(text, build_adopt(g_strdelimit(g_strdup(name), "_", '-')));
    build_add_text(text, build_adopt(g_strdup_printf("='%s'", content)));
  }
}

// Only the brackets of tuples are escaped, so that the text may hold markup.
static const char *escaped(const char *content) {
  GString *text = g_string_new(content);
  g_string_replace(text, "<<", "&lt;&lt;", 0);
  g_string_replace(text, ">>", "&gt;&gt;", 0);
  return build_adopt(g_string_free(text, false));
}

static void add_element(BuildText *text, Value element) {
  workspace_poll();
  const char *name = value_string(build_field_of(element, "name"));
  build_add_text(text, "<");
  build_add_text(text, name);
  add_attributes(text, function_object(build_field_of(element, "attrs")));
  build_add_text(text, ">");
  build_add_text(text, escaped(value_string(build_field_of(element, "innerText"))));
  const Object *children = function_object(build_field_of(element, "children"));
  for (uint32_t i = 0; i < children->count; i++)
    add_element(text, children->items[i]);
  build_add_text(text, build_adopt(g_strdup_printf("</%s>", name)));
}

static Value element_to_string(const NativeCall *call) {
  BuildText text = {0};
  add_element(&text, call->arguments[0]);
  return value_of_string(text.bytes);
}

static double real_of(Value integer) {
  return (double)integer_of(integer);
}

static Value point(double x, double y) {
  if (!(fabs(x) < 0x1p63 && fabs(y) < 0x1p63))
    VALUE_FAIL("the point (%g, %g) has no coordinates among the integers", x, y);
  return BUILD_RECORD({"x", integer_value((int64_t)x)}, {"y", integer_value((int64_t)y)});
}

static Value point_on_ring(const NativeCall *call) {
  const Value *arguments = call->arguments;
  double radius = real_of(arguments[2]);
  double angle = 2 * G_PI / real_of(arguments[4]) * real_of(arguments[3]);
  return point(real_of(arguments[0]) + radius * cos(angle),
               real_of(arguments[1]) + radius * sin(angle));
}

static double along_line(const NativeCall *call, const char *axis) {
  double from = real_of(build_field_of(call->arguments[0], axis));
  double to = real_of(build_field_of(call->arguments[1], axis));
  return from + (to - from) / real_of(call->arguments[2]);
}

static Value point_on_line(const NativeCall *call) {
  return point(along_line(call, "x"), along_line(call, "y"));
}

const Native drawing_natives[] = {
    {"SVG", "SVGElemToString", 1, NATIVE_PURE, element_to_string},
    {"SVG", "NodeOfRingNetwork", 5, NATIVE_PURE, point_on_ring},
    {"SVG", "PointOnLine", 3, NATIVE_PURE, point_on_line},
    {0},
};
