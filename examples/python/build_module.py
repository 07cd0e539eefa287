"""Compile a package into the extension module `_curve`: build_module.py PACKAGE OUTPUT_FOLDER."""

import re
import sys
from pathlib import Path

from cffi import FFI

package, output = (Path(argument).resolve() for argument in sys.argv[1:])
header = (package / "include/curve.h").read_text()

# cffi has no preprocessor. It takes the declarations, and asks the compiler for each size.
declarations = re.sub(r"(?ms)^#ifdef __cplusplus$.*?^#endif$", "", header.replace("\\\n", ""))
declarations = re.sub(r"(?m)^#.*$|CURVE_MUST_CHECK", "", declarations)
sizes = re.findall(r"(?m)^#define (\w+_BYTES) ", header)

ffi = FFI()
ffi.cdef(declarations + "".join(f"#define {name} ...\n" for name in sizes))
ffi.set_source(
    "_curve",
    '#include "curve.h"',
    include_dirs=[str(package / "include")],
    extra_objects=[str(package / "build/libcurve.a")],
)
ffi.compile(tmpdir=str(output))
