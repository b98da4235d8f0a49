"""`long.py KIND N` prints a long chain or a deep nest that updates elements of a tensor."""

import sys

kind, n = sys.argv[1], int(sys.argv[2])
t, one = "tensor<8192xi32>", "tensor<1xi32>"


def increment(i, at):
    print(f"%s{i} = tensor.extract_slice %t{i}[{at}] [1] [1] : {t} to {one}")
    print(f"%u{i} = linalg.add ins(%s{i}, %s : {one}, {one}) outs(%s{i} : {one}) -> {one}")
    print(f"%t{i + 1} = tensor.insert_slice %u{i} into %t{i}[{at}] [1] [1] : {one} into {t}")


def enter(i):
    print(f"%r{i} = scf.for %i{i} = %c0 to %n step %c1 iter_args(%t{i + 1} = %t{i}) -> {t} {{")


print("func.func @f(%n: index) -> i32 {")
print("%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index")
print(f"%s = arith.constant dense<1> : {one}\n%t0 = arith.constant dense<0> : {t}")
enter(0)
if kind == "nest":
    for i in range(1, n):
        enter(i)
    increment(n, 0)
    print(f"scf.yield %t{n + 1} : {t} }}")
    print(*(f"scf.yield %r{i} : {t} }}" for i in range(n - 1, 0, -1)), sep="\n")
else:
    for i in range(1, n + 1):
        if kind == "inserts":
            print(f"%t{i + 1} = tensor.insert_slice %s into %t{i}[{i}] [1] [1] : {one} into {t}")
        elif kind == "branches":
            print(f"%if{i} = arith.cmpi eq, %n, %c1 : index\n%t{i + 1} = scf.if %if{i} -> {t} {{")
            print(f"%b = tensor.insert_slice %s into %t{i}[{i}] [1] [1] : {one} into {t}")
            print(f"scf.yield %b : {t} }} else {{ scf.yield %t{i} : {t} }}")
        elif kind == "updates":
            increment(i, i)
        else:
            print(f"%t{i + 1} = scf.for %i{i} = %c0 to %n step %c1 iter_args(%a = %t{i}) -> {t} {{")
            print(f"%b = tensor.insert_slice %s into %a[{i}] [1] [1] : {one} into {t}")
            print(f"scf.yield %b : {t} }}")
    print(f"scf.yield %t{n + 1} : {t} }}")
print("%zero = arith.constant dense<0> : tensor<i32>")
print(
    f"%sum = linalg.reduce {{arith.addi}} ins(%r0 : {t}) outs(%zero : tensor<i32>) dimensions = [0]"
)
print("%x = tensor.extract %sum[] : tensor<i32>\nreturn %x : i32 }")
