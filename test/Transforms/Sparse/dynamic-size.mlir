// The kernel and its predicted time follow the size that is planned for.
// DEFINE: %{opt} = ridge-opt %s -o /dev/null --remarks-filter='ridge-sparse'
// RUN: %{opt} --ridge-select-encodings="target=avx2-server dynamic-size=2" 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: %{opt} --ridge-select-encodings="target=avx2-server dynamic-size=100000" 2>&1 | FileCheck %s --check-prefix=MANY
// RUN: ridge-run %s --options=dynamic-size=2 --input=300x77 --input=300x77 --time=false
// FEW: dense {{[a-z ]*[0-9.]+}} us
// MANY: dense {{[a-z ]*[0-9.]+}} ms

!x = tensor<300x?xf32>
func.func @f(%x: !x, %y: !x) -> !x {
  %w = arith.constant sparse<[[0, 7], [150, 2], [299, 299]], [1.0, 2.0, 3.0]> : tensor<300x300xf32>
  %0 = linalg.matmul ins(%w, %x : tensor<300x300xf32>, !x) outs(%y : !x) -> !x
  return %0 : !x
}
