"""Random programs that carry tensors through loops, branches, calls and long chains.

`carried.py SEED COUNT` prints a module, and above each function a CHECK line with the result
that Python computes for it. Tensors are tuples here, so nothing can be shared by mistake.
"""

import itertools
import random
import sys

T, HALF = "tensor<4xi16>", "tensor<2xi16>"
PRELUDE = f"""
func.func private @same(%t: {T}) -> {T} {{ return %t : {T} }}
func.func private @twice(%t: {T}) -> ({T}, {T}) {{
  %r = linalg.add ins(%t, %t : {T}, {T}) outs(%t : {T}) -> {T}
  return %r, %r : {T}, {T}
}}"""
names = itertools.count()


def add(a, b):
    return tuple((x + y + 2**15) % 2**16 - 2**15 for x, y in zip(a, b, strict=True))


def types(values):
    return ", ".join([T] * len(values))


def fresh(count):
    return [f"%v{next(names)}" for _ in range(count)]


def block(live, length, depth, results):
    """Returns the text of some ops, the values to pass on, and a function that runs the ops."""
    live, lines, steps = list(live), [], []
    for _ in range(length):
        text, made, step = (
            update(live) if length > 20 and random.random() < 0.97 else op(live, depth)
        )
        lines.append(text)
        steps.append((made, step))
        live += made
    passed = [random.choice(live[-3:] if random.random() < 0.7 else live) for _ in range(results)]

    def run(env):
        for made, step in steps:
            env.update(zip(made, step(env), strict=True))
        return [env[name] for name in passed]

    return "\n".join(lines), ", ".join(passed) + " : " + types(passed), run


def update(live):
    """An op that updates the newest tensor."""
    a, b, (r, s, u) = live[-1], random.choice(live[-2:] + live), fresh(3)
    at, to = random.randrange(3), random.randrange(3)
    kind = random.randrange(4)
    if kind == 3:
        text, (made,), step = update(live)
        text = f"""{r} = scf.if %is{at} -> {T} {{ {text}
        scf.yield {made} : {T} }} else {{ scf.yield {a} : {T} }}"""
        return text, [r], lambda env: step(env) if at else [env[a]]
    if kind == 0:
        text = f"{r} = tensor.insert %seven into {a}[%c{at}] : {T}"
        return text, [r], lambda env: [(*env[a][:at], 7, *env[a][at + 1 :])]
    if kind == 1:
        text = f"{r} = linalg.add ins({a}, {b} : {T}, {T}) outs({a} : {T}) -> {T}"
        return text, [r], lambda env: [add(env[a], env[b])]
    text = f"""{s} = tensor.extract_slice {b}[{at}] [2] [1] : {T} to {HALF}
    {u} = linalg.add ins({s}, {s} : {HALF}, {HALF}) outs({s} : {HALF}) -> {HALF}
    {r} = tensor.insert_slice {u} into {a}[{to}] [2] [1] : {HALF} into {T}"""
    return (
        text,
        [r],
        lambda env: [env[a][:to] + add(env[b], env[b])[at : at + 2] + env[a][to + 2 :]],
    )


def branch(live, depth):
    made, taken = fresh(2), random.randrange(2)
    arms = [block(live, random.randrange(3), depth - 1, 2) for _ in range(2)]
    no, yes = (f"{{ {text}\n scf.yield {passed} }}" for text, passed, _ in arms)
    text = f"{', '.join(made)} = scf.if %is{taken} -> ({types(made)}) {yes} else {no}"
    return text, made, arms[taken][2]


def loop(live, depth):
    count, trips = random.randint(1, 3), random.choice([0, 1, 2, 2])
    made, carried, after, (i, j, k) = fresh(count), fresh(count), fresh(count), fresh(3)
    inits = random.choices(live, k=count)
    bound = ", ".join(f"{name} = {init}" for name, init in zip(carried, inits, strict=True))
    length = random.choice([0, 1, 2, 2, 3, 3, 3, 40 if depth < 3 else 2])
    text, passed, first = block(live + carried, length, depth - 1, count)
    is_while = random.random() < 0.35
    if is_while:
        second_text, second_passed, second = block(live + after, random.randrange(3), 0, count)
        signature = f"(index, {types(made)})"
        text = f"""{k}n, {", ".join(made)} = scf.while ({i} = %c0, {bound})
        : {signature} -> {signature} {{
        {text}
        {k} = arith.cmpi slt, {i}, %n{trips} : index
        scf.condition({k}) {i}, {passed.replace(" : ", " : index, ")}
        }} do {{ ^bb0({j}: index, {", ".join(f"{name}: {T}" for name in after)}):
        {second_text}
        {j}n = arith.addi {j}, %c1 : index
        scf.yield {j}n, {second_passed.replace(" : ", " : index, ")} }}"""
    else:
        text = f"""{", ".join(made)} = scf.for {i} = %c0 to %n{trips} step %c1 iter_args({bound})
        -> ({types(made)}) {{ {text}\n scf.yield {passed} }}"""

    def run(env):
        values = [env[name] for name in inits]
        for _ in range(trips):
            values = first(env | dict(zip(carried, values, strict=True)))
            if is_while:
                values = second(env | dict(zip(after, values, strict=True)))
        return first(env | dict(zip(carried, values, strict=True))) if is_while else values

    return text, made, run


def op(live, depth):
    a, b, (r, s) = random.choice(live), random.choice(live), fresh(2)
    kind = random.randrange(12 if depth > 0 else 7)
    if kind == 0:
        text = f"{r} = linalg.add ins({a}, {b} : {T}, {T}) outs(%empty : {T}) -> {T}"
        return text, [r], lambda env: [add(env[a], env[b])]
    if kind == 1:
        return f"{r} = arith.select %is1, {a}, {b} : {T}", [r], lambda env: [env[a]]
    if kind == 2:
        return f"{r} = func.call @same({a}) : ({T}) -> {T}", [r], lambda env: [env[a]]
    if kind == 3:
        text = f"{r}, {s} = func.call @twice({a}) : ({T}) -> ({T}, {T})"
        return text, [r, s], lambda env: [add(env[a], env[a])] * 2
    if kind < 7:
        return update([*live, a])
    return branch(live, depth) if kind == 7 else loop(live, depth)


def function(name):
    length, depth = random.choice([(3, 2), (4, 3), (2, 6), (60, 1)])
    text, passed, run = block(["%a", "%b"], length, depth, 2)
    print(f"// CHECK-LABEL: @{name}{{{{$}}}}")
    for result in run({"%a": (1, 2, 3, 4), "%b": (10, 20, 30, 40)}):
        print(f"// CHECK-NEXT: {list(result)}")
    print(f"func.func @{name}() -> ({T}, {T}) {{")
    print(f"%a = arith.constant dense<[1, 2, 3, 4]> : {T}")
    print(f"%b = arith.constant dense<[10, 20, 30, 40]> : {T}")
    print(f"%empty = tensor.empty() : {T}\n%seven = arith.constant 7 : i16")
    for n in range(3):
        # A call keeps the trip counts and the conditions from being folded.
        print(f"%c{n} = arith.constant {n} : index\n%n{n} = call @hide(%c{n}) : (index) -> index")
        print(f"%is{n} = arith.cmpi ne, %n{n}, %c0 : index")
    print(f"{text}\nreturn {passed} }}")


print(PRELUDE, "\nfunc.func private @hide(%n: index) -> index { return %n : index }")
for seed in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
    random.seed(seed)
    function(f"seed{seed}")
