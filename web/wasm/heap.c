// First fit over one list of holes in address order. A world holds a few large blocks, so the list stays short; and
// callers give the size back with the block, so blocks need no header.
#include "heap.h"

#include <stdint.h>

enum { PAGE = 65536, ALIGNMENT = 16, LARGEST = INT32_MAX };

typedef struct Hole {
    struct Hole *next;
    size_t size;
} Hole;

static Hole *holes; // no two of them touch

static size_t padded(size_t size) { return size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT; }

static void join_next(Hole *hole) {
    if (hole->next && (char *)hole + hole->size == (char *)hole->next)
        *hole = (Hole){hole->next->next, hole->size + hole->next->size};
}

__attribute__((export_name("release"))) void heap_release(void *context, void *block, size_t size) {
    (void)context;
    Hole *hole = block, *before = NULL, **link = &holes;
    for (; *link && *link < hole; link = &before->next) before = *link;
    *hole = (Hole){*link, padded(size)};
    *link = hole;
    join_next(hole);
    if (before) join_next(before);
}

static void *take(size_t size) {
    Hole **link = &holes;
    while (*link && (*link)->size < size) link = &(*link)->next;
    Hole *hole = *link;
    if (!hole) return NULL;
    if (hole->size == size) {
        *link = hole->next;
    } else {
        *link = (Hole *)((char *)hole + size);
        **link = (Hole){hole->next, hole->size - size};
    }
    return hole;
}

__attribute__((export_name("allocate"))) void *heap_allocate(void *context, size_t size) {
    if (size > LARGEST) return NULL;
    void *block = take(padded(size));
    if (block) return block;
    size_t pages = size / PAGE + 1, first = __builtin_wasm_memory_grow(0, pages);
    if (first == SIZE_MAX) return NULL;
    heap_release(context, (void *)(first * PAGE), pages * PAGE); // NOLINT(performance-no-int-to-ptr): a page's address
    return take(padded(size));
}
