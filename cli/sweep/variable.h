// A key that a sweep varies, and the values that it takes.
#ifndef CLI_SWEEP_VARIABLE_H
#define CLI_SWEEP_VARIABLE_H

#include "formats/scenario.h"

enum { MAX_LEVELS = 100000, MAX_LEVEL_BYTES = 200, MAX_JOINED_KEYS = 16 };

// One value of a variable.
typedef struct Level {
    const char *text;
    const char *cell;  // as it stands in a table
    Settings settings; // what it sets
    uint64_t digest;   // its share in the seeds of its runs
} Level;

typedef struct Variable {
    const char *key; // its column: "noise", "width+height" or "case"
    Settings keys;   // those that take each value; none for cases
    Level *levels;
    size_t count;
    struct LevelName *names; // sorted, for variable_find
} Variable;

// `list->value` has values and ranges FROM:TO:STEP, with commas between.
bool variable_from_list(Variable *variable, const Setting *list, Arena *arena, Fault *fault);
bool variable_from_cases(Variable *variable, const SweepCase *cases, size_t count, Arena *arena, Fault *fault);

// The index of the level that a table's cell stands for, however it is spelled; or `count`.
size_t variable_find(const Variable *variable, const char *cell);

#endif
