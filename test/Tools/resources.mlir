// ridge-run decodes plain resources itself, and leaves odd ones to the parser.
// RUN: ridge-run %s --print --time=false | FileCheck %s
// RUN: sed 's|^    builtin: {|& // A comment.|' %s | ridge-run --print --time=false | FileCheck %s
// RUN: ridge-opt %s --emit-bytecode | ridge-run --print --time=false | FileCheck %s
// CHECK: result [1, 2]
// CHECK: result [-2]

// RUN: sed 's|803F|803G|' %s | not ridge-run 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: expected hex string blob for key 'a.0'

func.func @f() -> (tensor<2xf32>, tensor<1xf32>) {
  %a = arith.constant dense_resource<a.0> : tensor<2xf32>
  %b = arith.constant dense_resource<b> : tensor<1xf32>
  return %a, %b : tensor<2xf32>, tensor<1xf32>
}

{-#
  dialect_resources: {
    builtin: {
      a.0: "0x040000000000803F00000040",
      unused: "0x0400000000000000",
      b: "0x04000000000000c0"
    }
  }
#-}
