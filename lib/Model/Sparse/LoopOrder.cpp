// The order in which upstream's sparsifier nests the loops of an op.
//
// A sparse level can only be walked from the level above it, so each encoded
// operand asks for its loops in the order of its levels. The result is a
// topological sort under those constraints. For `C[i, j] += A[i, k] * B[k, j]`
// in CSR, A asks for i before k and B for k before j, which gives i, k, j. If
// the constraints have a cycle, as in CSR + CSC, one input is converted.

#include "ridge/Model/Sparse/LoopOrder.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge;
using llvm::SmallVector;

SmallVector<int> ridge::loopsInLevelOrder(const NestOperand &operand) {
  SmallVector<int> loops;
  auto add = [&](int loop) {
    if (loop != kNoLoop && !llvm::is_contained(loops, loop))
      loops.push_back(loop);
  };
  for (const Level &level : operand.format.levels)
    add(operand.loops[level.dim]);
  llvm::for_each(operand.loops, add);
  return loops;
}

/// Sorts the loops so that the operands in the bit set `followed` are walked in
/// their order, with parallel loops as far out as they can go.
static std::optional<SmallVector<int>> sortLoops(const SparseNest &nest,
                                                 unsigned followed) {
  int count = nest.loopSizes.size();
  SmallVector<unsigned> predecessors(count);
  for (auto [index, operand] : llvm::enumerate(nest.operands)) {
    SmallVector<int> loops = loopsInLevelOrder(operand);
    for (size_t at = 1; (followed >> index & 1) && at < loops.size(); ++at)
      predecessors[loops[at]] |= 1u << loops[at - 1];
  }
  SmallVector<int> order;
  for (unsigned placed = 0; order.size() < predecessors.size();
       placed |= 1u << order.back()) {
    int next = kNoLoop;
    for (int loop = 0; loop < count; ++loop) {
      bool ready = !(placed >> loop & 1) && !(predecessors[loop] & ~placed);
      if (ready && (next == kNoLoop ||
                    (nest.isReduction(next) && !nest.isReduction(loop))))
        next = loop;
    }
    if (next == kNoLoop)
      return std::nullopt;
    order.push_back(next);
  }
  // An encoded output can gather only its last level in a workspace.
  for (size_t at = 1; at < nest.output().format.levels.size(); ++at)
    if (at <= order.size() && nest.isReduction(order[at - 1]))
      return std::nullopt;
  return order;
}

static std::optional<SmallVector<int>> sortLoopsAround(const SparseNest &nest,
                                                       unsigned encoded) {
  unsigned output = 1u << (nest.operands.size() - 1), dense = 0;
  for (auto [index, operand] : llvm::enumerate(nest.operands))
    dense |= unsigned{!operand.format.isEncoded()} << index;
  for (unsigned alsoFollowed : {dense, dense & ~output, dense & output, 0u})
    if (auto order = sortLoops(nest, encoded | alsoFollowed))
      return order;
  return std::nullopt;
}

std::optional<SparseLoopOrder> ridge::orderSparseLoops(const SparseNest &nest) {
  unsigned encoded = 0;
  for (auto [index, operand] : llvm::enumerate(nest.operands))
    encoded |= unsigned{operand.format.isEncoded()} << index;
  if (auto order = sortLoopsAround(nest, encoded))
    return SparseLoopOrder{*order, std::nullopt};
  for (unsigned input = 0; input < nest.inputs().size(); ++input)
    if (auto order = sortLoopsAround(nest, encoded & ~(1u << input)))
      return SparseLoopOrder{*order, input};
  return std::nullopt;
}
