#include "spec/tla/tla.h"

#include "spec/tla/config.h"
#include "spec/tla/lowering.h"
#include "spec/tla/resolver.h"
#include "spec/value/heap.h"
#include "spec/value/refuse.h"

typedef struct {
  Result *result;
  Config config;
  Module *root;
  Lowering lowering;
  System *system;
  // The nodes of the configuration's names, and of the assumptions.
  VECTOR(Node *) nodes[SECTION_COUNT], assumptions;
} Job;

static Node *lower_top(Job *job, const Expression *expression) {
  return lower((Site){&job->lowering, expression, job->lowering.root});
}

// Of a specification, the conjuncts that are not temporal.
static Node *without_temporal(Site site, Node *node) {
  if (!(node->traits & TRAIT_TEMPORAL))
    return node;
  if (!node_is_wrapper(node) && node->kind != NODE_LET && node->kind != NODE_AND)
    return lowering_literal(site, VALUE_TRUE);
  Node copy = *node;
  copy.operands = ARENA_NEW(site.lowering->arena, Node *, node->count);
  for (int i = 0; i < node->count; i++)
    copy.operands[i] = without_temporal(site, node->operands[i]);
  return node_is_wrapper(node) ? copy.operands[0] : code_add(site.lowering->code, copy);
}

static void lower_initial(Job *job, const Expression *name) {
  Lowering *lowering = &job->lowering;
  Site site = {lowering, name, lowering->root};
  lowering->tense = (Tense){&lowering->initial, NULL};
  job->system->initial = without_temporal(site, lower(site));
}

static void lower_everything(void *context) {
  Job *job = context;
  Arena *arena = &job->result->arena;
  const Expressions *names = job->config.names;
  lowering_open(&job->lowering, job->result, job->root);
  job->assumptions.count = 0;
  VECTOR_EACH(assumption, &job->root->assumptions)
    ARENA_PUSH(arena, &job->assumptions, lower_top(job, (*assumption)->body));
  for (Section section = SECTION_INIT; section < SECTION_COUNT; section++) {
    job->nodes[section].count = 0;
    VECTOR_EACH(name, &names[section])
      ARENA_PUSH(arena, &job->nodes[section], lower_top(job, *name));
  }
  const Expressions *start =
      &names[names[SECTION_INIT].count ? SECTION_INIT : SECTION_SPECIFICATION];
  if (start->count)
    lower_initial(job, start->items[0]);
}

static void lower_until_settled(Job *job) {
  for (bool is_done = false; !is_done;) {
    is_done = workspace_try(lower_everything, job);
    lowering_close(&job->lowering);
    if (!is_done && !job->lowering.must_start_again)
      workspace_fail_again();
  }
  job->system->code = job->lowering.code;
  for (Section section = SECTION_NEXT; section < SECTION_POSTCONDITIONS; section++)
    VECTOR_EACH(node, &job->nodes[section])
      ARENA_PUSH(&job->result->arena, &job->system->code->roots, *node);
  code_simplify(job->system->code);
  machine_open(job->system->code);
}

static Level level_of(const Code *code, const Node *node) {
  return node->traits & TRAIT_TEMPORAL          ? LEVEL_TEMPORAL
         : code_reads(code, node, SLOT_NEXT)    ? LEVEL_ACTION
         : code_reads(code, node, SLOT_CURRENT) ? LEVEL_STATE
                                                : LEVEL_CONSTANT;
}

