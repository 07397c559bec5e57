// All memory comes from the world's allocator.
#pragma once

#include "base/base.h"

typedef struct Allocator {
    drove_allocate_fn *allocate;
    drove_release_fn *release;
    void *context;
} Allocator;

typedef struct Block {
    void *bytes;
    size_t size;
} Block;

// The host's allocator, or else malloc where there is one.
drove_status dv_allocator_choose(Allocator *allocator, const drove_options *options, drove_error *error);

drove_status dv_allocate(const Allocator *allocator, uint64_t size, Block *block, drove_error *error); // zeroed
void dv_release(const Allocator *allocator, Block *block); // leaves it empty; an empty block is fine
