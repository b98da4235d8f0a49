"""Checks the conversions in a library of floats.test on every 16-bit value and every tie."""

import ctypes
import sys

import numpy as np

library = ctypes.CDLL(sys.argv[1])


def call(name, x, dtype):
    y = np.empty(len(x), dtype)
    arguments = [(ctypes.c_int64 * 5)(a.ctypes.data, a.ctypes.data, 0, len(a), 1) for a in (x, y)]
    getattr(library, "_mlir_ciface_" + name)(*arguments)
    return y


def decode(name, codes):
    floats = codes.view("f2") if name == "f16" else (codes.astype("u4") << 16).view("f4")
    return floats.astype("f8")


np.seterr(all="ignore")
codes = np.arange(1 << 16).astype("u2")
for narrow, infinity in (("f16", 0x7C00), ("bf16", 0x7F80)):
    np.testing.assert_array_equal(call(f"{narrow}_f64", codes, "f8"), decode(narrow, codes))
    values = decode(narrow, codes[: infinity + 1])
    # Infinity takes the place of the next power of two.
    values[-1] = 2 * values[-2] - values[-3]
    below = codes[:infinity]
    for wide, dtype in (("f32", "f4"), ("f64", "f8")):
        ties = ((values[:-1] + values[1:]) / 2).astype(dtype)
        for x, want in (
            (values[:-1].astype(dtype), below),
            (np.nextafter(ties, np.zeros_like(ties)), below),
            (ties, below + (below & 1)),
            (np.nextafter(ties, np.full_like(ties, np.inf)), below + 1),
            (np.array([np.finfo(dtype).max, np.inf], dtype), np.full(2, infinity)),
        ):
            np.testing.assert_array_equal(call(f"{wide}_{narrow}", x, "u2"), want)
            np.testing.assert_array_equal(call(f"{wide}_{narrow}", -x, "u2"), want | 0x8000)
        nan = call(f"{wide}_{narrow}", np.array([np.nan], dtype), "u2")
        assert np.isnan(decode(narrow, nan)).all()
