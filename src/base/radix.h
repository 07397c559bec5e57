// Sorting and selecting by 32-bit keys, in linear time.
#pragma once

#include "base/base.h"

typedef struct Pairs {
    Cell *keys, *values;
} Pairs;

// Puts `pairs` in order of their unsigned keys, equal keys staying as they were. It overwrites `spare`.
void dv_radix_sort(Pairs pairs, Pairs spare, uint32_t count);

// The key that would be at index `rank` after sorting.
Cell dv_radix_select(const Cell *keys, uint32_t count, uint32_t rank);
