// The time that an encoding has to beat.

#include "DenseBaseline.h"

#include "ridge/Model/Sparse/NestCost.h"

using namespace mlir;
using namespace ridge;

double ridge::predictDenseSeconds(const SparseOp &op, const Target &target,
                                  unsigned threads) {
  linalg::LinalgOp body = op.sampled ? op.sampled : op.op;
  double operations = body.getBlock()->getOperations().size() - 1, bytes = 0;
  for (int64_t size : op.nest.loopSizes)
    operations *= size;
  for (const NestOperand &operand : op.nest.operands)
    bytes += operand.elements() * operand.elementBytes;
  unsigned cores = std::min(target.resolveThreads(threads), target.cores);
  double peak = target.peak(op.nest.output().elementBytes > sizeof(float)
                                ? ElementKind::F64
                                : ElementKind::F32);
  return std::max(operations / (peak * cores),
                  bytes *
                      streamSeconds(target, bytes + op.nest.otherBytes, cores));
}
