// A back end made of upstream's vectorizer alone, for the output of
// ridge-tile-loops. lowering.txt then takes its result to the LLVM dialect.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
    transform.foreach %all : !op {
    ^each(%scalar: !op):
      // Every op of static shape becomes vector ops of that shape.
      %function = transform.structured.vectorize_children_and_apply_patterns %scalar
          {vectorize_padding} : (!op) -> !op
      transform.apply_patterns to %function {
        transform.apply_patterns.canonicalization
        transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      } {apply_cse} : !op

      // The sums of a register tile stay in registers while the reduction runs.
      %nest = transform.structured.match interface{LoopLikeInterface} in %function : (!op) -> !op
      transform.apply_licm to %nest : !op
      transform.loop.hoist_loop_invariant_subsets %nest : !op

      // Contractions become broadcasts and FMAs.
      transform.apply_patterns to %function {
        transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
        transform.apply_patterns.vector.lower_outerproduct
        transform.apply_patterns.vector.lower_transpose
        transform.apply_patterns.canonicalization
      } : !op
    }
    transform.yield
  }
}
