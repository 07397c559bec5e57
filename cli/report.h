// What a finished run says about itself, to a person or to a program.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "run/outputs.h"

bool report_summary(FILE *out, const Play *play, const Outputs *outputs, Fault *fault);
bool report_json(FILE *out, const Play *play, Fault *fault);

// ---- Parts that other commands share ----

typedef struct Measures {
    Columns columns;
    double values[MAX_COLUMNS];
} Measures;

const char *plural(uint64_t count);                        // "s" or nothing
void report_measures(FILE *out, const Measures *measures); // one to a line

// Closes a JSON object with the world's parameters, and the measures under `key`.
void report_json_ending(FILE *out, const drove_world *world, const char *key, const Measures *measures);

#endif
