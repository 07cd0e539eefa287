/* Prints the best nanoseconds of a product, a reduction and a pairing, which take turns. */

#include <stdint.h>
#include <stdio.h>
#include <time.h>

#include HEADER

#define GLUE(prefix, name) prefix##_##name
#define EXPAND(prefix, name) GLUE(prefix, name)
#define NAME(name) EXPAND(PREFIX, name)

enum { ROUNDS = 200, CALLS = 2000, PAIRINGS = 6 };

void repeat_product(void *buffer, long count);
void repeat_reduction(void *buffer, long count);

static void repeat_pairing(void *buffer, long count)
{
    while (count--)
        NAME(pairing)(buffer, NAME(g1_generator)(), NAME(g2_generator)());
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

int main(void)
{
    static uint64_t buffer[512];
    void (*const work[])(void *, long) = {repeat_product, repeat_reduction, repeat_pairing};
    const long counts[] = {CALLS, CALLS, PAIRINGS};
    double best[] = {1e18, 1e18, 1e18};

    for (int round = 0; round < ROUNDS; round++) {
        for (int k = 0; k < 3; k++) {
            const double start = now();
            work[k](buffer, counts[k]);
            const double each = (now() - start) / (double)counts[k];
            best[k] = each < best[k] ? each : best[k];
        }
    }
    printf("%f %f %f\n", best[0], best[1], best[2]);
    return 0;
}
