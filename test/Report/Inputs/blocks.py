"""blocks.py COUNT [HIDDEN [PREFIX]]: prints a model of residual blocks with named layers."""

import sys

count, hidden, prefix = [*sys.argv[1:], *["1024", "blocks"][len(sys.argv) - 2 :]]
X, H = "tensor<?x256xf32>", f"tensor<?x{hidden}xf32>"


def product(result, source, start, types, name, line):
    before, after = types
    weights = f"tensor<{before.split('x')[1]}x{after.split('x')[1]}xf32>"
    print(f"  {result}w = arith.constant dense_resource<__elided__> : {weights}")
    print(f"  {result} = linalg.matmul ins({source}, {result}w : {before}, {weights})")
    print(f'    outs({start} : {after}) -> {after} loc("{name}"("model.py":{line}:0))')


print(f"func.func @main(%x0: {X}) -> {X} {{")
print("  %c0 = arith.constant 0 : index\n  %zero = arith.constant 0.0 : f32")
print(f"  %rows = tensor.dim %x0, %c0 : {X}")
for i in range(int(count)):
    block = f"{prefix}.{i}"
    print(f"  %e{i} = tensor.empty(%rows) : {H}")
    print(f"  %z{i} = linalg.fill ins(%zero : f32) outs(%e{i} : {H}) -> {H} loc(unknown)")
    product(f"%h{i}", f"%x{i}", f"%z{i}", (X, H), f"{block}.mix", 10)
    print(f"  %t{i} = linalg.tanh ins(%h{i} : {H}) outs(%e{i} : {H}) -> {H}")
    print(f'    loc("{block}.act"("model.py":11:0))')
    product(f"%x{i + 1}", f"%t{i}", f"%x{i}", (H, X), f"{block}.out", 12)
print(f"  return %x{count} : {X}\n}}")
