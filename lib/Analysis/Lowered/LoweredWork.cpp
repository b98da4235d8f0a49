// Counts scalar and vector code that is already lowered.
//
// Bounds and addresses in such code are arbitrary arithmetic, and in a sparse
// kernel they are loaded from arrays. So nothing is solved; it is evaluated:
//
// 1. Read the loops, branches and callees into a tree (CodeTree.cpp).
// 2. Find the stride of each address in each loop (Strides.cpp).
// 3. Count the slots of one trip through each body (TripSlots.cpp).
// 4. Run samples of the loop control, for the trips (LoopControl.cpp).
//
// Model/Cost/LoopTree.cpp turns trips and strides into traffic.

#include "LoweredWork.h"

#include "CodeTree.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

static bool isCall(const CodeTree &code) {
  return code.nodes.size() > 1 && code.nodes[1].kind == CodeTree::Node::Call;
}

/// Adds what the code reads and writes, by the values that its function knows.
static void addUses(OpWork &work, CodeTree &code, Addresses &frame) {
  Operation *root = code.nodes.front().op;
  LoopTree &tree = code.model;
  DenseMap<Value, Value> resultIn;
  auto noteResults = [&](Addresses &where, ValueRange values) {
    for (auto [value, result] : llvm::zip(values, root->getResults()))
      if (isBuffer(value))
        resultIn[where.locate(value).storage] = result;
  };
  if (isCall(code))
    code.nodes[1].enter(frame, 0, [&](Addresses &callee) {
      noteResults(callee, code.nodes[1].body->back().getOperands());
    });
  else
    noteResults(frame, root->getResults());

  for (auto [index, storage] : llvm::enumerate(code.storages)) {
    Operation *maker = storage.getDefiningOp();
    bool isOwn = code.nodeOf.contains(Value(storage).getParentBlock()) &&
                 maker && !isa<memref::GetGlobalOp>(maker) &&
                 !maker->hasTrait<OpTrait::ConstantLike>();
    if (isOwn && std::isfinite(tree.buffers[index].bytes))
      work.allocatedBytes += tree.buffers[index].bytes;
    if (isOwn && !resultIn.contains(storage))
      continue;
    for (bool isWrite : {false, true}) {
      Value value = isWrite ? resultIn.lookup_or(storage, storage) : storage;
      Count elements = Count::fromReal(std::round(
          tree.countBytes(index, isWrite) / *bytesPerElement(value.getType())));
      // Partial sums that are read back are no input.
      if (elements.is(0) ||
          (!isWrite && (isOwn || isa_and_nonnull<tensor::EmptyOp>(maker))))
        continue;
      if (tree.buffers[index].use < 0)
        tree.buffers[index].use = work.uses.size();
      isWrite ? work.write(value, elements) : work.read(value, elements);
    }
  }
}

std::optional<OpWork> cost::countLowered(Operation *op, SizeEvaluator &sizes,
                                         SparsityAnalysis &sparsity,
                                         const RooflineModel &model) {
  CodeTree code;
  if (!readCode(op, code))
    return std::nullopt;
  const Machine &machine = model.getMachine();
  Addresses frame(sizes, &sparsity);
  findStrides(code, frame, machine);
  if (machine.describesCore())
    countTripSlots(code, machine);

  OpWork work;
  if (std::optional<Count> gap =
          runLoopControl(code, frame, machine, model.threads())) {
    for (const auto &field : kCountFields)
      work.counts.*field.second = *gap;
    return work;
  }
  for (const CodeTree::Node &node : code.nodes)
    work.compute(node.mix, Count::fromReal(std::round(node.trips)));
  addUses(work, code, frame);
  if (isCall(code))
    work.body = SymbolTable::getSymbolName(code.nodes[1].body->getParentOp());
  work.code = std::make_shared<LoopTree>(std::move(code.model));
  return work;
}

RooflineTime cost::predictLowered(const OpWork &work, const Step &step,
                                  const Machine &machine) {
  Demand demand = work.code->getDemand(
      machine, llvm::map_to_vector(step.touches, [](const Touch &touch) {
        return touch.reuseDistanceBytes;
      }));
  demand.freshBytes = step.freshBytes / std::max(1.0, step.executions);
  RooflineTime time = predict(demand, machine);
  // A report shows what comes from each level or beyond it.
  for (unsigned level = machine.caches.size(); level-- > 0;)
    time.levelBytes[level] += time.levelBytes[level + 1];
  time.levelBytes[0] = std::max(time.levelBytes[0], work.counts.bytes());
  return time;
}
