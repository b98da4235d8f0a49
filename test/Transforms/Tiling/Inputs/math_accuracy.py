"""Checks ridge-run's exp, tanh and erf. usage: math_accuracy.py MODULE SCRATCH_PREFIX"""

import math
import subprocess
import sys

import numpy as np

module, scratch = sys.argv[1:]
tiny = np.logspace(-30, 0, 20_000)
special = [0.0, np.inf, -np.inf, np.nan, 1e30, -1e30]
x = np.concatenate(
    [np.linspace(-87, 88, 200_000), np.linspace(-9, 9, 200_000), tiny, -tiny, special]
)
x = x.astype(np.float32)
np.save(f"{scratch}.x.npy", x)
functions = {"exp": np.exp, "tanh": np.tanh, "erf": np.vectorize(math.erf)}
outputs = [f"--output={scratch}.{name}.npy" for name in functions]
flags = ["--time=false", "--check=false", f"--input={scratch}.x.npy"]
subprocess.run(["ridge-run", module, *flags, *outputs], check=True)

for name, function in functions.items():
    got = np.load(f"{scratch}.{name}.npy")
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(got, function(x.astype(np.float64)), rtol=5e-7, err_msg=name)
    assert name == "exp" or np.nanmax(np.abs(got)) == 1
