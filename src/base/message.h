// Error messages. Formats know %s, %g for a double, and %q for a user's text, which is quoted and cut short.
// Every function takes a NULL error.
#pragma once

#include "base/base.h"

void dv_message_start(drove_error *error, drove_status status, const char *format, ...);
void dv_message_add(drove_error *error, const char *format, ...);

#define FAIL(error, status, ...) (dv_message_start(error, status, __VA_ARGS__), status)
#define INVALID(error, ...) FAIL(error, DROVE_INVALID, __VA_ARGS__)

// Marks the row of a table that `status` is about, and returns it.
static inline drove_status at_row(drove_error *error, size_t row, drove_status status) {
    if (error && status != DROVE_OK) error->row = (int32_t)row;
    return status;
}

// "NAME must be a number from 1 to 5", or whatever else the field allows.
void dv_message_allowed(drove_error *error, const drove_field *field);
drove_status dv_value_check(const drove_field *field, double value, drove_error *error);
