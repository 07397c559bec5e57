// What every file of the core may assume. Names that the linker sees start with dv_ unless they are public.
#pragma once

#include <drove/drove.h>
#include <float.h>
#include <stdbool.h>

#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
#endif

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD > 0
#error "Runs are only reproducible with IEEE arithmetic: no -ffast-math, and -mfpmath=sse on 32-bit x86"
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BIT(n) ((uint32_t)1 << (n))

// The limits that keep every product of a rule finite in a float.
#define MAX_LENGTH 1e9
#define MAX_SPEED 1e6
#define MAX_WEIGHT 1e3

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define INLINE static inline
#define RARELY(condition) (condition)
#define UNROLLED
#endif

// A build for size leaves out the fast paths that only large or dense crowds gain from. Results are the same.
#ifdef __OPTIMIZE_SIZE__
#define SMALL true
#define UNROLLED_UNLESS_SMALL
#else
#define SMALL false
#define UNROLLED_UNLESS_SMALL UNROLLED
#endif

// Passes a failure on to the caller.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        drove_status tried = (call);                                                                                   \
        if (tried != DROVE_OK) return tried;                                                                           \
    } while (0)

// Of a mask that is not 0.
static inline int lowest_bit(uint32_t mask) {
#ifdef __GNUC__
    return __builtin_ctz(mask);
#else
    int bit = 0;
    while (!(mask & BIT(bit))) bit++;
    return bit;
#endif
}

static inline uint32_t bits_in(uint32_t mask) {
    uint32_t count = 0;
    for (; mask; mask &= mask - 1) count++;
    return count;
}

// The same 32 bits as any of the types that a column can hold.
typedef union Cell {
    int32_t i;
    uint32_t u;
    float f;
} Cell;

enum { CACHE_LINE = 64, LINE_CELLS = CACHE_LINE / sizeof(Cell) };

// Asks for the memory so many cells on, which need not exist. A step walks more columns at once than a processor
// follows by itself.
INLINE void prefetch(const Cell *cells, size_t ahead) {
#if defined(__GNUC__) && !SMALL
    __builtin_prefetch((const void *)((uintptr_t)cells + ahead * sizeof(Cell))); // NOLINT(performance-no-int-to-ptr)
#else
    (void)cells, (void)ahead;
#endif
}
