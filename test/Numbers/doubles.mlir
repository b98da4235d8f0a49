// Quantizing the weights of an op on f64 narrows nothing else: in f32, 1e60 would
// be infinite. Weights are measured as f32, where 1 + 1e-12 is 1, so their error
// is never taken for less than f32's.
// RUN: ridge-run %s --max-error=1e-9 --tolerance=1e-14 --explain --print --time=false 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
// REMARK: Function=free {{.*}} keep original
// REMARK: Function=pinned {{.*}} pinned to int8
// REMARK: Function=lookup {{.*}} keep original

!w = tensor<256x256xf64>
!v = tensor<256xf64>
func.func @free(%x: !v) -> !v {
  %w = arith.constant dense<1.0> : !w
  %zeros = arith.constant dense<0.0> : !v
  %r = linalg.matvec ins(%w, %x : !w, !v) outs(%zeros : !v) -> !v
  return %r : !v
}

// CHECK-LABEL: @pinned
// CHECK-NEXT: result [2.56e+62,
func.func @pinned() -> !v {
  %w = arith.constant dense<1.0> : tensor<256x256xf32>
  %large = arith.constant 1.0e60 : f64
  %x = tensor.splat %large : !v
  %zeros = arith.constant dense<0.0> : !v
  %r = linalg.matvec {ridge.precision = "int8"} ins(%w, %x : tensor<256x256xf32>, !v) outs(%zeros : !v) -> !v
  return %r : !v
}

func.func @lookup(%like: !v, %odd: i1) -> !v {
  %row = arith.index_castui %odd : i1 to index
  %table = arith.constant dense<1.000000000001> : !w
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%like : !v) {
  ^bb0(%out: f64):
    %i = linalg.index 0 : index
    %element = tensor.extract %table[%row, %i] : !w
    linalg.yield %element : f64
  } -> !v
  return %r : !v
}
