"""c-kzg as a shared library, and its test vectors. Each method is named after a file of them."""

import ctypes
import gzip
import json

BLOB, CELL, POINT, SCALAR = 131072, 2048, 48, 32
CELLS = 128
_BAD_ARGUMENTS = 1
_STRUCT_BYTES = 256
"""Enough for c-kzg's settings, a projective point or a scalar."""


class Rejected(Exception):
    """The input is invalid. A vector then has the output null."""


def read_cases(folder, operation):
    """Each has a name, an input and an output, with bytes for hex and for the names of files."""

    def decoded(value):
        match value:
            case {"file": name, "split": size}:
                return _split(decoded({"file": name}), size)
            case {"file": name}:
                return gzip.decompress((folder / name).read_bytes())
            case dict():
                return {key: decoded(each) for key, each in value.items()}
            case list():
                return [decoded(each) for each in value]
            case str() if value.startswith("0x"):
                return bytes.fromhex(value[2:])
        return value

    return decoded(json.loads((folder / f"{operation}.json").read_text()))


def _split(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def _sized(size, *values):
    """The values end to end. c-kzg leaves it to its bindings to check their lengths."""
    if any(len(value) != size for value in values):
        raise Rejected
    return b"".join(values)


def _count(*lists):
    if len(set(map(len, lists))) != 1:
        raise Rejected
    return ctypes.c_uint64(len(lists[0]))


def _numbers(values):
    return (ctypes.c_uint64 * len(values))(*values)


def _buffers(*sizes):
    return map(ctypes.create_string_buffer, sizes)


class Kzg:
    def __init__(self, shared_library, setup_file, precomputation):
        self._library = ctypes.CDLL(str(shared_library))
        [self._setup] = _buffers(_STRUCT_BYTES)
        lagrange_count, g2_count, *points = setup_file.read_text().split()
        g2_start, g2_end = int(lagrange_count), int(lagrange_count) + int(g2_count)
        arguments = []
        for part in (points[g2_end:], points[:g2_start], points[g2_start:g2_end]):
            data = bytes.fromhex("".join(part))
            arguments += data, ctypes.c_uint64(len(data))
        self._call("load_trusted_setup", self._setup, *arguments, ctypes.c_uint64(precomputation))

    def close(self):
        self._library.free_trusted_setup(self._setup)

    def output(self, operation, inputs):
        try:
            return getattr(self, operation)(**inputs)
        except Rejected:
            return None

    def blob_to_kzg_commitment(self, blob):
        [commitment] = _buffers(POINT)
        self._call("blob_to_kzg_commitment", commitment, _sized(BLOB, blob), self._setup)
        return commitment.raw

    def compute_kzg_proof(self, blob, z):
        proof, y = _buffers(POINT, SCALAR)
        inputs = _sized(BLOB, blob), _sized(SCALAR, z)
        self._call("compute_kzg_proof", proof, y, *inputs, self._setup)
        return [proof.raw, y.raw]

    def compute_blob_kzg_proof(self, blob, commitment):
        [proof] = _buffers(POINT)
        inputs = _sized(BLOB, blob), _sized(POINT, commitment)
        self._call("compute_blob_kzg_proof", proof, *inputs, self._setup)
        return proof.raw

    def verify_kzg_proof(self, commitment, z, y, proof):
        claim = _sized(POINT, commitment), _sized(SCALAR, z), _sized(SCALAR, y)
        return self._verdict("verify_kzg_proof", *claim, _sized(POINT, proof))

    def verify_blob_kzg_proof(self, blob, commitment, proof):
        inputs = _sized(BLOB, blob), _sized(POINT, commitment), _sized(POINT, proof)
        return self._verdict("verify_blob_kzg_proof", *inputs)

    def verify_blob_kzg_proof_batch(self, blobs, commitments, proofs):
        inputs = _sized(BLOB, *blobs), _sized(POINT, *commitments), _sized(POINT, *proofs)
        count = _count(blobs, commitments, proofs)
        return self._verdict("verify_blob_kzg_proof_batch", *inputs, count)

    def compute_cells(self, blob):
        [cells] = _buffers(CELLS * CELL)
        self._call("compute_cells_and_kzg_proofs", cells, None, _sized(BLOB, blob), self._setup)
        return _split(cells.raw, CELL)

    def compute_cells_and_kzg_proofs(self, blob):
        return self._cells_and_proofs("compute_cells_and_kzg_proofs", _sized(BLOB, blob))

    def recover_cells_and_kzg_proofs(self, cell_indices, cells):
        inputs = _numbers(cell_indices), _sized(CELL, *cells), _count(cell_indices, cells)
        return self._cells_and_proofs("recover_cells_and_kzg_proofs", *inputs)

    def verify_cell_kzg_proof_batch(self, commitments, cell_indices, cells, proofs):
        return self._verdict(
            "verify_cell_kzg_proof_batch",
            _sized(POINT, *commitments),
            _numbers(cell_indices),
            _sized(CELL, *cells),
            _sized(POINT, *proofs),
            _count(commitments, cell_indices, cells, proofs),
        )

    def compute_challenge(self, blob, commitment):
        challenge, point = _buffers(_STRUCT_BYTES, _STRUCT_BYTES)
        self._call("bytes_to_kzg_commitment", point, _sized(POINT, commitment))
        self._library.compute_challenge(challenge, _sized(BLOB, blob), point)
        return self._bytes_of(challenge)

    def compute_verify_cell_kzg_proof_batch_challenge(
        self, commitments, commitment_indices, cell_indices, cosets_evals, proofs
    ):
        [challenge] = _buffers(_STRUCT_BYTES)
        self._call(
            "compute_verify_cell_kzg_proof_batch_challenge",
            challenge,
            _sized(POINT, *commitments),
            _count(commitments),
            _numbers(commitment_indices),
            _numbers(cell_indices),
            _sized(CELL, *map(b"".join, cosets_evals)),
            _sized(POINT, *proofs),
            _count(commitment_indices, cell_indices, cosets_evals, proofs),
        )
        return self._bytes_of(challenge)

    def _call(self, function, *arguments):
        status = getattr(self._library, function)(*arguments)
        if status == _BAD_ARGUMENTS:
            raise Rejected
        assert status == 0, function

    def _verdict(self, function, *inputs):
        holds = ctypes.c_bool()
        self._call(function, ctypes.byref(holds), *inputs, self._setup)
        return holds.value

    def _cells_and_proofs(self, function, *inputs):
        cells, proofs = _buffers(CELLS * CELL, CELLS * POINT)
        self._call(function, cells, proofs, *inputs, self._setup)
        return [_split(cells.raw, CELL), _split(proofs.raw, POINT)]

    def _bytes_of(self, scalar):
        [out] = _buffers(SCALAR)
        self._library.bytes_from_bls_field(out, scalar)
        return out.raw
