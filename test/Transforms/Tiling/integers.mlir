// The forms in which frontends write a product of bytes all reach the dot-product units.
// RUN: ridge-opt %s --ridge-optimize=target=avx512-server --remarks-filter=ridge-tiles --ridge-lower-to-llvm 2> %t.txt \
// RUN:   | mlir-translate --mlir-to-llvmir | llc -mtriple=x86_64 | FileCheck %s --check-prefix=VNNI
// RUN: FileCheck %s < %t.txt
// RUN: ridge-run %s --time=false --guard --tolerance=0 --dynamic-size=43
// VNNI-DAG: vpdpbusd
// VNNI-DAG: vpdpwssd

!x = tensor<37x200xi8>
!w = tensor<200x70xi8>
!y = tensor<37x70xi32>
#each = affine_map<(i, j) -> (i, j)>
#one = affine_map<(i, j) -> ()>

// CHECK: Function=arguments {{.*}} algorithm words; predicted
func.func @arguments(%x: !x, %w: !w, %y: !y) -> !y {
  %0 = linalg.matmul ins(%x, %w : !x, !w) outs(%y : !y) -> !y
  return %0 : !y
}

// CHECK: Function=dynamic {{.*}} algorithm words; predicted
func.func @dynamic(%x: tensor<?x201xi8>, %w: tensor<201x?xi8>, %y: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.matmul ins(%x, %w : tensor<?x201xi8>, tensor<201x?xi8>) outs(%y : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// CHECK: Function=zero_point {{.*}} algorithm bytes; predicted
func.func @zero_point(%x: !x, %zero: i32, %y: !y) -> !y {
  %w = arith.constant dense<-128> : !w
  %none = arith.constant 0 : i32
  %0 = linalg.quantized_matmul ins(%x, %w, %zero, %none : !x, !w, i32, i32) outs(%y : !y) -> !y
  return %0 : !y
}

// ONNX's MatMulInteger, by way of torch-mlir.
// CHECK: Function=widened {{.*}} algorithm bytes; predicted
func.func @widened(%x: !x, %zero: tensor<i32>) -> !y {
  %w = arith.constant dense<127> : !w
  %ex = tensor.empty() : tensor<37x200xi32>
  %wide = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x : !x) outs(%ex : tensor<37x200xi32>) {
  ^bb0(%a: i8, %out: i32):
    %b = arith.extui %a : i8 to i32
    linalg.yield %b : i32
  } -> tensor<37x200xi32>
  %centered = linalg.generic {indexing_maps = [#each, #one, #each], iterator_types = ["parallel", "parallel"]}
      ins(%wide, %zero : tensor<37x200xi32>, tensor<i32>) outs(%ex : tensor<37x200xi32>) {
  ^bb0(%a: i32, %z: i32, %out: i32):
    %d = arith.subi %a, %z : i32
    linalg.yield %d : i32
  } -> tensor<37x200xi32>
  %ew = tensor.empty() : tensor<200x70xi32>
  %weights = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%w : !w) outs(%ew : tensor<200x70xi32>) {
  ^bb0(%a: i8, %out: i32):
    %b = arith.extsi %a : i8 to i32
    linalg.yield %b : i32
  } -> tensor<200x70xi32>
  %start = arith.constant dense<5000000000> : tensor<37x70xi64>
  %sums = linalg.matmul ins(%centered, %weights : tensor<37x200xi32>, tensor<200x70xi32>)
    outs(%start : tensor<37x70xi64>) -> tensor<37x70xi64>
  %ey = tensor.empty() : !y
  %0 = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<37x70xi64>) outs(%ey : !y) {
  ^bb0(%a: i64, %out: i32):
    %b = arith.trunci %a : i64 to i32
    linalg.yield %b : i32
  } -> !y
  return %0 : !y
}
