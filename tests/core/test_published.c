// The models against the figures that others got. docs/validation.md has the sources, and what this prints.
#include "support.h"

enum { SEEDS = 20 };

static double mean_over(drove_world *world, const char *name, int samples, uint64_t every) {
    double sum = 0;
    for (int i = 0; i < samples; i++) {
        step(world, every);
        sum += measure(world, name);
    }
    return sum / samples;
}

TEST(vicsek_orders_as_in_the_replication) {
    static const double table[2][7] = {{100, 5, .953, .822, .620, .370, .129}, {400, 10, .945, .795, .558, .268, .067}};
    for (int row = 0; row < 2; row++)
        for (int noise = 1; noise <= 5; noise++) {
            double mean = 0;
            for (int seed = 0; seed < 5; seed++) {
                drove_world *world = create("vicsek", seed);
                set(world, "width", table[row][1]), set(world, "height", table[row][1]), set(world, "noise", noise);
                add(world, (size_t)table[row][0]);
                step(world, 3000);
                mean += mean_over(world, "polarization", 300, 10) / 5;
                drove_world_destroy(world);
            }
            print_message("vicsek, %g agents, noise %d: %.3f\n", table[row][0], noise, mean);
            NEAR(mean, table[row][noise + 1], 0.03);
        }
}

// Means over the schools that stay whole, at each radius in turn.
static void sweep_school(const double *radii, size_t count, double *polarization, double *milling) {
    double whole[32] = {0};
    for (int seed = 0; seed < 8; seed++) {
        drove_world *world = create("couzin", seed);
        set(world, "cluster_distance", 14);
        add(world, 100);
        for (size_t i = 0; i < count; i++) {
            set(world, "orientation.radius", radii[i]);
            step(world, 1500);
            double p = mean_over(world, "polarization", 25, 10), m = mean_over(world, "milling", 25, 10);
            if (measure(world, "clusters") > 1) break;
            whole[i]++, polarization[i] += p, milling[i] += m;
        }
        drove_world_destroy(world);
    }
    for (size_t i = 0; i < count; i++) {
        polarization[i] /= whole[i], milling[i] /= whole[i];
        print_message("couzin, radius %g: polarization %.2f, milling %.2f, %g whole\n", radii[i], polarization[i],
                      milling[i], whole[i]);
    }
}

TEST(couzin_swarms_mills_and_travels_and_remembers) {
    static const double radii[] = {1, 1.5, 2, 2.5, 3, 3.5, 4, 3.5, 3, 2.5, 2, 1.5, 1};
    double polarization[COUNT(radii)] = {0}, milling[COUNT(radii)] = {0};
    sweep_school(radii, COUNT(radii), polarization, milling);
    CHECK(polarization[0] < 0.3 && milling[0] < 0.4);   // a swarm
    CHECK(polarization[3] < 0.3 && milling[3] > 0.8);   // a torus at 2.5, on the way up
    CHECK(polarization[6] > 0.85 && milling[6] < 0.25); // parallel
    CHECK(polarization[9] > 0.85 && milling[9] < 0.25); // and still at 2.5, on the way down
    CHECK(polarization[12] < 0.3);
}

static bool someone_is_alone(drove_world *world) { return measure(world, "crowded") < 1; }

static int trios_that_part(const char *model, const char *settings) {
    int parted = 0;
    for (int seed = 0; seed < 300; seed++) {
        draws_start(seed);
        drove_world *world = create(model, seed);
        set_all(world, settings);
        double color[3] = {(double)pick(246), (double)pick(246), (double)pick(246)};
        for (int i = 0; i < 3; i++)
            add_rows(world, 1, NAMES("x", "y", "r", "g", "b"),
                     (double[]){side_of(world, 0) / 2 + uniform(-20, 20), side_of(world, 1) / 2 + uniform(-20, 20),
                                color[0] + (double)pick(11), color[1] + (double)pick(11), color[2] + (double)pick(11)});
        while (drove_world_clock(world) < 600 && !someone_is_alone(world)) step(world, 1);
        parted += someone_is_alone(world);
        drove_world_destroy(world);
    }
    print_message("%s, %s: %d of 300 trios part\n", model, settings, parted);
    return parted;
}

