#include "ibs.h"
#include "steps.h"

#define TEXT(literal) (const uint8_t *)literal, sizeof literal - 1
#define ID TEXT("sensor-17@example.org")
#define MESSAGE TEXT("21.5 degrees")

static ibs_authority authority;
static ibs_key key;
static uint8_t signature[IBS_SIGNATURE_BYTES];

curve_status curve_step_set_up(void)
{
    static const uint8_t seed[IBS_SEED_BYTES] = "a real one must be random";

    return ibs_set_up(&authority, seed);
}

curve_status curve_step_extract(void)
{
    return ibs_extract(&key, &authority, ID);
}

curve_status curve_step_sign(void)
{
    return ibs_sign(signature, &key, MESSAGE);
}

curve_status curve_step_verify(void)
{
    return ibs_verify(&authority.public_point, ID, signature, MESSAGE);
}

curve_status curve_refuse_forgeries(void)
{
    const curve_g2_affine *point = &authority.public_point;
    uint8_t swapped[IBS_SIGNATURE_BYTES];

    for (size_t i = 0; i < sizeof swapped; i++) {
        swapped[i] = signature[(i + sizeof swapped / 2) % sizeof swapped];
    }
    const bool all_fail =
        ibs_verify(point, ID, signature, TEXT("91.5 degrees")) == CURVE_INVALID &&
        ibs_verify(point, TEXT("sensor-18@example.org"), signature, MESSAGE) == CURVE_INVALID &&
        ibs_verify(curve_g2_generator(), ID, signature, MESSAGE) == CURVE_INVALID &&
        ibs_verify(point, ID, swapped, MESSAGE) == CURVE_INVALID;
    return all_fail ? CURVE_OK : CURVE_INVALID;
}
