// The order in which the axes of the tensors between kernels are stored.
//
// A convolution is fastest with its channels in the vector lanes, but frontends
// emit NCHW. A tensor that only kernels touch can be stored as NHWC at no cost,
// by permuting their subscripts. Each such tensor has those two orders to
// choose from. The search is local: it flips all of them, then each alone, and
// keeps a flip if the kernels around it are predicted faster.

#include "Layouts.h"

#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

void Layouts::store(size_t kernel, ArrayRef<int64_t> order) {
  Value value = kernels[kernel].kernel.operands.back().value;
  for (size_t index : users[value]) {
    PlannedKernel &user = kernels[index];
    for (Operand &operand : user.kernel.operands)
      if (operand.value == value)
        operand.setLayout(order);
    LoopNest nest = getLoopNest(user.kernel, planner.getMachine());
    for (auto [access, old] : llvm::zip(nest.accesses, user.nest.accesses))
      access.reuseDistanceBytes = old.reuseDistanceBytes;
    user.nest = std::move(nest);
  }
}

llvm::Error Layouts::set(size_t kernel, ArrayRef<int64_t> order) {
  auto type = dyn_cast<RankedTensorType>(
      kernels[kernel].kernel.operands.back().value.getType());
  if (!type)
    return llvm::createStringError("'layout' needs an output that is a tensor");
  if (static_cast<int64_t>(order.size()) != type.getRank() ||
      !isPermutationVector(order))
    return llvm::createStringError("'layout' must name each of the output's " +
                                   Twine(type.getRank()) + " axes once");
  store(kernel, order);
  return llvm::Error::success();
}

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

std::vector<Layouts::Alternative> Layouts::findAlternatives() const {
  auto isFixed = [&](size_t index) {
    return kernels[index].kernel.root->hasAttr(kScheduleAttrName);
  };
  std::vector<Alternative> alternatives;
  DenseMap<Value, int64_t> channelsOf;
  for (auto [index, planned] : llvm::enumerate(kernels)) {
    const Operand &output = planned.kernel.operands.back();
    std::optional<int64_t> channels = findChannels(planned.kernel, channelsOf);
    if (!channels || !output.isInternal || !output.layout.empty())
      continue;
    channelsOf[output.value] = *channels;
    Alternative alternative{
        index, llvm::to_vector(llvm::seq<int64_t>(output.subscript.size())),
        users.lookup(output.value)};
    std::rotate(&alternative.order[*channels],
                &alternative.order[*channels] + 1, alternative.order.end());
    bool isInnermost = llvm::all_of(
        output.getStoredType().getShape().drop_front(*channels + 1),
        [](int64_t size) { return size == 1; });
    if (!isInnermost && llvm::none_of(alternative.kernels, isFixed))
      alternatives.push_back(std::move(alternative));
  }
  return alternatives;
}

void Layouts::flip(const Alternative &alternative) {
  bool isWritten =
      kernels[alternative.producer].kernel.operands.back().layout.empty();
  store(alternative.producer,
        isWritten ? ArrayRef(alternative.order) : ArrayRef<int64_t>());
}

double Layouts::getSeconds(ArrayRef<size_t> some) {
  planner.searchInParallel(
      kernels.front().kernel.root->getContext(),
      llvm::map_to_vector(some, [&](size_t index) -> const LoopNest * {
        return &kernels[index].nest;
      }));
  double seconds = 0;
  for (size_t index : some)
    seconds += planner.search(kernels[index].nest).cost.seconds;
  return seconds;
}

void Layouts::choose() {
  std::vector<Alternative> alternatives = findAlternatives();
  if (alternatives.empty())
    return;
  llvm::SetVector<size_t> affected;
  for (const Alternative &alternative : alternatives)
    affected.insert_range(alternative.kernels);
  // A lone change costs a transposition on each side, so try all at once first.
  auto flipAll = [&] {
    for (const Alternative &alternative : alternatives)
      flip(alternative);
  };
  double asWritten = getSeconds(affected.getArrayRef());
  flipAll();
  if (getSeconds(affected.getArrayRef()) >= asWritten)
    flipAll();
  for (const Alternative &alternative : alternatives) {
    double seconds = getSeconds(alternative.kernels);
    flip(alternative);
    if (getSeconds(alternative.kernels) >= seconds)
      flip(alternative);
  }
}
