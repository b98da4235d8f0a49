// How a downstream dialect tells Ridge what its ops cost.

include "mlir/IR/Interfaces.td"

def CostOpInterface : OpInterface<"CostOpInterface"> {
  let cppNamespace = "::ridge";
  let description = [{
    Implement it on an op, or attach it as an external model, to have the op
    counted and priced in place of being listed as unknown.
  }];
  let methods = [
    InterfaceMethod<"States what one execution computes and moves.",
                    "void", "describeWork", (ins "::ridge::WorkBuilder &":$work)>
  ];
}
