// The part of ridge-lower-to-llvm that removes sparse tensor types.

#include "SparseLowering.h"

#include "Conditional.h"

#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/Transforms/Passes.h"

using namespace mlir;

void ridge::buildSparseLowering(OpPassManager &pm) {
  addConditionalPasses(pm, sparse_tensor::hasAnySparseOperandOrResult,
                       [](OpPassManager &pm) {
                         pm.addPass(createLinalgGeneralizeNamedOpsPass());
                         pm.addPass(createSparsificationAndBufferizationPass());
                         pm.addPass(createStorageSpecifierToLLVMPass());
                       });
}
