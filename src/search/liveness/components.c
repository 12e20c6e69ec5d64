// The search is that of Gabow, "Path-based depth-first search for strong and biconnected
// components" (2000), with marks gathered on the roots as in Couvreur's. A component with
// unanswered requests is searched again without the steps that make them, after Emerson and Lei,
// "Modalities for model checking: branching time logic strikes back" (1987). Only that recurses, at
// most once for each pair.
#include "search/liveness/components.h"

enum { UNSEEN = 0, POLL_INTERVAL = 4096, LOOKAHEAD = 8 };
#define FINISHED UINT32_MAX

typedef struct {
  uint32_t number;
  uint32_t edge, move; // The step to look at next.
} Frame;

// An open component.
typedef struct {
  uint32_t number;
  bool has_loop;
  uint64_t marks[];
} Root;

typedef struct {
  Product *product;
  VisitComponent *visit;
  void *context;
  uint32_t *numbers; // By index: UNSEEN, FINISHED, or one more than its place in `open`.
  EFFORT_LIST(Vertex) open;
  EFFORT_LIST(Frame) frames;
  EFFORT_LIST(uint64_t) roots;
  size_t root_words;
  EFFORT_LIST(uint64_t) bans; // The banned marks for each level of refinement.
  uint32_t ticks;
} Finder;

static void search_from(Finder *finder, Vertex vertex);

static Root *last_root(const Finder *finder) {
  return (Root *)(finder->roots.items + finder->roots.count - finder->root_words);
}

static uint64_t *banned_marks(const Finder *finder) {
  return finder->bans.items + finder->bans.count - finder->product->words;
}

static void prefetch_neighbours(const Finder *finder, Vertex vertex) {
  const Product *product = finder->product;
  const Edges *edges = product->fair.graph->edges;
  for (uint32_t i = 0; i < edges[vertex.state].count; i++) {
    Edge edge = edges[vertex.state].items[i];
    __builtin_prefetch(&product->automaton.alphabet.letters[edge.label]);
    uint32_t index = product_index(product, (Vertex){edge.target, vertex.layer});
    if (index == PRODUCT_NO_INDEX)
      continue;
    __builtin_prefetch(&finder->numbers[index]);
    __builtin_prefetch(&product->fair.marks[edge.label * product->fair.words]);
    __builtin_prefetch(&edges[edge.target]);
  }
}

// Returns the number of the vertex that it leaves. The way back up a deep search is known in
// advance, and long gone from the cache.
static uint32_t retreat(Finder *finder) {
  const Frame *frame = &finder->frames.items[--finder->frames.count];
  if (finder->frames.count >= 2 * (size_t)LOOKAHEAD) {
    const Edges *edges = finder->product->fair.graph->edges;
    const Frame *near = frame - LOOKAHEAD / 2, *far = near - LOOKAHEAD;
    __builtin_prefetch(&edges[finder->open.items[far->number - 1].state]);
    Edges resumed = edges[finder->open.items[near->number - 1].state];
    __builtin_prefetch(resumed.items + near->edge);
    __builtin_prefetch(resumed.items + resumed.count - 1);
  }
  return frame->number;
}

static void enter(Finder *finder, Vertex vertex, uint32_t index) {
  Effort *effort = finder->product->effort;
  if (finder->ticks++ % POLL_INTERVAL == 0)
    effort_poll(effort);
  if (finder->open.count == FINISHED - 1)
    effort_abandon(effort, LIVENESS_OUT_OF_MEMORY);
  prefetch_neighbours(finder, vertex);
  EFFORT_PUSH(effort, &finder->open, vertex);
  uint32_t number = finder->numbers[index] = finder->open.count;
  EFFORT_PUSH(effort, &finder->frames, (Frame){.number = number});
  finder->roots.count += finder->root_words;
  EFFORT_RESERVE(effort, &finder->roots, finder->roots.count);
  memset(last_root(finder), 0, finder->root_words * sizeof(uint64_t));
  last_root(finder)->number = number;
}

// Joins the open components from the one with vertex `number` on, and returns the result.
static Root *join_roots(Finder *finder, uint32_t number) {
  Root *root = last_root(finder);
  while (root->number > number) {
    finder->roots.count -= finder->root_words;
    bits_unite(last_root(finder)->marks, root->marks, finder->product->words);
    root = last_root(finder);
  }
  root->has_loop = true;
  return root;
}

