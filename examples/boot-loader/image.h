/* A signed image is a signature, and then the bytes that it signs. */

#ifndef IMAGE_H
#define IMAGE_H

#include "curve.h"

enum { SIGNATURE_BYTES = CURVE_BLS_MINSIG_SIGNATURE_BYTES, PIECE_BYTES = 512 };

#define TAG (const uint8_t *)CURVE_BLS_MINSIG_DST_BASIC, sizeof CURVE_BLS_MINSIG_DST_BASIC - 1

#endif
