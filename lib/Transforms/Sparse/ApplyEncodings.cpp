// Rewrites a module to the encodings and kernels of a plan.
//
//   %w = arith.constant sparse<...> : tensor<8x4xf32>
//   %t = linalg.transpose ins(%w)
//   %y = linalg.matvec ins(%t, %x)
//
// becomes
//
//   %w = sparse_tensor.assemble (...), %values : ... to tensor<8x4xf32, #CSC>
//   %y = linalg.generic {ridge.sparse = {...}} ins(%w, %x)
//
// with the transpose in the indexing map. Any other tensor takes its encoding
// by a change of type, in its whole group of calls and returns.

#include "CodeGen/Sparse/Assemble.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Transforms/Sparse/Encodings.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace ridge;

namespace {

class Applier {
public:
  Applier(EncodingPlan &plan, SparsityAnalysis *analysis)
      : plan(plan), analysis(analysis), storages(plan.tensors.size()),
        assembled(plan.tensors.size()) {}

  LogicalResult apply();

private:
  /// Does all that can fail, and changes no IR.
  LogicalResult storeConstants();
  DenseSet<Operation *> followReplacements();
  void encode(size_t tensor);
  void updateSignature(FunctionOpInterface function);
  void rewrite(const PlannedOp &planned);
  Value current(Value value) const { return replaced.lookupOrDefault(value); }

  EncodingPlan &plan;
  SparsityAnalysis *analysis;
  /// For each tensor: its constant, or else those that feed it.
  std::vector<SmallVector<LevelStorage, 0>> storages;
  std::vector<Value> assembled;
  /// Ops that had to be rebuilt stay until the end, because the plan names
  /// them.
  IRMapping replaced;
  SmallVector<Value> maybeUnused;
  llvm::SetVector<Operation *> retypedFunctions;
};

} // namespace

static bool getsEncoding(const PlannedTensor &tensor) {
  return tensor.format().isEncoded() && !tensor.wasEncoded();
}

LogicalResult Applier::storeConstants() {
  for (auto [tensor, stored] : llvm::zip_equal(plan.tensors, storages)) {
    if (!getsEncoding(tensor))
      continue;
    auto constants =
        llvm::to_vector(llvm::make_second_range(tensor.group.feeds));
    if (tensor.group.constant)
      constants.push_back(tensor.group.constant);
    for (const std::shared_ptr<const ExactSparsity> &constant : constants) {
      auto storage = assembleLevels(constant->getEntries(), tensor.format());
      if (!storage)
        return emitError(tensor.firstUser->getLoc())
               << "a constant is too large to store as "
               << tensor.format().name();
      stored.push_back(std::move(*storage));
    }
  }
  return success();
}

void Applier::encode(size_t index) {
  const PlannedTensor &tensor = plan.tensors[index];
  const TensorGroup &group = tensor.group;
  Value first = group.values.front();
  OpBuilder b(first.getContext());
  auto dense = cast<RankedTensorType>(first.getType());
  auto type =
      dense.cloneWithEncoding(getEncoding(b.getContext(), tensor.format()));
  if (group.constant) {
    type = type.clone(group.constant->getShape());
    b.setInsertionPointAfterValue(first);
    assembled[index] =
        createAssembled(b, first.getLoc(), type, storages[index].front());
    if (analysis)
      analysis->setConstant(assembled[index], group.constant);
    return;
  }

  auto noteReturn = [&](OpOperand &use) {
    if (use.getOwner()->hasTrait<OpTrait::ReturnLike>())
      retypedFunctions.insert(use.getOwner()->getParentOp());
  };
  for (auto [feed, storage] : llvm::zip_equal(group.feeds, storages[index])) {
    OpOperand *use = feed.first;
    maybeUnused.push_back(use->get());
    b.setInsertionPoint(use->getOwner());
    use->set(createAssembled(b, use->get().getLoc(), type, storage));
    noteReturn(*use);
  }
  // The ops that only rearranged the tensor go away, even if nothing read them.
  SmallVector<Value, 1> views = group.values;
  for (size_t next = 0; next < views.size(); ++next)
    for (OpOperand &use : views[next].getUses())
      if (getRearrangedInput(use.getOwner()) == &use)
        views.push_back(use.getOwner()->getResult(0));
  llvm::append_range(maybeUnused, llvm::drop_begin(views, group.values.size()));
  for (Value value : group.values) {
    value.setType(type);
    if (FunctionOpInterface function = getFunctionOfArgument(value))
      retypedFunctions.insert(function);
    llvm::for_each(value.getUses(), noteReturn);
  }
}

void Applier::updateSignature(FunctionOpInterface function) {
  SmallVector<Type> results(function.getResultTypes());
  for (auto [result, type] : llvm::enumerate(results))
    for (OpOperand *returned : getReturnOperands(function, result))
      type = returned->get().getType();
  function.setType(function.cloneTypeWith(
      function.getFunctionBody().getArgumentTypes(), results));
}

