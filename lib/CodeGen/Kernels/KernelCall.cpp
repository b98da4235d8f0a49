// The caller's side of a kernel: what it passes, and what the results replace.
//
// The call passes the inputs, with constants packed already, then captured
// scalars and dynamic extents. A tensor with a layout of its own is transposed
// before each call that reads it and after the one that writes it. Between two
// kernels these cancel, so the tensor is only ever stored in that layout.

#include "KernelCall.h"

#include "AlgorithmEmitters.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

Value tiling::getSize(OpBuilder &b, Location loc, Value value, int64_t axis) {
  auto type = cast<ShapedType>(value.getType());
  if (type.hasRank() && !type.isDynamicDim(axis))
    return arith::ConstantIndexOp::create(b, loc, type.getDimSize(axis));
  if (auto concat = value.getDefiningOp<tensor::ConcatOp>();
      concat && axis != int64_t(concat.getDim()))
    return getSize(b, loc, concat.getOperand(0), axis);
  if (auto pad = value.getDefiningOp<tensor::PadOp>();
      pad && pad.getLow().empty() && pad.getHigh().empty()) {
    int64_t border = pad.getStaticLow()[axis] + pad.getStaticHigh()[axis];
    return b.createOrFold<arith::AddIOp>(
        loc, getSize(b, loc, pad.getSource(), axis),
        arith::ConstantIndexOp::create(b, loc, border));
  }
  std::optional<SizeRule> rule;
  if (isa<RankedTensorType>(type) && value.getDefiningOp() &&
      isa<linalg::LinalgOp, tensor::CastOp, tensor::EmptyOp,
          tensor::ExpandShapeOp, tensor::CollapseShapeOp>(
          value.getDefiningOp()))
    rule = getSizeRule(cast<OpResult>(value), axis);
  if (!rule)
    return linalg::createOrFoldDimOp(b, loc, value, axis);
  Value size;
  for (const auto &[term, termAxis] : rule->terms) {
    Value factor = termAxis ? getSize(b, loc, cast<Value>(term), *termAxis)
                            : getValueOrCreateConstantIndexOp(b, loc, term);
    size = size ? b.createOrFold<arith::MulIOp>(loc, size, factor) : factor;
  }
  return size;
}

bool tiling::isResult(const Operand &operand) {
  return operand.role == Access::Role::Output &&
         isa<TensorType>(operand.value.getType());
}

static Value transpose(OpBuilder &b, Location loc, Value value,
                       ArrayRef<int64_t> order) {
  auto type = cast<RankedTensorType>(value.getType());
  SmallVector<Value> sizes;
  for (int64_t axis : order)
    if (type.isDynamicDim(axis))
      sizes.push_back(getSize(b, loc, value, axis));
  Value empty = tensor::EmptyOp::create(
      b, loc, type.clone(applyPermutation(type.getShape(), order)), sizes);
  return linalg::TransposeOp::create(b, loc, value, empty, order)->getResult(0);
}

/// Replaces an output by the tensor that the kernel stored. The kernels that
/// read it have asked for it by a transposition; other ops get one back.
static void replaceOutput(OpBuilder &b, const Operand &output, Value stored) {
  Value value = output.value;
  if (output.layout.empty())
    return value.replaceAllUsesWith(stored);
  for (OpOperand &use : value.getUses())
    if (auto reader = dyn_cast<linalg::TransposeOp>(use.getOwner());
        reader && use.getOperandNumber() == 0 &&
        reader.getPermutation() == ArrayRef(output.layout) &&
        reader->getResult(0).getType() == stored.getType())
      reader->getResult(0).replaceAllUsesWith(stored);
  value.replaceAllUsesWith(transpose(b, stored.getLoc(), stored,
                                     invertPermutationVector(output.layout)));
}

