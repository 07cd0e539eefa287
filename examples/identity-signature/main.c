#include "curve.h"
#include "steps.h"

#ifdef ON_BOARD
#include "semihosting.h"
#define print host_write
#else
#include <stdio.h>
#define print(text) fputs(text, stdout)
#endif

static bool passes(const char *title, curve_status status)
{
    print(title);
    print(status == CURVE_OK ? ": ok\n" : ": FAILED\n");
    return status == CURVE_OK;
}

int main(void)
{
    const bool passed = passes("set up", curve_step_set_up()) &&
                        passes("extract", curve_step_extract()) &&
                        passes("sign", curve_step_sign()) &&
                        passes("verify", curve_step_verify()) &&
                        passes("refuse forgeries", curve_refuse_forgeries());
    return passed ? 0 : 1;
}
