/* Runs each function that takes or makes a secret key on a stack of its own, with two secrets, and
 * prints how many bytes of that stack differ afterwards, which finds a key in any form, and how
 * many pieces of the second secret lie there. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "package.h"

enum { STACK_BYTES = 1 << 18, PAINT = 0xa5, PIECE_BYTES = 5, KEY_BYTES = MACRO(BLS_SECRET_KEY_BYTES) };

static _Alignas(64) uint8_t stack[STACK_BYTES];
static uint8_t earlier[STACK_BYTES], secret[32 + KEY_BYTES], out[MACRO(G2_COMPRESSED_BYTES)];
static const uint8_t text[] = "some text";
static P(message) message;
static ucontext_t start, caller, callee;

#define TEXT text, sizeof text
#define EACH_FUNCTION(DO, variant)                                                                 \
    DO(bls_##variant##_key_gen, out, secret, sizeof secret, TEXT)                                  \
    DO(bls_##variant##_key_gen_with_salt, out, secret, sizeof secret, TEXT, TEXT)                  \
    DO(bls_##variant##_sk_to_pk, out, secret)                                                      \
    DO(bls_##variant##_sign, out, secret, TEXT, TEXT)                                              \
    DO(bls_##variant##_sign_final, out, secret, &message, TEXT)                                    \
    DO(bls_##variant##_aug_sign, out, secret, TEXT, TEXT)                                          \
    DO(bls_##variant##_pop_prove, out, secret, TEXT)

#define DEFINE(function, ...)                                                                      \
    static void function(void)                                                                     \
    {                                                                                              \
        if (P(function)(__VA_ARGS__) != MACRO(OK))                                                 \
            abort();                                                                               \
    }
#define REPORT(function, ...) report(#function, function);

EACH_FUNCTION(DEFINE, minpk)
EACH_FUNCTION(DEFINE, minsig)

/* The same work as sk_to_pk, through functions that promise no wiping. */
static void planted(void)
{
    P(scalar) k;
    static P(g1) point;
    P(scalar_reduce)(&k, secret, KEY_BYTES);
    P(g1_mul_generator)(&point, &k);
}

/* Every run begins with the same registers, since the callee may save them on the stack. */
static void run(void (*function)(void), uint8_t seed)
{
    for (size_t i = 0; i < sizeof secret; i++)
        secret[i] = (uint8_t)(i ? seed * (2 * i + 1) : 0);
    memset(stack, PAINT, sizeof stack);
    callee = start;
    makecontext(&callee, function, 0);
    swapcontext(&caller, &callee);
}

/* In either byte order. */
static size_t count_pieces(void)
{
    size_t count = 0;

    for (size_t at = 0; at + PIECE_BYTES <= sizeof stack; at++) {
        for (size_t i = 1; i + PIECE_BYTES <= sizeof secret && stack[at] != PAINT; i++) {
            bool forwards = true, backwards = true;
            for (size_t k = 0; k < PIECE_BYTES; k++) {
                forwards &= stack[at + k] == secret[i + k];
                backwards &= stack[at + k] == secret[i + PIECE_BYTES - 1 - k];
            }
            count += forwards || backwards;
        }
    }
    return count;
}

static void report(const char *name, void (*function)(void))
{
    size_t differences = 0;

    run(function, 1); /* The first call may bind symbols, and choose the processor's path. */
    run(function, 37);
    memcpy(earlier, stack, sizeof stack);
    run(function, 201);
    for (size_t i = 0; i < sizeof stack; i++)
        differences += stack[i] != earlier[i];
    printf("%s %zu %zu\n", name, differences, count_pieces());
}

int main(void)
{
    getcontext(&start);
    start.uc_stack.ss_sp = stack;
    start.uc_stack.ss_size = sizeof stack;
    start.uc_link = &caller;
    P(message_init)(&message);

    EACH_FUNCTION(REPORT, minpk)
    EACH_FUNCTION(REPORT, minsig)
    report("planted", planted);
    return 0;
}
