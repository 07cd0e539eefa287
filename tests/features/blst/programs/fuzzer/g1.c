/* The checks in G1, and on the rest of its curve. */
#include "fuzzer.h"

#define GROUP 1
#define OTHER_GROUP 2
#define FIELD fp

static const char COFACTOR[] = "396c8c005555e1568c00aaab0000aaab";
static const unsigned SMALL_ORDERS[] = {3, 11};

#include "group/checks.h"
