/* Hashing to this group, and the keys and signatures that lie in it. */

/* The simplified SWU map of RFC 9380 has a special case where Z u^2 is 0 or -1. In G1, Z is 11. In
 * G2, -1/Z is not a square. */
static element draw_element_to_map(void)
{
    element u = draw_element();

    if (one_in(10))
        u = (element){0};
#if GROUP == 1
    if (one_in(10)) {
        real_blst_fp_from_uint64(&u, (const uint64_t[6]){11});
        real_blst_fp_inverse(&u, &u);
        real_blst_fp_cneg(&u, &u, true);
        real_blst_fp_sqrt(&u, &u);
    }
#endif
    return u;
}

static void mapping(void function(point *, const element *, const element *))
{
    const element first = draw_element_to_map();
    element second = draw_element_to_map();
    point *const out = NEW(point);

    if (one_in(4))
        REAL(F(_cneg))(&second, &first, one_in(2));
    const element *const u = INPUT("u", first), *const v = one_in(3) ? NULL : INPUT("v", second);

    function(out, u, v);
    note_point(out);
}

static void hashing(void function(point *, const byte *, size_t, const byte *, size_t, const byte *,
                                  size_t))
{
    const struct string message = any_string("msg"), tag = any_string("DST");
    const struct string prefix = mostly_empty_string("aug");
    point *const out = NEW(point);

    function(out, STRING(message), STRING(tag), STRING(prefix));
    note_point(out);
}

/* A key may be 0, or r, or somewhat more. For some keys above 2^255, blst gives no true multiple.
 */
static const blst_scalar *any_secret_key(void)
{
    blst_scalar *const key = any_scalar("SK, before its top bit is cleared");

    key->b[31] &= 0x7f;
    return key;
}

static void public_key(void function(point *, const blst_scalar *))
{
    point *const out = NEW(point);

    function(out, any_secret_key());
    note_normalized_point(out);
}

/* Outside the subgroup, blst's signature is no multiple of the point, so those are left out. */
static point *any_hash(void)
{
    return point_input("hash", one_in(10) ? (affine){0} : draw_affine(OF_SUBGROUP));
}

static void signature(void function(point *, const point *, const blst_scalar *))
{
    point *const hash = any_hash();
    point *const out = OUTPUT(point, hash, NULL);

    function(out, hash, any_secret_key());
    note_normalized_point(out);
}

/* Either output may be NULL. */
struct both_forms {
    byte *bytes;
    affine *point;
};

static struct both_forms new_outputs(void)
{
    byte *const bytes = one_in(4) ? NULL : buffer(SERIALIZED_BYTES, 1);

    return (struct both_forms){bytes, one_in(4) ? NULL : NEW(affine)};
}

static void note_both_forms(struct both_forms out)
{
    if (out.bytes != NULL)
        note_output("bytes", out.bytes, SERIALIZED_BYTES);
    if (out.point != NULL)
        note_output("point", out.point, sizeof *out.point);
}

static void serialized_public_key(void function(byte *, affine *, const blst_scalar *))
{
    const struct both_forms out = new_outputs();

    function(out.bytes, out.point, any_secret_key());
    note_both_forms(out);
}

static void serialized_signature(void function(byte *, affine *, const point *,
                                               const blst_scalar *))
{
    const struct both_forms out = new_outputs();
    const point *const hash = any_hash();

    function(out.bytes, out.point, hash, any_secret_key());
    note_both_forms(out);
}

static void paired_with_generator(void function(blst_fp12 *, const affine *))
{
    const affine p = one_in(8) ? (affine){0} : draw_affine(GROUP == 1 ? OF_CURVE : OF_LARGE_ORDER);
    blst_fp12 *const out = NEW(blst_fp12);

    function(out, affine_input("signature", p));
    note_miller_value(out);
}

typedef PASTE(blst_p, OTHER_GROUP, _affine) other_affine;

/* The signature is valid, unless it, or the key, or the message is then replaced. */
static void verification(BLST_ERROR function(const other_affine *, const affine *, bool,
                                             const byte *, size_t, const byte *, size_t,
                                             const byte *, size_t))
{
    const bool hashes = any_flag("hash_or_encode");
    const blst_scalar *const secret = reduced_scalar("SK");
    const struct string tag = any_string("DST"), prefix = mostly_empty_string("aug");
    struct string message = any_string("msg");
    other_affine key;
    affine signed_hash;
    point hash;

    if (hashes)
        REAL(G(hash_to))(&hash, STRING(message), STRING(tag), STRING(prefix));
    else
        REAL(G(encode_to))(&hash, STRING(message), STRING(tag), STRING(prefix));
    REAL(OTHER_G(sk_to_pk2_in))(NULL, &key, secret);
    REAL(OTHER_G(sign_pk2_in))(NULL, &signed_hash, &hash, secret);
    if (one_in(4))
        key = PASTE(draw_affine_g, OTHER_GROUP, )(OF_CURVE);
    if (one_in(4))
        signed_hash = draw_affine(OF_CURVE);
    if (one_in(8))
        message = any_string("another msg");
    const other_affine *const pk = INPUT("pk", key);
    const affine *const sig = affine_input("signature", signed_hash);

    output_number("error", function(pk, sig, hashes, STRING(message), STRING(tag), STRING(prefix)));
}

static void check_signatures(void)
{
    CHECK(G(map_to), MODERATE, mapping);
    CHECK(G(encode_to), MODERATE, hashing);
    CHECK(G(hash_to), MODERATE, hashing);
    CHECK(G(sk_to_pk_in), MODERATE, public_key);
    CHECK(G(sk_to_pk2_in), MODERATE, serialized_public_key);
    CHECK(OTHER_G(sign_pk_in), MODERATE, signature);
    CHECK(OTHER_G(sign_pk2_in), MODERATE, serialized_signature);
    CHECK(G(aggregated_in), COSTLY, paired_with_generator);
    CHECK(OTHER_G(core_verify_pk_in), 2 * COSTLY, verification);
}
