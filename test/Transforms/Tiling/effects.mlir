// No read of a tensor moves past an op that may write or free its memory.
// RUN: ridge-run %s --time=false --print --guard | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK

!m = memref<3xi32>
!t = tensor<3xi32>
memref.global "private" @global : !m = dense<0>

// CHECK-LABEL: @store
// CHECK-NEXT: [16, 16, 16]
// REMARK: Function=store{{.*}}linalg.add is not fused with the op that reads its result: its memory may be written
func.func @store() -> !t {
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %fifty = arith.constant 50 : i32
  %m = memref.alloc() : !m
  linalg.fill ins(%two : i32) outs(%m : !m)
  %t = bufferization.to_tensor %m restrict : !m to !t
  %e = tensor.empty() : !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  memref.store %fifty, %m[%c1] : !m
  %r = linalg.mul ins(%sum, %sum : !t, !t) outs(%e : !t) -> !t
  memref.dealloc %m : !m
  return %r : !t
}

// CHECK-LABEL: @fill_through_view
// CHECK-NEXT: [2, 2, 2]
func.func @fill_through_view() -> !t {
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %m = memref.alloc() : memref<2x3xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<2x3xi32>)
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %t = bufferization.to_tensor %m restrict : memref<2x3xi32> to tensor<2x3xi32>
  %e = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.transpose ins(%t : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  linalg.fill ins(%nine : i32) outs(%flat : memref<6xi32>)
  %zeros = arith.constant dense<0> : !t
  %r = linalg.reduce {arith.addi} ins(%turned : tensor<3x2xi32>) outs(%zeros : !t) dimensions = [1]
  memref.dealloc %m : memref<2x3xi32>
  return %r : !t
}

// CHECK-LABEL: @free_in_region
// CHECK-NEXT: [32, 32, 32]
func.func @free_in_region() -> !t {
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<32x3xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<32x3xi32>)
  %t = bufferization.to_tensor %m restrict : memref<32x3xi32> to tensor<32x3xi32>
  %e = tensor.empty() : tensor<3x32xi32>
  %turned = linalg.transpose ins(%t : tensor<32x3xi32>) outs(%e : tensor<3x32xi32>) permutation = [1, 0]
  scf.execute_region {
    memref.dealloc %m : memref<32x3xi32>
    scf.yield
  }
  %zeros = arith.constant dense<0> : !t
  %r = linalg.reduce {arith.addi} ins(%turned : tensor<3x32xi32>) outs(%zeros : !t) dimensions = [1]
  return %r : !t
}

// An epilogue would delay the reduction before it.
// CHECK-LABEL: @epilogue_after_copy
// CHECK-NEXT: [4, 4, 4]
func.func @epilogue_after_copy() -> !t {
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %m = memref.alloc() : memref<3x2xi32>
  %other = memref.alloc() : memref<3x2xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<3x2xi32>)
  linalg.fill ins(%nine : i32) outs(%other : memref<3x2xi32>)
  %t = bufferization.to_tensor %m restrict : memref<3x2xi32> to tensor<3x2xi32>
  %zeros = arith.constant dense<0> : !t
  %sum = linalg.reduce {arith.addi} ins(%t : tensor<3x2xi32>) outs(%zeros : !t) dimensions = [1]
  memref.copy %other, %m : memref<3x2xi32> to memref<3x2xi32>
  %r = linalg.mul ins(%sum, %sum : !t, !t) outs(%zeros : !t) -> !t
  memref.dealloc %m : memref<3x2xi32>
  memref.dealloc %other : memref<3x2xi32>
  return %r : !t
}

// So would a pad.
// CHECK-LABEL: @pad_after_materialize
// CHECK-NEXT: [2, 4, 4, 4]
func.func @pad_after_materialize() -> tensor<4xi32> {
  %two = arith.constant 2 : i32
  %m = memref.alloc() : !m
  linalg.fill ins(%two : i32) outs(%m : !m)
  %t = bufferization.to_tensor %m restrict : !m to !t
  %e = tensor.empty() : !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  %nines = arith.constant dense<9> : !t
  bufferization.materialize_in_destination %nines in writable %m : (!t, !m) -> ()
  %r = tensor.pad %sum low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %two : i32
  } : !t to tensor<4xi32>
  memref.dealloc %m : !m
  return %r : tensor<4xi32>
}

func.func private @set_global(%x: i32) {
  %m = memref.get_global @global : !m
  linalg.fill ins(%x : i32) outs(%m : !m)
  return
}
func.func private @square_of_sum(%t: !t) -> !t {
  %fifty = arith.constant 50 : i32
  %e = tensor.empty() : !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  call @set_global(%fifty) : (i32) -> ()
  %r = linalg.mul ins(%sum, %sum : !t, !t) outs(%e : !t) -> !t
  return %r : !t
}
// The tensor arrives as an argument, and a callee writes its memory.
// CHECK-LABEL: @through_calls
// CHECK-NEXT: [16, 16, 16]
func.func @through_calls() -> !t {
  %two = arith.constant 2 : i32
  call @set_global(%two) : (i32) -> ()
  %m = memref.get_global @global : !m
  %t = bufferization.to_tensor %m restrict : !m to !t
  %r = call @square_of_sum(%t) : (!t) -> !t
  return %r : !t
}