TEST(a_trio_parts_only_with_the_half_plane_bearing) {
    NEAR(trios_that_part("zoo-2015", "crowd_distance=100"), 220, 0.08 * 300);
    NEAR(trios_that_part("zoo-2015", "crowd_distance=100 bearing=exact"), 0, 0.08 * 300);
    NEAR(trios_that_part("zoo", "crowd_distance=100"), 0, 0.08 * 300);
}

typedef struct ending {
    double alive, happy, at_right;
} ending;

static ending zoo_ending(const char *model, const char *settings) {
    ending mean = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        drove_world *world = create(model, seed);
        set_all(world, settings);
        add(world, 100);
        step(world, 3000);
        double alive = measure(world, "alive");
        mean.alive += alive / SEEDS, mean.happy += measure(world, "happy") / SEEDS;
        for (size_t i = 0; i < drove_agents_count(world); i++)
            mean.at_right += (cell(world, "x", i) >= side_of(world, 0) - 100) / alive / SEEDS;
        drove_world_destroy(world);
    }
    print_message("%s %s: %.1f alive, %.0f%% happy, %.0f%% at the right edge\n", model, settings, mean.alive,
                  100 * mean.happy, 100 * mean.at_right);
    return mean;
}

TEST(a_crowded_zoo_ends_as_reported) {
    ending script = zoo_ending("zoo-2015", ""), described = zoo_ending("zoo", "");
    NEAR(script.alive, 15.6, 3), NEAR(script.at_right, 0.24, 0.08);
    NEAR(zoo_ending("zoo-2015", "bearing=exact").at_right, 0.07, 0.08);
    NEAR(described.alive, 55.7, 0.15 * 55.7), NEAR(described.happy, 0.69, 0.08);
}

#define EQUAL "alignment.weight=1 cohesion.weight=1 "
#define DESIRING "steering=desired separation.falloff=inverse separation.radius=5 "
#define CLIPPED "allocation=clipped-sum "

TEST(boids_clump_as_reported) {
    static const struct {
        const char *settings;
        double distance, crowded;
    } table[] = {
        {"", 3.96, 0},
        {CLIPPED, 3.97, 0},
        {EQUAL, 2.73, 0},
        {EQUAL CLIPPED, 2.22, 0},
        {"separation.radius=5", 4.58, 0},
        {"separation.falloff=center", 3.99, 0.14},
        {DESIRING EQUAL CLIPPED "budget=1", 2.27, 0.26},
        {DESIRING EQUAL, 5.17, 0},
        {DESIRING CLIPPED "budget=1", 5.07, 0},
    };
    for (size_t row = 0; row < COUNT(table); row++) {
        double distance = 0, crowded = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            drove_world *world = create("boids", seed);
            set_all(world, table[row].settings);
            add(world, 400);
            step(world, 750);
            for (int i = 0; i < 16; i++, step(world, 50)) {
                distance += measure(world, "nearest_distance") / 16 / SEEDS;
                crowded += measure(world, "crowded") / 16 / SEEDS;
            }
            drove_world_destroy(world);
        }
        print_message("boids %s: %.2f apart, %.0f%% crowded\n", table[row].settings, distance, 100 * crowded);
        NEAR(distance, table[row].distance, 0.15 * table[row].distance), NEAR(crowded, table[row].crowded, 0.08);
    }
}

TEST(a_parallel_school_flies_a_million_steps) {
    drove_world *world = create("couzin", 1);
    set_all(world, "orientation.radius=8 cluster_distance=14");
    add(world, 100);
    double travelled = 0, last[3] = {0};
    for (int leg = 0; leg < 1000; leg++) {
        step(world, 1000);
        double now[3] = {cell(world, "x", 0), cell(world, "y", 0), cell(world, "z", 0)};
        travelled += hypot(hypot(now[0] - last[0], now[1] - last[1]), now[2] - last[2]);
        memcpy(last, now, sizeof now);
    }
    print_message("travelled %.0f, to %.0f from the start\n", travelled, hypot(hypot(last[0], last[1]), last[2]));
    CHECK(measure(world, "clusters") == 1 && measure(world, "polarization") > 0.9 && travelled > 250000);
    drove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vicsek_orders_as_in_the_replication),
        cmocka_unit_test(couzin_swarms_mills_and_travels_and_remembers),
        cmocka_unit_test(a_trio_parts_only_with_the_half_plane_bearing),
        cmocka_unit_test(a_crowded_zoo_ends_as_reported),
        cmocka_unit_test(boids_clump_as_reported),
        cmocka_unit_test(a_parallel_school_flies_a_million_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
