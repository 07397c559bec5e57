// Radius, nearest and pair queries, against a search of everyone.
#include "support.h"

enum { MOST = 300, CASES = 120 };

// Each agent's id and position, in id order.
typedef struct census {
    drove_world *world;
    int dims;
    size_t count;
    double rows[MOST][4];
} census;

typedef struct sighting {
    uint32_t id;
    float d2;
    double offset[3];
} sighting;

static void take_census(census *all, drove_world *world) {
    *all = (census){world, dims_of(world), drove_agents_count(world)};
    for (int c = 0; c <= all->dims; c++)
        OK(drove_column_read(world, c ? POSITIONS[c - 1] : "id", 0, all->count, &all->rows[0][c], sizeof *all->rows,
                             &error));
}

static sighting sight(const census *all, const double *point, size_t row) {
    sighting seen = {(uint32_t)all->rows[row][0]};
    bool wraps = is_chosen(all->world, "edges", "wrap");
    for (int a = 0; a < all->dims; a++) {
        double offset = all->rows[row][1 + a] - point[a];
        seen.offset[a] = wraps ? remainder(offset, side_of(all->world, a)) : offset;
        seen.d2 += (float)seen.offset[a] * (float)seen.offset[a];
    }
    return seen;
}

static bool is_within(sighting seen, double radius) { return seen.d2 <= (float)radius * (float)radius; }

static int nearer_first(const void *left, const void *right) {
    const sighting *a = left, *b = right;
    if (a->d2 != b->d2) return a->d2 < b->d2 ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static void check_within(const census *all, const double *point, double radius) {
    uint32_t ids[MOST];
    size_t found = 0, expected = 0;
    OK(drove_query_within(all->world, point, radius, ids, MOST, &found, &error));
    for (size_t row = 0; row < all->count; row++)
        if (is_within(sight(all, point, row), radius)) CHECK(expected < found && ids[expected++] == all->rows[row][0]);
    CHECK(found == expected);
}

static void check_nearest(const census *all, const double *point, size_t wanted) {
    sighting seen[MOST];
    for (size_t row = 0; row < all->count; row++) seen[row] = sight(all, point, row);
    qsort(seen, all->count, sizeof *seen, nearer_first);
    uint32_t ids[MOST];
    size_t found = 0;
    OK(drove_query_nearest(all->world, point, ids, wanted, &found, &error));
    CHECK(found == (wanted < all->count ? wanted : all->count));
    for (size_t i = 0; i < found; i++) CHECK(ids[i] == seen[i].id);
}

static void check_pairs(const census *all, double radius) {
    static drove_pair pairs[MOST * MOST];
    size_t found = 0, expected = 0;
    OK(drove_query_pairs(all->world, radius, pairs, COUNT(pairs), &found, &error));
    bool wraps = is_chosen(all->world, "edges", "wrap");
    for (size_t row = 0; row < all->count; row++)
        for (size_t other = 0; other < all->count; other++) {
            sighting seen = sight(all, all->rows[row] + 1, other);
            if (other == row || !is_within(seen, radius)) continue;
            const drove_pair *pair = &pairs[expected++];
            CHECK(expected <= found && pair->id == all->rows[row][0] && pair->neighbor == seen.id);
            for (int a = 0; a < 3; a++) { // half way round a torus, both ways are as short
                bool either = wraps && a < all->dims && 2 * fabs(seen.offset[a]) == side_of(all->world, a);
                CHECK(pair->offset[a] == seen.offset[a] || (either && pair->offset[a] == -seen.offset[a]));
            }
        }
    CHECK(found == expected);
}

// Whole numbers need no rounding, and make for many ties.
static void check_queries(drove_world *world) {
    static census all;
    take_census(&all, world);
    for (int i = 0; i < 6; i++) {
        double point[3] = {0};
        for (int a = 0; a < all.dims; a++) point[a] = floor(uniform(-0.5, 1.5) * side_of(world, a));
        check_within(&all, point, i == 0 ? INFINITY : floor(log_uniform(0.5, 300)));
        check_nearest(&all, point, (size_t)log_uniform(0.7, MOST));
    }
    check_pairs(&all, floor(log_uniform(0.5, 100)));
}

static void add_on_lattice(drove_world *world, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_rows(world, 1, NAMES("x", "y"),
                 (double[]){(double)pick((size_t)side_of(world, 0)), (double)pick((size_t)side_of(world, 1))});
}

static drove_world *create_case(uint64_t seed, const char *kernel) {
    draws_start(seed);
    drove_world *world = create_with(seed % 3 ? "boids" : "zoo", (drove_options){.seed = seed, .kernel = kernel});
    const char *edges = pick_choice(drove_parameter_find(world, "edges", &error));
    describe("seed %d, %s, %s", (int)seed, edges, kernel);
    choose(world, "edges", edges);
    if (can_be_3d(world)) set(world, "dims", (double)(2 + pick(2)));
    for (int a = 0; a < dims_of(world); a++) set(world, SIDES[a], floor(log_uniform(20, 200)));
    (seed % 2 ? add : add_on_lattice)(world, (size_t)log_uniform(0.5, MOST));
    return world;
}

// The zoo's animals die on the way, and the ids get gaps.
TEST(queries_match_a_search_of_everyone) {
    for (size_t k = 0; drove_kernel_at(k); k++)
        for (uint64_t seed = 0; seed < CASES; seed++) {
            drove_world *world = create_case(seed, drove_kernel_at(k));
            check_queries(world);
            step(world, 3);
            check_queries(world);
            OK(drove_agents_remove(world, (uint32_t[]){0, 5, 6}, 3, &error));
            check_queries(world);
            drove_world_destroy(world);
        }
}

TEST(queries_change_neither_the_run_nor_its_measures) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        drove_world *asked = create_case(seed, "auto"), *left = create_case(seed, "auto");
        for (int i = 0; i < 3; i++) {
            measure(asked, "nearest_distance");
            check_queries(asked);
            EXACTLY(measure(asked, "crowded"), measure(left, "crowded"));
            check_queries(asked);
            step(asked, 2), step(left, 2);
        }
        CHECK(drove_world_hash(asked) == drove_world_hash(left));
        drove_world_destroy(asked), drove_world_destroy(left);
    }
}

