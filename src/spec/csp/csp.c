#include "spec/csp/csp.h"

#include "spec/csp/inquiry.h"
#include "spec/csp/reader.h"

typedef struct {
  Session *session;
  Design design;
  Inquiry inquiry;
} Check;

static void replace_define(Result *result, Trees *declarations, Tree *replacement) {
  VECTOR_EACH(declaration, declarations)
    if ((*declaration)->kind == TREE_DEFINE && (*declaration)->text == replacement->text) {
      *declaration = replacement;
      return;
    }
  refuse(result, replacement->span, "the model has no `#define %s` to replace", replacement->text);
}

static void load(Check *check) {
  const SpecOptions *options = check->session->options;
  Result *result = check->design.result = check->session->result;
  Trees declarations = {0};
  read_file(result, options->file, &declarations, &check->session->found->files);
  VECTOR_EACH(text, &options->constants)
    replace_define(result, &declarations, read_replacement(result, *text));
  design_prepare(&check->design, &declarations);
  check->design.keeps_copies_apart =
      options->fairness == FAIR_PROCESS_WEAK || options->fairness == FAIR_PROCESS_STRONG;
  Span whole = {.source = &(Source){.path = options->file}};
  if (!check->design.claims.count)
    refuse(result, whole,
           "there is nothing to check; add an assertion such as `#assert P() deadlockfree;`");
  if (options->assertion > check->design.claims.count)
    refuse(result, whole, "there is no assertion %d: the model has %d", options->assertion,
           check->design.claims.count);
}

static void decide(Check *check, const Tree *claim, int number) {
  Session *session = check->session;
  Result *result = session->result;
  VECTOR_PUSH(&result->assertions,
              (Assertion){span_excerpt(claim->span, &result->arena), place_of(claim->span),
                          .meaning = "the search was cut short", .statistics.has_states = true});
  check->inquiry = (Inquiry){session, &check->design, claim, number,
                             .assertion = VECTOR_LAST(&result->assertions)};
  if (session->is_stopped)
    result_cut_short(result, "the search was stopped");
  else
    inquiry_decide(&check->inquiry);
  inquiry_close(&check->inquiry);
  session_resume(session);
}

// A saved run names its assertion. If there was no run to save, that assertion is searched again.
static void load_and_decide(void *context) {
  Check *check = context;
  Session *session = check->session;
  load(check);
  int only = session->saved ? (int)session->saved->script.run : session->options->assertion;
  if (session->saved && !session->saved->script.choices.count)
    session->saved = NULL;
  for (int i = 0; i < check->design.claims.count && !session->result->errors.count; i++)
    if (!only || only == i + 1)
      decide(check, check->design.claims.items[i], i + 1);
}

void csp_check(Session *session) {
  Check check = {.session = session};
  if (!workspace_try(load_and_decide, &check) && !session->result->errors.count) {
    if (workspace.failure >= FAILURE_LIMIT)
      result_cut_short(session->result, "%s", workspace.message);
    else
      result_error(session->result, (Place){.file = session->options->file}, "%s",
                   workspace.message);
  }
  inquiry_close(&check.inquiry);
  design_free(&check.design);
}