static void check_levels(const Job *job) {
  static const struct {
    Level most;
    const char *rule;
  } rows[SECTION_COUNT] = {
      [SECTION_INIT] = {LEVEL_STATE, "INIT must be a state predicate"},
      [SECTION_NEXT] = {LEVEL_ACTION, "NEXT must be an action; name a formula with SPECIFICATION"},
      [SECTION_SYMMETRY] = {LEVEL_CONSTANT, "a SYMMETRY must be constant"},
      [SECTION_VIEW] = {LEVEL_STATE, "a VIEW must be a state function"},
      [SECTION_ALIAS] = {LEVEL_ACTION, "an ALIAS must be a record"},
      [SECTION_INVARIANTS] =
          {LEVEL_STATE, "an INVARIANT must be a state predicate; check the others as a PROPERTY"},
      [SECTION_CONSTRAINTS] = {LEVEL_STATE, "a CONSTRAINT must be a state predicate"},
      [SECTION_ACTION_CONSTRAINTS] = {LEVEL_ACTION, "an ACTION_CONSTRAINT must be an action"},
      [SECTION_POSTCONDITIONS] = {LEVEL_CONSTANT, "a POSTCONDITION must be constant"},
      [SECTION_POSSIBLE] = {LEVEL_ACTION, "_POSSIBLE must be a state predicate or an action"},
  };
  for (Section section = 0; section < SECTION_COUNT; section++)
    for (int i = 0; rows[section].rule && i < job->nodes[section].count; i++)
      if (level_of(job->system->code, job->nodes[section].items[i]) > rows[section].most)
        refuse(job->result, job->config.names[section].items[i]->span, "%s", rows[section].rule);
}

static const Node *only_node(const Job *job, Section section) {
  return job->nodes[section].count ? job->nodes[section].items[0] : NULL;
}

static Span definition_of(const Expression *name) {
  return name->symbol && name->symbol->span.source && !name->symbol->span.source->is_bundled
             ? name->symbol->span
             : name->span;
}

// What is inside `[]`. Its node is NULL for any other formula.
static Part always_of(Code *code, Part part) {
  return part.node->kind == NODE_ALWAYS ? part_peel(code, part_operand(part, 0)) : (Part){0};
}

static void take_specification(Job *job, const Node *specification) {
  System *system = job->system;
  Code *code = system->code;
  Parts conjuncts = {0};
  bool has_initial = false;
  part_split(code, (Part){.node = specification}, NODE_AND, TRAIT_TEMPORAL, &conjuncts);
  VECTOR_EACH(conjunct, &conjuncts) {
    Part inside = always_of(code, *conjunct);
    Level level = level_of(code, conjunct->node);
    if (inside.node && inside.node->kind == NODE_SQUARE && !system->next.node) {
      system->next = (Part){inside.node->operands[0], .bindings = inside.bindings};
      system->span = system->next.node->span;
    } else if (level == LEVEL_ACTION ||
               (inside.node && level_of(code, inside.node) < LEVEL_TEMPORAL)) {
      refuse(job->result, conjunct->node->span,
             "a SPECIFICATION must be an initial predicate, one [][Next]_v and fairness; this "
             "conjunct is not supported");
    } else if (level == LEVEL_TEMPORAL) {
      ARENA_PUSH(code->arena, &system->fairness, *conjunct);
    } else if (part_constant(code, *conjunct, 0) == VALUE_FALSE && code->variables.count &&
               has_initial) {
      refuse(job->result, conjunct->node->span,
             "this conjunct is FALSE, so the SPECIFICATION allows nothing");
    } else if (!has_initial || level == LEVEL_STATE) {
      system->initial_span = (conjunct->mark ? conjunct->mark : conjunct->node)->span;
      has_initial = true;
    }
  }
  if (!system->next.node)
    refuse(job->result, specification->span, "this SPECIFICATION has no [][Next]_v");
  if (!has_initial && code->variables.count)
    refuse(job->result, specification->span, "this SPECIFICATION has no initial predicate");
  system->initial = has_initial ? system->initial : NULL;
}

