// The part of ridge-lower-to-llvm that removes sparse tensor types.

#include "SparseLowering.h"

#include "Conditional.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

static bool usesEncodings(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return llvm::any_of(function ? TypeRange(function.getArgumentTypes())
                               : TypeRange(op->getResults()),
                      ridge::isEncoded);
}

void ridge::buildSparseLowering(OpPassManager &pm) {
  pm.addPass(createEmitSparseKernels());
  // Modules whose sparse ops all became kernels need no sparsifier.
  addConditionalPasses(pm, usesEncodings,
                       [](OpPassManager &pm) { pm.addPass(createSparsify()); });
}
