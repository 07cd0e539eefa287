/* Check the image in external flash, for which a file of the host's stands in. */

#include "image.h"
#include "semihosting.h"

static const uint8_t public_key[CURVE_BLS_MINSIG_PUBLIC_KEY_BYTES] = {
#include "public_key.inc"
};

static curve_status check_image(int flash)
{
    static uint8_t signature[SIGNATURE_BYTES], piece[PIECE_BYTES];
    static curve_message message;
    size_t len;

    if (flash < 0 || host_read(flash, signature, sizeof signature) != sizeof signature) {
        return CURVE_BAD_LENGTH;
    }
    curve_message_init(&message);
    while ((len = host_read(flash, piece, sizeof piece)) > 0) {
        curve_message_update(&message, piece, len);
    }
    return curve_bls_minsig_verify_final(public_key, signature, &message, TAG);
}

int main(void)
{
    if (check_image(host_open("flash.bin")) != CURVE_OK) {
        host_write("the image is refused\n");
        return 1;
    }
    host_write("the image is genuine\n");
    return 0;
}
