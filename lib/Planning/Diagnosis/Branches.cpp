// Takes the dearer side of every branch.

#include "Trace.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace ridge::cost;

namespace {
/// Each `choose` marks the untaken rows inside, and returns the seconds left.
struct BranchChooser {
  const Trace &trace;
  std::vector<bool> untaken;

  void drop(Block &block) {
    for (Operation &op : block) {
      auto [first, end] = trace.rowsOf.lookup(&op);
      std::fill(untaken.begin() + first, untaken.begin() + end, true);
    }
  }

  double choose(Operation *op) {
    auto [first, end] = trace.rowsOf.lookup(op);
    if (first == end)
      return 0;
    if (trace.rows[first] == op) {
      double seconds = 0;
      for (const Batch &batch : trace.batchesOf(first))
        if (batch.time && batch.executions.isNumber())
          seconds += batch.time->seconds * *batch.executions;
      return seconds;
    }
    SmallVector<double> sides;
    for (Region &region : op->getRegions())
      sides.push_back(choose(region));
    if (!isBranch(op))
      return llvm::sum_of(sides);
    size_t dearest = llvm::max_element(sides) - sides.begin();
    for (Region &region : op->getRegions())
      if (region.getRegionNumber() != dearest)
        for (Block &block : region)
          drop(block);
    return sides[dearest];
  }

  /// Finds the dearest path through the blocks. A cycle is one node of it.
  double choose(Region &region) {
    if (region.empty())
      return 0;
    struct Node {
      double seconds = 0;
      std::optional<size_t> next;
      bool isTaken = false;
    };
    std::vector<Node> nodes;
    DenseMap<Block *, size_t> nodeOf;
    // Successors come first, so the entry block is in the last node.
    for (auto blocks = llvm::scc_begin(&region); !blocks.isAtEnd(); ++blocks) {
      Node node;
      for (Block *block : *blocks) {
        for (Operation &op : *block)
          node.seconds += choose(&op);
        for (Block *successor : block->getSuccessors())
          if (auto next = nodeOf.find(successor); next != nodeOf.end())
            if (!node.next ||
                nodes[next->second].seconds > nodes[*node.next].seconds)
              node.next = next->second;
      }
      node.seconds += node.next ? nodes[*node.next].seconds : 0;
      for (Block *block : *blocks)
        nodeOf[block] = nodes.size();
      nodes.push_back(node);
    }
    for (std::optional<size_t> at = nodes.size() - 1; at; at = nodes[*at].next)
      nodes[*at].isTaken = true;
    for (Block &block : region)
      if (!nodeOf.contains(&block) || !nodes[nodeOf[&block]].isTaken)
        drop(block);
    return nodes.back().seconds;
  }
};
} // namespace

std::vector<bool> ridge::cost::findUntakenRows(FunctionOpInterface function,
                                               const Trace &trace) {
  BranchChooser chooser{trace, std::vector<bool>(trace.rows.size())};
  if (trace.hasBranches)
    chooser.choose(function.getFunctionBody());
  return std::move(chooser.untaken);
}
