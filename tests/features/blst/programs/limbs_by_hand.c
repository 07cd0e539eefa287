/* Writes and reads limbs around calls, which an optimiser at link time must not reorder. */
#include <stdio.h>

#include "blst.h"

__attribute__((noinline)) limb_t copied_limb(blst_fp *out, const blst_fp *a)
{
    out->l[0] = 1;
    blst_fp_cneg(out, a, false);
    return out->l[0];
}

__attribute__((noinline)) bool is_identity_with(blst_p1_affine *point, limb_t limb)
{
    point->x.l[0] = limb;
    const bool answer = blst_p1_affine_is_inf(point);

    point->x.l[0] = 0;
    return answer;
}

int main(int argc, char **argv)
{
    static blst_fp a, out;
    static blst_p1_affine point;

    (void)argv;
    a.l[0] = 76 + (limb_t)argc;
    printf("%d %d\n", (int)copied_limb(&out, &a), is_identity_with(&point, (limb_t)argc));
}
