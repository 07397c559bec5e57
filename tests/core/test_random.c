// The distribution of everything that is drawn. The seeds are fixed, and each bound is one that a fair source would
// pass all but once in about 100,000 times, so a new generator should pass too.
#include "support.h"

enum { SAMPLES = 3000 };

typedef struct sample {
    double values[SAMPLES];
} sample;

static sample column(drove_world *world, const char *name) {
    sample s;
    OK(drove_column_read(world, name, 0, SAMPLES, s.values, sizeof(double), &error));
    return s;
}

static sample headings(drove_world *world) {
    sample s = column(world, "vx"), vy = column(world, "vy");
    for (size_t i = 0; i < SAMPLES; i++) s.values[i] = atan2(vy.values[i], s.values[i]);
    return s;
}

static sample speeds(drove_world *world) {
    sample s = {0};
    for (int axis = 0; axis < dims_of(world); axis++) {
        sample v = column(world, VELOCITIES[axis]);
        for (size_t i = 0; i < SAMPLES; i++) s.values[i] = hypot(s.values[i], v.values[i]);
    }
    return s;
}

// Pearson's chi-squared test, with 15 degrees of freedom. The range allows for rounding to float32.
static void check_uniform(const char *what, sample s, double low, double high) {
    enum { BINS = 16 };
    double counts[BINS] = {0}, expected = (double)SAMPLES / BINS, chi_squared = 0;
    describe("%s", what);
    for (size_t i = 0; i < SAMPLES; i++) {
        double share = (s.values[i] - low) / (high - low);
        NEAR(share, 0.5, 0.5 + 1e-5);
        counts[(int)fmin(share * BINS, BINS - 1)]++;
    }
    for (int bin = 0; bin < BINS; bin++) chi_squared += pow(counts[bin] - expected, 2) / expected;
    NEAR(chi_squared, 15, 36);
}

static void check_unrelated(sample a, sample b) {
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < SAMPLES; i++) sum_a += a.values[i], sum_b += b.values[i];
    for (size_t i = 0; i < SAMPLES; i++) {
        double x = a.values[i] - sum_a / SAMPLES, y = b.values[i] - sum_b / SAMPLES;
        aa += x * x, bb += y * y, ab += x * y;
    }
    NEAR(ab / sqrt(aa * bb), 0, 4.5 / sqrt(SAMPLES));
}

TEST(everyone_starts_anywhere_inside_the_walls_heading_anywhere) {
    for (size_t m = 0; drove_model_at(m); m++) {
        drove_world *world = create(drove_model_at(m)->name, m);
        add(world, SAMPLES);
        double margin = get(world, "margin");
        for (int axis = 0; axis < dims_of(world); axis++)
            check_uniform(POSITIONS[axis], column(world, POSITIONS[axis]), margin, side_of(world, axis) - margin);
        check_uniform("heading", headings(world), -PI, PI);
        drove_world_destroy(world);
    }
}

// On a sphere each component is uniform (Archimedes' hat-box theorem).
TEST(boids_start_at_any_speed_and_cover_the_sphere) {
    drove_world *world = create("boids", 1);
    set(world, "dims", 3);
    add(world, SAMPLES);
    sample speed = speeds(world);
    check_uniform("speed", speed, 0.3, 0.5);
    check_uniform("z", column(world, "z"), 0, get(world, "depth"));
    for (int axis = 0; axis < 3; axis++) {
        sample s = column(world, VELOCITIES[axis]);
        for (size_t i = 0; i < SAMPLES; i++) s.values[i] /= speed.values[i];
        check_uniform(VELOCITIES[axis], s, -1, 1);
    }
    drove_world_destroy(world);
}

static const struct {
    const char *name;
    double low, high;
} TRAITS[] = {{"speed", 2, 5}, {"r", 0, 256},          {"g", 0, 256},
              {"b", 0, 256},   {"tolerance", 50, 100}, {"aggression", 0, 1}};

TEST(zoo_traits_are_uniform_and_independent) {
    drove_world *world = create("zoo", 2);
    add(world, SAMPLES);
    for (size_t t = 0; t < COUNT(TRAITS); t++) {
        sample s = column(world, TRAITS[t].name);
        check_uniform(TRAITS[t].name, s, TRAITS[t].low, TRAITS[t].high);
        for (size_t i = 0; i < SAMPLES; i++) CHECK(s.values[i] >= TRAITS[t].low && s.values[i] < TRAITS[t].high);
    }
    const char *const *names = NAMES("id", "x", "y", "vx", "vy", "speed", "r", "g", "b", "tolerance", "aggression");
    for (size_t i = 0; names[i]; i++)
        for (size_t j = 0; j < i; j++) {
            describe("%s and %s", names[i], names[j]);
            check_unrelated(column(world, names[i]), column(world, names[j]));
        }
    EXACTLY(measure(world, "neutral"), 1);
    drove_world_destroy(world);
}

// In a range this narrow, many draws would round up to its end.
TEST(a_trait_stays_below_the_end_of_its_range) {
    drove_world *world = create("zoo", 2);
    set(world, "max_tolerance", 50 + 0x1p-16);
    add(world, SAMPLES);
    sample s = column(world, "tolerance");
    for (size_t i = 0; i < SAMPLES; i++) CHECK(s.values[i] >= 50 && s.values[i] < 50 + 0x1p-16);
    drove_world_destroy(world);
}

