// Only what is not known is checked, once, and outside the kernels.
// RUN: ridge-opt %s --ridge-check-sizes --ridge-check-sizes | FileCheck %s --implicit-check-not=cf.assert
// RUN: ridge-opt %s --ridge-optimize | FileCheck %s --implicit-check-not=cf.assert
// RUN: ridge-opt %s --ridge-select-tiles --ridge-apply-tiles | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: @static_tiles
func.func @static_tiles(%x: tensor<64xf32>) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %r = scf.for %i = %c0 to %c64 step %c8 iter_args(%all = %x) -> tensor<64xf32> {
    %tile = tensor.extract_slice %all[%i] [8] [1] : tensor<64xf32> to tensor<8xf32>
    %new = linalg.abs ins(%tile : tensor<8xf32>) outs(%tile : tensor<8xf32>) -> tensor<8xf32>
    %next = tensor.insert_slice %new into %all[%i] [8] [1] : tensor<8xf32> into tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %r : tensor<64xf32>
}

// CHECK-LABEL: @chain
// CHECK: cf.assert {{.*}} "add needs dimension 0 of operand 1
!t = tensor<?x8xf32>
func.func @chain(%a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : !t
  %e = tensor.empty(%n) : !t
  %0 = linalg.add ins(%a, %b : !t, !t) outs(%e : !t) -> !t
  %1 = linalg.mul ins(%b, %0 : !t, !t) outs(%a : !t) -> !t
  return %1 : !t
}

// CHECK-LABEL: @window
// CHECK: cf.assert {{.*}} to fit in dimension 0 of operand 0
func.func @window(%x: tensor<?xf32>, %w: tensor<3xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @static_threads
func.func @static_threads(%x: tensor<64xf32>) -> tensor<64xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%all = %x) -> tensor<64xf32> {
    %at = affine.apply affine_map<(i) -> (i * 8)>(%i)
    %tile = tensor.extract_slice %x[%at] [8] [1] : tensor<64xf32> to tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %all[%at] [8] [1] : tensor<8xf32> into tensor<64xf32>
    }
  }
  return %r : tensor<64xf32>
}
