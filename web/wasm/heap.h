// The allocator of a WebAssembly module. Its two functions are a drove_allocate_fn and a drove_release_fn.
#pragma once

#include <stddef.h>

void *heap_allocate(void *context, size_t size);
void heap_release(void *context, void *block, size_t size);
