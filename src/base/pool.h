// A small pool of threads that spin briefly for work, then sleep. It survives fork.
#pragma once

#include "base/memory.h"

typedef struct Pool Pool;

uint32_t dv_pool_processors(void); // 0 in a build without threads

// Makes or grows *pool to `threads`, the caller's included, out of at most `most`. False if it cannot be had.
bool dv_pool_ready(Pool **pool, uint32_t threads, uint32_t most, const Allocator *allocator);
void dv_pool_run(Pool *pool, drove_task_fn *task, void *job, size_t count);
void dv_pool_stop(Pool *pool, const Allocator *allocator); // NULL is fine
