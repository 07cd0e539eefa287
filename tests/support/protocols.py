"""A package's groups, hashing, signatures and precompiles, called as the reference's are."""

import ctypes
from contextlib import contextmanager
from functools import cache

from pairsmith.curves.reference.encodings import PointFormat, byte_length
from pairsmith.curves.reference.hashing import Hasher
from pairsmith.curves.reference.signatures import VARIANTS

from tests.support.library import GROUPS, encode, field_name

_GUARD = b"\xa5" * 16
_SEED = bytes(range(32))


@cache
def hashers_of(reference):
    return {name: Hasher(reference, name) for name in GROUPS}


class Protocols:
    """What can fail returns (status, value), as the reference's `outcome` does."""

    def __init__(self, library):
        self.library = library
        self.reference = library.reference
        self.formats = {name: PointFormat(group) for name, group in self.reference.groups.items()}
        self._scalar_bytes = byte_length(library.curve.r)

    def scalar(self, k):
        data = k.to_bytes(self._scalar_bytes)
        out = self.library.new("scalar")
        assert self.library.status("scalar_from_bytes", out, data, len(data)) == "OK"
        return out

    def scalars(self, numbers):
        """An array, or a null pointer if there are no numbers."""
        return self.library.array("scalar", [*map(self.scalar, numbers)]) if numbers else None

    def integer(self, scalar):
        return int.from_bytes(self.written("scalar_to_bytes", self._scalar_bytes, scalar))

    def point(self, name, xy):
        return self.library.result(name, f"{name}_from_affine", self.library.load(name, xy))

    def xy(self, point):
        """It must also differ from some point, which (0 : 0 : 0) does not."""
        library, name = self.library, type(point).__name__
        xy = library.read(library.result(f"{name}_affine", f"{name}_to_affine", point))
        generator = library.result(name, f"{name}_from_affine", library.generator(name))
        assert any(xy) or not library.holds(f"{name}_equal", point, generator)
        return xy

    def compute(self, name, function, *arguments):
        """The coordinates of the result of `<name>_<function>`."""
        return self.xy(self.library.result(name, f"{name}_{function}", *arguments))

    def msm(self, name, points, scalars, scratch_bytes):
        """With arrays."""
        with self.scratch(scratch_bytes) as scratch:
            return self.compute(name, "msm_vartime", points, scalars, len(points), *scratch)

    @contextmanager
    def scratch(self, size):
        """The two arguments for a space of junk at an odd address between guards, or for none."""
        if size is None:
            yield None, 0
            return
        space = ctypes.create_string_buffer(b"\0" + _GUARD + b"\x5a" * size + _GUARD)
        yield ctypes.byref(space, 1 + len(_GUARD)), size
        assert space[1 : 1 + len(_GUARD)] == space[-1 - len(_GUARD) : -1] == _GUARD

    def best_scratch(self, name, count):
        return self.library.call(f"{name}_msm_scratch_bytes", count, returns=ctypes.c_size_t)

    def clear_cofactor(self, name, xy):
        return self.to_point(name, f"{name}_clear_cofactor", encode(self.library.curve, xy))

    def map_to(self, name, u):
        element = self.library.load(field_name(self.library.reference.groups[name].field), u)
        return self.xy(self.library.result(name, f"map_to_{name}", element))

    def to_point(self, name, function, *arguments):
        """Each byte string is passed with its length."""
        status, point = self.library.attempt(function, self.library.new(name), *_sized(arguments))
        return status, point and self.xy(point)

    def decode(self, kind, function, data):
        status, value = self.library.attempt(function, self.library.new(kind), data, len(data))
        return status, value and self.library.read(value)

    def encode(self, name, function, xy):
        form = self.formats[name]
        size = form.compressed_bytes if function == "compress" else form.uncompressed_bytes
        return self.written(f"{name}_{function}", size, self.library.load(name, xy))

    def message(self, *pieces):
        message = self.library.result("message", "message_init")
        for piece in pieces:
            self.library.call("message_update", message, piece, len(piece))
        return message

    def written(self, function, size, *arguments):
        out = ctypes.create_string_buffer(bytes(size) + _GUARD)
        self.library.call(function, out, *arguments)
        assert out.raw[size:-1] == _GUARD, f"{function} wrote too much"
        return out.raw[:size]

    def to_bytes(self, function, size, *arguments):
        out = ctypes.create_string_buffer(b"\xa5" * size + _GUARD)
        status, result = self.library.attempt(function, out, *arguments)
        assert out.raw[size:-1] == _GUARD, f"{function} wrote too much"
        return status, result and out.raw[:size]

    def eth(self, call, size, data):
        return self.to_bytes(f"eth_{call}", size, data, len(data))

    def bls(self, variant, function, **arguments):
        """The arguments have the header's names and order; a list brings its count or lengths."""
        flat = []
        for name, value in arguments.items():
            if name == "msgs":
                flat += b"".join(value), self.library.sizes([*map(len, value)])
            elif isinstance(value, list):
                flat += [b"".join(value)] if flat else [b"".join(value), len(value)]
            else:
                flat += [value] if name in ("sk", "pk", "sig") else _sized([value])
        flat += [_SEED] * (function == "batch_verify")
        name = f"bls_{variant}_{function}"
        if "verify" in function or function == "key_validate":
            return self.library.status(name, *flat), None
        key, signature = (self.formats[group].compressed_bytes for group in VARIANTS[variant])
        size = key if function.endswith(("sk_to_pk", "aggregate_keys")) else signature
        return self.to_bytes(name, self._scalar_bytes if "key_gen" in function else size, *flat)


def _sized(arguments):
    return [x for a in arguments for x in ((a, len(a)) if isinstance(a, bytes) else (a,))]
