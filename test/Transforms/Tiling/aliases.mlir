// An op whose memrefs may overlap keeps the order of its iterations. Each
// function here adds every element of eight ones to the next.
// RUN: ridge-run %s --time=false --print | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK

!m = memref<8xi32>
!v = memref<7xi32, strided<[1], offset: ?>>
memref.global "private" @global : !m = dense<0>

func.func private @split(%m: !m) -> (!v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  linalg.fill ins(%one : i32) outs(%m : !m)
  %head = memref.subview %m[%c0] [7] [1] : !m to !v
  %tail = memref.subview %m[%c1] [7] [1] : !m to !v
  return %head, %tail : !v, !v
}

// REMARK: Function=add{{.*}}an output overlaps another operand, or may do so
func.func private @add(%in: !v, %out: !v) {
  linalg.add ins(%in, %out : !v, !v) outs(%out : !v)
  return
}
// CHECK-LABEL: @arguments
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @arguments(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  call @add(%head, %tail) : (!v, !v) -> ()
  return
}

// CHECK-LABEL: @results
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @results(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  linalg.add ins(%head, %tail : !v, !v) outs(%tail : !v)
  return
}

func.func private @shifted(%a: !m, %b: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %in = memref.subview %a[%c0] [7] [1] : !m to !v
  %out = memref.subview %b[%c1] [7] [1] : !m to !v
  linalg.add ins(%in, %out : !v, !v) outs(%out : !v)
  return
}
// CHECK-LABEL: @passed_twice
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @passed_twice(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  call @shifted(%m, %m) : (!m, !m) -> ()
  return
}

// CHECK-LABEL: @selected
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @selected(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  %other = memref.alloca() : memref<7xi32>
  %cast = memref.cast %other : memref<7xi32> to !v
  %true = arith.constant true
  %in = arith.select %true, %head, %cast : !v
  linalg.add ins(%in, %tail : !v, !v) outs(%tail : !v)
  return
}

// CHECK-LABEL: @carried
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @carried(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %other = memref.alloca() : memref<7xi32>
  %cast = memref.cast %other : memref<7xi32> to !v
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%in = %head, %unused = %cast) -> (!v, !v) {
    linalg.add ins(%in, %tail : !v, !v) outs(%tail : !v)
    scf.yield %in, %unused : !v, !v
  }
  return
}

func.func private @add_global(%out: !v) {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @global : !m
  %in = memref.subview %g[%c0] [7] [1] : !m to !v
  linalg.add ins(%in, %out : !v, !v) outs(%out : !v)
  return
}
// CHECK-LABEL: @global_and_argument
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @global_and_argument(%m: !m) {
  %g = memref.get_global @global : !m
  %head, %tail = call @split(%g) : (!m) -> (!v, !v)
  call @add_global(%tail) : (!v) -> ()
  memref.copy %g, %m : !m to !m
  return
}

// Only the inner call passes two that overlap.
func.func private @again(%first: i1, %in: !v, %next: !v, %out: !v) {
  scf.if %first {
    %false = arith.constant false
    func.call @again(%false, %next, %next, %out) : (i1, !v, !v, !v) -> ()
  } else {
    linalg.add ins(%in, %out : !v, !v) outs(%out : !v)
  }
  return
}
// CHECK-LABEL: @recursion
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @recursion(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  %other = memref.alloca() : memref<7xi32>
  %cast = memref.cast %other : memref<7xi32> to !v
  %true = arith.constant true
  call @again(%true, %cast, %head, %tail) : (i1, !v, !v, !v) -> ()
  return
}

func.func private @taken(%in: !v, %out: !v) {
  linalg.add ins(%in, %out : !v, !v) outs(%out : !v)
  return
}
// CHECK-LABEL: @indirect
// CHECK-NEXT: [1, 2, 3, 4, 5, 6, 7, 8]
func.func @indirect(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  %f = func.constant @taken : (!v, !v) -> ()
  call_indirect %f(%head, %tail) : (!v, !v) -> ()
  return
}

// Here the rows of one view overlap.
// REMARK: Function=windows{{.*}}strides may lead to the same element twice
!w = memref<2x7xi32, strided<[1, 1]>>
// CHECK-LABEL: @windows
// CHECK-NEXT: [2, 4, 4, 4, 4, 4, 4, 2]
func.func @windows(%m: !m) {
  %head, %tail = call @split(%m) : (!m) -> (!v, !v)
  %w = memref.reinterpret_cast %m to offset: [0], sizes: [2, 7], strides: [1, 1] : !m to !w
  linalg.add ins(%w, %w : !w, !w) outs(%w : !w)
  return
}

// Two buffers that change places from call to call never overlap.
// REMARK: Function=step{{.*}}linalg.add: {{.*}}predicted
func.func private @step(%in: !m, %out: !m) {
  linalg.add ins(%in, %in : !m, !m) outs(%out : !m)
  return
}
// CHECK-LABEL: @ping_pong
// CHECK: check passed
func.func @ping_pong(%a: !m, %b: !m) {
  call @step(%a, %b) : (!m, !m) -> ()
  call @step(%b, %a) : (!m, !m) -> ()
  return
}
