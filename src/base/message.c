#include "base/message.h"

#include "base/maths.h"
#include "base/names.h"
#include <stdarg.h>

enum { LONGEST_QUOTE = 60, DIGITS = 12 };

typedef struct Writer {
    char *at, *end;
} Writer;

static void put(Writer *out, int letter) {
    if (out->at < out->end) *out->at++ = (char)letter;
}

static void put_text(Writer *out, const char *text) {
    while (*text) put(out, *text++);
}

static void put_quote(Writer *out, const char *text) {
    put(out, '\'');
    for (int n = 0; text && text[n]; n++) {
        unsigned char byte = (unsigned char)text[n];
        bool continues_letter = (byte & 0xc0) == 0x80;
        if (n >= LONGEST_QUOTE + (continues_letter ? 3 : 0)) {
            put_text(out, "...");
            break;
        }
        put(out, byte < ' ' || byte == 0x7f ? '?' : byte);
    }
    put(out, '\'');
}

// Writes digits / 10^decimals, with no zeros at the end of the fraction.
static void put_decimal(Writer *out, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--) digits /= 10;
    char backwards[24];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) backwards[count++] = (char)('0' + digits % 10);
    while (count-- > 0) {
        put(out, backwards[count]);
        if (count == decimals && count > 0) put(out, '.');
    }
}

static void put_number(Writer *out, double x) {
    if (x < 0) put(out, '-');
    x = magnitude(x);
    if (x == 0 || !(x <= DBL_MAX)) {
        put_text(out, x == 0 ? "0" : x > 0 ? "infinity" : "NaN");
        return;
    }
    int exponent = DIGITS - 1;
    for (; x >= 1e12; exponent++) x /= 10;
    for (; x < 1e11; exponent--) x *= 10;
    bool plain = exponent >= -6 && exponent < DIGITS;
    put_decimal(out, (uint64_t)rounded(x), DIGITS - 1 - (plain ? exponent : 0));
    if (!plain) {
        put_text(out, exponent < 0 ? "e-" : "e");
        put_decimal(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 0);
    }
}

static void append(drove_error *error, const char *format, va_list values) {
    Writer out = {error->message + dv_text_length(error->message), error->message + sizeof error->message - 1};
    for (; *format; format++) {
        if (*format != '%')
            put(&out, *format);
        else if (*++format == 'g')
            put_number(&out, va_arg(values, double));
        else
            (*format == 'q' ? put_quote : put_text)(&out, va_arg(values, const char *));
    }
    *out.at = '\0';
}

void dv_message_start(drove_error *error, drove_status status, const char *format, ...) {
    if (!error) return;
    *error = (drove_error){.status = status, .row = -1};
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
}

void dv_message_add(drove_error *error, const char *format, ...) {
    if (!error) return;
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
}

void dv_message_allowed(drove_error *error, const drove_field *field) {
    dv_message_start(error, DROVE_INVALID, "%s must be ", field->name);
    if (field->type == DROVE_CHOICE)
        for (const char *const *choice = field->choices; *choice; choice++)
            dv_message_add(error, choice == field->choices ? "%s" : choice[1] ? ", %s" : " or %s", *choice);
    else if (field->type == DROVE_TEXT)
        dv_message_add(error, "text");
    else if (field->min == field->max)
        dv_message_add(error, "%g in this model", field->min);
    else
        dv_message_add(error, "a %snumber from %g to %g", field->type == DROVE_INTEGER ? "whole " : "", field->min,
                       field->max);
}

drove_status dv_value_check(const drove_field *field, double value, drove_error *error) {
    bool whole = field->type == DROVE_INTEGER || field->type == DROVE_CHOICE;
    if (field->type != DROVE_TEXT && value >= field->min && value <= field->max && (!whole || value == rounded(value)))
        return DROVE_OK;
    dv_message_allowed(error, field);
    dv_message_add(error, ", not %g", value);
    return DROVE_INVALID;
}
