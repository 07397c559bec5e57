#include "base/jobs.h"

#include "base/float_mode.h"

// With less than this each, threads lose more in waking and sharing than they gain.
enum { AGENTS_PER_THREAD = 2048 };

void dv_jobs_init(Jobs *jobs, const drove_options *options, const Allocator *allocator) {
    uint32_t processors = dv_pool_processors(), threads = options->threads ? options->threads : processors;
    *jobs = (Jobs){MIN(threads, MAX_THREADS), options->parallel, options->context, allocator, NULL};
    if (jobs->threads == 0 || (processors == 0 && !options->parallel)) jobs->threads = 1;
}

void dv_jobs_finish(Jobs *jobs) { dv_pool_stop(jobs->pool, jobs->allocator); }

uint32_t dv_jobs_width(const Jobs *jobs, uint32_t agents) {
    uint32_t worthwhile = MAX(agents / AGENTS_PER_THREAD, 1);
    return jobs->parallel ? jobs->threads : MIN(jobs->threads, worthwhile);
}

typedef struct Ranges {
    RangeFn *work;
    void *job;
    uint32_t count, piece;
} Ranges;

static void run_range(const Ranges *ranges, size_t index) {
    uint32_t from = (uint32_t)index * ranges->piece;
    ranges->work(ranges->job, from, MIN(from + ranges->piece, ranges->count));
}

static void run_range_on_any_thread(void *ranges, size_t index) {
    FloatMode hosts = float_mode_enter();
    run_range(ranges, index);
    float_mode_leave(hosts);
}

void dv_jobs_run(Jobs *jobs, uint32_t width, RangeFn *work, void *job, uint32_t count, uint32_t piece) {
    Ranges ranges = {work, job, count, piece};
    size_t tasks = (count + piece - 1) / piece;
    bool shared = width > 1 && tasks > 1;
    if (shared && jobs->parallel)
        jobs->parallel(jobs->context, run_range_on_any_thread, &ranges, tasks);
    else if (shared && dv_pool_ready(&jobs->pool, width, jobs->threads, jobs->allocator))
        dv_pool_run(jobs->pool, run_range_on_any_thread, &ranges, tasks);
    else
        for (size_t index = 0; index < tasks; index++) run_range(&ranges, index);
}
