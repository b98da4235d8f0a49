// Temporaries of dynamic size, and those in loops, are not allocated one by one.
// RUN: ridge-opt %s --ridge-plan-buffers | FileCheck %s
// RUN: ridge-run %s --function=dynamic --input=3 --input=70 --time=false --print | FileCheck %s --check-prefix=DYNAMIC
// RUN: ridge-run %s --function=looped --input=4 --time=false --print | FileCheck %s --check-prefix=LOOPED

// %c takes the place of %a, which is smaller, while %b is still in use.
// CHECK-LABEL: @dynamic
// CHECK: memref.alloc({{.*}} : memref<?xi8>
// CHECK-NOT: memref.alloc
// CHECK: return
// DYNAMIC: 7070
func.func @dynamic(%m: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %hundred = arith.constant 100 : i32
  %zero = arith.constant 0 : i32
  %a = memref.alloc(%m) : memref<?xi32>
  %b = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<?xi32>)
  %first = memref.load %a[%c0] : memref<?xi32>
  linalg.fill ins(%first : i32) outs(%b : memref<?xi32>)
  %more = arith.addi %n, %m : index
  %c = memref.alloc(%more) : memref<?xi32>
  linalg.fill ins(%hundred : i32) outs(%c : memref<?xi32>)
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%before = %zero) -> i32 {
    %x = memref.load %b[%i] : memref<?xi32>
    %y = memref.load %c[%i] : memref<?xi32>
    %both = arith.addi %x, %y : i32
    %next = arith.addi %before, %both : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// CHECK-LABEL: @looped
// CHECK: memref.alloc
// CHECK: scf.for
// CHECK-NOT: memref.alloc
// CHECK: return
// LOOPED: 48
func.func @looped(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %three) -> i32 {
    %a = memref.alloc() : memref<100000xi32>
    linalg.fill ins(%x : i32) outs(%a : memref<100000xi32>)
    %y = memref.load %a[%i] : memref<100000xi32>
    %twice = arith.addi %x, %y : i32
    scf.yield %twice : i32
  }
  return %0 : i32
}