/// `out + mask * (a * b)`.
static void buildSampledBody(OpBuilder &b, Location loc, ValueRange arguments) {
  ArithBuilder arithmetic(b, loc);
  Value term =
      arithmetic.mul(arguments[0], arithmetic.mul(arguments[1], arguments[2]));
  linalg::YieldOp::create(b, loc, arithmetic.add(arguments[3], term));
}

static linalg::GenericOp createGeneric(OpBuilder &b, const SparseOp &described,
                                       ValueRange inputs, Value init,
                                       ArrayRef<AffineMap> maps) {
  linalg::LinalgOp op = described.op;
  SmallVector<utils::IteratorType> iterators;
  for (size_t loop = 0; loop < described.nest.loopSizes.size(); ++loop)
    iterators.push_back(described.nest.isReduction(loop)
                            ? utils::IteratorType::reduction
                            : utils::IteratorType::parallel);
  if (described.sampled)
    return linalg::GenericOp::create(b, op.getLoc(), init.getType(), inputs,
                                     init, maps, iterators, buildSampledBody);
  auto generic = linalg::GenericOp::create(b, op.getLoc(), init.getType(),
                                           inputs, init, maps, iterators);
  IRMapping mapping;
  op->getRegion(0).cloneInto(&generic.getRegion(), mapping);
  // A few named ops leave their output out of their body's arguments.
  if (generic.getBody()->getNumArguments() == inputs.size())
    generic.getBody()->addArgument(getElementTypeOrSelf(init), op.getLoc());
  return generic;
}

void Applier::rewrite(const PlannedOp &planned) {
  const SparseOp &described = planned.described;
  linalg::LinalgOp op = described.op;
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
  for (auto [operand, tensor] :
       llvm::zip_equal(described.operands, planned.tensors)) {
    maps.push_back(operand.map);
    if (!operand.use)
      continue;
    if (tensor >= 0 && assembled[tensor]) {
      inputs.push_back(assembled[tensor]);
      continue;
    }
    // A constant that stays dense keeps its dimensions of size 1.
    inputs.push_back(current(operand.value));
    auto type = dyn_cast<RankedTensorType>(operand.value.getType());
    for (int64_t dim = 0; type && maps.back().getNumResults() < type.getRank();
         ++dim)
      if (type.getDimSize(dim) == 1)
        maps.back() = maps.back().insertResult(
            getAffineConstantExpr(0, op.getContext()), dim);
  }

  OpBuilder b(op);
  Value init = op.getDpsInits().front();
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  if (type != init.getType() || described.sampled)
    init = createZeros(b, op.getLoc(), type,
                       tensor::createDynamicDimValues(b, op.getLoc(), init));
  Operation *rewritten = op;
  llvm::append_range(maybeUnused, op->getOperands());
  if (maps == op.getIndexingMapsArray()) {
    inputs.push_back(init);
    op->setOperands(inputs);
  } else {
    rewritten = createGeneric(b, described, inputs, init, maps);
    op->replaceAllUsesWith(rewritten);
    replaced.map(op->getResult(0), rewritten->getResult(0));
    replaced.map(op.getOperation(), rewritten);
    maybeUnused.push_back(op->getResult(0));
  }
  if (!op->hasAttr(kSparseKernelAttrName))
    rewritten->setAttr(kSparseKernelAttrName,
                       getKernelAttr(b.getContext(), planned.kernel->kernel));
}

/// Makes the plan name the ops that replace its own, and returns all it names.
DenseSet<Operation *> Applier::followReplacements() {
  DenseSet<Operation *> named(llvm::from_range,
                              llvm::make_first_range(plan.declined));
  for (PlannedOp &planned : plan.ops) {
    SparseOp &described = planned.described;
    Operation *op = replaced.lookupOrDefault(described.op.getOperation());
    named.insert(op);
    described.op = cast<linalg::LinalgOp>(op);
    if (planned.kernel)
      described.sampled = {};
  }
  for (PlannedTensor &tensor : plan.tensors) {
    tensor.firstUser = replaced.lookupOrDefault(tensor.firstUser);
    for (Value &value : tensor.group.values)
      value = current(value);
  }
  return named;
}

LogicalResult Applier::apply() {
  if (failed(storeConstants()))
    return failure();
  for (auto [index, tensor] : llvm::enumerate(plan.tensors))
    if (getsEncoding(tensor))
      encode(index);
  for (const PlannedOp &planned : plan.ops)
    if (planned.kernel)
      rewrite(planned);
  for (Operation *function : retypedFunctions)
    updateSignature(cast<FunctionOpInterface>(function));
  eraseUnused(maybeUnused, followReplacements());
  return success();
}

LogicalResult ridge::applyEncodings(const EncodingPlan &plan) {
  EncodingPlan copy = plan;
  return Applier(copy, nullptr).apply();
}

LogicalResult ridge::applyEncodings(EncodingPlan &plan,
                                    SparsityAnalysis &analysis) {
  return Applier(plan, &analysis).apply();
}
