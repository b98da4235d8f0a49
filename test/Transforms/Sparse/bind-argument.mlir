// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: printf '%%%%%%%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 1\n2 1 2\n' > 'é a.mtx'
// RUN: %python -c "import numpy; numpy.save('x.npy', numpy.ones(2)); numpy.save('a.npy', numpy.asfortranarray([[1, 2], [2, 0]]))"
// RUN: printf '1 1 1\n1 2 2\n2 1 2\n' > a.tns

// DEFINE: %{file} =
// DEFINE: %{run} = ridge-opt %s --ridge-bind-argument='function=main index=1 file=x.npy' \
// DEFINE:   --ridge-bind-argument='function=main index=0 file="%{file}"' \
// DEFINE:   | ridge-run --function=main --time=false --print | FileCheck %s --check-prefix=RESULT
// REDEFINE: %{file} = é a.mtx
// RUN: %{run}
// REDEFINE: %{file} = a.npy
// RUN: %{run}
// REDEFINE: %{file} = a.tns
// RUN: %{run}
// RESULT: result [3, 2]

func.func @main(%a: tensor<2x2xf32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.matvec ins(%a, %x : tensor<2x2xf32>, tensor<2xf32>) outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// RUN: ridge-opt %s --ridge-bind-argument='function=callee index=0 file=%S/Inputs/small.mtx' | FileCheck %s
// CHECK-LABEL: @callee()
// CHECK: arith.constant sparse<{{\[}}[0, 0], [0, 1], [1, 0], [1, 299], [299, 1]], {{.*}} : tensor<300x300xf64>
// CHECK: tensor.cast
// CHECK: call @callee()
func.func private @callee(%a: tensor<?x300xf64>) -> tensor<?x300xf64> {
  return %a : tensor<?x300xf64>
}

func.func @caller(%a: tensor<?x300xf64>) -> tensor<?x300xf64> {
  %b = call @callee(%a) : (tensor<?x300xf64>) -> tensor<?x300xf64>
  return %b : tensor<?x300xf64>
}

// RUN: ridge-opt %s --ridge-bind-argument='function=encoded index=0 file=a.tns' | FileCheck %s --check-prefix=ENCODED
// ENCODED-LABEL: @encoded(%arg0: tensor<300x300xf32
// ENCODED: dense<[0, 2, 3]> : tensor<3xi8>
// ENCODED: dense<[0, 1, 0]> : tensor<3xi8>
// ENCODED: sparse_tensor.assemble
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), posWidth = 8, crdWidth = 8}>
func.func private @encoded(%a: tensor<2x2xf32, #CSR>, %b: tensor<300x300xf32, #CSR>) {
  return
}

// RUN: not ridge-opt %s --ridge-bind-argument='function=encoded index=1 file=%S/Inputs/small.mtx' 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: cannot bind argument 1: the entries do not fit the levels or widths
// RUN: not ridge-opt %s --ridge-bind-argument='function=main file=%S/Inputs/small.mtx' 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: small.mtx:2: wrong shape: the file holds 300x300, but 2x2 is needed
// RUN: not ridge-opt %s --ridge-bind-argument='function=main index=2 file=a.npy' 2>&1 | FileCheck %s --check-prefix=INDEX
// INDEX: @main has only 2 arguments
// RUN: not ridge-opt %s --ridge-bind-argument='function=other file=a.npy' 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: the module has no function @other
// RUN: not ridge-opt %s --ridge-bind-argument='file=a.npy' 2>&1 | FileCheck %s --check-prefix=WHICH
// WHICH: name one with function=NAME
