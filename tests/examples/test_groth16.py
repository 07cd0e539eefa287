import json
import subprocess

import pytest
from py_ecc.bn128 import curve_order


@pytest.mark.slow
def test_it_accepts_the_proof_of_snarkjs_and_nothing_near_it(make, need, tmp_path):
    need("node", "npm")
    output = make("groth16", "run")
    assert output.splitlines()[-2:] == ["accepted", "rejected: the equation fails"]
    assert json.loads((tmp_path / "snarkjs/public.json").read_text()) == ["3233", "114"]

    def verdict(*parts):
        result = subprocess.run(tmp_path / "verify", input=b"".join(parts), capture_output=True)
        assert result.returncode == (result.stdout != b"accepted\n")
        return result.stdout.decode()

    proof = (tmp_path / "proof.bin").read_bytes()
    a, b, c, first, second = proof[:64], proof[64:192], proof[192:256], proof[256:288], proof[288:]
    assert verdict(a, b, c, first, second) == "accepted\n"
    assert "equation" in verdict(c, b, a, first, second)
    assert "equation" in verdict(a, b, c, second, first)
    assert "equation" in verdict(bytes(256), first, second)
    assert "out of range" in verdict(a, b, c, first, (114 + curve_order).to_bytes(32, "big"))
    assert "not on its curve" in verdict(a, b[:-1], bytes([b[-1] ^ 1]), c, first, second)
    assert "length" in verdict(proof[:-1])
    assert "length" in verdict(proof, b"\0")
