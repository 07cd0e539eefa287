import re

import pytest

RAM_BYTES = 8 * 1024
SIGNATURE_BYTES = 48


@pytest.mark.slow
@pytest.mark.usefixtures("board")
def test_it_boots_the_signed_image_and_no_other(make, tmp_path):
    output = make("boot-loader", "run")
    assert re.findall(r"the image is (\w+)", output) == ["genuine", "refused"]

    image = (tmp_path / "signed.bin").read_bytes()
    assert len(image) > 10 * RAM_BYTES
    body = image[SIGNATURE_BYTES:]
    others = {
        "last byte changed": image[:-1] + b"?",
        "longer": image + b"\0",
        "empty": b"",
        "negated signature": bytes([image[0] ^ 0x20]) + image[1:],
        "identity as signature": b"\xc0".ljust(SIGNATURE_BYTES, b"\0") + body,
    }
    for name, other in others.items():
        (tmp_path / "other.bin").write_bytes(other)
        output = make("boot-loader", "boot", f"IMAGE={tmp_path}/other.bin", succeeds=False)
        assert "the image is refused" in output, name
