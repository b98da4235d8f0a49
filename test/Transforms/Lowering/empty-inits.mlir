// Two tensors that a loop carries stay apart, though both start as the same empty one.
// RUN: ridge-run %s --input=3 --print --time=false --check=false | FileCheck %s

// CHECK: 12
!t = tensor<4xi32>
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %ten = arith.constant 10 : i32
  %empty = tensor.empty() : !t
  %a, %b = scf.for %i = %c0 to %n step %c1 iter_args(%p = %empty, %q = %empty) -> (!t, !t) {
    %r = tensor.insert %two into %p[%i] : !t
    %s = tensor.insert %ten into %q[%i] : !t
    scf.yield %r, %s : !t, !t
  }
  %last = arith.subi %n, %c1 : index
  %x = tensor.extract %a[%last] : !t
  %y = tensor.extract %b[%last] : !t
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