// Returns whether it entered a new vertex. The step there is looked at again on the way back.
static bool advance(Finder *finder, Frame *frame) {
  Product *product = finder->product;
  Vertex vertex = finder->open.items[frame->number - 1];
  Edges edges = product->fair.graph->edges[vertex.state];
  const uint64_t *banned = banned_marks(finder);
  for (uint32_t i = frame->edge, j = frame->move; i < edges.count; i++, j = 0) {
    Edge edge = edges.items[i];
    for (Moves moves = product_moves(product, vertex.layer, edge.label); j < moves.count; j++) {
      Vertex target = {edge.target, moves.items[j].target};
      uint32_t index = product_index(product, target);
      if (index == PRODUCT_NO_INDEX || finder->numbers[index] == FINISHED ||
          product_step_has(product, edge.label, moves.items[j].marks, banned))
        continue;
      if (finder->numbers[index] == UNSEEN) {
        *frame = (Frame){frame->number, i, j};
        enter(finder, target, index);
        return true;
      }
      Root *root = join_roots(finder, finder->numbers[index]);
      product_add_marks(product, edge.label, moves.items[j].marks, root->marks);
    }
  }
  return false;
}

static void renumber(Finder *finder, size_t start, uint32_t number) {
  for (size_t i = start; i < finder->open.count; i++)
    finder->numbers[product_index(finder->product, finder->open.items[i])] = number;
}

// Every step that leaves the component is banned or ends in a finished vertex, so the search of it
// can go on top of the one that found it.
static void refine(Finder *finder, size_t start, const uint64_t *marks) {
  size_t words = finder->product->words;
  for (size_t i = 0; i < words; i++)
    EFFORT_PUSH(finder->product->effort, &finder->bans,
                *banned_marks(finder) | marks_unanswered(marks[i]));
  renumber(finder, start, UNSEEN);
  for (size_t i = start; i < finder->open.count; i++)
    search_from(finder, finder->open.items[i]);
  finder->bans.count -= words;
}

static bool is_beyond_repair(const Product *product, const uint64_t *marks) {
  for (size_t i = 0; i < product->words; i++)
    if (marks_unanswered(marks[i]) & product->permanent[i])
      return true;
  return false;
}

static void close_component(Finder *finder) {
  const Root *root = last_root(finder);
  finder->roots.count -= finder->root_words;
  size_t start = root->number - 1;
  bool may_be_fair = root->has_loop && !is_beyond_repair(finder->product, root->marks);
  if (may_be_fair && !marks_are_fair(root->marks, finder->product->words)) {
    refine(finder, start, root->marks);
  } else {
    if (may_be_fair)
      finder->visit(finder->context,
                    &(FairComponent){finder->open.items + start, finder->open.count - start,
                                     banned_marks(finder), finder->numbers, root->number});
    renumber(finder, start, FINISHED);
  }
  finder->open.count = start;
}

static void search_from(Finder *finder, Vertex vertex) {
  uint32_t index = product_index(finder->product, vertex);
  if (finder->numbers[index] != UNSEEN)
    return;
  size_t depth = finder->frames.count;
  enter(finder, vertex, index);
  while (finder->frames.count > depth) {
    if (advance(finder, VECTOR_LAST(&finder->frames)))
      continue;
    if (retreat(finder) == last_root(finder)->number)
      close_component(finder);
  }
}

// Edges mostly lead to later states. Starting from the last, the search of a graph with few cycles
// stays shallow and reads the graph in order.
static void search_layer(Finder *finder, uint32_t layer) {
  const ProductCell *cells = finder->product->layers.items[layer];
  for (uint32_t cell = product_cell_count(finder->product); cell-- > 0;)
    for (uint32_t members = cells[cell].members; members;) {
      int bit = 31 - __builtin_clz(members);
      members ^= 1U << bit;
      search_from(finder, (Vertex){32 * cell + bit, layer});
    }
}

void components_visit(Product *product, const Vertex *root, VisitComponent *visit, void *context) {
  Effort *effort = product->effort;
  Finder finder = {.product = product,
                   .visit = visit,
                   .context = context,
                   .numbers = effort_zeroed(effort, product->candidate_count * sizeof(uint32_t)),
                   .root_words = sizeof(Root) / sizeof(uint64_t) + product->words};
  EFFORT_RESERVE(effort, &finder.bans, product->words + 1);
  for (size_t i = 0; i < product->words; i++)
    EFFORT_PUSH(effort, &finder.bans, product->hopeless[i]);
  if (root)
    search_from(&finder, *root);
  for (uint32_t layer = 0; !root && layer < product->layers.count; layer++)
    search_layer(&finder, layer);
  effort_release(effort, finder.numbers);
  effort_release(effort, finder.open.items);
  effort_release(effort, finder.frames.items);
  effort_release(effort, finder.roots.items);
  effort_release(effort, finder.bans.items);
}
