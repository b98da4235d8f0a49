"""Runs each kernel on each kind of format beside the dense op, and counts the differences."""

import sys

import numpy as np
from programs import Function, random_sparse, record, rows, tensor, two_of_four

rng = np.random.default_rng(1)
WIDTHS = ", posWidth = 16, crdWidth = 8"

COO = "map = (i, j) -> (i : compressed(nonunique), j : singleton)"
LOOSE = "map = (i, j) -> (i : dense, j : loose_compressed)"
NV24 = "map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])"


def case(kernel, levels, subscripts="ik,k->i", n=1, types=("f32",) * 3, **options):
    m, k = options.get("shape", (84, 60))
    matrix = random_sparse(rng, (m, k), options.get("density", 0.15))
    matrix[5:17] = 0
    matrix[40] = options.get("density", 1) > 0
    if levels == NV24:
        matrix = two_of_four(rng, (m, k))
    sparse, dense, output = subscripts.replace("->", ",").split(",")
    sizes = {"i": m, "k": k, "n": n, "b": 2}
    if sparse == "ki":
        matrix = matrix.T

    case.count += 1
    f = Function(f"{kernel.split(',')[0]}_{case.count}")
    x = f.argument([sizes[loop] for loop in dense], types[1])
    shape = [sizes[loop] for loop in output]
    init = f.argument(shape, types[2]) if options.get("adds") else f.fill(shape, types[2])
    constant = f.constant(matrix, types[0])
    expected = f.einsum(subscripts, [constant, x], init)
    encoded = tensor(matrix.shape, types[0], levels + ("" if k > 256 else WIDTHS))
    if options.get("runtime"):
        # Hides the data from the compiler.
        constant = f.generic(
            "ij->ij", [constant], constant, f"%r = arith.mulf %a, %out : {types[0]}"
        )
        expected = f.einsum(subscripts, [constant, x], init)
    if options.get("dynamic"):
        x = f.cast(x, tensor(["?" if loop == "n" else sizes[loop] for loop in dense]))
        init = f.cast(init, tensor(["?" if loop == "n" else sizes[loop] for loop in output]))
    actual = f.einsum(subscripts, [f.convert(constant, encoded), x], init, record(kernel))
    actual = f.cast(actual, expected[1])

    if types[2][0] == "i":
        differs = f"%bad = arith.cmpi ne, %a, %b : {types[2]}"
    else:
        differs = f"""%d = arith.subf %a, %b : {types[2]}
    %e = math.absf %d : {types[2]}
    %limit = arith.constant 0.001 : {types[2]}
    %bad = arith.cmpf ugt, %e, %limit : {types[2]}"""
    body = differs + "\n    %n = arith.extui %bad : i1 to i32\n    %r = arith.addi %out, %n : i32"
    f.finish(f.generic(f"{output},{output}->", [actual, expected], f.fill([], "i32"), body))


case.count = 0


def vectors():
    for first in ("dense", "compressed"):
        case("slices, lanes = 8", rows(first))
        case("slices, lanes = 4, panel = 25, threads = 3", rows(first), adds=True)
        case("blocks, lanes = 16", rows(first), runtime=True)
        case("blocks, lanes = 8, threads = 2", rows(first, (3, 3)), adds=True, runtime=True)
    case("slices, lanes = 8", rows(), shape=(45, 700))
    case("slices, lanes = 8", rows("compressed"), density=0)
    case("slices, lanes = 8", rows(transposed=True), "ki,k->i", types=("i8", "i8", "i32"))
    case("windows, lanes = 16", rows())
    case("windows, lanes = 8, threads = 2", rows(), adds=True, types=("f64",) * 3)
    case("windows, lanes = 4", NV24, adds=True, types=("i8", "f32", "f32"))
    for block in ((4, 4), (1, 6), (7, 1), (2, 5)):
        case("blocks, lanes = 16, threads = 2", rows("dense", block))
    case("blocks, lanes = 4", rows("dense", (4, 2), True), "ki,k->i", types=("f16", "f32", "f32"))


def tiles():
    left, right = "ik,kn->in", "ik,nk->ni"
    for subscripts in (left, right, "ik,nk->in", "ik,bnk->ibn"):
        case("tiles, lanes = 8, columns = 16", rows(), subscripts, 19)
    for subscripts in (left, right):
        case(
            "tiles, lanes = 8, columns = 16, panel = 25, pack = true, threads = 2",
            rows(),
            subscripts,
            35,
            adds=True,
        )
        case(
            "tiles, lanes = 4, columns = 8, prefetch = true",
            rows("compressed", (2, 3)),
            subscripts,
            9,
        )
        case(
            "tiles, lanes = 4, columns = 8, threads = 2",
            rows("compressed"),
            subscripts,
            15,
            adds=True,
            runtime=True,
            dynamic=True,
        )
    shared = "tiles, lanes = 4, columns = 8, by_columns = true, threads = "
    case(shared + "2, panel = 25, pack = true", rows(), left, 35, adds=True)
    case(shared + "3", rows("compressed", (2, 3)), left, 9)
    case(shared + "3", rows("compressed"), left, 47, runtime=True, dynamic=True)
    case(
        "tiles, lanes = 16, columns = 3, panel = 16",
        rows("dense", (4, 4)),
        left,
        3,
        ("i8", "i32", "i32"),
    )
    case(
        "tiles, lanes = 8, columns = 8",
        rows(transposed=True),
        "ki,nk->ni",
        8,
        ("f64",) * 3,
    )


