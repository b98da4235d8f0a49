// The order in which upstream's sparsifier nests the loops of an op.

#ifndef RIDGE_MODEL_SPARSE_LOOPORDER_H
#define RIDGE_MODEL_SPARSE_LOOPORDER_H

#include "ridge/Model/Sparse/SparseNest.h"

namespace ridge {

struct SparseLoopOrder {
  /// Outermost first.
  llvm::SmallVector<int> loops;
  /// An input whose levels contradict the others', so that it is converted.
  std::optional<unsigned> convertedOperand;
};

/// Follows the levels of every encoded operand, and the layout of as many dense
/// ones as that leaves possible. None if no conversion of one input helps.
std::optional<SparseLoopOrder> orderSparseLoops(const SparseNest &nest);

/// The loops of `operand` from its outermost level to its innermost, each once.
llvm::SmallVector<int> loopsInLevelOrder(const NestOperand &operand);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_LOOPORDER_H
