/* Makes a program take a chosen path of an archive for x86-64, and prints which one it took.
 *
 * The linker puts one of these answers in place of a question that the archive asks the processor.
 */
#include <stdbool.h>
#include <stdio.h>

const char *bls12_381_backend(void);

bool answer_no(void)
{
    return false;
}

bool answer_yes(void)
{
    return true;
}

__attribute__((constructor)) static void print_path(void)
{
    printf("path:%s\n", bls12_381_backend());
    fflush(stdout);
}
