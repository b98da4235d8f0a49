// No plan has more threads than cores, and a remark says so.
// RUN: ridge-opt %s --ridge-select-tiles='target=avx2-server threads=1024' --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s
// RUN: %python %S/Inputs/check_plan.py %s avx2-server 1024
// CHECK: threads=1024 is more than the cores of avx2-server, so at most 64 threads are used
// CHECK: 64 threads; predicted {{.*}} together with the fused linalg.tanh

// Threads that a schedule asks for beyond the cores take turns, and gain nothing.
// RUN: sed 's/{note}/{ridge.schedule = {registers = [4, 16, 1], vector = 1, threads = [8, 8, 1]}}/' %s > %t.64.mlir
// RUN: sed 's/\[8, 8, 1\]/[16, 16, 1]/' %t.64.mlir > %t.256.mlir
// RUN: ridge-opt %t.64.mlir --ridge-select-tiles=target=avx2-server --remarks-filter='ridge.*' -o /dev/null 2> %t
// RUN: ridge-opt %t.256.mlir --ridge-select-tiles=target=avx2-server --remarks-filter='ridge.*' -o /dev/null 2>> %t
// RUN: FileCheck %s --check-prefix=TURNS < %t
// TURNS: 64 threads; predicted {{.*}} (core [[CORE:[0-9]+]].
// TURNS: 256 threads; predicted {{.*}} (core [[CORE]].
!m = tensor<4096x4096xf32>
func.func @f(%a: !m, %b: !m, %c: !m) -> !m {
  %y = linalg.matmul {note} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  %r = linalg.tanh ins(%y : !m) outs(%y : !m) -> !m
  return %r : !m
}
