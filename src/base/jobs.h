// The one way in which the core uses threads: a parallel for, on the host's job system or else on our pool.
#pragma once

#include "base/pool.h"

enum { MAX_THREADS = 1024 };

typedef struct Jobs {
    uint32_t threads; // the most to use
    drove_parallel_fn *parallel;
    void *context;
    const Allocator *allocator;
    Pool *pool; // started on first use
} Jobs;

void dv_jobs_init(Jobs *jobs, const drove_options *options, const Allocator *allocator);
void dv_jobs_finish(Jobs *jobs);

// How many threads work on so many agents is worth.
uint32_t dv_jobs_width(const Jobs *jobs, uint32_t agents);

// Calls work(job, from, to) on ranges that cover [0, count), `piece` long but for the last. With a `width` of 1 they
// run in order on this thread.
typedef void RangeFn(void *job, uint32_t from, uint32_t to);
void dv_jobs_run(Jobs *jobs, uint32_t width, RangeFn *work, void *job, uint32_t count, uint32_t piece);
