/* Random sequences of calls on blst_pairing contexts. */
#include "fuzzer.h"

enum { MOST_CONTEXTS = 3 };

/* What the contexts of one trial share. Without faults, their signatures verify. */
struct scenario {
    bool has_faults, hashes, has_keys_in_g1, keeps_signatures;
    /* Each possible fault happens with one chance in this many. */
    size_t rarity_of_faults;
    struct string tag;
    /* The sums of the signatures that no context was given. */
    blst_p1 kept_g1;
    blst_p2 kept_g2;
};

struct context {
    blst_pairing *state;
    /* Whether the tag lies right behind the state, where blst's bindings put it. */
    bool holds_tag;
};

/* Which of the four functions takes a signature, and its arguments other than the points. */
struct request {
    bool has_checks, checks_key, checks_signature, has_weight;
    const byte *weight;
    size_t nbits;
    struct string message, prefix;
};

static bool has_fault(const struct scenario *scenario, const char *fault)
{
    return scenario->has_faults && one_in(scenario->rarity_of_faults) && input_number(fault, true);
}

static blst_scalar random_secret(void)
{
    byte material[32];
    blst_scalar secret;

    random_bytes(material, sizeof material);
    real_blst_scalar_from_le_bytes(&secret, material, sizeof material);
    return secret;
}

/* A weight is odd and is not r, since a zero would put the identity into the Miller loop. */
static const byte *any_weight(size_t nbits)
{
    byte *const weight = buffer(bytes_for(nbits), 1);

    random_bytes(weight, bytes_for(nbits));
    if (nbits > 0)
        weight[0] |= 1;
    note_input("scalar", weight, bytes_for(nbits));
    return weight;
}

static struct request any_request(void)
{
    struct request request = {0};

    request.message = any_string("msg");
    request.prefix = mostly_empty_string("aug");
    request.has_checks = one_in(2);
    request.has_weight = one_in(2);
    if (request.has_checks) {
        request.checks_key = any_flag("pk_grpchk");
        request.checks_signature = any_flag("sig_grpchk");
    }
    if (request.has_weight) {
        request.nbits = input_number("nbits", one_in(2) ? 64 : draw_nbits());
        request.weight = one_in(10) ? NULL : any_weight(request.nbits);
    }
    return request;
}

#define KEY_GROUP 1
#define SIGNATURE_GROUP 2
#include "context_signatures.h"
#define KEY_GROUP 2
#define SIGNATURE_GROUP 1
#include "context_signatures.h"

static size_t size_of(const struct context *context, const struct scenario *scenario)
{
    return real_blst_pairing_sizeof() + (context->holds_tag ? scenario->tag.length : 0);
}

static const byte *tag_of(const struct context *context, const struct scenario *scenario)
{
    const byte *const behind = (const byte *)context->state + real_blst_pairing_sizeof();

    return context->holds_tag ? behind : scenario->tag.bytes;
}

static struct context new_context(const struct scenario *scenario)
{
    struct context context = {.holds_tag = any_flag("the DST is behind the context")};

    context.state = buffer(size_of(&context, scenario), sizeof(limb_t));
    if (context.holds_tag && scenario->tag.length > 0)
        memcpy((byte *)tag_of(&context, scenario), STRING(scenario->tag));
    TESTED(blst_pairing_init)(context.state, scenario->hashes, tag_of(&context, scenario),
                              scenario->tag.length);
    return context;
}

/* A garbage collector may move a context, and a binding may clone it. */
static void move(struct context *context, const struct scenario *scenario)
{
    const size_t size = size_of(context, scenario);
    blst_pairing *const old = context->state;

    context->state = memcpy(buffer(size, sizeof(limb_t)), old, size);
    memset(old, 0, size);
    output_number("after a move, get_dst is right",
                  TESTED(blst_pairing_get_dst)(context->state) == tag_of(context, scenario));
}

static void commit(const struct context *context)
{
    input_number("commit", true);
    TESTED(blst_pairing_commit)(context->state);
}

/* Neither point is the identity, on which blst's shared loop degenerates. In a scenario without
 * faults, a second pair cancels the first. */
static void add_raw_pairs(const struct scenario *scenario, const struct context *context)
{
    const enum points kind = scenario->has_faults ? OF_LARGE_ORDER : OF_SUBGROUP;
    const blst_p2_affine q = draw_affine_g2(kind);
    blst_p1_affine p = draw_affine_g1(kind);
    const blst_p2_affine *const shared = INPUT("raw q", q);

    TESTED(blst_pairing_raw_aggregate)(context->state, shared, INPUT("raw p", p));
    if (scenario->has_faults)
        return;
    real_blst_fp_cneg(&p.y, &p.y, true);
    TESTED(blst_pairing_raw_aggregate)(context->state, shared, INPUT("raw p", p));
}

