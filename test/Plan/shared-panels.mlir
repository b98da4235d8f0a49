// For many rows alone, this target would take its vectors along the rows and
// pack the weights six abreast. One row cannot use such panels, so the versions
// agree on panels of whole vectors, and the weights are stored once.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python -c "import numpy; numpy.save('w.npy', numpy.random.default_rng(0).random((520, 2048), 'f'))"
// RUN: ridge-opt %s --ridge-bind-argument='index=2 file=w.npy' -o bound.mlir
// DEFINE: %{options} = target=%S/Inputs/zen2.json dynamic-size=1 versions=always
// RUN: ridge-opt bound.mlir --ridge-optimize='%{options} apply=false' --mlir-elide-resource-strings-if-larger=8 \
// RUN:   | FileCheck %s
// RUN: ridge-run bound.mlir --time=false --pipeline='ridge-optimize{%{options}}' --dynamic-size=1
// RUN: ridge-run bound.mlir --time=false --pipeline='ridge-optimize{%{options}}' --dynamic-size=40

// CHECK-COUNT-3: ridge.schedule = {{.*}}pack = [1]{{.*}}vector = 1
func.func @layer(%x: tensor<?x2048xf32>, %start: tensor<?x520xf32>, %w: tensor<520x2048xf32>) -> tensor<?x520xf32> {
  %y = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
                                      affine_map<(m, n, k) -> (m, n)>]
      ins(%x, %w : tensor<?x2048xf32>, tensor<520x2048xf32>)
      outs(%start : tensor<?x520xf32>) -> tensor<?x520xf32>
  return %y : tensor<?x520xf32>
}
