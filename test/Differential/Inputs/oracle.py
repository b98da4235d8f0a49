"""The right results of a program, from upstream's passes in stock mlir-opt and LLVM at -O0.

Nothing here comes from Ridge. Where upstream is wrong or refuses, the text is first rewritten to
what the op is defined to mean. EXCEPTIONS lists the rewrites, and docs/testing.md explains them.
"""

import hashlib
import pickle
import re
from dataclasses import replace
from pathlib import Path

import native

PASSES = [
    # Without its analysis, upstream's bufferization of a call reads memory that is not set.
    "inline{default-pipeline=}",
    "convert-elementwise-to-linalg",
    # With a copy before every write, no result rests on upstream's analysis of aliases, which
    # gives one buffer to equal tensors that a loop yields. Nothing is freed, unless by the program.
    "one-shot-bufferize{bufferize-function-boundaries copy-before-write"
    " allow-return-allocs-from-loops"
    " function-boundary-type-conversion=identity-layout-map}",
    "convert-bufferization-to-memref",
    "convert-linalg-to-loops",
    "expand-strided-metadata",
    "lower-affine",
    "convert-complex-to-standard",
    "convert-math-to-funcs",
    "convert-scf-to-cf",
    # By default, log1p would be log(1 + x).
    "convert-math-to-llvm{approximate-log1p=false}",
    "convert-math-to-libm",
    # Not arith-expand, whose maximum of 0 and -0 may be -0.
    "convert-arith-to-llvm",
    "convert-to-llvm",
    "reconcile-unrealized-casts",
]

LIBM = """
func.func private @expm1(f64) -> f64
func.func private @expm1f(f32) -> f32
"""


def round_once(text):
    """Upstream takes several steps for these, and with 16-bit floats rounds after each."""
    return re.sub(
        r"(%\w+) = (math\.(?:expm1|rsqrt|fpowi)) ([%#\w]+)(.*) : (b?f16)(.*)",
        r"\1_x = arith.extf \3 : \5 to f32\n"
        r"\1_y = \2 \1_x\4 : f32\6\n"
        r"\1 = arith.truncf \1_y : f32 to \5",
        text,
    )


def call_libm_for_expm1(text):
    """Upstream computes exp(x) - 1, which is 0 for a tiny x."""
    for t, name in ("f32", "expm1f"), ("f64", "expm1"):
        text = re.sub(rf"math\.expm1 (\S+) : {t}", rf"func.call @{name}(\1) : ({t}) -> {t}", text)
    return text


def spell_out_clamps(text):
    """Upstream's expansion swaps the bounds."""
    spelled = r"\1_m = arith.minimumf \2, \4 : \5\n\1 = arith.maximumf \1_m, \3 : \5"
    return re.sub(r"(%\w+) = math\.clampf (\S+) to \[(\S+), (\S+)\] : (\w+)", spelled, text)


def spell_out_crops(text):
    """Upstream refuses negative padding, or writes out of bounds. This reads element by element."""

    def rewrite(match):
        y, x, low, high, indices, body, border, t, source, result = match.groups()
        if not re.search("[-%]", low + high):
            return match[0]
        before, inside, sizes = [f"{y}_in0 = arith.constant true"], [], []
        shape = result.removeprefix("tensor<").split("x")
        axes = zip(low.split(", "), high.split(", "), re.findall(r"%\w+", indices), strict=True)
        for d, (first, last, index) in enumerate(axes):
            for name, amount in ("d", str(d)), ("low", first), ("high", last):
                op = (
                    f"arith.maxsi {amount}, {amount}"
                    if "%" in amount
                    else f"arith.constant {amount}"
                )
                before.append(f"{y}_{name}{d} = {op} : index")
            before += [
                f"{y}_n{d} = tensor.dim {x}, {y}_d{d} : {source}",
                f"{y}_both{d} = arith.addi {y}_low{d}, {y}_high{d} : index",
                f"{y}_size{d} = arith.addi {y}_n{d}, {y}_both{d} : index",
            ]
            sizes += [f"{y}_size{d}"] * (shape[d] == "?")
            inside += [
                f"{y}_at{d} = arith.subi {index}, {y}_low{d} : index",
                f"{y}_is{d} = arith.cmpi ult, {y}_at{d}, {y}_n{d} : index",
                f"{y}_in{d + 1} = arith.andi {y}_in{d}, {y}_is{d} : i1",
            ]
        rank = low.count(",") + 1
        at = ", ".join(f"{y}_at{d}" for d in range(rank))
        lines = [*before, f"{y} = tensor.generate {', '.join(sizes)} {{\n^bb0({indices}):", *inside]
        return "\n".join(lines) + (
            f"\n{y}_e = scf.if {y}_in{rank} -> {t} {{\n"
            f"{y}_x = tensor.extract {x}[{at}] : {source}\nscf.yield {y}_x : {t}\n"
            f"}} else {{\n{body}scf.yield {border} : {t}\n}}\n"
            f"tensor.yield {y}_e : {t}\n}} : {result}"
        )

    pad = r"(%\w+) = tensor\.pad (\S+) low\[(.*)\] high\[(.*)\] \{\n\^bb0\((.*)\):\n((?:.*\n)*?)"
    return re.sub(pad + r"tensor\.yield (\S+) : (\w+)\n\} : (\S+) to (\S+)", rewrite, text)


