/* The vendor's tool. SEED is a file of 32 secret random bytes.
 *
 *   signer SEED            prints the public key, as the contents of a C array
 *   signer SEED IMAGE      writes the image's signature to standard output */

#include <stdio.h>
#include <stdlib.h>

#include "image.h"

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "signer: %s\n", complaint);
        exit(1);
    }
}

static void derive_key(uint8_t *secret_key, const char *path)
{
    uint8_t seed[32];
    FILE *file = fopen(path, "rb");

    require(file && fread(seed, sizeof seed, 1, file), "cannot read 32 bytes of the seed");
    fclose(file);
    require(curve_bls_minsig_key_gen(secret_key, seed, sizeof seed, NULL, 0) == CURVE_OK,
            "cannot derive a key");
}

static void print_public_key(const uint8_t *secret_key)
{
    uint8_t key[CURVE_BLS_MINSIG_PUBLIC_KEY_BYTES];

    require(curve_bls_minsig_sk_to_pk(key, secret_key) == CURVE_OK, "the key is not valid");
    for (size_t i = 0; i < sizeof key; i++) {
        printf("0x%02x,%c", key[i], i % 12 == 11 ? '\n' : ' ');
    }
}

static void write_signature(const uint8_t *secret_key, const char *path)
{
    uint8_t signature[SIGNATURE_BYTES], piece[PIECE_BYTES];
    curve_message message;
    size_t len;
    FILE *file = fopen(path, "rb");

    require(file, "cannot open the image");
    curve_message_init(&message);
    while ((len = fread(piece, 1, sizeof piece, file)) > 0) {
        curve_message_update(&message, piece, len);
    }
    require(!ferror(file), "cannot read the image");
    fclose(file);
    require(curve_bls_minsig_sign_final(signature, secret_key, &message, TAG) == CURVE_OK,
            "cannot sign");
    fwrite(signature, sizeof signature, 1, stdout);
}

int main(int argc, char **argv)
{
    uint8_t secret_key[CURVE_BLS_SECRET_KEY_BYTES];

    require(argc == 2 || argc == 3, "usage: signer SEED [IMAGE]");
    derive_key(secret_key, argv[1]);
    if (argc == 2) {
        print_public_key(secret_key);
    } else {
        write_signature(secret_key, argv[2]);
    }
    require(fflush(stdout) == 0, "cannot write");
    return 0;
}
