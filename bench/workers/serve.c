/* The worker's side of the protocol that worker.py describes, for libraries with a C interface. */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "entrant.h"

typedef void (*work)(size_t pair);

static void fail(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

static void product(size_t pair)
{
    (void)pair;
    entrant_product();
}

static work work_named(const char *name)
{
    static const struct {
        const char *name;
        work run;
    } table[] = {
        {"pairing", entrant_pairing},
        {"product", product},
        {"miller_loop", entrant_miller_loop},
        {"final_exponent", entrant_final_exponent},
    };
    for (size_t i = 0; i < sizeof table / sizeof table[0]; i++)
        if (strcmp(name, table[i].name) == 0)
            return table[i].run;
    fail("unknown work");
    return NULL;
}

static void load_pairs(void)
{
    for (size_t k = 0; k < PAIRS; k++) {
        uint8_t pair[G1_BYTES + G2_BYTES];
        for (size_t i = 0; i < sizeof pair; i++)
            if (scanf("%2" SCNx8, &pair[i]) != 1)
                fail("too few pairs");
        if (!entrant_load(k, pair, pair + G1_BYTES))
            fail("a pair was refused");
        entrant_miller_loop(k);
    }
}

static void print_value(work run, size_t pair)
{
    uint8_t value[GT_BYTES];
    run(pair % PAIRS);
    entrant_result(value);
    for (size_t i = 0; i < sizeof value; i++)
        printf("%02x", value[i]);
    printf("\n");
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* The pairs take turns, so that no branch predictor learns one of them by heart. */
static void print_best_time(work run, size_t calls)
{
    static size_t pair;
    int64_t best = INT64_MAX;
    for (size_t call = 0; call < calls; call++) {
        pair = (pair + 1) % PAIRS;
        int64_t start = nanoseconds();
        run(pair);
        int64_t elapsed = nanoseconds() - start;
        if (elapsed < best)
            best = elapsed;
    }
    printf("%" PRId64 "\n", best);
}

int main(int argc, char **argv)
{
    const char *path = argc == 2 ? entrant_start(argv[1]) : NULL;
    if (path == NULL)
        fail("expected the name of a curve that this library has");
    setvbuf(stdout, NULL, _IOLBF, 0);
    load_pairs();
    printf("%s\n", path);

    char request[16], name[32];
    size_t number;
    while (scanf("%15s %31s %zu", request, name, &number) == 3) {
        if (strcmp(request, "value") == 0)
            print_value(work_named(name), number);
        else if (strcmp(request, "time") == 0)
            print_best_time(work_named(name), number);
        else
            fail("unknown request");
    }
    return 0;
}
