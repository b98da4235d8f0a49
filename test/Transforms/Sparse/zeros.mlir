// Where zeros may be skipped, and what that changes.

// RUN: ridge-opt %s --ridge-select-encodings=target=avx2-server --remarks-filter=ridge.* \
// RUN:   2> %t.remarks | FileCheck %s --implicit-check-not=sparse_tensor.assemble
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: ridge-run %s --pipeline='ridge-select-encodings{target=avx2-server}' \
// RUN:   --check=false --time=false --print | FileCheck %s --check-prefixes=RESULT,SKIPPED
// RUN: ridge-run %s --pipeline='ridge-select-encodings{strict-fp=true}' \
// RUN:   --check=false --time=false --print | FileCheck %s --check-prefixes=RESULT,STRICT

!A = tensor<256x256xf32>
!x = tensor<256xf32>

// r = a[i] - r changes sign at every zero.
// REMARK-DAG: Function=alternating {{.*}}its zeros cannot be skipped
// RESULT-LABEL: @alternating
// RESULT: result [3]
func.func @alternating() -> tensor<f32> {
  %a = arith.constant sparse<[[998], [1000]], [1.0, 2.0]> : tensor<1001xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce ins(%a : tensor<1001xf32>) outs(%zero : tensor<f32>) dimensions = [0]
    (%in: f32, %out: f32) {
      %next = arith.subf %in, %out : f32
      linalg.yield %next : f32
    }
  return %r : tensor<f32>
}

// The exponential is filled with ones, so it is no sparse operand.
// REMARK-DAG: Function=filled_with_ones {{.*}}through math.exp
func.func @filled_with_ones(%x: !x) -> !x {
  %a = arith.constant sparse<[[0, 1]], [1.0]> : !A
  %empty = tensor.empty() : !A
  %e = linalg.exp ins(%a : !A) outs(%empty : !A) -> !A
  %y = linalg.matvec ins(%e, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// Taking the ones away again leaves one nonzero, but no op can write just that.
// REMARK-DAG: Function=fill_cancels {{.*}}(256x256, about 1 nonzeros{{.*}}it arrives dense
func.func @fill_cancels(%x: !x) -> !x {
  %a = arith.constant sparse<[[0, 1]], [1.0]> : !A
  %ones = arith.constant dense<1.0> : !A
  %empty = tensor.empty() : !A
  %e = linalg.exp ins(%a : !A) outs(%empty : !A) -> !A
  %d = linalg.sub ins(%e, %ones : !A, !A) outs(%empty : !A) -> !A
  %y = linalg.matvec ins(%d, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// Two rows meet the infinity, and the third only multiplies it by zero.
// The stored zero is no entry, and the padding of the shorter rows adds no NaN.
// CHECK-LABEL: @infinity
// CHECK: sparse_tensor.assemble {{.*}} tensor<4xf32> to
// RESULT-LABEL: @infinity
// SKIPPED: result [inf, inf, 3]
// STRICT: result [inf, inf, {{-?}}nan]
func.func @infinity() -> tensor<3xf32> {
  %a = arith.constant sparse<[[0, 0], [50, 0], [50, 25], [100, 0], [100, 99]], [1.0, 2.0, 1.0, 0.0, 3.0]> : !A
  %ones = arith.constant dense<1.0> : !x
  %infinity = arith.constant 0x7F800000 : f32
  %first = arith.constant 0 : index
  %x = tensor.insert %infinity into %ones[%first] : !x
  %zeros = arith.constant dense<0.0> : !x
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%zeros : !x) -> !x
  %head = tensor.extract_slice %y[0] [3] [50] : !x to tensor<3xf32>
  return %head : tensor<3xf32>
}
