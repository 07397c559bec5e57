// A compressor for WebAssembly, as a small module of its own: the build packs the core with it, and a page unpacks.
// Deflate leaves the core two fifths larger, and browsers offer nothing better to scripts.
//
// It is context mixing after Matt Mahoney's PAQ: several contexts each predict the next bit, a one-layer network
// mixes them, and an arithmetic coder spends bits by the result. Some of the contexts are the latest opcodes without
// their operands, which finds code that differs only in its variables. The packed form is never stored apart from
// this module, so it may change freely. An instance serves for one call.
#include <stdbool.h>
#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(name)))

enum { CONTEXTS = 7, BUCKET_BITS = 20, LARGEST = 1 << 22, SURE = 7, LEVELS = 4096, STATES = 4 };

// For each context, a mask of the latest 8 bytes and one of the latest 8 opcodes. Found by a search on the core.
static const uint64_t MASKS[CONTEXTS][2] = {
    {0xFFFF000000, 0},  {0xFF, 0xFF},  {0xFF00, 0},   {UINT64_MAX, 0xFFFFFFFF},
    {0xFF, UINT64_MAX}, {0, 0xFFFFFF}, {0xFFFF00, 0},
};

// How far a chance moves toward what came, in 256ths, by how often it has moved before.
static const uint8_t RATES[SURE + 1] = {220, 120, 80, 60, 50, 42, 36, 28};

// A bucket serves one context for half a byte: a check, then for each of 15 nodes a 13-bit chance and a 3-bit count.
static uint16_t buckets[1 << BUCKET_BITS][16];
static float weights[STATES][CONTEXTS][SURE + 1], logits[LEVELS];
static uint8_t plain[LARGEST], packed[LARGEST];

typedef struct Parser {
    uint64_t bytes, opcodes; // the latest, in the lowest byte
    uint32_t operands;       // a hash of those of this instruction so far
    uint32_t due;            // numbers still to come in this instruction, or 3 for the second part of an opcode
} Parser;

typedef struct Coder {
    uint32_t low, high, code, at;
    bool packs;
} Coder;

// 1 / (1 + e^-x), with (1 + x/1024)^1024 for the power.
static float logistic(float x) {
    float power = 1 - x / 1024;
    for (int i = 0; i < 10; i++) power *= power;
    return 1 / (1 + power);
}

// Good enough: where it misreads, as in data, it only predicts worse.
static void parse(Parser *parser, uint8_t byte) {
    parser->bytes = parser->bytes << 8 | byte;
    if (parser->due == 1 || parser->due == 2) {
        parser->operands = parser->operands * 773 + byte + 1;
        parser->due -= byte < 128;
        return;
    }
    parser->opcodes = parser->opcodes << 8 | byte;
    parser->operands = 0;
    if (parser->due) {
        parser->due = byte < 12 ? 2 : byte > 127 || (byte > 20 && byte < 35);
        return;
    }
    bool has_one = byte < 64 ? 0x1F00013000 >> byte & 1 : byte == 0x41 || byte == 0x42;
    parser->due = byte == 0xFD ? 3 : byte >= 0x28 && byte <= 0x3E ? 2 : has_one;
}

static uint64_t mixed(uint64_t bits) { return (bits ^ bits >> 31) * 0x9E3779B97F4A7C15; }

static uint16_t *bucket_for(const Parser *parser, int context, uint32_t node) {
    uint64_t hash = (((MASKS[context][1] ? parser->operands : 0) * 256ULL + node) * 16 + context) * 4 + parser->due;
    hash = mixed(mixed(mixed(hash) + (parser->bytes & MASKS[context][0])) + (parser->opcodes & MASKS[context][1]));
    uint16_t *bucket = buckets[hash >> (64 - BUCKET_BITS)];
    if (bucket[0] != (uint16_t)(hash >> 24))
        for (int i = 0; i < 16; i++) bucket[i] = i ? 0x8000 : (uint16_t)(hash >> 24);
    return bucket;
}

// Writes `bit`, or reads and returns one.
static int code_bit(Coder *coder, float chance, int bit) {
    uint32_t middle = coder->low + (uint32_t)((coder->high - coder->low) * (chance * 0.9998 + 0.0001));
    if (!coder->packs) bit = coder->code <= middle;
    if (bit) coder->high = middle;
    if (!bit) coder->low = middle + 1;
    for (; (coder->low ^ coder->high) >> 24 == 0; coder->low <<= 8, coder->high = coder->high << 8 | 255) {
        if (coder->packs) packed[coder->at] = coder->low >> 24;
        coder->code = coder->code << 8 | packed[coder->at++ + 4];
    }
    return bit;
}

static int predict_and_learn(Coder *coder, uint16_t *const *found, uint32_t node, uint32_t state, int bit) {
    float sum = 0;
    for (int c = 0; c < CONTEXTS; c++)
        sum += (weights[state][c][found[c][node] & SURE] + 0.3F) * logits[found[c][node] >> 4];
    float chance = logistic(sum);
    bit = code_bit(coder, chance, bit);
    for (int c = 0; c < CONTEXTS; c++) {
        int old = found[c][node], count = old & SURE;
        weights[state][c][count] += ((float)bit - chance) * logits[old >> 4] * 0.005F;
        int step = ((bit * 0xFFFF - old) * RATES[count]) >> 8;
        found[c][node] = (uint16_t)(((old + step) & ~SURE) | (count + (count < SURE)));
    }
    return bit;
}

EXPORT("plain") uint8_t *plain_bytes(void) { return plain; }
EXPORT("packed") uint8_t *packed_bytes(void) { return packed; }

// Packs or unpacks `size` plain bytes, at most 2 MiB, and returns the packed size.
EXPORT("code") uint32_t code(uint32_t size, bool packs) {
    for (int level = 0, x = -9 * 256; level < LEVELS; level++) {
        while (logistic((float)x / 256) * LEVELS < (float)level + 0.5F) x++;
        logits[level] = (float)x / 256;
    }
    Parser parser = {0};
    Coder coder = {0, UINT32_MAX, (uint32_t)packed[0] << 24 | packed[1] << 16 | packed[2] << 8 | packed[3], 0, packs};
    for (uint32_t i = 0; i < size; i++) {
        uint16_t *found[CONTEXTS];
        uint32_t byte = 1, node = 1;
        for (int shift = 7; shift >= 0; shift--) {
            if (shift % 4 == 3) node = 1;
            for (int c = 0; node == 1 && c < CONTEXTS; c++) found[c] = bucket_for(&parser, c, byte);
            int bit = predict_and_learn(&coder, found, node, parser.due, plain[i] >> shift & 1);
            byte = 2 * byte + bit, node = 2 * node + bit;
        }
        parse(&parser, plain[i] = (uint8_t)byte);
    }
    packed[coder.at] = (coder.low >> 24) + 1; // with zeros after it, between low and high
    return coder.at + 1;
}
