#include "formats/text.h"

#include "arena.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_block(TextFile *file, Fault *fault) {
    file->block_used = 0;
    file->failed = !input_read(file->input, file->block, sizeof file->block, &file->block_size, fault);
    return !file->failed;
}

static bool starts_with(const TextFile *file, const char *magic) {
    return file->block_size >= strlen(magic) && memcmp(file->block, magic, strlen(magic)) == 0;
}

bool text_open(TextFile *file, const char *path, Fault *fault) {
    *file = (TextFile){.place = {path}, .input = input_open(path, fault)};
    if (!file->input || !read_block(file, fault)) return false;
    if (starts_with(file, "\x93NUMPY"))
        return FAIL_INPUT(fault, file->place, "this is a NumPy array, which is read only under a name ending in .npy");
    if (starts_with(file, "PK\3\4") || starts_with(file, "\xd0\xcf\x11\xe0"))
        return FAIL_INPUT(fault, file->place, "this is a workbook or an archive, not a text file; save it as CSV");
    if (file->block_size < 2) return true;
    int first = file->block[0], second = file->block[1];
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0)) file->encoding = TEXT_UTF16_LITTLE;
    if ((first == 0xfe && second == 0xff) || (first == 0 && second > 0)) file->encoding = TEXT_UTF16_BIG;
    return true;
}

void text_close(TextFile *file) {
    input_close(file->input);
    free(file->buffer);
    *file = (TextFile){0};
}

static int next_byte(TextFile *file, Fault *fault) {
    if (file->block_used == sizeof file->block && !file->failed) read_block(file, fault);
    return file->block_used < file->block_size && !file->failed ? file->block[file->block_used++] : EOF;
}

// A byte or a UTF-16 unit. Half a unit at the end of the file reads as 0, which no text holds.
static int next_unit(TextFile *file, Fault *fault) {
    int first = next_byte(file, fault);
    if (file->encoding == TEXT_BYTES || first == EOF) return first;
    int second = next_byte(file, fault);
    if (second == EOF) return 0;
    return file->encoding == TEXT_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static int next_character(TextFile *file, Fault *fault) {
    int unit = next_unit(file, fault);
    if (unit < 0xd800 || unit > 0xdfff) return unit;
    int low = next_unit(file, fault);
    return unit < 0xdc00 && low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00) : 0;
}

static size_t encode_utf8(char *out, int character) {
    static const int leads[] = {0, 0xc0, 0xe0, 0xf0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = tail; i > 0; i--, character >>= 6) out[i] = (char)(0x80 | (character & 0x3f));
    out[0] = (char)(leads[tail] | character);
    return (size_t)tail + 1;
}

static bool is_utf8(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int lead = *at++;
        if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4)) return false;
        for (int tail = (lead >= 0xc2) + (lead >= 0xe0) + (lead >= 0xf0); tail > 0; tail--)
            if ((*at++ & 0xc0) != 0x80) return false;
    }
    return true;
}

static bool reserve(TextFile *file, size_t size, Fault *fault) {
    char *buffer = heap_reserve(file->buffer, &file->capacity, size, 1);
    if (!buffer) return FAIL_MEMORY(fault);
    file->buffer = buffer;
    return true;
}

static bool recode_latin1(TextFile *file, Fault *fault) {
    size_t length = file->length;
    if (!reserve(file, 2 * length + 1, fault)) return false;
    const unsigned char *old = memmove(file->buffer + length, file->buffer, length);
    file->length = 0;
    for (size_t i = 0; i < length; i++) file->length += encode_utf8(file->buffer + file->length, old[i]);
    file->buffer[file->length] = '\0';
    return true;
}

bool text_next(TextFile *file, Fault *fault) {
    file->line = NULL;
    file->length = 0;
    file->place.line++;
    int character = next_character(file, fault);
    if (character == '\n' && file->after_return) character = next_character(file, fault);
    for (;; character = next_character(file, fault)) {
        if (file->failed) return false;
        if (file->length + 5 > file->capacity && !reserve(file, file->length + 5, fault)) return false;
        if (character == EOF || character == '\n' || character == '\r') break;
        if (character == 0) return FAIL_INPUT(fault, file->place, "this is not a text file");
        if (file->length >= TEXT_MAX_LINE)
            return FAIL_INPUT(fault, file->place, "a line may have at most %d bytes", TEXT_MAX_LINE);
        if (file->encoding == TEXT_BYTES)
            file->buffer[file->length++] = (char)character;
        else
            file->length += encode_utf8(file->buffer + file->length, character);
    }
    if (character == EOF && file->length == 0) return true;
    file->after_return = character == '\r';
    file->buffer[file->length] = '\0';
    if (!is_utf8(file->buffer) && !recode_latin1(file, fault)) return false;
    size_t mark = strncmp(file->buffer, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    file->line = file->buffer + mark;
    file->length -= mark;
    return true;
}

// The length of the blank that `text` starts with, or 0.
static size_t blank_length(const char *text) {
    if (*text == ' ' || *text == '\t') return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

char *text_trim(char *text) {
    while (blank_length(text)) text += blank_length(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t blank = blank_length(at);
        at += blank ? blank : 1;
        if (!blank) end = at;
    }
    *end = '\0';
    return text;
}

char *text_lower(char *text) {
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return text;
}

bool text_has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[strlen(word)])) return true;
    return false;
}

const char *text_match(const char *pattern, const char *text, size_t *length) {
    *length = 0;
    size_t head = strcspn(pattern, "*"), size = strlen(text);
    if (!pattern[head]) return strcmp(pattern, text) == 0 ? text : NULL;
    const char *tail = pattern + head + 1;
    if (size <= head + strlen(tail)) return NULL;
    *length = size - head - strlen(tail);
    return strncmp(pattern, text, head) == 0 && strcmp(tail, text + head + *length) == 0 ? text + head : NULL;
}
