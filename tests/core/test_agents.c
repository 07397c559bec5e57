// Adding and removing agents, and reading their columns.
#include "support.h"

static void check_columns(const drove_world *world, const char *const *names) {
    for (size_t i = 0; names[i]; i++) {
        const drove_field *field = drove_column_at(world, i);
        CHECK(field && strcmp(field->name, names[i]) == 0 && drove_column_find(world, names[i], NULL) == field);
    }
}

TEST(columns_come_in_their_documented_order) {
    drove_world *zoo = create("zoo", 1), *flock = create("boids", 1);
    check_columns(zoo, NAMES("id", "x", "y", "vx", "vy", "speed", "r", "g", "b", "tolerance", "aggression", "mood"));
    CHECK(drove_column_at(zoo, 12) == NULL && drove_column_find(flock, "z", NULL) == NULL);
    set(flock, "dims", 3);
    check_columns(flock, NAMES("id", "x", "y", "z", "vx", "vy", "vz"));
    drove_world_destroy(zoo);
    drove_world_destroy(flock);
}

TEST(given_values_are_kept_and_read_in_id_order) {
    drove_world *world = create("zoo", 1);
    add_rows(world, 2, NAMES("vy", "id", "x", "vx"), (double[]){4, 9, 12.5, 3, /**/ 0, 4, 900, -2});
    CHECK(cell(world, "id", 0) == 4 && cell(world, "x", 0) == 900 && cell(world, "vx", 0) == -2);
    CHECK(cell(world, "id", 1) == 9 && cell(world, "x", 1) == 12.5 && cell(world, "vy", 1) == 4);
    EXACTLY(cell(world, "speed", 1), 5);
    CHECK(drove_agents_next_id(world) == 10);
    check_state(world);
    drove_world_destroy(world);
}

TEST(ids_are_never_reused) {
    drove_world *world = create("boids", 1);
    add(world, 5);
    step(world, 3);
    double x = cell(world, "x", 3);
    OK(drove_agents_remove(world, (uint32_t[]){4, 1, 1, 77, DROVE_NOBODY}, 5, &error));
    OK(drove_agents_remove(world, NULL, 0, &error));
    add(world, 1);
    const double ids[] = {0, 2, 3, 5};
    CHECK(drove_agents_count(world) == COUNT(ids));
    for (size_t row = 0; row < COUNT(ids); row++) EXACTLY(cell(world, "id", row), ids[row]);
    EXACTLY(cell(world, "x", 2), x);
    REFUSED(drove_agents_add(world, 1, NAMES("id"), 1, (double[]){4}, &error), "id");
    drove_world_destroy(world);
}

TEST(ids_run_out_with_an_error) {
    drove_world *world = create("boids", 1);
    add_rows(world, 1, NAMES("id"), (double[]){DROVE_MAX_ID});
    CHECK(drove_agents_add(world, 1, NULL, 0, NULL, &error) == DROVE_OUT_OF_RANGE);
    step(world, 1);
    EXACTLY(cell(world, "id", 0), DROVE_MAX_ID);
    drove_world_destroy(world);
}

TEST(a_bad_row_is_named_and_nothing_is_added) {
    const struct {
        const char *column;
        double values[3];
    } tables[] = {
        {"x", {20, 30, NAN}}, {"x", {20, 30, 1e300}}, {"vx", {1, 2, INFINITY}}, {"vx", {1, 2, 1e300}},
        {"r", {0, 255, 256}}, {"r", {0, 255, 1.5}},   {"mood", {0, 3, 4}},      {"aggression", {0, 0.5, -0.1}},
        {"id", {50, 51, 50}}, {"id", {50, 51, 3}},    {"id", {50, 51, 52.5}},   {"id", {50, 51, DROVE_MAX_ID + 1.0}},
    };
    drove_world *world = create("zoo", 1);
    add(world, 10);
    uint64_t before = drove_world_hash(world);
    for (size_t i = 0; i < COUNT(tables); i++) {
        describe("%s = %g", tables[i].column, tables[i].values[2]);
        drove_status status = drove_agents_add(world, 3, &tables[i].column, 1, tables[i].values, &error);
        EXACTLY(error.row, 2);
        REFUSED(status, tables[i].column);
        CHECK(drove_world_hash(world) == before && drove_agents_next_id(world) == 10);
    }
    drove_world_destroy(world);
}