static void take_property(Job *job, Claim claim) {
  Code *code = job->system->code;
  if (level_of(code, claim.part.node) == LEVEL_STATE)
    result_note(job->result,
                "%s has no [] or <>, so it was checked only in the initial states; list it as an "
                "INVARIANT to check it in all",
                claim.title);
  Parts conjuncts = {0};
  part_split(code, claim.part, NODE_AND, TRAIT_TEMPORAL, &conjuncts);
  VECTOR_EACH(conjunct, &conjuncts) {
    Part inside = always_of(code, *conjunct);
    Level level = level_of(code, conjunct->node);
    if (level == LEVEL_ACTION)
      refuse(job->result, conjunct->node->span,
             "an action is not a property; write [][A]_v to say that every step satisfies it");
    if (inside.node && inside.node->kind == NODE_FAIL)
      refuse(job->result, inside.node->span, "%s", inside.node->name);
    Level inner = inside.node ? level_of(code, inside.node) : LEVEL_TEMPORAL;
    claim.kind = level < LEVEL_ACTION    ? CLAIM_INITIAL
                 : inner < LEVEL_ACTION  ? CLAIM_INVARIANT
                 : inner == LEVEL_ACTION ? CLAIM_STEP
                                         : CLAIM_TEMPORAL;
    claim.finding = claim.kind == CLAIM_INVARIANT ? KIND_INVARIANT : KIND_PROPERTY;
    claim.part = inner < LEVEL_TEMPORAL ? inside : *conjunct;
    ARENA_PUSH(code->arena, &job->system->claims, claim);
  }
}

static void take_claims(Job *job, Section section, Claim claim) {
  Arena *arena = &job->result->arena;
  const char *noun = claim.title;
  for (int i = 0; i < job->nodes[section].count; i++) {
    const Expression *name = job->config.names[section].items[i];
    claim.part.node = job->nodes[section].items[i];
    bool is_possibility = !g_strcmp0(name->text, "_CheckName");
    claim.title = arena_print(arena, "the %s %s", is_possibility ? "possibility" : noun,
                              span_excerpt(name->span, arena));
    claim.ending = is_possibility ? "never comes true" : NULL;
    claim.span = is_possibility ? name->span : definition_of(name);
    if (section == SECTION_PROPERTIES)
      take_property(job, claim);
    else
      ARENA_PUSH(arena, &job->system->claims, claim);
  }
}

static void take_assumptions(Job *job) {
  Arena *arena = &job->result->arena;
  for (int i = 0; i < job->assumptions.count; i++) {
    const Symbol *assumption = job->root->assumptions.items[i];
    if (level_of(job->system->code, job->assumptions.items[i]) > LEVEL_CONSTANT)
      refuse(job->result, assumption->span, "an ASSUME can speak only of constants");
    const char *name =
        assumption->name ? assumption->name
                         : arena_print(arena, "`%s`", span_excerpt(assumption->body->span, arena));
    ARENA_PUSH(arena, &job->system->claims,
               (Claim){CLAIM_ASSUMPTION,
                       {.node = job->assumptions.items[i]},
                       KIND_ASSUMPTION,
                       arena_print(arena, "the assumption %s", name),
                       .span = assumption->span});
  }
}

static void take_system(Job *job) {
  System *system = job->system;
  Arena *arena = &job->result->arena;
  check_levels(job);
  if (only_node(job, SECTION_INIT))
    system->initial_span = only_node(job, SECTION_INIT)->span;
  if ((system->next.node = only_node(job, SECTION_NEXT)))
    system->span = system->next.node->span;
  if (only_node(job, SECTION_SPECIFICATION))
    take_specification(job, only_node(job, SECTION_SPECIFICATION));
  system->symmetry = only_node(job, SECTION_SYMMETRY);
  system->view = only_node(job, SECTION_VIEW);
  system->alias = only_node(job, SECTION_ALIAS);
  VECTOR_EACH(node, &job->nodes[SECTION_CONSTRAINTS])
    ARENA_PUSH(arena, &system->constraints, (Part){.node = *node});
  VECTOR_EACH(node, &job->nodes[SECTION_ACTION_CONSTRAINTS])
    ARENA_PUSH(arena, &system->step_constraints, (Part){.node = *node});
  take_assumptions(job);
  take_claims(job, SECTION_INVARIANTS,
              (Claim){CLAIM_INVARIANT, .finding = KIND_INVARIANT, "invariant"});
  take_claims(job, SECTION_PROPERTIES, (Claim){.title = "property"});
  take_claims(job, SECTION_POSTCONDITIONS,
              (Claim){CLAIM_POSTCONDITION, .finding = KIND_ASSUMPTION, "postcondition"});
}

