/* Times calls on a fixed secret and on random ones, in a random order, as dudect does: Reparaz,
 * Balasch and Verbauwhede, "Dude, is my code constant time?", 2017.
 *
 *     timing CALLS
 *
 * For each experiment it prints a line "name class ticks" for every call. Class 0 is the fixed one. */
#include <stdio.h>
#include <stdlib.h>
#include <x86intrin.h>

#include "timed.h"

enum { POOL = 256, WARM_UP = 200 };

typedef struct {
    timed_g1_affine p;
    timed_g2_affine q;
    timed_scalar k;
} secrets;

static secrets pools[2][POOL], input, generators, identities;
static timed_g2 base;

static void pairing(void)
{
    timed_gt out;
    timed_pairing(&out, &input.p, &input.q);
}

/* The control. One product in GT is about a hundredth of the pairing. */
static void pairing_with_a_leak(void)
{
    timed_gt out;
    timed_pairing(&out, &input.p, &input.q);
    if (timed_g1_affine_is_identity(&input.p))
        timed_gt_mul(&out, &out, &out);
}

static void g2_mul(void)
{
    timed_g2 out;
    timed_g2_mul(&out, &base, &input.k);
}

static secrets multiples_by(const uint8_t *bytes, size_t len)
{
    secrets out;
    timed_g1 p;
    timed_g2 q;

    timed_scalar_reduce(&out.k, bytes, len);
    timed_g1_mul_generator(&p, &out.k);
    timed_g2_mul_generator(&q, &out.k);
    timed_g1_to_affine(&out.p, &p);
    timed_g2_to_affine(&out.q, &q);
    return out;
}

/* Both classes are copied from pools of one size, so that they meet the same caches. */
static void experiment(const char *name, void (*call)(void), const secrets *fixed, int calls)
{
    struct { int class; unsigned long long ticks; } *samples = calloc(calls, sizeof *samples);

    for (int i = 0; i < POOL; i++)
        pools[0][i] = *fixed;
    for (int i = 0; i < calls; i++) {
        samples[i].class = rand() & 1;
        input = pools[samples[i].class][rand() % POOL];
        _mm_mfence();
        _mm_lfence();
        const unsigned long long start = __rdtsc();
        call();
        _mm_lfence();
        samples[i].ticks = __rdtsc() - start;
    }
    for (int i = WARM_UP; i < calls; i++)
        printf("%s %d %llu\n", name, samples[i].class, samples[i].ticks);
    free(samples);
}

int main(int argc, char **argv)
{
    const int calls = WARM_UP + (argc > 1 ? atoi(argv[1]) : 0);
    uint8_t bytes[64] = {0, 1};

    identities = multiples_by(bytes, 1);
    generators = multiples_by(bytes, 2);
    for (int i = 0; i < POOL; i++) {
        for (size_t j = 0; j < sizeof bytes; j++)
            bytes[j] = (uint8_t)rand();
        pools[1][i] = multiples_by(bytes, sizeof bytes);
    }
    timed_g2_from_affine(&base, timed_g2_generator());

    puts(timed_backend());
    experiment("pairing/generators", pairing, &generators, calls);
    experiment("pairing/identities", pairing, &identities, calls);
    experiment("g2_mul/0", g2_mul, &identities, calls);
    experiment("pairing_with_a_leak/identities", pairing_with_a_leak, &identities, calls);
    return 0;
}
