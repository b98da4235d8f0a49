// The order in which the axes of the tensors between kernels are stored.
//
// A convolution is fastest with its channels in the vector lanes, but frontends
// emit NCHW. A tensor that only kernels touch can be stored as NHWC at no cost,
// by permuting their subscripts. Each such tensor has those two orders to
// choose from. The search is local: it flips all of them, then each alone, and
// keeps a flip if the kernels around it are predicted faster.

#include "Bands.h"

#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// A tensor, the order that it is not stored in, and the one that it is.
struct Alternative {
  Value value;
  SmallVector<int64_t> other, present;
};
} // namespace

/// The axis of the output along which the weights vary, or else the one that
/// runs with the channels of an input.
static std::optional<int64_t>
findChannels(const Kernel &kernel, const DenseMap<Value, int64_t> &channelsOf) {
  LoopMask weights = 0, inherited = 0;
  for (const Operand &operand : kernel.operands) {
    if (operand.constant && operand.role == Access::Role::Stream)
      weights |=
          getStoredIndex(*operand.constant, operand.subscript).getLoops();
    if (operand.coded)
      for (const LinearIndex &index : operand.subscript)
        weights |= index.getLoops();
    if (auto known = channelsOf.find(operand.value); known != channelsOf.end())
      inherited |= operand.subscript[known->second].getLoops();
  }
  const Subscript &written = kernel.operands.back().subscript;
  for (int64_t axis = written.size(); axis-- > 0;)
    if (written[axis].getLoops() & (weights ? weights : inherited))
      return axis;
  return std::nullopt;
}

/// The longest axis of `value` that the convolution `reader` sums over.
static std::optional<int64_t> findSummedAxis(const Kernel &reader,
                                             Value value) {
  std::optional<int64_t> found;
  int64_t longest = 1;
  if (llvm::none_of(reader.operands, std::mem_fn(&Operand::isWeights)))
    return found;
  for (const Operand &operand : reader.operands)
    for (auto [axis, index] : llvm::enumerate(operand.subscript)) {
      if (operand.value != value || !llvm::has_single_bit(index.getLoops()))
        continue;
      const Loop &loop = reader.loops[llvm::countr_zero(index.getLoops())];
      if (loop.isReduction && loop.extent > longest) {
        longest = loop.extent;
        found = axis;
      }
    }
  return found;
}

/// The tensors that could have their channels innermost, and do not. Those of
/// a kernel with a recorded schedule stay as they are.
static std::vector<Alternative>
findAlternatives(ArrayRef<PlannedKernel> kernels, const KernelUsers &users) {
  auto isFixed = [&](size_t index) {
    return kernels[index].kernel.root->hasAttr(kScheduleAttrName);
  };
  std::vector<Alternative> alternatives;
  DenseMap<Value, int64_t> channelsOf;
  for (const PlannedKernel &planned : kernels) {
    const Operand &output = planned.kernel.operands.back();
    std::optional<int64_t> channels = findChannels(planned.kernel, channelsOf);
    if (!channels && !planned.kernel.sparse)
      channels = findSummedAxis(kernels[users.at(output.value).back()].kernel,
                                output.value);
    if (!channels || !output.isInternal || !output.layout.empty())
      continue;
    channelsOf[output.value] = *channels;
    auto order = llvm::to_vector(llvm::seq<int64_t>(output.subscript.size()));
    std::rotate(&order[*channels], &order[*channels] + 1, order.end());
    bool isInnermost = llvm::all_of(
        output.getStoredType().getShape().drop_front(*channels + 1),
        [](int64_t size) { return size == 1; });
    if (!isInnermost && llvm::none_of(users.at(output.value), isFixed))
      alternatives.push_back({output.value, order});
  }
  return alternatives;
}

/// Makes `user` touch `value` with its axes in `order`.
static void setLayout(PlannedKernel &user, Value value, ArrayRef<int64_t> order,
                      const Machine &machine) {
  for (Operand &operand : user.kernel.operands)
    if (operand.value == value)
      operand.setLayout(order);
  LoopNest old = std::exchange(user.nest, getLoopNest(user.kernel, machine));
  for (auto [access, before] : llvm::zip(user.nest.accesses, old.accesses)) {
    access.reuseDistanceBytes = before.reuseDistanceBytes;
    access.sharedPacking = before.sharedPacking;
    access.isSharedWithFewRows = before.isSharedWithFewRows;
  }
}

/// Flips all of `some`, and back again unless their kernels are then faster.
static void tryFlipping(MutableArrayRef<Alternative> some,
                        MutableArrayRef<PlannedKernel> kernels,
                        const KernelUsers &users, KernelPlanner &planner) {
  llvm::SetVector<const LoopNest *> nests;
  for (const Alternative &alternative : some)
    for (size_t index : users.at(alternative.value))
      nests.insert(&kernels[index].nest);
  auto getSeconds = [&] {
    planner.searchInParallel(some[0].value.getContext(), nests.getArrayRef());
    double seconds = 0;
    for (const LoopNest *nest : nests)
      seconds += planner.search(*nest).cost.seconds;
    return seconds;
  };
  auto flip = [&] {
    for (auto &[value, other, present] : some) {
      std::swap(other, present);
      for (size_t index : users.at(value))
        setLayout(kernels[index], value, present, planner.getMachine());
    }
  };
  double before = getSeconds();
  flip();
  if (getSeconds() >= before)
    flip();
}

LogicalResult
KernelPlanner::chooseLayouts(MutableArrayRef<PlannedKernel> kernels) {
  KernelUsers users = findUsers(kernels);
  for (PlannedKernel &planned : kernels) {
    ArrayRef<int64_t> order = planned.choice.schedule.layout;
    const Operand &output = planned.kernel.operands.back();
    // Loops have no way to transpose a result back for other ops.
    if (order.empty() ||
        (options.backEnd == BackEnd::Loops && !output.isInternal))
      continue;
    auto reject = [&] {
      return planned.kernel.root->emitError("illegal ")
             << kScheduleAttrName << ": 'layout' ";
    };
    if (!isa<TensorType>(output.value.getType()))
      return reject() << "needs an output that is a tensor";
    if (order.size() != output.subscript.size() || !isPermutationVector(order))
      return reject() << "must name each of the output's "
                      << output.subscript.size() << " axes once";
    for (size_t index : users[output.value])
      setLayout(kernels[index], output.value, order, machine);
  }

  std::vector<Alternative> alternatives = findAlternatives(kernels, users);
  // A lone change costs a transposition on each side, so try all at once first.
  if (!alternatives.empty())
    tryFlipping(alternatives, kernels, users, *this);
  for (Alternative &alternative : alternatives)
    tryFlipping(alternative, kernels, users, *this);
  return success();
}