TEST(a_short_buffer_is_filled_and_the_whole_count_told) {
    drove_world *world = create("boids", 1);
    add_rows(world, 3, NAMES("x", "y"), (double[]){10, 10, 13, 14, 10, 10});
    uint32_t ids[3] = {9, 9, 9};
    drove_pair pairs[2] = {{9}, {9}};
    size_t found = 0;
    OK(drove_query_within(world, (double[]){10, 10}, 5, ids, 2, &found, &error));
    CHECK(found == 3 && ids[0] == 0 && ids[1] == 1 && ids[2] == 9);
    OK(drove_query_within(world, (double[]){10, 10}, 0, NULL, 0, &found, &error));
    CHECK(found == 2);
    OK(drove_query_pairs(world, 5, pairs, 1, &found, &error));
    CHECK(found == 6 && pairs[0].neighbor == 1 && pairs[0].offset[1] == 4 && pairs[1].id == 9);
    drove_world_destroy(world);
}

TEST(bad_queries_are_refused) {
    drove_world *world = create("boids", 1);
    add(world, 5);
    uint32_t id = 0;
    size_t found = 0;
    const double point[2] = {1, 1};
    REFUSED(drove_query_within(world, point, -1, &id, 1, &found, &error), "radius");
    REFUSED(drove_query_pairs(world, NAN, NULL, 0, &found, &error), "radius");
    REFUSED(drove_query_within(world, NULL, 1, &id, 1, &found, &error), "point");
    REFUSED(drove_query_nearest(world, (double[]){NAN, 1}, &id, 1, &found, &error), "coordinate");
    REFUSED(drove_query_nearest(world, (double[]){1, 1e30}, &id, 1, &found, &error), "coordinate");
    REFUSED(drove_query_nearest(world, point, NULL, 1, &found, &error), "answer");
    REFUSED(drove_query_within(world, point, 1, &id, 1, NULL, &error), "answer");
    drove_world_destroy(world);
}

// The range of points is 2^30 units each way, which is 512 here.
TEST(the_farthest_points_allowed_find_their_nearest) {
    static census all;
    for (const char *const *edges = NAMES("bounce", "wrap", "jump"); *edges; edges++) {
        drove_world *world = create("boids", 2);
        choose(world, "edges", *edges);
        add(world, 50);
        take_census(&all, world);
        for (int corner = 0; corner < 4; corner++) {
            double point[3] = {corner & 1 ? 512 : -512, corner & 2 ? 512 : -512};
            check_nearest(&all, point, 50);
            check_within(&all, point, 700);
        }
        drove_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_a_search_of_everyone),
        cmocka_unit_test(queries_change_neither_the_run_nor_its_measures),
        cmocka_unit_test(a_short_buffer_is_filled_and_the_whole_count_told),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(the_farthest_points_allowed_find_their_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
