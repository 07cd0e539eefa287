/* Adding one signature to a context. contexts.c includes this once for the keys in each group.
 *
 * With keys in G1, KEY(_mult) is blst_p1_mult, SIGNATURE(_mult) is blst_p2_mult, FOR_KEYS(name) is
 * name_g1, and FOR_SIGNATURES(name) is name_g2. */
#define KEY(suffix) PASTE(blst_p, KEY_GROUP, suffix)
#define SIGNATURE(suffix) PASTE(blst_p, SIGNATURE_GROUP, suffix)
#define FOR_KEYS(name) PASTE(name, _g, KEY_GROUP)
#define FOR_SIGNATURES(name) PASTE(name, _g, SIGNATURE_GROUP)

/* Adds a signature to the sum that the caller keeps, where the context is not given it. */
static void FOR_KEYS(keep_aside)(struct scenario *scenario, const SIGNATURE(_affine) *signature,
                                 const struct request *request)
{
    SIGNATURE() term, *const sum = &scenario->FOR_SIGNATURES(kept);

    REAL(SIGNATURE(_from_affine))(&term, signature);
    if (request->weight != NULL && request->nbits > 0)
        REAL(SIGNATURE(_unchecked_mult))(&term, &term, request->weight, request->nbits);
    REAL(SIGNATURE(_add_or_double))(sum, sum, &term);
}

static BLST_ERROR FOR_KEYS(submit)(blst_pairing *context, const KEY(_affine) *key,
                                   const SIGNATURE(_affine) *signature, const struct request *r)
{
    if (r->has_weight && r->has_checks)
        return TESTED(FOR_KEYS(blst_pairing_chk_n_mul_n_aggr_pk_in))(
            context, key, r->checks_key, signature, r->checks_signature, r->weight, r->nbits,
            STRING(r->message), STRING(r->prefix));
    if (r->has_weight)
        return TESTED(FOR_KEYS(blst_pairing_mul_n_aggregate_pk_in))(
            context, key, signature, r->weight, r->nbits, STRING(r->message), STRING(r->prefix));
    if (r->has_checks)
        return TESTED(FOR_KEYS(blst_pairing_chk_n_aggr_pk_in))(
            context, key, r->checks_key, signature, r->checks_signature, STRING(r->message),
            STRING(r->prefix));
    return TESTED(FOR_KEYS(blst_pairing_aggregate_pk_in))(context, key, signature,
                                                          STRING(r->message), STRING(r->prefix));
}

/* The signature is valid, unless the scenario is one with faults and this step has one. */
static BLST_ERROR FOR_KEYS(add_signature)(struct scenario *scenario, blst_pairing *context)
{
    const struct request request = any_request();
    const blst_scalar secret = random_secret();
    KEY(_affine) key;
    SIGNATURE(_affine) signature;
    SIGNATURE() hash;

    if (scenario->hashes)
        REAL(FOR_SIGNATURES(blst_hash_to))(&hash, STRING(request.message), STRING(scenario->tag),
                                           STRING(request.prefix));
    else
        REAL(FOR_SIGNATURES(blst_encode_to))(&hash, STRING(request.message), STRING(scenario->tag),
                                             STRING(request.prefix));
    REAL(FOR_KEYS(blst_sk_to_pk2_in))(NULL, &key, &secret);
    REAL(FOR_KEYS(blst_sign_pk2_in))(NULL, &signature, &hash, &secret);
    if (has_fault(scenario, "the key is another"))
        key = one_in(4) ? (KEY(_affine)){0} : FOR_KEYS(draw_affine)(OF_LARGE_ORDER);
    if (has_fault(scenario, "the signature is another"))
        signature =
            one_in(4) ? (SIGNATURE(_affine)){0} : FOR_SIGNATURES(draw_affine)(OF_LARGE_ORDER);

    const KEY(_affine) *const pk = has_fault(scenario, "the key is NULL") ? NULL : INPUT("PK", key);

    if (scenario->keeps_signatures != has_fault(scenario, "the signature goes the other way")) {
        FOR_KEYS(keep_aside)(scenario, &signature, &request);
        return FOR_KEYS(submit)(context, pk, NULL, &request);
    }
    if (one_in(8)) {
        const SIGNATURE(_affine) *const alone = INPUT("signature, in a call of its own", signature);
        const BLST_ERROR error = FOR_KEYS(submit)(context, NULL, alone, &request);

        return error != BLST_SUCCESS ? error : FOR_KEYS(submit)(context, pk, NULL, &request);
    }
    return FOR_KEYS(submit)(context, pk, INPUT("signature", signature), &request);
}

/* The Miller value of the signatures that were kept aside. */
static void FOR_KEYS(pair_kept)(blst_fp12 *out, const struct scenario *scenario)
{
    SIGNATURE(_affine) sum;

    REAL(SIGNATURE(_to_affine))(&sum, &scenario->FOR_SIGNATURES(kept));
    TESTED(FOR_SIGNATURES(blst_aggregated_in))(out, &sum);
}

#undef KEY_GROUP
#undef SIGNATURE_GROUP