def drop_encodings(text):
    """The sparsifier crashes, refuses or truncates on many. An encoding changes no value."""
    text = re.sub(r", #sparse_tensor\.encoding<\{.*?\}>", "", text)
    return text.replace("sparse_tensor.convert", "tensor.cast")


def narrow_exponents(text):
    """Upstream refuses an index as the exponent of math.fpowi."""
    narrowed = r"\1_n = arith.index_cast \3 : index to i64\n\1 = math.fpowi \2, \1_n : \4, i64"
    return re.sub(r"(%\w+) = math\.fpowi (\S+), (\S+) : (\w+), index", narrowed, text)


def classify_with_llvm(text):
    """Upstream has no lowering for math.isinf and math.isnormal."""
    for name, classes in ("isinf", 0b10_0000_0100), ("isnormal", 0b01_0000_1000):
        test = rf'"llvm.intr.is.fpclass"(\1) <{{bit = {classes} : i32}}> : (\2) -> i1'
        text = re.sub(rf"math\.{name} (\S+) : (\w+)", test, text)
    return text


EXCEPTIONS = [
    round_once,
    call_libm_for_expm1,
    spell_out_clamps,
    narrow_exponents,
    classify_with_llvm,
    drop_encodings,
    spell_out_crops,
]


def prepare(case):
    """Weights become arguments, because LLVM is slow to compile large arrays of floats."""
    text, parameters = case.text, ""
    for name in case.weights:
        found = re.search(rf"(%\w+) = arith\.constant dense_resource<{name}> : (.*)\n", text)
        text, parameters = text.replace(found[0], ""), f"{parameters}, {found[1]}: {found[2]}"
    head = rf"(func\.func @{case.name}\(.*)(\) -> \(.*\)) \{{"
    text = re.sub(head, rf"\1{parameters}\2 attributes {{llvm.emit_c_interface}} {{", text)
    for rewrite in EXCEPTIONS:
        text = rewrite(text)
    return replace(case, text=text, arguments=[*case.arguments, *case.weights.values()])


def compute(cases, folder, heap):
    cases = [prepare(case) for case in cases]
    module = "\n".join([LIBM, *(case.text for case in cases)]).encode()
    flags = [f"--pass-pipeline=builtin.module({','.join(PASSES)})", "--mlir-disable-threading"]
    lowered = native.run_tool(
        "mlir-opt", *flags, "--verify-each=false", "--emit-bytecode", input=module
    )
    native.compile_llvm_dialect(lowered, folder / "oracle.o")
    return native.call_all(native.link(folder / "oracle.o", heap), cases, frees_results=False)


def cached(cases, cache, compute_all):
    """Keeps results under a hash of the programs, their inputs and this file."""
    if not cache:
        return compute_all()
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for case in cases:
        digest.update(case.text.encode())
        for argument in [*case.arguments, *case.weights.values()]:
            digest.update(argument.data.tobytes())
    path = cache / digest.hexdigest()
    if path.exists():
        return pickle.loads(path.read_bytes())
    outcomes = compute_all()
    if not any(isinstance(each, native.Failure) for each in outcomes):
        cache.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".new").write_bytes(pickle.dumps(outcomes))
        path.with_suffix(".new").replace(path)
    return outcomes
