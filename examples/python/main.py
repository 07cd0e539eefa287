"""Sign the argument with a BLS key on bls12_381, and verify it: once whole, once by pairings."""

import sys

from _curve import ffi, lib

TAG = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"


def call(function, kind, *arguments):
    """The output of a function that writes one object of that kind, or that many bytes."""
    out = ffi.new("uint8_t[]", kind) if isinstance(kind, int) else ffi.new(f"curve_{kind} *")
    if status := function(out, *arguments):
        raise ValueError(ffi.string(ffi.cast("curve_status", status)))
    return bytes(out) if isinstance(kind, int) else out


def sized(*strings):
    return [each for string in strings for each in (string, len(string))]


def verify(pk, sig, message):
    # The C function cannot see these two lengths.
    sizes = lib.CURVE_BLS_MINPK_PUBLIC_KEY_BYTES, lib.CURVE_BLS_MINPK_SIGNATURE_BYTES
    if (len(pk), len(sig)) != sizes:
        return False
    return lib.curve_bls_minpk_verify(pk, sig, *sized(message, TAG)) == lib.CURVE_OK


def pairings_agree(pk, sig, message):
    """e(pk, H(message)) = e(G, sig), with the header's structs."""
    key = call(lib.curve_g1_decompress, "g1_affine", *sized(pk))
    signature = call(lib.curve_g2_decompress, "g2_affine", *sized(sig))
    hashed = call(lib.curve_hash_to_g2, "g2", *sized(message, TAG))
    left = call(lib.curve_pairing, "gt", key, call(lib.curve_g2_to_affine, "g2_affine", hashed))
    right = call(lib.curve_pairing, "gt", lib.curve_g1_generator(), signature)
    return lib.curve_gt_equal(left, right)


def main(text="hello"):
    seed = b"a real seed is 32 secret random bytes"
    sk = call(lib.curve_bls_minpk_key_gen, lib.CURVE_SCALAR_BYTES, *sized(seed, b""))
    pk = call(lib.curve_bls_minpk_sk_to_pk, lib.CURVE_BLS_MINPK_PUBLIC_KEY_BYTES, sk)
    size = lib.CURVE_BLS_MINPK_SIGNATURE_BYTES
    sig = call(lib.curve_bls_minpk_sign, size, sk, *sized(text.encode(), TAG))
    print(f"key {pk.hex()}\nsignature {sig.hex()}")
    for each in (text, text + "!"):
        is_valid = verify(pk, sig, each.encode())
        assert is_valid == pairings_agree(pk, sig, each.encode())
        print(f"{each}: {'valid' if is_valid else 'invalid'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
