/* Prints the path that the library takes. */
#include <stdio.h>

#include "package.h"

int main(void)
{
    puts(P(backend)());
    return 0;
}
