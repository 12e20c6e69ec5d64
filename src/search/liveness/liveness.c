#include "search/liveness/liveness.h"

#include "search/liveness/route.h"
#include "search/liveness/tidy.h"
#include "search/liveness/tour.h"

#include <glib.h>

typedef struct {
  const FairGraph *fair;
  const Case *wanted;
  bool is_settled; // Its outcome does not depend on what ran beside it.
  LivenessOutcome outcome;
  Lasso lasso;
} Job;

typedef struct {
  const Formula *formula;
  Allowance allowance;
  Cases cases;
  FairGraph fair;
  uint64_t *fair_states, *fair_labels;
  Job *jobs;
  int job_count;
  atomic_int next_job; // Orders nothing: jobs are read after their threads are joined.
  Lasso lasso;
} Hunt;

typedef struct {
  Product product;
  uint64_t *vertices, *labels;
  uint64_t *edges; // Scratch for tours.
  bool has_any;
} Findings;

// A loop that takes every step of a component takes every edge that any loop in it does.
static bool admit(Findings *findings, const FairComponent *component) {
  Product *product = &findings->product;
  if (product->fair.graph->is_globally_fair) {
    if (!findings->edges)
      findings->edges = tour_edge_set(product);
    if (!tour_exists(product, component, findings->edges))
      return false;
  }
  findings->has_any = true;
  return true;
}

static void note_states_and_labels(void *context, const FairComponent *component) {
  Findings *findings = context;
  const Graph *graph = findings->product.fair.graph;
  if (!admit(findings, component))
    return;
  for (uint32_t i = 0; i < component->count; i++) {
    uint32_t state = component->vertices[i].state;
    bits_add(findings->vertices, state);
    Edges edges = graph->edges[state];
    for (uint32_t j = 0; j < edges.count; j++)
      if (!bits_has(findings->labels, edges.items[j].label) &&
          components_has(&findings->product, component, (Vertex){edges.items[j].target, 0}))
        bits_add(findings->labels, edges.items[j].label);
  }
}

static LivenessOutcome find_fair_loops(Effort *effort, void *context) {
  Hunt *hunt = context;
  Findings findings = {.product = product_new(effort, &hunt->fair, &hunt->cases.any),
                       .vertices = hunt->fair_states,
                       .labels = hunt->fair_labels};
  product_explore(&findings.product);
  components_visit(&findings.product, NULL, note_states_and_labels, &findings);
  return findings.has_any ? LIVENESS_FOUND : LIVENESS_NONE;
}

static void note_indices(void *context, const FairComponent *component) {
  Findings *findings = context;
  if (!admit(findings, component))
    return;
  for (uint32_t i = 0; i < component->count; i++)
    bits_add(findings->vertices, product_index(&findings->product, component->vertices[i]));
}

static LivenessOutcome search_case(Effort *effort, void *context) {
  Job *job = context;
  Findings findings = {.product = product_new(effort, job->fair, job->wanted)};
  if (!product_may_accept(&findings.product))
    return LIVENESS_NONE;
  product_explore(&findings.product);
  findings.vertices = effort_zeroed(effort, bits_size(findings.product.candidate_count));
  components_visit(&findings.product, NULL, note_indices, &findings);
  if (!findings.has_any)
    return LIVENESS_NONE;
  route_find(&findings.product, findings.vertices, &job->lasso);
  return LIVENESS_FOUND;
}

static void run_job(Hunt *hunt, int rank) {
  Job *job = &hunt->jobs[rank];
  job->lasso.edges.count = 0;
  job->outcome = effort_run(&hunt->allowance, rank, search_case, job);
  job->is_settled = job->outcome != LIVENESS_STOPPED && job->outcome != LIVENESS_OUT_OF_MEMORY;
}

static void *work(void *context) {
  Hunt *hunt = context;
  atomic_int *last_rank = &hunt->allowance.last_rank;
  for (int rank; (rank = hunt->next_job++) <= *last_rank;) {
    run_job(hunt, rank);
    if (hunt->jobs[rank].outcome == LIVENESS_NONE)
      continue;
    for (int last = *last_rank; rank < last;)
      if (atomic_compare_exchange_weak(last_rank, &last, rank))
        break;
  }
  return NULL;
}

