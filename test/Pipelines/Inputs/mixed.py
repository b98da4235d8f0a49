"""Prints a few random programs of every kind. The argument is the generators' folder."""

import random
import sys

sys.path.append(sys.argv[1])
from random_layers import Convolutions, Normalizations, SparseProducts  # noqa: E402
from random_programs import Program  # noqa: E402

for kind in Program, Normalizations, Convolutions, SparseProducts:
    for seed in range(5):
        print(kind(random.Random(seed)).render(f"{kind.__name__}{seed}"))
