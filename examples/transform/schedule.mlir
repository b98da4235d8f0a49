// Quantizes what is memory-bound, and tiles the rest.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %slow = transform.ridge.match_bound "memory" in %root : (!op) -> !op
    transform.ridge.quantize %slow {max_error = 0.02} : !op
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.ridge.tile %functions : !op
    transform.yield
  }
}
