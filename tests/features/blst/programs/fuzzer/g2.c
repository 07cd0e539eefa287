/* The checks in G2, and on the rest of the twist. */
#include "fuzzer.h"

#define GROUP 2
#define OTHER_GROUP 1
#define FIELD fp2

static const char COFACTOR[] = "05d543a95414e7f1091d50792876a202cd91de4547085abaa68a205b2e5a7ddf"
                               "a628f1cb4d9e82ef21537e293a6691ae1616ec6e786f0c70cf1c38e31c7238e5";
static const unsigned SMALL_ORDERS[] = {13, 23};

#include "group/checks.h"
