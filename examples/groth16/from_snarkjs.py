"""Convert the JSON of snarkjs, for a Groth16 proof on its curve bn128, to standard output.

from_snarkjs.py key KEY.json                     the file for `pairsmith generate --constants`
from_snarkjs.py proof PROOF.json PUBLIC.json     the bytes that the verifier reads
"""

import json
import sys
from pathlib import Path
from typing import Any

ELEMENT_BYTES = 32

CONSTANTS = """\
[g1]
key_alpha = {alpha}
key_inputs = {inputs}

[g2]
key_beta = {beta}
key_gamma = {gamma}
key_delta = {delta}

[g2_prepared]
key_minus_gamma = "-key_gamma"
key_minus_delta = "-key_delta"

[gt]
key_alpha_beta = {{ pairing = ["key_alpha", "key_beta"] }}
"""


def affine(point: list[Any]) -> list[Any]:
    """snarkjs writes x, y and z, where z is 1, or 0 at the identity. Ours is then all zero."""
    x, y, z = point
    if z in ("0", ["0", "0"]):
        return [z, z]
    if z not in ("1", ["1", "0"]):
        raise ValueError(f"a point has z = {z}")
    return [x, y]


def constants(key: dict[str, Any]) -> bytes:
    points = {
        "alpha": affine(key["vk_alpha_1"]),
        "inputs": [affine(point) for point in key["IC"]],
        **{name: affine(key[f"vk_{name}_2"]) for name in ("beta", "gamma", "delta")},
    }
    return CONSTANTS.format_map({name: json.dumps(each) for name, each in points.items()}).encode()


def encoding(proof: dict[str, Any], public: list[str]) -> bytes:
    """Nothing is reduced here: it is for the verifier to refuse a number out of range."""
    x, y = affine(proof["pi_b"])
    numbers = [*affine(proof["pi_a"]), *x, *y, *affine(proof["pi_c"]), *public]
    return b"".join(int(number).to_bytes(ELEMENT_BYTES, "big") for number in numbers)


def read(path: str) -> Any:
    return json.loads(Path(path).read_text())


def read_groth16(path: str) -> Any:
    content = read(path)
    if (content["protocol"], content["curve"]) != ("groth16", "bn128"):
        raise ValueError(f"{path} is not for groth16 on bn128")
    return content


def convert(arguments: list[str]) -> bytes:
    match arguments:
        case ["key", key]:
            return constants(read_groth16(key))
        case ["proof", proof, public]:
            return encoding(read_groth16(proof), read(public))
    sys.exit(__doc__)


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(convert(sys.argv[1:]))
    except (OSError, KeyError, TypeError, ValueError, OverflowError) as error:
        sys.exit(f"cannot convert {' '.join(sys.argv[2:])}: {type(error).__name__}: {error}")