static void verify(const struct scenario *scenario, const struct context *context)
{
    blst_fp12 *kept = NULL;

    if (scenario->keeps_signatures != has_fault(scenario, "gtsig is the other way")) {
        kept = NEW(blst_fp12);
        if (scenario->has_keys_in_g1)
            pair_kept_g1(kept, scenario);
        else
            pair_kept_g2(kept, scenario);
    }
    output_number("finalverify", TESTED(blst_pairing_finalverify)(context->state, kept));
}

/* Tells whether the context is still of use. A mismatch of types changes nothing, but what another
 * failure leaves in a context is not compared. */
static bool take_step(struct scenario *scenario, struct context *context)
{
    if (one_in(8))
        move(context, scenario);
    if (one_in(16))
        commit(context);
    if (has_fault(scenario, "an early finalverify"))
        verify(scenario, context);
    if (one_in(6)) {
        add_raw_pairs(scenario, context);
        return true;
    }
    const bool in_g1 =
        scenario->has_keys_in_g1 != has_fault(scenario, "the key is in the other group");
    const BLST_ERROR error = in_g1 ? add_signature_g1(scenario, context->state)
                                   : add_signature_g2(scenario, context->state);

    output_number("error", error);
    return error == BLST_SUCCESS || error == BLST_AGGR_TYPE_MISMATCH;
}

/* Most contexts get a few steps, and some get more pairs than either library holds back. */
static bool fill(struct scenario *scenario, struct context *context)
{
    for (size_t steps = input_number("steps", below(one_in(5) ? 20 : 4)); steps > 0; steps--) {
        if (!take_step(scenario, context))
            return false;
    }
    if (!has_fault(scenario, "there is no commit"))
        commit(context);
    return true;
}

static struct scenario any_scenario(void)
{
    struct scenario scenario = {.rarity_of_faults = 12};

    scenario.has_faults = any_flag("the scenario has faults");
    scenario.hashes = any_flag("hash_or_encode");
    scenario.has_keys_in_g1 = any_flag("the keys are in G1");
    scenario.keeps_signatures = one_in(3);
    scenario.tag = any_string("DST");
    return scenario;
}

static void sequence(void)
{
    struct scenario scenario = any_scenario();
    struct context first = new_context(&scenario);

    if (!fill(&scenario, &first))
        return;
    for (size_t others = below(MOST_CONTEXTS); others > 0; others--) {
        struct context other = new_context(&scenario);

        if (has_fault(&scenario, "the next context is of the other type"))
            scenario.has_keys_in_g1 = !scenario.has_keys_in_g1;
        if (!fill(&scenario, &other))
            return;
        output_number("merge", TESTED(blst_pairing_merge)(first.state, other.state));
        if (one_in(4) && !fill(&scenario, &first))
            return;
    }
    verify(&scenario, &first);
    /* The value of a context that has no pair is undefined. */
    add_raw_pairs(&scenario, &first);
    note_miller_value(TESTED(blst_pairing_as_fp12)(first.state));
    verify(&scenario, &first);
}

/* Merges contexts with one pair or none, in every combination of type and of being committed. */
static void small_merge(void)
{
    struct scenario scenario = any_scenario();
    struct context contexts[2];

    scenario.has_faults = false;
    for (size_t i = 0; i < COUNT(contexts); i++) {
        contexts[i] = new_context(&scenario);
        scenario.has_keys_in_g1 ^= one_in(4);
        if (!one_in(3))
            take_step(&scenario, &contexts[i]);
        if (!one_in(3))
            commit(&contexts[i]);
    }
    output_number("merge", TESTED(blst_pairing_merge)(contexts[0].state, contexts[1].state));
    verify(&scenario, &contexts[0]);
    commit(&contexts[0]);
    verify(&scenario, &contexts[0]);
}

/* With frequent faults, one call often has several, and must report the same one as in blst. */
static void faulty_signature(void)
{
    struct scenario scenario = any_scenario();
    struct context context = new_context(&scenario);

    scenario.has_faults = true;
    scenario.rarity_of_faults = 3;
    if (take_step(&scenario, &context)) {
        commit(&context);
        verify(&scenario, &context);
    }
}

void check_contexts(void)
{
    TRIALS("blst_pairing_sizeof", 1)
        output_number("size", TESTED(blst_pairing_sizeof)());
    TRIALS("blst_pairing_merge", 2 * COSTLY)
        small_merge();
    TRIALS("one faulty call of blst_pairing_", 2 * MODERATE)
        faulty_signature();
    TRIALS("blst_pairing_", 2 * COSTLY)
        sequence();
}
