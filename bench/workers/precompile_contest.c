/* Ethereum's precompiles on alt_bn128. Each case has an input for each of the three. */
#include <string.h>

#include "contest.h"
#include "precompiles.h"

static struct {
    uint8_t add[ADD_BYTES], mul[MUL_BYTES], check[CHECK_BYTES];
} cases[CASES];

static uint8_t output[G1_BYTES];

#define CALL(name)                                                                                 \
    static void name(size_t k)                                                                     \
    {                                                                                              \
        if (!entrant_##name(output, cases[k].name))                                                \
            fail("valid inputs were refused");                                                     \
    }

CALL(add)
CALL(mul)
CALL(check)

static void write_output(uint8_t *out)
{
    memcpy(out, output, sizeof output);
}

const work contest_works[] = {
    {"add", add, write_output, G1_BYTES},
    {"mul", mul, write_output, G1_BYTES},
    {"check", check, write_output, 32},
    {NULL, NULL, NULL, 0},
};

void contest_read_inputs(void)
{
    read_bytes((uint8_t *)cases, sizeof cases);
}
