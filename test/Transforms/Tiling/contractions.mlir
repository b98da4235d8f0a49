// Named contractions: each becomes a vector kernel with the right result.
// RUN: ridge-opt %s --ridge-optimize | FileCheck %s --implicit-check-not=linalg.
// RUN: ridge-run %s --fill-elided --time=false --dynamic-size=29
// RUN: ridge-run %s --fill-elided --time=false --dynamic-size=1 --threads=2 --target=%S/Inputs/tiny-caches.json

// CHECK: vector.fma

func.func @primes(%a: tensor<67x53xf32>, %b: tensor<53x131xf32>, %c: tensor<67x131xf32>) -> tensor<67x131xf32> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<67x53xf32>, tensor<53x131xf32>) outs(%c : tensor<67x131xf32>) -> tensor<67x131xf32>
  return %0 : tensor<67x131xf32>
}

func.func @transposed_a(%a: tensor<53x37xf32>, %b: tensor<53x41xf32>, %c: tensor<37x41xf32>) -> tensor<37x41xf32> {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%a, %b : tensor<53x37xf32>, tensor<53x41xf32>) outs(%c : tensor<37x41xf32>) -> tensor<37x41xf32>
  return %0 : tensor<37x41xf32>
}

func.func @transposed_b(%a: tensor<37x53xf32>, %c: tensor<37x41xf32>) -> tensor<37x41xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<41x53xf32>
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%a, %b : tensor<37x53xf32>, tensor<41x53xf32>) outs(%c : tensor<37x41xf32>) -> tensor<37x41xf32>
  return %0 : tensor<37x41xf32>
}

func.func @transposed_both(%a: tensor<53x37xf32>, %b: tensor<41x53xf32>, %c: tensor<41x37xf32>) -> tensor<41x37xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>]
    ins(%a, %b : tensor<53x37xf32>, tensor<41x53xf32>) outs(%c : tensor<41x37xf32>) -> tensor<41x37xf32>
  return %0 : tensor<41x37xf32>
}

func.func @batched(%a: tensor<3x17x19xf32>, %b: tensor<3x19x23xf32>, %c: tensor<3x17x23xf32>) -> tensor<3x17x23xf32> {
  %0 = linalg.batch_matmul
    ins(%a, %b : tensor<3x17x19xf32>, tensor<3x19x23xf32>) outs(%c : tensor<3x17x23xf32>) -> tensor<3x17x23xf32>
  return %0 : tensor<3x17x23xf32>
}

func.func @batch_reduce(%a: tensor<3x17x19xf32>, %b: tensor<3x19x23xf32>, %c: tensor<17x23xf32>) -> tensor<17x23xf32> {
  %0 = linalg.batch_reduce_matmul
    ins(%a, %b : tensor<3x17x19xf32>, tensor<3x19x23xf32>) outs(%c : tensor<17x23xf32>) -> tensor<17x23xf32>
  return %0 : tensor<17x23xf32>
}

func.func @two_reductions(%a: tensor<5x7x9xf32>, %b: tensor<9x18x7xf32>, %c: tensor<5x18xf32>) -> tensor<5x18xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k, l) -> (m, k, l)>, affine_map<(m, n, k, l) -> (l, n, k)>, affine_map<(m, n, k, l) -> (m, n)>]
    ins(%a, %b : tensor<5x7x9xf32>, tensor<9x18x7xf32>) outs(%c : tensor<5x18xf32>) -> tensor<5x18xf32>
  return %0 : tensor<5x18xf32>
}

func.func @matvec(%a: tensor<45x70xf32>, %b: tensor<70xf32>, %c: tensor<45xf32>) -> tensor<45xf32> {
  %0 = linalg.matvec
    ins(%a, %b : tensor<45x70xf32>, tensor<70xf32>) outs(%c : tensor<45xf32>) -> tensor<45xf32>
  return %0 : tensor<45xf32>
}

func.func @vecmat(%a: tensor<70xf32>, %c: tensor<45xf32>) -> tensor<45xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<70x45xf32>
  %0 = linalg.vecmat
    ins(%a, %b : tensor<70xf32>, tensor<70x45xf32>) outs(%c : tensor<45xf32>) -> tensor<45xf32>
  return %0 : tensor<45xf32>
}

func.func @dot(%a: tensor<301xf32>, %b: tensor<301xf32>, %c: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot
    ins(%a, %b : tensor<301xf32>, tensor<301xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @size_one(%a: tensor<1x1xf32>, %b: tensor<1x33xf32>, %c: tensor<1x33xf32>) -> tensor<1x33xf32> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<1x1xf32>, tensor<1x33xf32>) outs(%c : tensor<1x33xf32>) -> tensor<1x33xf32>
  return %0 : tensor<1x33xf32>
}

func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @dynamic_batch(%a: tensor<?x40xf32>, %c: tensor<?x50xf32>) -> tensor<?x50xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<40x50xf32>
  %0 = linalg.matmul
    ins(%a, %b : tensor<?x40xf32>, tensor<40x50xf32>) outs(%c : tensor<?x50xf32>) -> tensor<?x50xf32>
  return %0 : tensor<?x50xf32>
}

func.func @f64(%a: tensor<19x23xf64>, %b: tensor<23x29xf64>, %c: tensor<19x29xf64>) -> tensor<19x29xf64> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<19x23xf64>, tensor<23x29xf64>) outs(%c : tensor<19x29xf64>) -> tensor<19x29xf64>
  return %0 : tensor<19x29xf64>
}

func.func @f16(%a: tensor<19x23xf16>, %b: tensor<23x29xf16>, %c: tensor<19x29xf16>) -> tensor<19x29xf16> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<19x23xf16>, tensor<23x29xf16>) outs(%c : tensor<19x29xf16>) -> tensor<19x29xf16>
  return %0 : tensor<19x29xf16>
}

func.func @bf16(%a: tensor<19x23xbf16>, %b: tensor<23x29xbf16>, %c: tensor<19x29xbf16>) -> tensor<19x29xbf16> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<19x23xbf16>, tensor<23x29xbf16>) outs(%c : tensor<19x29xbf16>) -> tensor<19x29xbf16>
  return %0 : tensor<19x29xbf16>
}

func.func @bf16_into_f32(%a: tensor<19x23xbf16>, %c: tensor<19x29xf32>) -> tensor<19x29xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<23x29xbf16>
  %0 = linalg.matmul
    ins(%a, %b : tensor<19x23xbf16>, tensor<23x29xbf16>) outs(%c : tensor<19x29xf32>) -> tensor<19x29xf32>
  return %0 : tensor<19x29xf32>
}

func.func @i8_into_i32(%a: tensor<19x23xi8>, %b: tensor<23x29xi8>, %c: tensor<19x29xi32>) -> tensor<19x29xi32> {
  %0 = linalg.matmul
    ins(%a, %b : tensor<19x23xi8>, tensor<23x29xi8>) outs(%c : tensor<19x29xi32>) -> tensor<19x29xi32>
  return %0 : tensor<19x29xi32>
}