static bool name_by_default(Job *job, Section section, const char *text) {
  const Symbol *symbol = module_find(&job->root->visible, g_intern_static_string(text));
  Expression name = {EXPRESSION_NAME, .text = symbol ? symbol->name : NULL};
  if (symbol) {
    name.span = symbol->span;
    ARENA_PUSH(&job->result->arena, &job->config.names[section],
               arena_copy(&job->result->arena, &name, sizeof name));
  }
  return symbol;
}

static bool has_variables(const Module *module) {
  VECTOR_EACH(symbol, &module->visible)
    if ((*symbol)->kind == SYMBOL_VARIABLE)
      return true;
  return false;
}

static void configure_by_default(Job *job, const char *path) {
  if (!has_variables(job->root)) {
    result_note(job->result,
                "there is no %s and no variable, so there are only assumptions to check", path);
    return;
  }
  if (!name_by_default(job, SECTION_SPECIFICATION, "Spec") &&
      !(name_by_default(job, SECTION_INIT, "Init") && name_by_default(job, SECTION_NEXT, "Next")))
    refuse(job->result, job->root->span,
           "there is no %s, and no `Spec` to check without it; name a configuration with --config",
           path);
  result_note(job->result,
              "there is no %s, so only deadlock, assertions and assumptions were checked: no "
              "invariant and no property",
              path);
}

static void check_config(Job *job, Span whole) {
  const Expressions *names = job->config.names;
  if (names[SECTION_SPECIFICATION].count &&
      (names[SECTION_INIT].count || names[SECTION_NEXT].count))
    refuse(job->result, names[SECTION_SPECIFICATION].items[0]->span,
           "give either SPECIFICATION, or INIT and NEXT");
  bool claims = names[SECTION_INVARIANTS].count || names[SECTION_PROPERTIES].count;
  if (!names[SECTION_SPECIFICATION].count && !names[SECTION_INIT].count &&
      (claims || has_variables(job->root)))
    refuse(job->result, whole, "the configuration needs a SPECIFICATION, or INIT and NEXT");
  if (names[SECTION_INIT].count && !names[SECTION_NEXT].count)
    refuse(job->result, names[SECTION_INIT].items[0]->span, "INIT needs a NEXT");
  job->system->checks_deadlock = true;
  VECTOR_EACH(choice, &names[SECTION_CHECK_DEADLOCK]) {
    if (!expression_is(*choice, "TRUE") && !expression_is(*choice, "FALSE"))
      refuse(job->result, (*choice)->span, "CHECK_DEADLOCK wants TRUE or FALSE");
    job->system->checks_deadlock = expression_is(*choice, "TRUE");
  }
}

void tla_load(const TlaInput *input, Result *result, System *system, Words *files) {
  Job job = {result, .system = system};
  Loader loader = {result, .folders = input->folders};
  const char *path = input->config ? input->config
                                   : arena_print(&result->arena, "%.*s.cfg",
                                                 (int)strlen(input->file) - 4, input->file);
  // TLC reads the configuration first, which matters for the order of strings.
  bool has_config = input->config || g_file_test(path, G_FILE_TEST_EXISTS);
  Span whole = {.source = has_config ? loader_read(&loader, path, (Span){0}) : NULL};
  if (has_config)
    config_parse(&job.config, whole.source, result);
  VECTOR_EACH(text, &input->constants)
    config_parse_assignment(&job.config, *text, result);
  job.root = loader_load_root(&loader, input->file);
  system->initial_span = system->span = job.root->span;
  if (!has_config)
    configure_by_default(&job, path);
  check_config(&job, whole);
  config_apply(&job.config, &loader, job.root);
  *files = loader.files;
  lower_until_settled(&job);
  heap_settle_order(workspace.heap);
  take_system(&job);
}
