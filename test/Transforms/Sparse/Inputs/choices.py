"""Programs for which ridge-select-encodings has a choice to make."""

import sys

import numpy as np
from programs import Function, random_sparse, two_of_four

rng = np.random.default_rng(2)


def product(name, matrix, columns=None, element="f32"):
    f = Function(name)
    extra = [columns] if columns else []
    x = f.argument([matrix.shape[1], *extra], element)
    init = f.fill([matrix.shape[0], *extra], element)
    f.finish(f.named("matmul" if columns else "matvec", [f.constant(matrix, element), x], init))


def transpose(f, value, shape):
    init = f.empty(shape)
    return f.emit(f"linalg.transpose {f.operands([value], init)} permutation = [1, 0]", init[1])


def products():
    product("scattered", random_sparse(rng, (400, 300), 0.01))
    product("blocks", random_sparse(rng, (512, 512), 0.03, (4, 4)))
    product("blocks_do_not_divide", random_sparse(rng, (256, 256), 0.03, (4, 4))[:251, :251])
    product("hypersparse", random_sparse(rng, (2000, 200), 0.0002))
    product("columns", random_sparse(rng, (200, 300), 0.05), 40)
    product("integers", random_sparse(rng, (200, 300), 0.02), element="i32")
    product("half_precision", random_sparse(rng, (200, 300), 0.005), element="f16")
    product("mostly_full", random_sparse(rng, (128, 128), 0.7), 64)
    product("two_of_four", two_of_four(rng, (512, 512), 1))

    for batch in (1, 24):
        f = Function(f"linear_batch_{batch}")
        x = f.argument([1, batch, 300])
        weights = transpose(f, f.constant(random_sparse(rng, (200, 300), 0.03)), [300, 200])
        weights = f.generic("kn->bkn", [weights], f.empty([1, 300, 200]), "")
        f.lines[-1] = f.lines[-1].replace("yield %r", "yield %a")
        f.finish(f.named("batch_matmul", [x, weights], f.argument([1, batch, 200])))

    f = Function("pointwise_convolution")
    weights = f.constant(random_sparse(rng, (64, 96, 1, 1), 0.03))
    f.finish(
        f.named("conv_2d_nchw_fchw", [f.argument([1, 96, 6, 7]), weights], f.fill([1, 64, 6, 7]))
    )

    f = Function("shared")
    matrix = f.constant(random_sparse(rng, (400, 300), 0.01))
    y = f.named("matvec", [matrix, f.argument([300])], f.fill([400]))
    f.finish(f.named("vecmat", [y, matrix], f.fill([300])))


def others():
    shape = [300, 400]
    for op in ("add", "mul"):
        f = Function(op)
        density = 0.002 if op == "add" else 0.01
        inputs = [f.constant(random_sparse(rng, shape, density)) for _ in range(2)]
        both = f.named(op, inputs, f.empty(shape))
        f.finish(f.named("matvec", [both, f.argument([400])], f.fill([300])))

    f = Function("add_transposed")
    first = f.constant(random_sparse(rng, shape, 0.002))
    second = transpose(f, f.constant(random_sparse(rng, shape[::-1], 0.002)), shape)
    both = f.named("add", [first, second], f.empty(shape))
    f.finish(f.named("matvec", [both, f.argument([400])], f.fill([300])))

    f = Function("sddmm")
    scores = f.einsum("ik,jk->ij", [f.argument([300, 32]), f.argument([400, 32])], f.fill(shape))
    f.finish(f.named("mul", [scores, f.constant(random_sparse(rng, shape, 0.01))], f.empty(shape)))

    f = Function("spgemm")
    inputs = [f.constant(random_sparse(rng, (400, 400), 0.002)) for _ in range(2)]
    both = f.named("matmul", inputs, f.fill([400, 400]))
    f.finish(f.named("matvec", [both, f.argument([400])], f.fill([400])))

    f = Function("mttkrp")
    inputs = [
        f.constant(random_sparse(rng, (40, 50, 60), 0.005)),
        f.argument([50, 32]),
        f.argument([60, 32]),
    ]
    f.finish(f.einsum("ijk,jr,kr->ir", inputs, f.fill([40, 32])))

    f = Function("rank_4")
    inputs = [f.constant(random_sparse(rng, (12, 20, 30, 16), 0.001)), f.argument([12, 30])]
    f.finish(f.einsum("ijkl,ik->lj", inputs, f.argument([16, 20])))


def random_programs():
    """Chains of contractions and elementwise ops, with random subscripts and fills."""
    rng = np.random.default_rng(int(sys.argv[2]))
    bodies = [
        "%r = arith.addf %a, %b : f32",
        "%r = arith.subf %a, %b : f32",
        "%r = arith.mulf %a, %b : f32",
        "%r = arith.maximumf %a, %b : f32",
        "%t = math.tanh %a : f32\n%r = arith.mulf %t, %b : f32",
        "%t = math.cos %a : f32\n%r = arith.mulf %t, %b : f32",
        "%t = arith.mulf %a, %b : f32\n%r = arith.subf %t, %out : f32",
        "%t = arith.mulf %a, %b : f32\n%r = arith.subf %out, %t : f32",
        "%t = arith.addf %a, %b : f32\n%r = arith.addf %t, %out : f32",
    ]
    for index in range(int(sys.argv[3])):
        f = Function(f"random_{index}")
        sizes = {loop: int(rng.choice([1, 7, 24, 36, 48, 64])) for loop in "ijk"}
        known = []

        def operand(f=f, sizes=sizes, known=known):
            if known and rng.random() < 0.45:
                return known[-1] if rng.random() < 0.7 else known[rng.integers(len(known))]
            loops = "".join(rng.permutation(list("ijk"))[: rng.choice([1, 2, 2, 2, 3])])
            shape = [sizes[loop] for loop in loops]
            if rng.random() < 0.3:
                return loops, f.argument(shape)
            block = [4 if size % 4 == 0 and rng.random() < 0.4 else 1 for size in shape]
            known.insert(
                0, (loops, f.constant(random_sparse(rng, shape, rng.choice([0.002, 0.02]), block)))
            )
            return known[0]

        for _ in range(rng.integers(1, 4)):
            (first, a), (second, b) = operand(), operand()
            loops = rng.permutation(sorted(set(first + second)))
            output = "".join(loops[: len(loops) - rng.integers(2)])
            shape = [sizes[loop] for loop in output]
            init = (
                f.fill(shape, number=int(rng.random() < 0.2))
                if rng.random() < 0.85
                else f.argument(shape)
            )
            subscripts = f"{first},{second}->{output}"
            if len(output) < len(loops) and rng.random() < 0.7:
                result = f.einsum(subscripts, [a, b], init)
            else:
                result = f.generic(subscripts, [a, b], init, rng.choice(bodies))
            if output:
                known.append((output, result))
        f.finish(result)


globals()[sys.argv[1]]()
