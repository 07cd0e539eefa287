/* Signatures and multiplications. Each term is a scalar and a message; the first are the cases. */
#include <string.h>

#include "contest.h"
#include "protocols.h"

static struct {
    uint8_t secret[SCALAR_BYTES], message[MESSAGE_BYTES];
    uint8_t key[KEY_BYTES], signature[SIGNATURE_BYTES];
} cases[CASES];

static size_t last;

static void require(bool succeeded)
{
    if (!succeeded)
        fail("valid inputs were refused");
}

static void verify(size_t k)
{
    require(entrant_verify(cases[k].key, cases[k].signature, cases[k].message));
    last = k;
}

static void sign(size_t k)
{
    require(entrant_sign(cases[k].signature, cases[k].secret, cases[k].message));
    last = k;
}

static void hash_to_g2(size_t k)
{
    require(entrant_hash_to_g2(cases[k].message));
}

static void g1_msm(size_t k)
{
    (void)k;
    entrant_g1_msm();
}

static void key_and_signature(uint8_t *out)
{
    memcpy(out, cases[last].key, KEY_BYTES);
    memcpy(out + KEY_BYTES, cases[last].signature, SIGNATURE_BYTES);
}

const work contest_works[] = {
    {"verify", verify, key_and_signature, KEY_BYTES + SIGNATURE_BYTES},
    {"sign", sign, key_and_signature, KEY_BYTES + SIGNATURE_BYTES},
    {"hash_to_g2", hash_to_g2, entrant_g2_result, SIGNATURE_BYTES},
    {"g1_mul", entrant_g1_mul, entrant_g1_result, KEY_BYTES},
    {"g2_mul", entrant_g2_mul, entrant_g2_result, SIGNATURE_BYTES},
    {"g1_msm", g1_msm, entrant_g1_result, KEY_BYTES},
    {NULL, NULL, NULL, 0},
};

static void load_case(size_t k, const uint8_t *scalar, const uint8_t *message)
{
    const uint8_t another_message[MESSAGE_BYTES] = {0};

    memcpy(cases[k].secret, scalar, SCALAR_BYTES);
    memcpy(cases[k].message, message, MESSAGE_BYTES);
    require(entrant_load_g2(k, message) && entrant_public_key(cases[k].key, scalar));
    sign(k);
    if (entrant_verify(cases[k].key, cases[k].signature, another_message))
        fail("a signature of another message was accepted");
}

void contest_read_inputs(void)
{
    for (size_t i = 0; i < TERMS; i++) {
        uint8_t scalar[SCALAR_BYTES], message[MESSAGE_BYTES];
        read_bytes(scalar, sizeof scalar);
        read_bytes(message, sizeof message);
        require(entrant_load_term(i, scalar, message));
        if (i < CASES)
            load_case(i, scalar, message);
    }
}
