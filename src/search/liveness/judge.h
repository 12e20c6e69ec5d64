// judge.h: evaluates a formula on lassos by its definition. It knows nothing of terms or automata.
#pragma once

#include "search/liveness/effort.h"

typedef struct Judge Judge;

Judge *judge_new(Effort *effort, const Graph *graph, const Formula *formula);
bool judge_accepts(Judge *judge, const Lasso *lasso);

// The work so far, roughly in steps times subformulas.
uint64_t judge_work(const Judge *judge);
