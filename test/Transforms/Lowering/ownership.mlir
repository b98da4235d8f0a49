// A module that frees its own memrefs may also use tensors. Each buffer is freed once.
// RUN: ridge-run %s --print --guard --time=false | FileCheck %s
// RUN: ridge-run %s --print --time=false | FileCheck %s

!m = memref<4096xi32>
!t = tensor<4096xi32>
memref.global "private" @global : !m = dense<0>

func.func private @threes() -> !t {
  %three = arith.constant 3 : i32
  %e = tensor.empty() : !t
  %t = linalg.fill ins(%three : i32) outs(%e : !t) -> !t
  return %t : !t
}
// A call that returns a scalar is the last use of a temporary.
func.func private @three() -> i32 {
  %t = call @threes() : () -> !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %e = tensor.empty() : !t
  %again = linalg.sub ins(%sum, %t : !t, !t) outs(%e : !t) -> !t
  %r = call @first(%again) : (!t) -> i32
  return %r : i32
}
func.func private @first(%t: !t) -> i32 {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %t[%c0] : !t
  return %r : i32
}
func.func private @consume(%m: !m) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %m[%c0] : !m
  memref.dealloc %m : !m
  return %r : i32
}
func.func private @make() -> !m {
  %t = call @threes() : () -> !t
  %m = memref.alloc() : !m
  bufferization.materialize_in_destination %t in writable %m : (!t, !m) -> ()
  return %m : !m
}
func.func private @hand_over() -> !m {
  %t = call @threes() : () -> !t
  %m = bufferization.to_buffer %t : !t to !m
  return %m : !m
}
func.func private @get_global(%t: !t) -> !m {
  %m = memref.get_global @global : !m
  return %m : !m
}

// CHECK-LABEL: @callee_frees
// CHECK-NEXT: [3]
func.func @callee_frees() -> i32 {
  %t = call @threes() : () -> !t
  %x = call @three() : () -> i32
  %m = memref.alloc() : !m
  linalg.fill ins(%x : i32) outs(%m : !m)
  %r = call @consume(%m) : (!m) -> i32
  return %r : i32
}

// CHECK-LABEL: @caller_frees
// CHECK-NEXT: [3]
// CHECK-NEXT: [3]
func.func @caller_frees() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %t = call @threes() : () -> !t
  %m = call @make() : () -> !m
  %a = memref.load %m[%c0] : !m
  memref.dealloc %m : !m
  %n = call @hand_over() : () -> !m
  %b = call @consume(%n) : (!m) -> i32
  return %a, %b : i32, i32
}

// CHECK-LABEL: @frees_buffer_of_tensor
// CHECK-NEXT: [6]
// CHECK-NEXT: [5]
func.func @frees_buffer_of_tensor() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %t = call @threes() : () -> !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %m = bufferization.to_buffer %sum : !t to !m
  %a = memref.load %m[%c0] : !m
  memref.dealloc %m : !m
  %constant = arith.constant dense<5> : !t
  %n = bufferization.to_buffer %constant : !t to !m
  %b = call @consume(%n) : (!m) -> i32
  return %a, %b : i32, i32
}

// A returned global is neither copied nor freed.
// CHECK-LABEL: @borrows
// CHECK-NEXT: [3]
func.func @borrows() -> i32 {
  %c0 = arith.constant 0 : index
  %t = call @threes() : () -> !t
  %x = call @three() : () -> i32
  %m = call @get_global(%t) : (!t) -> !m
  memref.store %x, %m[%c0] : !m
  %g = memref.get_global @global : !m
  %r = memref.load %g[%c0] : !m
  return %r : i32
}

// Canonicalization replaces this alloc.
// CHECK-LABEL: @constant_size
// CHECK-NEXT: [3]
func.func @constant_size() -> i32 {
  %c0 = arith.constant 0 : index
  %size = arith.constant 4096 : index
  %t = call @threes() : () -> !t
  %x = call @three() : () -> i32
  %m = memref.alloc(%size) : memref<?xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<?xi32>)
  %static = memref.cast %m : memref<?xi32> to !m
  %r = call @consume(%static) : (!m) -> i32
  return %r : i32
}

// CHECK-LABEL: @clone_and_indirect_call
// CHECK-NEXT: [3]
func.func @clone_and_indirect_call() -> i32 {
  %t = call @threes() : () -> !t
  %f = func.constant @make : () -> !m
  %m = call_indirect %f() : () -> !m
  %copy = bufferization.clone %m : !m to !m
  %a = call @consume(%m) : (!m) -> i32
  %b = call @consume(%copy) : (!m) -> i32
  return %b : i32
}

// CHECK-LABEL: @dealloc_tensor
// CHECK-NEXT: [3]
func.func @dealloc_tensor() -> i32 {
  %x = call @three() : () -> i32
  %e = bufferization.alloc_tensor() : !t
  %t = linalg.fill ins(%x : i32) outs(%e : !t) -> !t
  %r = call @first(%t) : (!t) -> i32
  bufferization.dealloc_tensor %t : !t
  return %r : i32
}

// A store to the buffer of a tensor changes no value that was computed from it.
// CHECK-LABEL: @store_to_buffer_of_tensor
// CHECK-NEXT: [36]
func.func @store_to_buffer_of_tensor() -> i32 {
  %c0 = arith.constant 0 : index
  %fifty = arith.constant 50 : i32
  %t = call @threes() : () -> !t
  %e = tensor.empty() : !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  %m = bufferization.to_buffer %t : !t to !m
  memref.store %fifty, %m[%c0] : !m
  %square = linalg.mul ins(%sum, %sum : !t, !t) outs(%e : !t) -> !t
  %r = call @first(%square) : (!t) -> i32
  return %r : i32
}

// The caller frees each result, so a buffer that is returned twice is copied.
// CHECK-LABEL: @returns_twice
// CHECK-NEXT: [3, 3]
// CHECK-NEXT: [3, 3]
func.func @returns_twice() -> (memref<2xi32>, memref<2xi32>) {
  %t = arith.constant dense<3> : tensor<2xi32>
  %m = memref.alloc() : memref<2xi32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return %m, %m : memref<2xi32>, memref<2xi32>
}

// Neither an argument nor an empty tensor that CSE has shared can be a destination.
// CHECK-LABEL: @destinations
// CHECK-NEXT: [1, 1]
// CHECK-NEXT: [2, 2]
// CHECK-NEXT: [1, 1]
!pair = tensor<2xi32>
func.func @destinations(%argument: !pair) -> (!pair, !pair, !pair) {
  %ones = arith.constant dense<1> : !pair
  %twos = arith.constant dense<2> : !pair
  %e = tensor.empty() : !pair
  %f = tensor.empty() : !pair
  %0 = bufferization.materialize_in_destination %ones in %e : (!pair, !pair) -> !pair
  %1 = bufferization.materialize_in_destination %twos in %f : (!pair, !pair) -> !pair
  %2 = bufferization.materialize_in_destination %ones in %argument : (!pair, !pair) -> !pair
  return %0, %1, %2 : !pair, !pair, !pair
}

// A buffer outlives the raw pointers into it.
// CHECK-LABEL: @raw_pointer
// CHECK-NEXT: [3]
func.func @raw_pointer() -> i32 {
  %t = call @threes() : () -> !t
  %m = bufferization.to_buffer %t : !t to !m
  %address = memref.extract_aligned_pointer_as_index %m : !m -> index
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  %r = llvm.load %pointer : !llvm.ptr -> i32
  return %r : i32
}
