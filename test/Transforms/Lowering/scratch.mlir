// A kernel's large scratch is a part of its caller's arena, on any number of threads.
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server --ridge-lower-to-llvm | FileCheck %s
// RUN: ridge-run %s --time=false | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %s --time=false --function=threaded --threads=2 | FileCheck %s --check-prefix=RAN
// CHECK: llvm.func internal @ridge_matmul
// CHECK-NOT: llvm.call @malloc
// RAN: check passed
!m = tensor<256x256xf32>
func.func @alone(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {ridge.schedule = {registers = [4, 16, 1], vector = 1, pack = [1]}}
    ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}
func.func @threaded(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {ridge.schedule = {threads = [2, 1, 1], registers = [4, 16, 1], vector = 1, pack = [1]}}
    ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}
