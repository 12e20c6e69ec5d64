// csv.c: the module CSV. As in TLC, fields are neither quoted nor unquoted.
#include "spec/library/outside.h"
#include "spec/library/tables.h"
#include "spec/library/template.h"
#include "spec/value/print.h"

#include <fcntl.h>

static Value write_line(const NativeCall *call) {
  outside_require_permission("CSVWrite", "write a file");
  BuildText line = {0};
  build_add_text(&line,
                 template_fill(value_string(call->arguments[0]), call->arguments[1], print_whole));
  build_add_text(&line, "\n");
  outside_write(outside_path(call->arguments[2]), O_CREAT | O_APPEND, line.bytes);
  return VALUE_TRUE;
}

static void add_row(BuildText *text, const Object *cells, const char *delimiter,
                    const char *(*spell)(Value)) {
  for (uint32_t i = 0; i < cells->count; i++) {
    build_add_text(text, i ? delimiter : "");
    build_add_text(text, spell(cells->items[i]));
  }
  build_add_text(text, "\n");
}

static Value write_record(const NativeCall *call) {
  outside_require_permission("CSVWriteRecord", "write a file");
  Value record = call->arguments[0];
  const char *delimiter = value_string(call->arguments[1]);
  BuildText lines = {0};
  if (value_truth(call->arguments[2]))
    add_row(&lines, set_object(function_domain(record)), delimiter, value_string);
  add_row(&lines, function_object(record), delimiter, print_whole);
  outside_write(outside_path(call->arguments[3]), O_CREAT | O_APPEND, lines.bytes);
  return VALUE_TRUE;
}

// A file that is not there has no lines.
static char *contents(Value file) {
  const char *path = outside_path(file);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? outside_read(path) : NULL;
}

static Value record_of_line(const char *line, const Object *columns, const char *delimiter) {
  BuildPairs fields = {0};
  const char *rest = line;
  for (uint32_t i = 0; i < columns->count; i++) {
    if (!rest)
      VALUE_FAIL("the line \"%s\" has no field for %s", line, print_brief(columns->items[i]));
    const char *end = strstr(rest, delimiter);
    build_add_pair(&fields, columns->items[i],
                   end ? build_string(rest, end - rest) : value_of_string(rest));
    rest = end ? end + strlen(delimiter) : NULL;
  }
  return build_function(&fields);
}

static Value read_records(const NativeCall *call) {
  const Object *columns = function_sequence(call->arguments[0]);
  const char *delimiter = value_string(call->arguments[1]);
  if (!*delimiter)
    value_fail_kind(call->arguments[1], "a delimiter");
  ValueList records = {0};
  for (char *text = contents(call->arguments[2]), *line; (line = outside_next_line(&text));)
    value_list_add(&records, record_of_line(line, columns, delimiter));
  return value_list_finish(&records, VALUE_TUPLE);
}

static Value count_records(const NativeCall *call) {
  int64_t count = 0;
  for (char *text = contents(call->arguments[0]); outside_next_line(&text);)
    count++;
  return integer_value(count);
}

const Native csv_natives[] = {
    {"CSV", "CSVWrite", 3, NATIVE_PRINTS, write_line},
    {"CSV", "CSVWriteRecord", 4, NATIVE_PRINTS, write_record},
    {"CSV", "CSVRead", 3, NATIVE_VARIES, read_records},
    {"CSV", "CSVRecords", 1, NATIVE_VARIES, count_records},
    {0},
};