def upstream():
    for levels in (
        COO,
        LOOSE,
        NV24,
        rows("compressed", (2, 3)),
        rows(block=(1, 4)),
        rows(transposed=True),
    ):
        case("scalar", levels, adds=True)
    case("vector, lanes = 8, threads = 2", rows())
    case("vector, lanes = 8, threads = 3", rows("compressed"), "ik,kn->in", 19)
    # The outer loop of CSC is the reduction, and COO repeats rows: no threads.
    case("vector, lanes = 4, threads = 2", rows(transposed=True), "ik,kn->in", 6)
    case("scalar, threads = 2", COO)


def layer(kernel, levels, subscripts="ik,k->i", n=1, start="zeros", finish="residual", **options):
    """A product, how its sums `start`, and the elementwise ops that `finish` them."""
    m = options.get("rows", 84)
    matrix = random_sparse(rng, (m, 60), 0.15) / 8
    matrix[5:17] = 0
    _, dense, output = subscripts.replace("->", ",").split(",")
    sizes = {"i": m, "k": 60, "n": n, "b": 2}
    shape = [sizes[loop] for loop in output]
    case.count += 1
    f = Function(f"{kernel.split(',')[0]}_{case.count}")
    x, other = f.argument([sizes[loop] for loop in dense]), f.argument(shape)
    # It varies with one loop only, so it keeps two loops of columns apart.
    along = options.get("bias", "i")
    bias = f.argument([sizes[along]])
    if start == "bias":
        init = f.generic(f"{along}->{output}", [bias], other, "", yields="%a")
    elif start == "zeros":
        init = f.named("fill", [f.emit("arith.constant 0.0 : f32", "f32")], other)
    else:
        init = other
    weights = f.constant(matrix)
    if options.get("runtime"):
        weights = f.named("mul", [weights, f.argument(matrix.shape)], weights)
    weights = f.convert(weights, tensor(matrix.shape, "f32", levels))
    y = f.einsum(subscripts, [weights, x], init, record(kernel))
    same = f"{output}->{output}"
    if finish == "residual":
        y = f.generic(
            f"{output},{along}->{output}", [y, bias], other, "%r = arith.addf %a, %b : f32"
        )
        y = f.named("add", [f.named("tanh", [y], y), other], other)
    elif finish == "wider":
        y = f.generic(same, [y], f.argument(shape, "f64"), "%r = arith.extf %a : f32 to f64")
    elif finish == "position":
        body = f"""%p = linalg.index {len(output) - 1} : index
    %q = arith.index_cast %p : index to i32
    %s = arith.sitofp %q : i32 to f32
    %r = arith.mulf %a, %s : f32"""
        y = f.generic(same, [y], other, body)
    f.finish(y)


def epilogues():
    listed = rows("compressed")
    layer("slices, lanes = 8", rows())
    layer("slices, lanes = 4, panel = 25, threads = 3", listed, start="bias", finish="wider")
    layer("windows, lanes = 8, threads = 2", rows(), start="argument")
    layer("windows, lanes = 4", rows(), finish="position")
    layer("windows, lanes = 8", rows(), rows=1)
    layer("blocks, lanes = 8, threads = 2", rows("dense", (3, 3)), start="argument")
    layer("blocks, lanes = 8, threads = 3", listed, start="bias", runtime=True)
    tile = "tiles, lanes = 8, columns = 16"
    for subscripts, stacked in (("ik,kn->in", "ik,kbn->ibn"), ("ik,nk->ni", "ik,bnk->bni")):
        layer(tile, rows(), subscripts, 19, start="bias", finish=None)
        layer(tile + ", threads = 2", rows("dense", (2, 3)), subscripts, 21, finish="wider")
        layer(tile + ", panel = 25, threads = 3", rows(), subscripts, 35, "argument")
        layer(tile + ", threads = 2", listed, subscripts, "?", "bias", "position", runtime=True)
        layer(tile, rows(), stacked, 5, bias="n")
        layer(tile + ", threads = 2", rows(), stacked, "?", "argument")


globals()[sys.argv[1]]()
