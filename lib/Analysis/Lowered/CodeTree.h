// Lowered code as a tree of its loops, branches and callees.

#ifndef RIDGE_LIB_ANALYSIS_LOWERED_CODETREE_H
#define RIDGE_LIB_ANALYSIS_LOWERED_CODETREE_H

#include "Addresses.h"
#include "Model/Cost/LoopTree.h"

#include "llvm/ADT/MapVector.h"

#include <deque>

namespace ridge::cost {

/// Each of the steps below fills in a part of it.
struct CodeTree {
  /// One induction variable of a loop, one side of a branch, a callee's body,
  /// or any other region.
  struct Node {
    enum Kind { Plain, Loop, Side, Call } kind;
    mlir::Operation *op;
    /// Which variable, or which region.
    unsigned position;
    /// Its place among the nodes, and among the loops of the model.
    int index;
    int depth;
    mlir::Block *body = nullptr;
    llvm::SmallVector<Node *> children;
    /// The ops of the body that take time, and their arithmetic.
    llvm::SmallVector<mlir::Operation *> ops;
    ScalarMix mix;
    /// Each load or store, with its place among the accesses of the model.
    llvm::MapVector<mlir::Operation *, size_t> accesses;
    /// False for a side that holds anything else, and so must not be taken.
    bool isLowered = true;
    /// Whether an inner bound or condition depends on the variable, and how
    /// deep such loops nest from here.
    bool controls = false;
    int controlDepth = 0;
    /// Of one trip, alone and as `lanes` trips that LLVM vectorizes.
    Slots scalar, vector;
    int64_t lanes = 1;
    /// Its size once LLVM has unrolled it fully; 0 if it stays a loop.
    int64_t unrolledOps = 0;
    /// The longest chain of operations from one trip to the next.
    double chainSlots = 0;
    /// How often it is reached, and the trips of all those times together.
    double entries = 0, trips = 0;

    /// Visits the body in one trip.
    void enter(Addresses &frame, int64_t trip,
               llvm::function_ref<void(Addresses &)> visit) const;
  };

  /// The first is the root, and parents come before their children.
  std::deque<Node> nodes;
  llvm::DenseMap<mlir::Block *, int> nodeOf;
  /// The same code without the IR.
  LoopTree model;
  /// The tensor or memref that each buffer of the model is.
  llvm::SetVector<mlir::Value> storages;
};

/// Fails if `op` holds or calls anything but loops, branches, loads, stores and
/// arithmetic.
bool readCode(mlir::Operation *op, CodeTree &code);

/// Sets the buffer, the shape and the strides of every access.
void findStrides(CodeTree &code, Addresses &frame, const Machine &machine);

/// Sets the slots of one trip through each node. Needs the strides.
void countTripSlots(CodeTree &code, const Machine &machine);

/// Sets the trips of every node, and the demand of the whole on the cores.
/// Returns a trip count that is not a number, if there is one.
std::optional<Count> runLoopControl(CodeTree &code, Addresses &frame,
                                    const Machine &machine, unsigned threads);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_LOWERED_CODETREE_H
