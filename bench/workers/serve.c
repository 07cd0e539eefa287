/* The worker's side of the protocol that worker.py describes, for libraries with a C interface. */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "contest.h"
#include "entrant.h"

void fail(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

void read_bytes(uint8_t *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (scanf("%2" SCNx8, &out[i]) != 1)
            fail("too few inputs");
}

static const work *work_named(const char *name)
{
    for (const work *each = contest_works; each->name != NULL; each++)
        if (strcmp(name, each->name) == 0)
            return each;
    fail("unknown work");
    return NULL;
}

static void print_value(const work *asked, size_t k)
{
    uint8_t value[MAX_VALUE_BYTES];
    asked->run(k % CASES);
    asked->value(value);
    for (size_t i = 0; i < asked->value_bytes; i++)
        printf("%02x", value[i]);
    printf("\n");
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* The cases take turns, so that no branch predictor learns one of them by heart. */
static void print_best_time(const work *asked, size_t calls)
{
    static size_t k;
    int64_t best = INT64_MAX;
    for (size_t call = 0; call < calls; call++) {
        k = (k + 1) % CASES;
        int64_t start = nanoseconds();
        asked->run(k);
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
    contest_read_inputs();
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