TEST(zoo_traits_last_for_life) {
    for (const char *const *model = NAMES("zoo", "zoo-2015"); *model; model++) {
        drove_world *born = create(*model, 6), *aged = create(*model, 6);
        add(born, 200);
        add(aged, 200);
        step(aged, 150);
        CHECK(drove_agents_count(aged) < 200);
        for (size_t row = 0; row < drove_agents_count(aged); row++) {
            for (size_t t = 0; t < COUNT(TRAITS); t++)
                EXACTLY(cell(aged, TRAITS[t].name, row), cell(born, TRAITS[t].name, (size_t)cell(aged, "id", row)));
            NEAR(hypot(cell(aged, "vx", row), cell(aged, "vy", row)), cell(aged, "speed", row), 1e-4);
        }
        drove_world_destroy(born);
        drove_world_destroy(aged);
    }
}

// Agents on the right wall, far apart, head into it. The headings that fit are those of the left half circle.
TEST(redraw_picks_evenly_among_the_headings_that_fit) {
    drove_world *world = create("mesa-flocking", 3);
    set(world, "height", 20 * (SAMPLES + 1));
    choose(world, "edges", "redraw");
    for (int i = 1; i <= SAMPLES; i++) add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){150, 20 * i, 1, 0});
    step(world, 1);
    sample s = headings(world);
    for (size_t i = 0; i < SAMPLES; i++) {
        NEAR(cell(world, "x", i), 150 + cos(s.values[i]), unit_bound(world));
        s.values[i] = remainder(s.values[i] - PI, 2 * PI);
    }
    check_uniform("redrawn heading", s, -PI / 2, PI / 2);
    drove_world_destroy(world);
}

static sample turns_in_a_step(drove_world *world) {
    sample before = headings(world);
    step(world, 1);
    sample s = headings(world);
    for (size_t i = 0; i < SAMPLES; i++) s.values[i] = remainder(s.values[i] - before.values[i], 2 * PI);
    return s;
}

TEST(vicsek_noise_is_uniform_and_fresh_at_each_step) {
    drove_world *world = create("vicsek", 4);
    set(world, "height", 3 * SAMPLES);
    for (int i = 0; i < SAMPLES; i++) add_rows(world, 1, NAMES("y"), (double[]){3 * i});
    sample first = turns_in_a_step(world), second = turns_in_a_step(world);
    check_uniform("first turn", first, -1, 1);
    check_uniform("second turn", second, -1, 1);
    check_unrelated(first, second);
    set(world, "noise", 6);
    check_uniform("wide turn", turns_in_a_step(world), -3, 3);
    drove_world_destroy(world);
}

// The means are those of an independent replication. A run this short strays from them by about 0.01.
TEST(vicsek_order_falls_with_noise_as_published) {
    const double published[] = {0.953, 0.822, 0.620, 0.370, 0.129};
    for (int noise = 1; noise <= 5; noise++) {
        drove_world *world = create("vicsek", 5);
        crowd(world, 100);
        set(world, "noise", noise);
        step(world, 300);
        double sum = 0;
        for (int done = 0; done < 700; done++, step(world, 1)) sum += measure(world, "polarization");
        NEAR(sum / 700, published[noise - 1], 0.05);
        drove_world_destroy(world);
    }
}

// One step of three agents who see each other. Where they end up tells the order of their turns.
static uint64_t trio_after(const char *update, uint64_t seed, uint64_t clock) {
    drove_world *world = create("mesa-flocking", seed);
    choose(world, "update", update);
    step(world, clock);
    add_rows(world, 3, NAMES("x", "y", "vx", "vy"), (double[]){50, 50, 1, 0, 53, 51, 0, 1, 49, 55, -1, 0});
    step(world, 1);
    uint64_t outcome = 0;
    for (size_t row = 0; row < 3; row++) outcome = outcome * 1000003 + (uint64_t)(cell(world, "x", row) * 0x1p20);
    drove_world_destroy(world);
    return outcome;
}

static void check_orders_are_even(bool by_seed) {
    enum { ORDERS = 6, RUNS = 600 };
    uint64_t outcomes[ORDERS] = {trio_after("oldest-first", 0, 0), trio_after("newest-first", 0, 0)};
    int counts[ORDERS] = {0};
    for (int run = 0; run < RUNS; run++) {
        uint64_t outcome = trio_after("shuffled", by_seed ? run : 1, by_seed ? 0 : run);
        int order = 0;
        while (order < ORDERS && outcomes[order] && outcomes[order] != outcome) order++;
        CHECK(order < ORDERS);
        outcomes[order] = outcome;
        counts[order]++;
    }
    for (int order = 0; order < ORDERS; order++) NEAR(counts[order], (double)RUNS / ORDERS, 42);
}

TEST(shuffled_gives_every_order_its_share) {
    check_orders_are_even(true);
    check_orders_are_even(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_starts_anywhere_inside_the_walls_heading_anywhere),
        cmocka_unit_test(boids_start_at_any_speed_and_cover_the_sphere),
        cmocka_unit_test(zoo_traits_are_uniform_and_independent),
        cmocka_unit_test(a_trait_stays_below_the_end_of_its_range),
        cmocka_unit_test(zoo_traits_last_for_life),
        cmocka_unit_test(redraw_picks_evenly_among_the_headings_that_fit),
        cmocka_unit_test(vicsek_noise_is_uniform_and_fresh_at_each_step),
        cmocka_unit_test(vicsek_order_falls_with_noise_as_published),
        cmocka_unit_test(shuffled_gives_every_order_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
