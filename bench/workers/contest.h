/* What serve.c needs of a contest: pairing_contest.c, or protocol_contest.c. */
#ifndef CONTEST_H
#define CONTEST_H

#include <stddef.h>
#include <stdint.h>

#define CASES 20
#define MAX_VALUE_BYTES (12 * FP_BYTES)

typedef struct {
    const char *name;
    void (*run)(size_t k);
    /* Write the value of the last run, which is not timed. */
    void (*value)(uint8_t *out);
    size_t value_bytes;
} work;

/* It ends with a name of NULL. */
extern const work contest_works[];

void contest_read_inputs(void);

/* serve.c supplies these. */
void read_bytes(uint8_t *out, size_t len);
void fail(const char *reason);

#endif