/// Whether a kernel is done with each element of the operand at `position` when
/// it first stores that element of its output.
static bool isReadBeforeOutput(const PlannedKernel &planned, int position) {
  const Kernel &kernel = planned.kernel;
  const Operand &operand = kernel.operands[position];
  const Operand &output = kernel.operands.back();
  if (operand.getStoredType() != output.getStoredType() || output.border ||
      !operand.isRegular() || operand.subscript != output.subscript ||
      (operand.role == Access::Role::Stream && !kernel.accumulators.empty()))
    return false;
  // A reduction in several cache tiles keeps its partial sums in the output, so
  // there the operand may only start them.
  const Schedule &schedule = planned.choice.schedule;
  if (!schedule.splitsReduction(planned.nest.collapse(schedule.collapsed)))
    return true;
  auto isLoad = [&](int node) {
    return kernel.nodes[node].kind == Node::Load &&
           kernel.nodes[node].ref == position;
  };
  return !isLoad(output.node) &&
         llvm::none_of(kernel.nodes, [&](const Node &node) {
           return llvm::any_of(node.inputs, isLoad);
         });
}

void tiling::markOverwritable(func::FuncOp function,
                              const PlannedKernel &planned,
                              const Arguments &arguments) {
  if (function.getNumResults() != 1)
    return;
  for (int argument : arguments.operands)
    if (argument >= 0 &&
        llvm::all_of(llvm::enumerate(arguments.operands), [&](auto passed) {
          return passed.value() != argument ||
                 isReadBeforeOutput(planned, passed.index());
        }))
      function.setArgAttr(argument, kOverwritableAttrName,
                          UnitAttr::get(function.getContext()));
}

int KernelCall::add(Value value) {
  values.insert(value);
  return llvm::find(values, value) - values.begin();
}

Arguments KernelCall::pass(const PlannedKernel &planned) {
  const Kernel &kernel = planned.stage ? planned.stage->kernel : planned.kernel;
  const Schedule &schedule = planned.choice.schedule;
  LoopNest nest = (planned.stage ? planned.stage->nest : planned.nest)
                      .collapse(schedule.collapsed);
  Location loc = last.root->getLoc();
  const AlgorithmEmitter &algorithm = getEmitter(schedule.algorithm);
  Arguments arguments;
  for (auto [position, operand] : llvm::enumerate(kernel.operands)) {
    const Access &access = nest.accesses[position];
    bool isKnown = access.isConstant &&
                   (operand.coded || hasData(operand.constant->storage));
    // The algorithms for products prepare even constant activations.
    bool packsOwn = algorithm.packWeights && isKnown &&
                    nest.factors->weights == static_cast<int>(position);
    arguments.isPacked.push_back(
        packsOwn || (schedule.isPacked(position) && isKnown && !operand.coded &&
                     !algorithm.reduce && !algorithm.drive));
    int &argument = arguments.operands.emplace_back(-1);
    if (kernel.sparse && operand.role == Access::Role::Stream)
      continue;
    if (packsOwn)
      argument = add(arith::ConstantOp::create(
          b, loc, algorithm.packWeights(packer, kernel, nest, schedule)));
    else if (operand.coded)
      argument = add(
          arith::ConstantOp::create(b, loc, packer.packCodes(operand, nest)));
    else if (arguments.isPacked.back())
      argument = add(arith::ConstantOp::create(
          b, loc, packer.pack(operand, access, nest, schedule)));
    else if (!isResult(operand) && operand.blockShape.empty())
      argument = add(operand.layout.empty()
                         ? operand.value
                         : transpose(b, loc, operand.value, operand.layout));
  }
  for (Value scalar : kernel.scalars)
    arguments.scalars.push_back(add(scalar));
  for (auto [loop, source] :
       llvm::zip(planned.kernel.loops, kernel.extentSources))
    arguments.extents.push_back(
        loop.isDynamic ? add(getSize(b, loc, source.first, source.second))
                       : -1);
  return arguments;
}

SmallVector<Type> KernelCall::getTypes() const {
  return llvm::to_vector(ValueRange(values.getArrayRef()).getTypes());
}

func::CallOp KernelCall::finish(func::FuncOp function) {
  auto call = func::CallOp::create(b, last.root->getLoc(), function,
                                   values.getArrayRef());
  auto result = call.result_begin();
  for (const Operand &operand : last.operands)
    if (isResult(operand))
      replaceOutput(b, operand, *result++);
  return call;
}
