// The work, bytes and time of a linalg op whose operands are already encoded.

#include "ridge/Analysis/Sparse/SparseCost.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Model/Sparse/NestCost.h"

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

/// The recorded kind of kernel if it is among `costs`, or else the fastest.
static const NestCost &pickKernel(Operation *op, ArrayRef<NestCost> costs) {
  Attribute attribute = op->getAttr(kSparseKernelAttrName);
  std::optional<SparseKernel> recorded;
  if (attribute)
    recorded = llvm::expectedToOptional(parseKernelAttr(attribute));
  const auto *found = llvm::find_if(costs, [&](const NestCost &cost) {
    return recorded && cost.kernel.kind == recorded->kind;
  });
  return found == costs.end() ? costs.front() : *found;
}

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
  std::vector<NestCost> kernels = priceKernels(nest, machine);
  if (kernels.empty())
    return createStringError("its encodings admit no order of the loops");

  const NestCost &kernel = pickKernel(op, kernels);
  SparseCost cost;
  cost.seconds = kernel.seconds;
  cost.isMemoryBound = kernel.isBoundByTransfers(machine.predictors);
  SmallVector<double> storedShares;
  for (const NestOperand &operand : nest.operands) {
    cost.storedBytes.emplace_back();
    storedShares.push_back(1);
    if (!operand.format.isEncoded())
      continue;
    SmallVector<Features> storage = describeStorage(
        operand.format, *operand.sparsity, operand.elementBytes);
    cost.storedBytes.back() = std::round(storedBytes(storage));
    storedShares.back() = storage.back()[Feature::Entries] / operand.elements();
    cost.description += operand.format.name() + ", ";
  }
  cost.description += kernelName(kernel.kernel.kind).str() + " kernel";
  cost.iterations = nest.support.chance(ArrayRef(storedShares).drop_back());
  for (int64_t size : nest.loopSizes)
    cost.iterations *= size;
  cost.iterations = std::round(cost.iterations);
  return cost;
}
