#include "cli/options.h"

#include "report/ignore.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Row Row;

// Returns what was wanted instead, or NULL if the text is good.
typedef const char *Reader(const Row *row, const char *text, void *field);

struct Row {
  const char *name;
  const char *value_name; // NULL if it takes no value.
  Reader *read;
  size_t offset;
  int lowest, highest;
  const char *initial;
  const char *help;
};

static const char *read_switch(const Row *row, const char *text, void *field) {
  (void)row, (void)text;
  *(bool *)field = true;
  return NULL;
}

static const char *read_text(const Row *row, const char *text, void *field) {
  (void)row;
  *(const char **)field = text;
  return *text ? NULL : "a name";
}

static const char *read_count(const Row *row, const char *text, void *field) {
  gint64 count;
  if (!g_ascii_string_to_signed(text, 10, row->lowest, row->highest, &count, NULL))
    return "a whole number";
  *(int *)field = (int)count;
  return NULL;
}

static const char *read_seconds(const Row *row, const char *text, void *field) {
  (void)row;
  char *end;
  double seconds = *(double *)field = g_ascii_strtod(text, &end);
  return (!*end || !strcmp(end, "s")) && seconds > 0 && isfinite(seconds)
             ? NULL
             : "a positive number of seconds";
}

static const char *read_size(const Row *row, const char *text, void *field) {
  (void)row;
  static const char units[] = "KMGT";
  char *end;
  double size = g_ascii_strtod(text, &end);
  const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL,
             *rest = end + (unit != NULL);
  size = ldexp(size, unit ? 10 * (int)(unit - units + 1) : 0);
  if (end == text || !(size >= 0 && size < 0x1p62) ||
      (*rest && g_ascii_strcasecmp(rest, "B") && g_ascii_strcasecmp(rest, "iB")))
    return "a size such as 500M or 2G";
  *(uint64_t *)field = (uint64_t)size;
  return NULL;
}

static const char *read_ignore(const Row *row, const char *text, void *field) {
  (void)row;
  VECTOR_PUSH((Words *)field, text);
  return ignore_is_valid(text) ? NULL
                               : "a kind of finding such as leak, leak:file.c or deadlock:function";
}

static const char *read_buffering(const Row *row, const char *text, void *field) {
  *(int64_t *)field = !strcmp(text, "any")    ? BUFFERING_ANY
                      : !strcmp(text, "none") ? BUFFERING_NONE
                      : !strcmp(text, "all")  ? BUFFERING_ALL
                                              : 0;
  return *(int64_t *)field || !read_size(row, text, field) ? NULL : "any, none, all or a size";
}

// The field is an enum, in the order of the names.
static bool read_name(const char *names, const char *text, void *field) {
  g_auto(GStrv) list = g_strsplit(names, " ", -1);
  for (int i = 0; list[i]; i++)
    if (!strcmp(text, list[i])) {
      *(int *)field = i;
      return true;
    }
  return false;
}

static const char *read_collectives(const Row *row, const char *text, void *field) {
  (void)row;
  return read_name("any sync early", text, field) ? NULL : "any, sync or early";
}

static const char *read_model(const Row *row, const char *text, void *field) {
  (void)row;
  return read_name("rc11 tso sc", text, field) ? NULL : "rc11, tso or sc";
}

static const char *read_engine(const Row *row, const char *text, void *field) {
  (void)row;
  return read_name("auto interpreter native", text, field) ? NULL : "auto, interpreter or native";
}

static const char *read_fairness(const Row *row, const char *text, void *field) {
  (void)row;
  return read_name("none weak strong process-weak process-strong global", text, field)
             ? NULL
             : "none, weak, strong, process-weak, process-strong or global";
}

#define AT(field) offsetof(Options, field)
#define NOT_YET(name, value_name) \
  { name, value_name, .read = NULL }

