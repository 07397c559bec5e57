// A speed yardstick, and a proof that a fast flock can be exact: the mesa-flocking rule on a torus,
// AVX2, about 20 neighbors each. It is untuned, handles this one workload only, and its number
// format is simpler than Drove's.
//
//   cc -O2 -mavx2 -ffp-contract=off -fopenmp yardstick.c -lm -o yardstick
//   ./yardstick 100000 20            prints agent-steps per second and a hash of the state
//   ./yardstick 3000 200 all-pairs   prints the same hash as without the last word
//
// Positions are 32-bit fractions of the world, so subtraction wraps for free. Neighbor sums are
// integers, so no order of visiting, vector width or thread count can change them.
#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int32_t ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t uints __attribute__((vector_size(32), aligned(4), may_alias));
typedef float floats __attribute__((vector_size(32)));
typedef struct {
    uint32_t *x, *y, *ux, *uy, *id;
} Flock;
typedef struct {
    ints count, rx, ry, close_x, close_y, ux, uy;
} Sums;

enum { LANES = 8, BINS_PER_RADIUS = 6 };
static const float ONE = 1 << 20, VISION = 5; // offsets count in VISION / ONE, headings in 1 / ONE
static int agents, rows, bins;
static float to_offset;
static uint32_t *first, *key;
static Flock loose, sorted;

static floats real(ints v) { return __builtin_convertvector(v, floats); }
static ints whole(floats v) { return (ints)_mm256_cvtps_epi32(v); }
static int slot(uint32_t coordinate, int slots) { return (int)((uint64_t)coordinate * slots >> 32); }
static const uint32_t *row_start(int row) { return first + (size_t)row * bins; }
static uint32_t *column(void) { return calloc(agents + LANES, sizeof(uint32_t)); }

// Counting sort into rows one radius high, cut into narrow bins: a row's candidates are contiguous.
static void sort(void) {
    memset(first, 0, (rows * bins + 2) * sizeof *first);
    for (int i = 0; i < agents; i++) key[i] = slot(loose.y[i], rows) * bins + slot(loose.x[i], bins);
    for (int i = 0; i < agents; i++) first[key[i] + 2]++;
    for (int b = 2; b < rows * bins + 2; b++) first[b] += first[b - 1];
    for (int i = 0; i < agents; i++) {
        uint32_t j = first[key[i] + 1]++;
        sorted.x[j] = loose.x[i], sorted.y[j] = loose.y[i], sorted.id[j] = loose.id[i];
        sorted.ux[j] = loose.ux[i], sorted.uy[j] = loose.uy[i];
    }
}

// Each lane is one agent; each candidate is broadcast to all of them.
static inline __attribute__((always_inline)) void visit(Sums *s, int i, uint32_t from, uint32_t to) {
    uints x = *(uints *)(sorted.x + i), y = *(uints *)(sorted.y + i);
    for (uint32_t j = from; j < to; j++) {
        floats dx = real((ints)(sorted.x[j] - x)) * to_offset, dy = real((ints)(sorted.y[j] - y)) * to_offset;
        floats d2 = dx * dx + dy * dy;
        ints seen = d2 <= ONE * ONE, close = d2 <= ONE * ONE / (VISION * VISION), rx = whole(dx), ry = whole(dy);
        s->count -= seen;
        s->rx += rx & seen, s->ry += ry & seen;
        s->close_x += rx & close, s->close_y += ry & close;
        s->ux += (int32_t)sorted.ux[j] & seen, s->uy += (int32_t)sorted.uy[j] & seen;
    }
}

static inline __attribute__((always_inline)) void move(Sums s, int i, int live) {
    ints ux = *(ints *)(sorted.ux + i), uy = *(ints *)(sorted.uy + i);
    floats share = 1 / real(s.count - 1 - (s.count == 1)); // each agent has counted itself
    floats vx = real(ux) + share * (VISION * (.03f * real(s.rx) - .015f * real(s.close_x)) + .05f * real(s.ux - ux));
    floats vy = real(uy) + share * (VISION * (.03f * real(s.ry) - .015f * real(s.close_y)) + .05f * real(s.uy - uy));
    floats k = ONE / _mm256_sqrt_ps(vx * vx + vy * vy + 1);
    ints keep = (ints){0, 1, 2, 3, 4, 5, 6, 7} < live;
#define STORE(field, v) _mm256_maskstore_epi32((int *)loose.field + i, (__m256i)keep, (__m256i)(v))
    STORE(x, *(uints *)(sorted.x + i) + (uints)whole(vx * k / (VISION * to_offset)));
    STORE(y, *(uints *)(sorted.y + i) + (uints)whole(vy * k / (VISION * to_offset)));
    STORE(ux, whole(vx * k)), STORE(uy, whole(vy * k)), STORE(id, *(ints *)(sorted.id + i));
}

// Visits the bins that the `live` agents from i on can see, in their row and the two beside it.
static inline __attribute__((always_inline)) void visit_near(Sums *s, int row, int i, int live) {
    int left = slot(sorted.x[i], bins) - BINS_PER_RADIUS;
    int right = slot(sorted.x[i + live - 1], bins) + BINS_PER_RADIUS + 1;
    if (right - left >= bins) left = 0, right = bins;
    for (int near = row - 1; near <= row + 1; near++) {
        const uint32_t *bin = row_start((near + rows) % rows);
        visit(s, i, bin[left < 0 ? 0 : left], bin[right > bins ? bins : right]);
        if (left < 0) visit(s, i, bin[left + bins], bin[bins]);
        if (right > bins) visit(s, i, bin[0], bin[right - bins]);
    }
}

static void step(int all_pairs) {
    sort();
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < rows; row++)
        for (int i = *row_start(row), end = *row_start(row + 1); i < end; i += LANES) {
            int live = end - i < LANES ? end - i : LANES;
            Sums s = {0};
            if (all_pairs) visit(&s, i, 0, agents);
            if (!all_pairs) visit_near(&s, row, i, live);
            move(s, i, live);
        }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char **argv) {
    agents = argc < 3 ? 0 : (int)strtol(argv[1], NULL, 10);
    if (agents < 100) {
        fputs("usage: yardstick AGENTS STEPS [all-pairs]\n", stderr);
        return 2;
    }
    int steps = (int)strtol(argv[2], NULL, 10);
    double side_in_radii = sqrt(agents * M_PI / 20);
    rows = (int)side_in_radii, bins = rows * BINS_PER_RADIUS, to_offset = side_in_radii * ONE / 0x1p32;
    loose = (Flock){column(), column(), column(), column(), column()};
    sorted = (Flock){column(), column(), column(), column(), column()};
    first = calloc(rows * bins + 2, sizeof *first), key = column();
    for (int i = 0; i < agents; i++) {
        double angle = 2 * M_PI * drand48();
        loose.x[i] = mrand48(), loose.y[i] = mrand48(), loose.id[i] = i;
        loose.ux[i] = (int32_t)(ONE * cos(angle)), loose.uy[i] = (int32_t)(ONE * sin(angle));
    }
    double start = now();
    for (int s = 0; s < steps; s++) step(argc > 3);
    double seconds = now() - start;
    uint64_t hash = 0;
    for (int i = 0; i < agents; i++)
        hash += ((uint64_t)loose.x[i] << 32 | loose.y[i]) * (2 * (uint64_t)loose.id[i] + 1);
    printf("%.0f %016llx\n", (double)agents * steps / seconds, (unsigned long long)hash);
}
