// Each tensor that a loop carries has a buffer of its own.
// RUN: ridge-run %s --input=2 --print --time=false | FileCheck %s
// RUN: %python %S/Inputs/carried.py 0 25 > %t.mlir
// RUN: ridge-run %t.mlir --print --time=false | FileCheck %t.mlir

// CSE makes one value of %p and %q.
// CHECK: [204, 103]
!t = tensor<2xi32>
func.func @f(%n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1> : !t
  %twos = arith.constant dense<2> : !t
  %hundred = arith.constant 100 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %ones, %b = %twos) -> (!t, !t) {
    %changed = tensor.insert %hundred into %a[%i] : !t
    %e = tensor.empty() : !t
    %p = linalg.add ins(%changed, %b : !t, !t) outs(%e : !t) -> !t
    %q = linalg.add ins(%changed, %b : !t, !t) outs(%e : !t) -> !t
    scf.yield %p, %q : !t, !t
  }
  return %r#0 : !t
}
