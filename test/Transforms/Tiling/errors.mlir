// RUN: ridge-opt %s --ridge-select-tiles --split-input-file --verify-diagnostics
// RUN: ridge-opt %s --ridge-apply-tiles --split-input-file --verify-diagnostics

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: it must be a dictionary}}
  %0 = linalg.matmul {ridge.schedule = "fast"}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: unknown key 'tile'}}
  %0 = linalg.matmul {ridge.schedule = {tile = [8, 8, 8]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: 'tiles' must be a list of integers for each level}}
  %0 = linalg.matmul {ridge.schedule = {tiles = [8, 8, 8]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: 'registers' has 2 entries, but the op has 3 loops}}
  %0 = linalg.matmul {ridge.schedule = {registers = [4, 8]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: 'tiles' holds -8}}
  %0 = linalg.matmul {ridge.schedule = {tiles = [[-8, 0, 0]]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: 'order' leaves out loop 2}}
  %0 = linalg.matmul {ridge.schedule = {order = [0, 1, 1]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: 'vector' names loop 3}}
  %0 = linalg.matmul {ridge.schedule = {vector = 3}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: tile 10 of loop 0 is no multiple of its register tile, 4}}
  %0 = linalg.matmul {ridge.schedule = {tiles = [[10, 0, 0]], registers = [4, 1, 1]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: loop 2 is a reduction, which threads cannot share}}
  %0 = linalg.matmul {ridge.schedule = {threads = [1, 1, 2]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: the register tile unrolls more than 1024 vectors}}
  %0 = linalg.matmul {ridge.schedule = {registers = [64, 64, 64]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: input 0 cannot be packed}}
  %0 = linalg.matmul {ridge.schedule = {pack = [0]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  // expected-error @below {{illegal ridge.schedule: loop 0 cannot be collapsed}}
  %0 = linalg.matmul {ridge.schedule = {collapse = [0]}}
    ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

// -----

func.func @f(%a: tensor<64xf32>, %r: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{illegal ridge.schedule: it reorders a reduction whose result depends on the order}}
  %0 = linalg.reduce { arith.subf } ins(%a : tensor<64xf32>) outs(%r : tensor<f32>) dimensions = [0]
    {ridge.schedule = {registers = [8], vector = 0}}
  return %0 : tensor<f32>
}

// -----

func.func @f(%a: tensor<4xcomplex<f64>>) -> tensor<4xcomplex<f64>> {
  // expected-error @below {{illegal ridge.schedule: the op cannot be tiled, because an element type has no vector form}}
  %0 = linalg.copy {ridge.schedule = {}} ins(%a : tensor<4xcomplex<f64>>) outs(%a : tensor<4xcomplex<f64>>) -> tensor<4xcomplex<f64>>
  return %0 : tensor<4xcomplex<f64>>
}
