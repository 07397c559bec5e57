// Checkpoints: a loaded world goes on as the saved one does, and no bytes can do harm.
#include "support.h"

enum { FORMAT_AT = 8, RULES_AT = 12, LENGTH_AT = 16, HEADER_SIZE = 24 };

typedef struct Bytes {
    uint8_t *at;
    size_t size;
} Bytes;

static Bytes save(drove_world *world, const char *note) {
    size_t note_size = note ? strlen(note) : 0;
    Bytes bytes = {.size = drove_checkpoint_size(world, note_size)};
    bytes.at = malloc(bytes.size);
    CHECK(bytes.at);
    OK(drove_checkpoint_save(world, note, note_size, bytes.at, bytes.size, &error));
    return bytes;
}

static void put(uint8_t *at, uint64_t value, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(value >> 8 * i);
}

// Makes the length and the checksum right again.
static void seal(Bytes bytes) {
    uint32_t crc = UINT32_MAX;
    put(bytes.at + LENGTH_AT, bytes.size, 8);
    for (size_t i = 0; i < bytes.size - 4; i++) {
        crc ^= bytes.at[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    put(bytes.at + bytes.size - 4, ~crc, 4);
}

static void check_same(drove_world *a, drove_world *b) {
    CHECK(drove_world_hash(a) == drove_world_hash(b));
    Bytes first = save(a, NULL), second = save(b, NULL);
    CHECK(first.size == second.size && memcmp(first.at, second.at, first.size) == 0);
    free(first.at);
    free(second.at);
    for (size_t i = 0; drove_measure_at(a, i); i++)
        EXACTLY(measure(a, drove_measure_at(a, i)->name), measure(b, drove_measure_at(a, i)->name));
}

// Loads a copy under another kernel, and has both go on, with newcomers and, if given, a further change.
static void check_goes_on(drove_world *world, const char *key, double value) {
    Bytes bytes = save(world, NULL);
    drove_world *copy;
    drove_options options = {sizeof options, .seed = 999, .kernel = "scalar"};
    OK(drove_checkpoint_load(bytes.at, bytes.size, &options, &copy, &error));
    free(bytes.at);
    check_same(world, copy);
    for (int i = 0; i < 2; i++) {
        drove_world *either = i ? copy : world;
        step(either, 5);
        if (key) set(either, key, value);
        add(either, 3);
        step(either, 10);
    }
    check_same(world, copy);
    drove_world_destroy(copy);
}

static void check_setting(const char *model, int dims, const char *edges, const char *update) {
    describe("%s in %dD, %s, %s", model, dims, edges, update);
    drove_world *world = create(model, 5);
    if (!drove_parameter_set(world, "dims", dims, NULL) && !drove_parameter_set_text(world, "edges", edges, NULL) &&
        !drove_parameter_set_text(world, "update", update, NULL)) {
        crowd(world, 60);
        step(world, 25);
        OK(drove_agents_remove(world, (uint32_t[]){0, 59}, 2, &error));
        check_goes_on(world, NULL, 0);
    }
    drove_world_destroy(world);
}

TEST(every_model_edge_and_order_goes_on) {
    for (size_t i = 0; drove_model_at(i); i++) {
        const char *model = drove_model_at(i)->name;
        drove_world *blank = create(model, 5);
        check_goes_on(blank, NULL, 0);
        for (const char *const *edges = drove_parameter_find(blank, "edges", NULL)->choices; *edges; edges++)
            for (const char *const *order = drove_parameter_find(blank, "update", NULL)->choices; *order; order++)
                for (int dims = 2; dims <= 3; dims++) check_setting(model, dims, *edges, *order);
        drove_world_destroy(blank);
    }
}

// The state then holds values that the new parameters would never have made.
TEST(a_world_goes_on_right_after_any_change) {
    for (size_t i = 0; drove_model_at(i); i++)
        for (size_t k = 0, more = 1; more; k++)
            for (int factor = 0; more && factor < 3; factor++) {
                drove_world *world = create(drove_model_at(i)->name, k);
                const drove_field *field = drove_parameter_at(world, k);
                more = field != NULL;
                if (field && field->type != DROVE_TEXT) {
                    describe("%s, %s, change %d", drove_model_at(i)->name, field->name, factor);
                    crowd(world, 20);
                    step(world, 5);
                    double old = get(world, field->name);
                    double value = field->type == DROVE_CHOICE ? fmax(0, field->max - factor)
                                                               : (double[]){0, old / 16, 3 * old + 1}[factor];
                    if (!drove_parameter_set(world, field->name, value, NULL)) check_goes_on(world, field->name, old);
                }
                drove_world_destroy(world);
            }
}

TEST(an_open_world_goes_on_far_from_home) {
    for (int scattered = 0; scattered < 2; scattered++) {
        drove_world *world = create("vicsek", 1);
        choose(world, "edges", "open");
        set(world, "noise", 0);
        set(world, "speed", 100);
        add_rows(world, 2, NAMES("x", "y", "vx", "vy"), (double[]){1, 1, 1, 0, 9, 9, scattered ? -1 : 1, 0});
        for (int round = 0; round < 4; round++) {
            describe("%s, round %d", scattered ? "apart" : "together", round);
            step(world, 500);
            check_goes_on(world, NULL, 0);
        }
        CHECK(fabs(cell(world, "x", 0)) + fabs(cell(world, "y", 0)) > 1e5);
        drove_world_destroy(world);
    }
}

static drove_world *with_entries(void) {
    drove_world *world = create("boids", 3);
    set(world, "groups.hawk.count", 1);
    set(world, "groups.hawk.max_speed", 2);
    choose(world, "groups.hawk.color", "#aa0000");
    set(world, "groups.dove.count", 4);
    choose(world, "obstacles.rock.shape", "box");
    set(world, "avoidance.weight", 1);
    add(world, 5);
    step(world, 3);
    return world;
}

TEST(groups_still_follow_the_flock_where_they_did) {
    drove_world *world = with_entries();
    check_goes_on(world, "max_speed", 1.5);
    drove_world_destroy(world);
}

TEST(a_note_comes_back) {
    drove_world *world = create("zoo", 1);
    Bytes bytes = save(world, "mine");
    drove_checkpoint_info info = {sizeof info};
    OK(drove_checkpoint_inspect(bytes.at, bytes.size, &info, &error));
    CHECK(info.rules_version == drove_rules_version() && strcmp(info.model, "zoo") == 0);
    CHECK(info.note_size == 4 && memcmp(info.note, "mine", 4) == 0);
    REFUSED(drove_checkpoint_save(world, "mine", 4, bytes.at, bytes.size - 1, &error), "needs a buffer");
    REFUSED(drove_checkpoint_save(world, NULL, 4, bytes.at, bytes.size, &error), "needs its bytes");
    free(bytes.at);
    drove_world_destroy(world);
}

// The copy has just that size, so that a sanitizer sees any read past it. What loads must be usable.
static drove_status try_load(const uint8_t *bytes, size_t size, bool sealed) {
    Bytes copy = {malloc(size ? size : 1), size};
    CHECK(copy.at);
    memcpy(copy.at, bytes, size);
    if (sealed) seal(copy);
    drove_world *world;
    drove_status status = drove_checkpoint_load(copy.at, size, NULL, &world, &error);
    free(copy.at);
    CHECK((status == DROVE_OK) == (world != NULL));
    if (world && drove_world_step(world, 2, NULL) == DROVE_OK) {
        for (size_t row = 0; row < drove_agents_count(world); row++)
            CHECK(isfinite(cell(world, "x", row) + cell(world, "vy", row)));
        for (size_t i = 0; drove_measure_at(world, i); i++) measure(world, drove_measure_at(world, i)->name);
    }
    drove_world_destroy(world);
    return status;
}

static Bytes sample(int which) {
    drove_world *world = which == 2 ? with_entries() : create(which ? "couzin" : "zoo", 2);
    add(world, 3);
    step(world, 2);
    Bytes bytes = save(world, NULL);
    drove_world_destroy(world);
    return bytes;
}

TEST(every_truncation_is_refused) {
    Bytes bytes = sample(0);
    for (size_t size = 0; size < bytes.size; size++) {
        describe("%zu bytes", size);
        REFUSED(try_load(bytes.at, size, false), size ? "cut short" : "empty");
        if (size >= HEADER_SIZE + 4 && try_load(bytes.at, size, true) == DROVE_OK)
            CHECK(size == bytes.size - sizeof "note" - 9); // only the empty note may go
    }
    free(bytes.at);
}

TEST(every_changed_byte_is_refused) {
    Bytes bytes = sample(0);
    for (size_t i = 0; i < bytes.size; i++) {
        describe("byte %zu", i);
        bytes.at[i] ^= 0x10;
        REFUSED(try_load(bytes.at, bytes.size, false), "checkpoint");
        bytes.at[i] ^= 0x10;
    }
    free(bytes.at);
}

TEST(damage_under_a_right_checksum_does_no_harm) {
    for (int which = 0; which < 3; which++) {
        Bytes bytes = sample(which);
        for (size_t i = 0; i < bytes.size; i++) {
            uint8_t old = bytes.at[i], values[] = {0xff, old ^ 0x40, (uint8_t)(old + 1)};
            for (size_t k = 0; k < COUNT(values); k++) {
                describe("sample %d, byte %zu set to %d", which, i, values[k]);
                bytes.at[i] = values[k];
                drove_status status = try_load(bytes.at, bytes.size, true);
                CHECK(status == DROVE_OK || (status != DROVE_NO_MEMORY && *error.message));
            }
            bytes.at[i] = old;
        }
        free(bytes.at);
    }
}

TEST(a_newer_format_is_refused_but_other_rules_load) {
    Bytes bytes = sample(0);
    put(bytes.at + RULES_AT, drove_rules_version() + 1, 4);
    OK(try_load(bytes.at, bytes.size, true));
    put(bytes.at + FORMAT_AT, 2, 4);
    REFUSED(try_load(bytes.at, bytes.size, true), "format 2, and needs a newer Drove");
    free(bytes.at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_edge_and_order_goes_on),
        cmocka_unit_test(a_world_goes_on_right_after_any_change),
        cmocka_unit_test(an_open_world_goes_on_far_from_home),
        cmocka_unit_test(groups_still_follow_the_flock_where_they_did),
        cmocka_unit_test(a_note_comes_back),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_changed_byte_is_refused),
        cmocka_unit_test(damage_under_a_right_checksum_does_no_harm),
        cmocka_unit_test(a_newer_format_is_refused_but_other_rules_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
