/* A signature is U = k Q and V = (k + h) s Q, where h is the hash of U and the message.
 * It is valid if e(V, G) = e(U + h Q, s G). */

#include "ibs.h"

#define TAG(purpose) (const uint8_t *)"CHA-CHEON-V01-" purpose, sizeof "CHA-CHEON-V01-" purpose - 1

#define TRY(call)                           \
    do {                                    \
        const curve_status status = (call); \
        if (status != CURVE_OK) {           \
            return status;                  \
        }                                   \
    } while (0)

enum { POINT_BYTES = CURVE_G1_COMPRESSED_BYTES };

/* The head has one length under each tag, so no two inputs run together. */
static curve_status hash_to_scalar(curve_scalar *out, const uint8_t *head, size_t head_len,
                                   const uint8_t *msg, size_t msg_len, const uint8_t *tag,
                                   size_t tag_len)
{
    curve_message message;
    uint8_t wide[CURVE_SCALAR_WIDE_BYTES];

    curve_message_init(&message);
    curve_message_update(&message, head, head_len);
    curve_message_update(&message, msg, msg_len);
    TRY(curve_expand_message_xmd_final(wide, sizeof wide, &message, tag, tag_len));
    curve_scalar_reduce(out, wide, sizeof wide);
    return CURVE_OK;
}

static void encode(uint8_t *out, const curve_g1 *point)
{
    curve_g1_affine affine;

    curve_g1_to_affine(&affine, point);
    curve_g1_compress(out, &affine);
}

curve_status ibs_set_up(ibs_authority *out, const uint8_t seed[IBS_SEED_BYTES])
{
    curve_g2 point;

    TRY(hash_to_scalar(&out->secret, seed, IBS_SEED_BYTES, NULL, 0, TAG("AUTHORITY")));
    curve_g2_mul_generator(&point, &out->secret);
    curve_g2_to_affine(&out->public_point, &point);
    return CURVE_OK;
}

curve_status ibs_extract(ibs_key *out, const ibs_authority *authority, const uint8_t *id,
                         size_t id_len)
{
    TRY(curve_hash_to_g1(&out->identity, id, id_len, TAG(CURVE_G1_HASH_SUITE)));
    curve_g1_mul(&out->secret, &out->identity, &authority->secret);
    return CURVE_OK;
}

curve_status ibs_sign(uint8_t out[IBS_SIGNATURE_BYTES], const ibs_key *key, const uint8_t *msg,
                      size_t msg_len)
{
    uint8_t secret[POINT_BYTES];
    curve_scalar k, h;
    curve_g1 point;

    /* As in EdDSA, k comes from the key and the message, so a board needs no randomness. */
    encode(secret, &key->secret);
    TRY(hash_to_scalar(&k, secret, sizeof secret, msg, msg_len, TAG("NONCE")));
    curve_g1_mul(&point, &key->identity, &k);
    encode(out, &point);

    TRY(hash_to_scalar(&h, out, POINT_BYTES, msg, msg_len, TAG("CHALLENGE")));
    curve_scalar_add(&k, &k, &h);
    curve_g1_mul(&point, &key->secret, &k);
    encode(out + POINT_BYTES, &point);
    return CURVE_OK;
}

curve_status ibs_verify(const curve_g2_affine *public_point, const uint8_t *id, size_t id_len,
                        const uint8_t signature[IBS_SIGNATURE_BYTES], const uint8_t *msg,
                        size_t msg_len)
{
    const curve_g2_affine q[2] = {*public_point, *curve_g2_generator()};
    curve_g1_affine p[2];
    curve_g1 sum, u;
    curve_scalar h;

    if (curve_g2_affine_is_identity(public_point)) {
        return CURVE_INVALID;
    }
    TRY(curve_g1_decompress(&p[0], signature, POINT_BYTES));
    TRY(curve_g1_decompress(&p[1], signature + POINT_BYTES, POINT_BYTES));
    TRY(hash_to_scalar(&h, signature, POINT_BYTES, msg, msg_len, TAG("CHALLENGE")));
    TRY(curve_hash_to_g1(&sum, id, id_len, TAG(CURVE_G1_HASH_SUITE)));

    curve_g1_from_affine(&u, &p[0]);
    curve_g1_mul(&sum, &sum, &h);
    curve_g1_add(&sum, &sum, &u);
    curve_g1_to_affine(&p[0], &sum);
    curve_g1_affine_neg(&p[1], &p[1]);
    return curve_pairing_check_vartime(p, q, 2);
}
