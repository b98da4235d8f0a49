// Loops multiply, calls add their callee, and branches take the dearer side.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s

!v = memref<100xf32>

// CHECK: @leaf flops=100
func.func @leaf(%x: !v) {
  linalg.negf ins(%x : !v) outs(%x : !v)
  return
}

// CHECK: @loops flops=3500 {{.*}} unknown=0
// CHECK-NEXT: func.call x30 flops=100
// CHECK-NEXT: func.call x5 flops=100
// CHECK-NEXT: func.call x0 flops=100
func.func @loops(%x: !v) {
  affine.for %i = 0 to 5 {
    scf.forall (%j, %k) in (2, 3) {
      func.call @leaf(%x) : (!v) -> ()
    }
    func.call @leaf(%x) : (!v) -> ()
  }
  affine.for %i = 7 to 3 {
    func.call @leaf(%x) : (!v) -> ()
  }
  return
}

// Sizes 0 to 99, and a trip count that follows the outer loop.
// CHECK: @triangular flops=9900 {{.*}} unknown=0
// CHECK-NEXT: linalg.negf x100 flops=99
// CHECK-NEXT: affine.load x4950 flops=0 int=0 trans=0 read=4
// CHECK-NEXT: arith.mulf x4950 flops=1
func.func @triangular(%x: !v) {
  affine.for %i = 0 to 100 {
    %s = memref.subview %x[0] [%i] [1] : !v to memref<?xf32, strided<[1]>>
    linalg.negf ins(%s : memref<?xf32, strided<[1]>>) outs(%s : memref<?xf32, strided<[1]>>)
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %a = affine.load %x[%j] : !v
      %b = arith.mulf %a, %a : f32
    }
  }
  return
}

// A trillion tiles and a remainder take no longer to count than two.
// CHECK: @long_loop flops=7000000000003 {{.*}} unknown=0
// CHECK-NEXT: linalg.negf x1000000000001 flops=7
func.func @long_loop(%x: memref<7000000000003xf32>) {
  affine.for %i = 0 to 7000000000003 step 7 {
    %n = affine.min affine_map<(i) -> (7, 7000000000003 - i)>(%i)
    %s = memref.subview %x[%i] [%n] [1] : memref<7000000000003xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.negf ins(%s : memref<?xf32, strided<[1], offset: ?>>) outs(%s : memref<?xf32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK: @unknown_trips flops=0 {{.*}} unknown=2
// CHECK-NEXT: func.call xnull flops=100 {{.*}} [executions: arg1] a trip count is dynamic
// CHECK-NEXT: func.call xnull flops=100 {{.*}} the trip count of a loop is not known
func.func @unknown_trips(%x: !v, %n: index, %again: i1) {
  affine.for %i = 0 to %n {
    func.call @leaf(%x) : (!v) -> ()
  }
  scf.while : () -> () {
    scf.condition(%again)
  } do {
    func.call @leaf(%x) : (!v) -> ()
    scf.yield
  }
  return
}

// CHECK: @branch flops=200
// CHECK-NEXT: linalg.negf x0
// CHECK-NEXT: func.call x1
// CHECK-NEXT: func.call x1
func.func @branch(%x: !v, %flag: i1) {
  scf.if %flag {
    linalg.negf ins(%x : !v) outs(%x : !v)
  } else {
    func.call @leaf(%x) : (!v) -> ()
    func.call @leaf(%x) : (!v) -> ()
  }
  return
}

// CHECK: @blocks flops=3600 {{.*}} unknown=0
func.func @blocks(%x: !v, %flag: i1) {
  cf.cond_br %flag, ^cheap, ^dear
^cheap:
  call @leaf(%x) : (!v) -> ()
  cf.br ^end
^dear:
  call @loops(%x) : (!v) -> ()
  cf.br ^end
^end:
  call @leaf(%x) : (!v) -> ()
  return
}

// CHECK: @cycle_of_blocks flops=0 {{.*}} unknown=1
func.func @cycle_of_blocks(%x: !v, %flag: i1) {
  cf.br ^body
^body:
  call @leaf(%x) : (!v) -> ()
  cf.cond_br %flag, ^body, ^end
^end:
  return
}

// CHECK: @ping flops=100 {{.*}} unknown=1
// CHECK: func.call x1 flops=null {{.*}} @pong is recursive
// CHECK: @pong flops=0 {{.*}} unknown=1
func.func @ping(%x: !v) {
  call @leaf(%x) : (!v) -> ()
  call @pong(%x) : (!v) -> ()
  return
}
func.func @pong(%x: !v) {
  call @ping(%x) : (!v) -> ()
  return
}

// The gaps of a callee are its caller's too.
// CHECK: @calls_gaps flops=0 {{.*}} unknown=2
func.func @calls_gaps(%x: !v, %n: index, %again: i1) {
  call @unknown_trips(%x, %n, %again) : (!v, index, i1) -> ()
  return
}

// A constant argument settles the callee's trip count.
// CHECK: @calls_with_bound flops=700 {{.*}} unknown=1
func.func @calls_with_bound(%x: !v, %again: i1) {
  %n = arith.constant 7 : index
  call @unknown_trips(%x, %n, %again) : (!v, index, i1) -> ()
  return
}
