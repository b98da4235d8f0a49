// RUN: rm -rf %t && split-file %s %t
// RUN: %python -c "import numpy; numpy.save(r'%t/x.npy', numpy.array([1, 2, 3], 'f'))"
// RUN: ridge-run %t/scale.mlir --input=%t/x.npy --input=2.5 --output=%t/y.npy --time=false
// RUN: %python -c "import numpy; assert numpy.load(r'%t/y.npy').tolist() == [2.5, 5, 7.5]"

// RUN: not ridge-run %t/scale.mlir 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: argument 0: its shape is dynamic
// RUN: not ridge-run %t/scale.mlir --input=3x4 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: argument 0: shape 3x4 does not fit tensor<?xf32>
// RUN: not ridge-run %t/scale.mlir --input=%t/absent.npy 2>&1 | FileCheck %s --check-prefix=FILE
// FILE: argument 0: {{.*}}absent.npy
// RUN: not ridge-run %t/scale.mlir --input=3 --output=%t/absent/y.npy 2>&1 | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: error: {{.*}}absent/y.npy
// RUN: not ridge-run %t/scale.mlir --function=g 2>&1 | FileCheck %s --check-prefix=FUNCTION
// FUNCTION: no public function 'g'
// RUN: not ridge-run %t/scale.mlir --input=3 --target=pentium 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: unknown target 'pentium'
// RUN: not ridge-run %t/weights.mlir 2>&1 | FileCheck %s --check-prefix=ELIDED
// ELIDED: weights are elided{{.*}}--fill-elided

// The check can fail: a regrouped sum is not within a tolerance of 0.
// RUN: not ridge-run %t/weights.mlir --fill-elided --tolerance=0 2>&1 | FileCheck %s --check-prefix=DIFFER
// DIFFER: check FAILED, relative error

// RUN: not ridge-run %t/assert.mlir --input=0 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: must be true
// ASSERT: error: the function aborted

//--- assert.mlir
func.func @f(%ok: i1) {
  cf.assert %ok, "must be true"
  return
}

//--- scale.mlir
func.func @f(%x: tensor<?xf32>, %factor: f32) -> tensor<?xf32> {
  %0 = linalg.map ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>)
    (%a: f32, %o: f32) {
      %y = arith.mulf %a, %factor : f32
      linalg.yield %y : f32
    }
  return %0 : tensor<?xf32>
}

//--- weights.mlir
func.func @f(%x: tensor<999xf32>, %y: tensor<64xf32>) -> tensor<64xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<64x999xf32>
  %0 = linalg.matvec ins(%w, %x : tensor<64x999xf32>, tensor<999xf32>) outs(%y : tensor<64xf32>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}
