// Bytes, allocations and copies: on tensors, in kernels and on memrefs.
// DEFINE: %{expect} = --ridge-expect=target=avx2-server -o /dev/null -split-input-file -verify-diagnostics
// RUN: ridge-opt %s %{expect}
// RUN: ridge-opt %s --ridge-select-tiles=target=avx2-server %{expect}

// Fused, the two ops read and write 4,000 bytes once, into the one result.
!v = tensor<1000xf32>
func.func @just_enough(%x: !v) -> !v
    attributes {ridge.max_bytes = 8000, ridge.max_allocations = 1, ridge.max_copies = 0} {
  %e = tensor.empty() : !v
  %a = linalg.abs ins(%x : !v) outs(%e : !v) -> !v
  %b = linalg.negf ins(%a : !v) outs(%e : !v) -> !v
  return %b : !v
}
// expected-error @+2 {{@too_little moves 8.00 kB, over its budget of 7.99 kB}}
// expected-error @+1 {{@too_little has an allocation count of 1, over its budget of 0}}
func.func @too_little(%x: !v) -> !v attributes {ridge.max_bytes = 7990, ridge.max_allocations = 0} {
  %e = tensor.empty() : !v
  // expected-note @+2 {{func.call @ridge_abs moves 8.00 kB}}
  // expected-note @+1 {{allocates 4.00 kB}}
  %a = linalg.abs ins(%x : !v) outs(%e : !v) -> !v
  return %a : !v
}

// -----

// The caller's tensor must not change, so all of it is copied first.
!m = tensor<100x100xf32>
// expected-error @+1 {{@update has a copy count of 2, over its budget of 1}}
func.func @update(%cache: !m, %row: tensor<100xf32>) -> !m attributes {ridge.max_copies = 1} {
  // expected-note @+2 {{memref.copy copies 40.0 kB}}
  // expected-note @+1 {{memref.copy copies 400 B}}
  %r = tensor.insert_slice %row into %cache[5, 0] [1, 100] [1, 1] : tensor<100xf32> into !m
  return %r : !m
}

// -----

!v = memref<100xf32>
func.func private @helper(%x: !v) {
  // expected-note @+1 {{memref.alloc allocates 400 B, 10 times}}
  %t = memref.alloc() : !v
  // expected-note @+1 {{linalg.copy copies 400 B, 10 times}}
  linalg.copy ins(%x : !v) outs(%t : !v)
  return
}
// expected-error @+2 {{@in_a_loop has an allocation count of 10, over its budget of 9}}
// expected-error @+1 {{@in_a_loop has a copy count of 10, over its budget of 9}}
func.func @in_a_loop(%x: !v) attributes {ridge.max_allocations = 9, ridge.max_copies = 9} {
  affine.for %i = 0 to 10 {
    func.call @helper(%x) : (!v) -> ()
  }
  return
}

// expected-error @+1 {{@how_often has a ridge.max_allocations that cannot be checked}}
func.func @how_often(%n: index) attributes {ridge.max_allocations = 100, ridge.max_copies = 0} {
  affine.for %i = 0 to %n {
    // expected-note @+1 {{memref.alloc allocates 400 B, and it is not known how often}}
    %t = memref.alloc() : !v
  }
  return
}

func.func private @external()
// expected-error @+1 {{@calls_out has a ridge.max_copies that cannot be checked}}
func.func @calls_out() attributes {ridge.max_copies = 5} {
  // expected-note @+1 {{func.call @external is not followed: it has no body}}
  call @external() : () -> ()
  return
}

// expected-error @+2 {{ridge.max_bytes must be an integer, 0 or more}}
// expected-error @+1 {{ridge.max_copies must be an integer, 0 or more}}
func.func @malformed() attributes {ridge.max_bytes = "1 MB", ridge.max_copies = -1} {
  return
}

// -----

// A copy is still one when it is a transposition, or has become a loop.
!m = memref<10x10xf32>
// expected-error @+1 {{@disguised has a copy count of 2, over its budget of 1}}
func.func @disguised(%x: !m, %y: !m) attributes {ridge.max_copies = 1} {
  // expected-note @+1 {{linalg.transpose copies 400 B}}
  linalg.transpose ins(%x : !m) outs(%y : !m) permutation = [1, 0]
  // expected-note @+1 {{affine.for only copies}}
  affine.for %i = 0 to 10 {
    %v = affine.load %x[%i, %i] : !m
    affine.store %v, %y[0, %i] : !m
  }
  affine.for %i = 0 to 10 {
    %v = affine.load %x[%i, %i] : !m
    %w = arith.negf %v : f32
    affine.store %w, %y[1, %i] : !m
  }
  return
}

// -----

// A result that is made in the caller's buffer needs neither.
!v = tensor<1000xf32>
func.func @destination(%x: !v, %out: memref<1000xf32>)
    attributes {ridge.max_allocations = 0, ridge.max_copies = 0} {
  %e = tensor.empty() : !v
  %a = linalg.abs ins(%x : !v) outs(%e : !v) -> !v
  bufferization.materialize_in_destination %a in restrict writable %out : (!v, memref<1000xf32>) -> ()
  return
}
