/* Prints, for each call of calls.h, whether it computed in the doubles of the path avx2. The linker
 * sends the kernel through here by which every result leaves them. */
#include <stdio.h>

#include "calls.h"
#include "package.h"

static bool was_called;

void EXPAND(__real, P(avx2_residue_to_weights))(void *out, const void *a);

void EXPAND(__wrap, P(avx2_residue_to_weights))(void *out, const void *a)
{
    was_called = true;
    EXPAND(__real, P(avx2_residue_to_weights))(out, a);
}

int main(void)
{
    if (!set_up_inputs())
        return 1;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        was_called = false;
        calls[i]();
        printf("%d\n", was_called);
    }
    return 0;
}
