// Functions for call_embedded.c, which has the same arithmetic in C.
!x = tensor<70x96xf32>
!w = tensor<96x96xf32>

func.func private @layer(%x: !x, %w: !w) -> !x {
  %zeros = arith.constant dense<0.0> : !x
  %h = linalg.matmul ins(%x, %w : !x, !w) outs(%zeros : !x) -> !x
  %y = linalg.max ins(%h, %zeros : !x, !x) outs(%h : !x) -> !x
  return %y : !x
}

// Temporaries, a helper, and results that are a scalar and an argument.
func.func @twice(%x: !x, %w: !w) -> (!x, f32, !w) {
  %c0 = arith.constant 0 : index
  %h = call @layer(%x, %w) : (!x, !w) -> !x
  %y = call @layer(%h, %w) : (!x, !w) -> !x
  %first = tensor.extract %h[%c0, %c0] : !x
  return %y, %first, %w : !x, f32, !w
}

// A loop that makes a new tensor in some iterations, and calls a public function.
func.func @repeat(%x: !x, %w: !w, %count: index) -> !x {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%h = %x) -> !x {
    %skips = arith.cmpi eq, %i, %c1 : index
    %next = scf.if %skips -> !x {
      scf.yield %h : !x
    } else {
      %y:3 = func.call @twice(%h, %w) : (!x, !w) -> (!x, f32, !w)
      scf.yield %y#0 : !x
    }
    scf.yield %next : !x
  }
  return %last : !x
}

// A dynamic size, with no temporary.
func.func @negate(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
