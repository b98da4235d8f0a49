// Finds the longest chain of ops that must wait for one another.

#include "Dataflow.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

namespace {
/// An op of the function's body; a loop or branch is one node.
struct Node {
  Operation *op;
  double finishSeconds;
  size_t predecessor;
};

/// The nodes that last wrote a memref, and that finish reading it last.
struct Hazards {
  size_t writer = 0, reader = 0;
};
} // namespace

static bool mayWrite(Operation *op, Value memref) {
  return !isa<MemoryEffectOpInterface>(op) ||
         hasEffect<MemoryEffects::Write>(op, memref);
}

void cost::findCriticalPath(FunctionOpInterface function, const Trace &trace,
                            FunctionDiagnosis &result) {
  // Node 0 is the start.
  std::vector<Node> nodes = {{nullptr, 0, 0}};
  DenseMap<Operation *, size_t> nodeOf(function.front().getOperations().size());
  DenseMap<Value, Hazards> hazards;
  auto later = [&](size_t a, size_t b) {
    return nodes[b].finishSeconds > nodes[a].finishSeconds ? b : a;
  };
  size_t last = 0;
  for (Block &block : function.getFunctionBody()) {
    // A block starts when those before it are done.
    size_t blockStart = last;
    for (Operation &op : block) {
      size_t predecessor = blockStart;
      SmallVector<std::pair<Value, bool>> memrefs;
      auto waitForOperands = [&](Operation *user) {
        for (Value operand : user->getOperands()) {
          predecessor =
              later(predecessor, nodeOf.lookup(operand.getDefiningOp()));
          if (!isa<BaseMemRefType>(operand.getType()) ||
              isMemoryEffectFree(user))
            continue;
          auto [storage, writes] =
              memrefs.emplace_back(storageOf(operand), mayWrite(user, operand));
          Hazards earlier = hazards.lookup(storage);
          predecessor = later(predecessor, earlier.writer);
          predecessor = later(predecessor, writes ? earlier.reader : 0);
        }
      };
      forEachUser(op, waitForOperands);

      double finish = nodes[predecessor].finishSeconds;
      auto [first, end] = trace.rowsOf.lookup(&op);
      for (size_t row = first; row < end; ++row)
        finish += result.ops[row].totalSeconds;
      size_t node = nodeOf[&op] = nodes.size();
      nodes.push_back({&op, finish, predecessor});
      for (auto [storage, writes] : memrefs) {
        size_t &user =
            writes ? hazards[storage].writer : hazards[storage].reader;
        user = later(user, node);
      }
      last = later(last, node);
    }
  }

  result.criticalPathSeconds = nodes[last].finishSeconds;
  for (size_t node = last; node; node = nodes[node].predecessor) {
    auto [first, end] = trace.rowsOf.lookup(nodes[node].op);
    for (size_t row = end; row > first; --row)
      if (!result.ops[row - 1].executions.is(0))
        result.criticalPath.push_back(row - 1);
  }
  std::reverse(result.criticalPath.begin(), result.criticalPath.end());
}