// The store follows the reader, but precedes its next iteration.
// CHECK-LABEL: @reader_in_loop
// CHECK-NEXT: [6, 6, 6]
func.func @reader_in_loop() -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %two = arith.constant 2 : i32
  %fifty = arith.constant 50 : i32
  %m = memref.alloc() : !m
  linalg.fill ins(%two : i32) outs(%m : !m)
  %t = bufferization.to_tensor %m restrict : !m to !t
  %e = tensor.empty() : !t
  %copy = linalg.copy ins(%t : !t) outs(%e : !t) -> !t
  %zeros = arith.constant dense<0> : !t
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %zeros) -> !t {
    %next = linalg.add ins(%sum, %copy : !t, !t) outs(%sum : !t) -> !t
    memref.store %fifty, %m[%i] : !m
    scf.yield %next : !t
  }
  memref.dealloc %m : !m
  return %r : !t
}

// Equal ops on either side of a store are not merged.
// CHECK-LABEL: @equal_reads
// CHECK-NEXT: [0, 96, 0]
func.func @equal_reads() -> !t {
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %fifty = arith.constant 50 : i32
  %m = memref.alloc() : !m
  linalg.fill ins(%two : i32) outs(%m : !m)
  %t = bufferization.to_tensor %m restrict : !m to !t
  %e = tensor.empty() : !t
  %before = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  memref.store %fifty, %m[%c1] : !m
  %after = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  %r = linalg.sub ins(%after, %before : !t, !t) outs(%e : !t) -> !t
  memref.dealloc %m : !m
  return %r : !t
}

// A write to other memory is no obstacle.
// CHECK-LABEL: @unrelated_store
// CHECK-NEXT: [16, 16, 16]
// REMARK-NOT: Function=unrelated_store{{.*}}is not fused
// REMARK: Function=unrelated_store{{.*}}linalg.mul:
func.func @unrelated_store() -> !t {
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %m = memref.alloc() : !m
  %other = memref.get_global @global : !m
  linalg.fill ins(%two : i32) outs(%m : !m)
  %t = bufferization.to_tensor %m restrict : !m to !t
  %e = tensor.empty() : !t
  %sum = linalg.add ins(%t, %t : !t, !t) outs(%e : !t) -> !t
  memref.store %two, %other[%c1] : !m
  %r = linalg.mul ins(%sum, %sum : !t, !t) outs(%e : !t) -> !t
  memref.dealloc %m : !m
  return %r : !t
}

// A band would run the first sum after the fill, so one that is written is refused.
// RUN: sed 's/"parallel"]}/"parallel"], ridge.band = {block = [1], stages = 2}}/' %s | not ridge-opt --ridge-optimize 2>&1 | FileCheck %s --check-prefix=BAND
// BAND: illegal ridge.band: what a stage reads may be written or freed before the band ends
// CHECK-LABEL: @band
// CHECK-NEXT: [-2047]
!big = tensor<2048x2048xi32>
#all = affine_map<(i, j) -> (i, j)>
func.func @band() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %m = memref.alloc() : memref<2048x2048xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<2048x2048xi32>)
  %x = bufferization.to_tensor %m restrict : memref<2048x2048xi32> to !big
  %zeros = arith.constant dense<0> : tensor<2048xi32>
  %sum = linalg.reduce {arith.addi} ins(%x : !big) outs(%zeros : tensor<2048xi32>) dimensions = [1]
  linalg.fill ins(%nine : i32) outs(%m : memref<2048x2048xi32>)
  %e = tensor.empty() : !big
  %r = linalg.generic {indexing_maps = [#all, affine_map<(i, j) -> (i)>, #all], iterator_types = ["parallel", "parallel"]}
    ins(%x, %sum : !big, tensor<2048xi32>) outs(%e : !big) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %ninth = arith.divsi %a, %nine : i32
    %y = arith.subi %ninth, %b : i32
    linalg.yield %y : i32
  } -> !big
  %first = tensor.extract %r[%c0, %c0] : !big
  memref.dealloc %m : memref<2048x2048xi32>
  return %first : i32
}

// A sampled product would be computed where the mask is applied.
// CHECK-LABEL: @sampled_product
// CHECK-NEXT: [64]
!square = tensor<64x64xf32>
func.func @sampled_product() -> f32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %nine = arith.constant 9.0 : f32
  %m = memref.alloc() : memref<64x64xf32>
  linalg.fill ins(%one : f32) outs(%m : memref<64x64xf32>)
  %x = bufferization.to_tensor %m restrict : memref<64x64xf32> to !square
  %zeros = arith.constant dense<0.0> : !square
  %product = linalg.matmul ins(%x, %x : !square, !square) outs(%zeros : !square) -> !square
  linalg.fill ins(%nine : f32) outs(%m : memref<64x64xf32>)
  %mask = arith.constant sparse<[[0, 0], [5, 7]], [1.0, 2.0]> : !square
  %e = tensor.empty() : !square
  %r = linalg.mul ins(%mask, %product : !square, !square) outs(%e : !square) -> !square
  %first = tensor.extract %r[%c0, %c0] : !square
  memref.dealloc %m : memref<64x64xf32>
  return %first : f32
}