static void work_together(Hunt *hunt, int workers) {
  hunt->allowance.last_rank = hunt->job_count - 1;
  VECTOR(GThread *) threads = {0};
  for (int i = 1; i < workers; i++)
    VECTOR_PUSH(&threads, g_thread_try_new("liveness", work, hunt, NULL));
  work(hunt);
  VECTOR_EACH(thread, &threads)
    if (*thread)
      g_thread_join(*thread);
  VECTOR_FREE(&threads);
  hunt->allowance.last_rank = INT_MAX;
}

// The first job with anything to say decides. Once memory has run short, the jobs run one by one.
static LivenessOutcome run_jobs(Hunt *hunt) {
  int workers = MIN(hunt->allowance.limits->workers, hunt->job_count);
  if (workers > 1)
    work_together(hunt, workers);
  LivenessOutcome outcome = LIVENESS_NONE;
  for (int rank = 0; rank < hunt->job_count; rank++) {
    Job *job = &hunt->jobs[rank];
    if (outcome != LIVENESS_NONE) {
      VECTOR_FREE(&job->lasso.edges);
      continue;
    }
    if (!job->is_settled)
      run_job(hunt, rank);
    outcome = job->outcome;
    hunt->lasso = job->lasso;
  }
  return outcome;
}

// Returns LIVENESS_FOUND if there may be a fair loop.
static LivenessOutcome prepare_fairness(Effort *effort, Hunt *hunt) {
  FairGraph *fair = &hunt->fair;
  Columns columns = {0};
  fair->pairs = &hunt->cases.fairness;
  alphabet_add_pairs(effort, &columns, fair->pairs);
  fair->marks = alphabet_rows(effort, fair->graph, &columns);
  fair->words = bits_words(columns.count);
  if (fair->graph->is_globally_fair)
    fair->first_edges = tour_number_edges(effort, fair->graph);
  // Finding the fair loops costs as much as a case does.
  if (hunt->job_count < 2)
    return LIVENESS_FOUND;
  hunt->fair_states = effort_zeroed(effort, bits_size(fair->graph->state_count));
  hunt->fair_labels = effort_zeroed(effort, bits_size(fair->graph->label_count));
  LivenessOutcome outcome = effort_run(&hunt->allowance, 0, find_fair_loops, hunt);
  fair->states = hunt->fair_states;
  fair->labels = hunt->fair_labels;
  return outcome;
}

static LivenessOutcome hunt_lasso(Effort *effort, void *context) {
  Hunt *hunt = context;
  hunt->cases = cases_of(effort, hunt->formula);
  hunt->job_count = (int)hunt->cases.list.count;
  hunt->jobs = effort_zeroed(effort, hunt->job_count * sizeof(Job));
  for (int i = 0; i < hunt->job_count; i++)
    hunt->jobs[i] = (Job){.fair = &hunt->fair, .wanted = &hunt->cases.list.items[i]};
  LivenessOutcome outcome = prepare_fairness(effort, hunt);
  if (outcome == LIVENESS_FOUND)
    outcome = run_jobs(hunt);
  if (outcome == LIVENESS_FOUND)
    tidy_lasso(effort, hunt->fair.graph, hunt->formula, &hunt->lasso);
  return outcome;
}

LivenessOutcome liveness_find(const Graph *graph, const Formula *formula,
                              const LivenessLimits *limits, Lasso *lasso) {
  Hunt hunt = {.formula = formula,
               .allowance = {.limits = limits, .last_rank = INT_MAX},
               .fair = {.graph = graph}};
  LivenessOutcome outcome = effort_run(&hunt.allowance, 0, hunt_lasso, &hunt);
  *lasso = outcome == LIVENESS_FOUND ? hunt.lasso : (Lasso){0};
  if (outcome != LIVENESS_FOUND)
    VECTOR_FREE(&hunt.lasso.edges);
  return outcome;
}