static const Row rows[] = {
    {"ranks", "RANKS", read_count, AT(mpi.ranks), 1, MPI_MOST_RANKS, NULL,
     "the number of MPI ranks; -n for short"},
    {"keep-going", NULL, read_switch, AT(explore.keep_going),
     .help = "report every distinct finding, not only the first"},
    {"ignore", "KIND[:PLACE]", read_ignore, AT(explore.ignore),
     .help = "pass over findings of a kind, anywhere or in one file or function"},
    {"buffering", "POLICY", read_buffering, AT(mpi.buffering), .initial = "any",
     "which standard sends are buffered: any, none, all, or those up to a size"},
    {"collectives", "POLICY", read_collectives, AT(mpi.collectives), .initial = "any",
     "whether collectives hold their ranks: any, sync or early"},
    {"failed-polls", "N", read_count, AT(mpi.failed_polls), 0, 100, "1",
     "how often in a row a poll that could succeed is also tried failing"},
    {"memory-model", "MODEL", read_model, AT(threads.memory_model), .initial = "rc11",
     "for threads: rc11, tso or sc"},
    {"processors", "N", read_count, AT(threads.processors), 1, 64, "2",
     "how many processors a program with threads sees"},
    {"surprises", "N", read_count, AT(threads.surprises), 0, 100, "1",
     "how many spurious wake-ups, time-outs and weak failures each thread meets"},
    {"volatile-atomic", NULL, read_switch, AT(threads.volatile_is_atomic),
     .help = "take volatile accesses as relaxed atomics"},
    {"leaks", NULL, read_switch, AT(threads.reports_leaks),
     .help = "report memory that a program with threads never frees"},
    {"preemptions", "N", read_count, AT(threads.preemptions), 0, 1000000,
     .help = "make only the runs with at most so many preemptions"},
    {"random", "RUNS", read_count, AT(threads.random_runs), 1, 2000000000,
     .help = "make only so many random runs of the threads or the specification"},
    {"seed", "N", read_count, AT(threads.seed), 0, 2000000000, "0", "the seed of --random"},
    {"poll-turns", "N", read_count, AT(mpi.poll_turns), 500, 1000000000, "1000",
     "how many turns a waiting loop gets, at least, to give up"},
    {"config", "FILE", read_text, AT(spec.config),
     .help = "the TLC configuration (default: the .cfg of the same name)"},
    {"allow-deadlock", NULL, read_switch, AT(spec.allows_deadlock),
     .help = "as CHECK_DEADLOCK FALSE"},
    {"allow-io", NULL, read_switch, AT(spec.allows_io),
     .help = "let a specification run commands and write files"},
    {"coverage", NULL, read_switch, AT(spec.shows_coverage),
     .help = "show how often each action of a specification fires"},
    {"depth", "N", read_count, AT(spec.depth), 1, 100000000, NULL,
     "the most states in a --random run of a specification (default: 100)"},
    {"assertion", "N", read_count, AT(spec.assertion), 1, 1000000,
     .help = "check only that #assert of a CSP# model"},
    {"fairness", "KIND", read_fairness, AT(spec.fairness), .initial = "none",
     "for CSP#: none, weak, strong, process-weak, process-strong or global"},
    {"engine", "ENGINE", read_engine, AT(spec.engine), .initial = "auto",
     "for a specification: interpreter, native, or auto to compile in the background"},
    {"workers", "N", read_count, AT(explore.workers), 0, 4096, "0",
     "how many runs to make at once; 0 uses every core"},
    {"max-time", "SECONDS", read_seconds, AT(explore.max_seconds),
     .help = "stop then, as incomplete"},
    {"max-memory", "SIZE", read_size, AT(explore.max_memory),
     .help = "stop there, as incomplete (default: three quarters of the machine's)"},
    {"max-steps", "N", read_count, AT(explore.max_steps), 1, 500000000, NULL,
     "stop, as incomplete, at a run of so many steps (default: 5000000; for threads, 500000)"},
    {"stall-limit", "SECONDS", read_seconds, AT(explore.stall_seconds), .initial = "10",
     "stop, as incomplete, at a rank or thread that computes so long between two calls"},
    {"cache-memory", "SIZE", read_size, AT(explore.cache_memory), .initial = "32M",
     "what each worker may keep of earlier runs"},
    {"trace", "FILE", read_text, AT(trace),
     .help = "save the run of the first finding, for `everyway replay`"},
    {"json", NULL, read_switch, AT(json), .help = "print the result as one JSON object"},
    {"help", NULL, read_switch, AT(help), .help = "print this help"},
    NOT_YET("stateful", NULL),
    NOT_YET("peer", "PEER"),

    NOT_YET("reduce", NULL),
    NOT_YET("spill", "DIR"),
    NOT_YET("checkpoint", "DIR"),
    NOT_YET("resume", "DIR"),
    NOT_YET("cluster", NULL),
    NOT_YET("html", "FILE"),
    NOT_YET("sarif", "FILE"),
    NOT_YET("junit", "FILE"),
    NOT_YET("gdb", NULL),
};

enum { ROW_COUNT = G_N_ELEMENTS(rows), FIRST_ROW_CODE = 256, OPERAND = 1 };

// The letters after `n` and `h` begin the compiler's flags, as in -std=c11, -pthread or -include.
static const char SHORT_OPTIONS[] = "-:n:hD:U:I:L:l:O::g::f:m:W:ws:p:i:";

static void apply(Options *options, const Row *row, const char *text, Result *result) {
  if (!row->read) {
    result_error(result, (Place){0}, "--%s is not supported", row->name);
    return;
  }
  const char *wanted = row->read(row, text, (char *)options + row->offset);
  const char *name = row == rows ? "-n" : arena_print(&result->arena, "--%s", row->name);
  if (wanted && row->highest)
    result_error(result, (Place){0}, "%s wants %s from %d to %d, not `%s`", name, wanted,
                 row->lowest, row->highest, text);
  else if (wanted)
    result_error(result, (Place){0}, "%s wants %s, not `%s`", name, wanted, text);
}