TEST(a_bad_table_is_refused) {
    drove_world *world = create("zoo", 1);
    REFUSED(drove_agents_add(world, 1, NAMES("agression"), 1, (double[]){0}, &error), "aggression");
    REFUSED(drove_agents_add(world, 1, NAMES("x", "x"), 2, (double[]){20, 30}, &error), "x");
    REFUSED(drove_agents_add(world, 1, NAMES("x"), 1, NULL, &error), "");
    CHECK(drove_agents_add(world, DROVE_MAX_AGENTS + 1, NULL, 0, NULL, &error) != DROVE_OK);
    CHECK(drove_agents_add(world, SIZE_MAX, NULL, 0, NULL, &error) != DROVE_OK);
    CHECK(drove_agents_count(world) == 0);
    drove_world_destroy(world);
}

TEST(columns_are_copied_with_a_stride) {
    drove_world *world = create("boids", 1);
    add(world, 9);
    step(world, 2);
    struct {
        float x, untouched;
    } vertices[5] = {0};
    OK(drove_column_read_float(world, "x", 5, 4, &vertices[0].x, sizeof *vertices, &error));
    for (size_t i = 0; i < 4; i++) CHECK(vertices[i].x == (float)cell(world, "x", 5 + i) && vertices[i].untouched == 0);
    CHECK(vertices[4].x == 0);

    double out[2];
    OK(drove_column_read(world, "x", 9, 0, out, sizeof *out, &error));
    REFUSED(drove_column_read(world, "x", 8, 2, out, sizeof *out, &error), "9");
    REFUSED(drove_column_read(world, "x", SIZE_MAX, 2, out, sizeof *out, &error), "9");
    REFUSED(drove_column_read(world, "mood", 0, 1, out, sizeof *out, &error), "mood");
    drove_world_destroy(world);
}

TEST(adding_one_by_one_draws_the_same_agents) {
    drove_world *whole = create("zoo", 5), *pieces = create("zoo", 5);
    add(whole, 300);
    for (int i = 0; i < 300; i++) add(pieces, 1);
    CHECK(drove_world_hash(whole) == drove_world_hash(pieces));
    drove_world_destroy(whole);
    drove_world_destroy(pieces);
}

// The copy's rows arrive backward, so its storage is in another order too.
static void check_copy(const char *model) {
    enum { AGENTS = 60, MAX_COLUMNS = 32 };
    drove_world *world = create(model, 1), *copy = create(model, 1);
    add(world, AGENTS);
    step(world, 25);
    const char *names[MAX_COLUMNS + 1] = {0};
    size_t columns = 0, count = drove_agents_count(world);
    for (; columns < MAX_COLUMNS && drove_column_at(world, columns); columns++)
        names[columns] = drove_column_at(world, columns)->name;
    double table[AGENTS * MAX_COLUMNS];
    for (size_t row = 0; row < count; row++)
        for (size_t c = 0; c < columns; c++) table[row * columns + c] = cell(world, names[c], count - 1 - row);
    step(copy, 25);
    add_rows(copy, count, names, table);
    for (int round = 0; round < 2; round++) {
        CHECK(drove_world_hash(copy) == drove_world_hash(world));
        step(world, 25);
        step(copy, 25);
    }
    drove_world_destroy(world);
    drove_world_destroy(copy);
}

TEST(the_columns_are_the_whole_state) {
    for (size_t m = 0; drove_model_at(m); m++) {
        describe("%s", drove_model_at(m)->name);
        check_copy(drove_model_at(m)->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_come_in_their_documented_order),
        cmocka_unit_test(given_values_are_kept_and_read_in_id_order),
        cmocka_unit_test(ids_are_never_reused),
        cmocka_unit_test(ids_run_out_with_an_error),
        cmocka_unit_test(a_bad_row_is_named_and_nothing_is_added),
        cmocka_unit_test(a_bad_table_is_refused),
        cmocka_unit_test(columns_are_copied_with_a_stride),
        cmocka_unit_test(adding_one_by_one_draws_the_same_agents),
        cmocka_unit_test(the_columns_are_the_whole_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
