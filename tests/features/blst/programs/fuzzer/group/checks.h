/* The checks in one group. g1.c and g2.c each include this once.
 *
 * In G1, P(_add) is blst_p1_add, F(_add) is blst_fp_add, G(hash_to) is blst_hash_to_g1, OTHER_G
 * ends in _g2 instead, and OWN(check) is check_g1. */
#define P(suffix) PASTE(blst_p, GROUP, suffix)
#define F(suffix) PASTE(blst_, FIELD, suffix)
#define OWN(name) PASTE(name, _g, GROUP)
#define G(stem) OWN(blst_##stem)
#define OTHER_G(stem) PASTE(blst_##stem, _g, OTHER_GROUP)

typedef F() element;
typedef P() point;
typedef P(_affine) affine;

#define draw_element PASTE(draw_, FIELD, )
#define random_element PASTE(random_, FIELD, )
#define draw_affine OWN(draw_affine)

#include "points.h"

#include "arithmetic.h"
#include "encodings.h"
#include "lists.h"
#include "signatures.h"

void OWN(check)(void)
{
    check_arithmetic();
    check_lists();
    check_encodings();
    check_signatures();
}