#define IS_WITHIN(row, field) ((row)->offset - AT(field) < sizeof(((Options *)NULL)->field))

static void apply_given(Options *options, const Row *row, const char *text, Result *result) {
  apply(options, row, text, result);
  bool is_for_both = row->offset == AT(threads.random_runs) || row->offset == AT(threads.seed);
  if (row->read && !is_for_both && (IS_WITHIN(row, mpi) || IS_WITHIN(row, threads)))
    options->for_programs = row->name;
  if (row->read && IS_WITHIN(row, spec))
    options->for_specifications = row->name;
}

static void add_compiler_flag(Options *options, int letter, char **arguments, Result *result) {
  const char *flag = arena_print(&result->arena, "-%c%s", letter, optarg ? optarg : "");
  VECTOR_PUSH(&options->input.compiler_flags, flag);
  static const char *const with_own_word[] = {"-include", "-isystem", "-iquote", "-idirafter",
                                              NULL};
  if (g_strv_contains(with_own_word, flag) && arguments[optind])
    VECTOR_PUSH(&options->input.compiler_flags, arguments[optind++]);
}

static void take(Options *options, int code, char **arguments, Result *result) {
  if (code == OPERAND)
    VECTOR_PUSH(&options->input.files, optarg);
  else if (code == 'h')
    options->help = true;
  else if (code == 'n' && !strcmp(optarg, "p") && arguments[optind])
    apply(options, rows, arguments[optind++], result);
  else if (code == 'n' || code >= FIRST_ROW_CODE)
    apply_given(options, &rows[code == 'n' ? 0 : code - FIRST_ROW_CODE], optarg, result);
  else if (code == ':')
    result_error(result, (Place){0}, "%s wants a value", arguments[optind - 1]);
  else if (code == '?' && optopt && optopt < FIRST_ROW_CODE)
    result_error(result, (Place){0},
                 "unknown option -%c; put the program's own arguments after `--`", optopt);
  else if (code == '?')
    result_error(result, (Place){0}, "unknown option %s; see `everyway --help`",
                 arguments[optind - 1]);
  else
    add_compiler_flag(options, code, arguments, result);
}

static void derive_rest(Options *options) {
  options->input.is_mpi = options->mpi.ranks;
  options->threads.poll_turns = options->mpi.poll_turns;
  if (!options->explore.max_steps)
    options->explore.max_steps = options->input.is_mpi ? 5000000 : 500000;
  cpu_set_t processors;
  if (!options->explore.workers)
    options->explore.workers =
        sched_getaffinity(0, sizeof processors, &processors) ? 1 : CPU_COUNT(&processors);
}

bool options_parse(Options *options, Words *arguments, Result *result) {
  *options =
      (Options){.explore.max_memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * getpagesize() / 4 * 3,
                .threads.preemptions = -1};
  struct option long_options[ROW_COUNT + 1] = {0};
  for (int i = 0; i < ROW_COUNT; i++) {
    long_options[i] =
        (struct option){rows[i].name, rows[i].value_name != NULL, NULL, FIRST_ROW_CODE + i};
    if (rows[i].initial)
      apply(options, &rows[i], rows[i].initial, result);
  }
  char **words = words_terminated(arguments);
  optind = 0;
  for (int code;
       (code = getopt_long(arguments->count, words, SHORT_OPTIONS, long_options, NULL)) != -1;)
    take(options, code, words, result);
  for (int i = optind; i < arguments->count; i++)
    VECTOR_PUSH(&options->input.arguments, words[i]);
  derive_rest(options);
  return !result->errors.count;
}

void options_free(Options *options) {
  VECTOR_FREE(&options->input.files);
  VECTOR_FREE(&options->input.compiler_flags);
  VECTOR_FREE(&options->input.arguments);
  VECTOR_FREE(&options->explore.ignore);
}

void options_print_help(void) {
  puts("everyway tries every way that a concurrent program or its design can run.\n\n"
       "Usage:\n"
       "  everyway check [-n RANKS] FILE... [options] [-- program arguments]\n"
       "  everyway check SPEC.tla|MODEL.csp [-DNAME=VALUE] [-I FOLDER] [options]\n"
       "  everyway translate SPEC.tla\n"
       "  everyway replay TRACE [--json]\n"
       "  everyway cc|c++ [compiler arguments]\n\n"
       "FILE is C or C++ source, or an executable that was built with `everyway cc` or MPICH.\n"
       "Flags such as -D, -I, -l, -L, -O, -f and -std= go to the compiler. The default is -O1.\n\n"
       "Options:");
  for (const Row *row = rows; row < rows + ROW_COUNT && row->read; row++) {
    g_autofree char *usage = g_strjoin(" ", row->name, row->value_name, NULL);
    printf("  --%-21s %s", usage, row->help);
    printf(row->initial ? " (default: %s)\n" : "\n", row->initial);
  }
  puts("\nExit status: 0 holds, 1 violated, 2 error, 3 incomplete.");
}
