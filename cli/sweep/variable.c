#include "sweep/variable.h"

#include "formats/number.h"
#include "formats/text.h"
#include "sweep/digest.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct LevelName {
    uint64_t digest; // of the cell
    size_t index;
} LevelName;

// Quoted where CSV needs it, and behind an apostrophe where a spreadsheet would see a formula.
static const char *cell_of(const char *text, Arena *arena) {
    double number;
    bool formula = strchr("=+-@", *text) && !number_parse(text, &number), quoted = strpbrk(text, ",;\"") != NULL;
    if (!formula && !quoted) return text;
    char cell[2 * MAX_LEVEL_BYTES + 4], *end = cell;
    if (quoted) *end++ = '"';
    if (formula) *end++ = '\'';
    for (; *text; *end++ = *text++)
        if (*text == '"') *end++ = '"';
    if (quoted) *end++ = '"';
    return arena_text(arena, cell, (size_t)(end - cell));
}

static bool is_one_line(const char *text) {
    while ((unsigned char)*text >= ' ') text++;
    return !*text;
}

static bool add_level(Variable *variable, const char *text, Settings settings, Arena *arena, Fault *fault) {
    if (!*text || strlen(text) > MAX_LEVEL_BYTES || !is_one_line(text))
        return FAIL_INPUT(fault, settings.place, "each value of %.80s must be one line of 1 to %d bytes, not '%.80s'",
                          variable->key, MAX_LEVEL_BYTES, text);
    if (variable->count == MAX_LEVELS)
        return FAIL_INPUT(fault, settings.place, "%.80s may take at most %d values", variable->key, MAX_LEVELS);
    Level *levels = arena_extend(arena, variable->levels, variable->count, sizeof *levels);
    const char *cell = cell_of(text, arena);
    if (!levels || !cell) return FAIL_MEMORY(fault);
    uint64_t digest = digest_number(digest_setting(&(Setting){variable->key, text}), digest_settings(&settings));
    levels[variable->count++] = (Level){text, cell, settings, digest};
    variable->levels = levels;
    return true;
}

static bool add_value(Variable *variable, const char *text, Place place, Arena *arena, Fault *fault) {
    Settings settings = {arena_array(arena, variable->keys.count, sizeof(Setting)), variable->keys.count, place};
    if (!settings.items || !text) return FAIL_MEMORY(fault);
    for (size_t i = 0; i < settings.count; i++) settings.items[i] = (Setting){variable->keys.items[i].key, text, place};
    return add_level(variable, text, settings, arena, fault);
}

// ---- Ranges ----

enum { FROM, TO, STEP, PARTS };

static bool parse_range(const char *text, double parts[PARTS]) {
    for (int i = 0; i < PARTS; i++) {
        char part[64];
        size_t length = strcspn(text, ":");
        if (length >= sizeof part || (text[length] == ':') != (i < STEP)) return false;
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        if (!number_parse(text_trim(part), &parts[i])) return false;
        text += length + 1;
    }
    return true;
}

// The least power of ten that makes all parts whole numbers of up to 15 digits, or 0. Counting in those is exact, and
// one division then gives the double nearest to each decimal.
static double common_denominator(const double parts[PARTS]) {
    double power = 1;
    for (int decimals = 0; decimals <= 22; decimals++) {
        bool whole = true;
        for (int i = 0; i < PARTS; i++)
            whole &= fabs(parts[i] * power) <= 1e15 && round(parts[i] * power) / power == parts[i];
        if (whole) return power;
        power *= 10;
    }
    return 0;
}

static bool add_range(Variable *variable, const char *text, Place place, Arena *arena, Fault *fault) {
    double parts[PARTS];
    if (!parse_range(text, parts))
        return FAIL_INPUT(fault, place, "a range is FROM:TO:STEP, such as 0:1:0.25, not '%.80s'", text);
    double power = common_denominator(parts);
    if (power == 0) return FAIL_INPUT(fault, place, "the range %.80s needs more than 15 digits", text);
    int64_t from = llround(parts[FROM] * power), span = llround(parts[TO] * power) - from;
    int64_t step = llround(parts[STEP] * power);
    if (step == 0 || (span != 0 && (span < 0) != (step < 0)))
        return FAIL_INPUT(fault, place, "in the range %.80s, STEP must lead from FROM toward TO", text);
    for (int64_t i = 0; i <= span / step; i++) {
        char number[NUMBER_SIZE];
        size_t length = number_print(number, (double)(from + i * step) / power);
        if (!add_value(variable, arena_text(arena, number, length), place, arena, fault)) return false;
    }
    return true;
}

// ---- Variables ----

static int by_digest(const void *left, const void *right) {
    const LevelName *a = left, *b = right;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

static bool index_levels(Variable *variable, Arena *arena, Fault *fault) {
    LevelName *names = variable->names = arena_array(arena, variable->count, sizeof *names);
    if (!names) return FAIL_MEMORY(fault);
    for (size_t i = 0; i < variable->count; i++)
        names[i] = (LevelName){digest_value(DIGEST_START, variable->levels[i].cell), i};
    qsort(names, variable->count, sizeof *names, by_digest);
    for (size_t i = 1; i < variable->count; i++) {
        const Level *level = &variable->levels[names[i].index];
        if (names[i].digest == names[i - 1].digest)
            return FAIL_INPUT(fault, level->settings.place, "%.80s takes the value %s twice", variable->key,
                              level->text);
    }
    return true;
}

// Cuts off the text before the next `separator`. After the last, *rest is NULL.
static char *next_item(char **rest, char separator) {
    char *item = *rest;
    *rest = strchr(item, separator);
    if (*rest) *(*rest)++ = '\0';
    return text_trim(item);
}

static bool split_keys(Variable *variable, const Setting *list, Arena *arena, Fault *fault) {
    char *rest = arena_text(arena, list->key, strlen(list->key));
    Settings *keys = &variable->keys;
    keys->items = arena_array(arena, MAX_JOINED_KEYS, sizeof(Setting));
    if (!rest || !keys->items) return FAIL_MEMORY(fault);
    while (rest && keys->count < MAX_JOINED_KEYS)
        keys->items[keys->count++] = (Setting){next_item(&rest, '+'), "", list->place};
    return !rest || FAIL_INPUT(fault, list->place, "at most %d keys may be joined by +", MAX_JOINED_KEYS);
}

bool variable_from_list(Variable *variable, const Setting *list, Arena *arena, Fault *fault) {
    *variable = (Variable){.key = list->key};
    char *rest = arena_text(arena, list->value, strlen(list->value));
    if (!rest) return FAIL_MEMORY(fault);
    if (!split_keys(variable, list, arena, fault)) return false;
    while (rest) {
        const char *item = next_item(&rest, ',');
        if (!(strchr(item, ':') ? add_range : add_value)(variable, item, list->place, arena, fault)) return false;
    }
    return index_levels(variable, arena, fault);
}

bool variable_from_cases(Variable *variable, const SweepCase *cases, size_t count, Arena *arena, Fault *fault) {
    *variable = (Variable){.key = "case"};
    for (size_t i = 0; i < count; i++)
        if (!add_level(variable, cases[i].name, cases[i].settings, arena, fault)) return false;
    return index_levels(variable, arena, fault);
}

size_t variable_find(const Variable *variable, const char *cell) {
    LevelName wanted = {digest_value(DIGEST_START, cell)};
    const LevelName *found = bsearch(&wanted, variable->names, variable->count, sizeof wanted, by_digest);
    return found ? found->index : variable->count;
}
