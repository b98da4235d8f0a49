// The work, bytes and time of a linalg op whose operands are already encoded.

#include "ridge/Analysis/Sparse/SparseCost.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Model/Sparse/NestCost.h"

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

llvm::Expected<SparseCost> ridge::getSparseCost(linalg::LinalgOp op,
                                                SparsityAnalysis &analysis,
                                                const Target &target,
                                                unsigned threads,
                                                ArrayRef<int64_t> loopSizes) {
  llvm::Expected<SparseOp> described =
      describeEncodedOp(op, analysis, loopSizes);
  if (!described)
    return described.takeError();
  const SparseNest &nest = described->nest;
  if (nest.hasDynamicSizes && loopSizes.empty())
    return createStringError("it has dynamic sizes");
  for (const SparseOp::Operand &operand : described->operands)
    if (operand.hasAssumedDensity)
      return createStringError("the number of nonzeros is not known; declare " +
                               kSparsityAttrName + " on the argument");
  SparseMachine machine(target, threads);
  std::optional<NestCost> kernel;
  if (op->hasAttr(kSparseKernelAttrName)) {
    llvm::Expected<SparseKernel> recorded = getRecordedKernel(*described);
    if (!recorded)
      return createStringError("bad " + kSparseKernelAttrName + ": " +
                               toString(recorded.takeError()));
    kernel = priceKernel(nest, *recorded, machine);
  } else if (auto kernels = priceKernels(nest, machine); !kernels.empty()) {
    kernel = kernels.front();
  }
  if (!kernel)
    return createStringError("its encodings admit no order of the loops");

  SparseCost cost{std::round(countPoints(nest))};
  cost.demand = kernel->getDemand(machine.predictors);
  RooflineTime time = predict(cost.demand, *machine.hardware);
  cost.seconds = time.seconds;
  cost.isMemoryBound = time.bindingLevel().has_value();
  for (const NestOperand &operand : nest.operands) {
    cost.storedBytes.emplace_back();
    if (!operand.format.isEncoded())
      continue;
    cost.storedBytes.back() = std::round(storedBytes(describeStorage(
        operand.format, *operand.sparsity, operand.elementBytes)));
    cost.description += operand.format.name() + ", ";
  }
  cost.description += kernelName(kernel->kernel.kind).str() + " kernel";
  return cost;
}
