// Cuts consecutive kernels into the stages of a band.
//
// A *stage* is a kernel, restricted to one block of the band's loops. That is
// legal if each stage reads only the block that an earlier one has just
// written. A softmax over rows can follow a matmul in blocks of rows; one over
// columns cannot. A stage is a loop nest like any other, with shorter loops and
// shorter reuse distances, so the usual search finds its schedule.

#include "Stages.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

KernelUsers tiling::findUsers(ArrayRef<PlannedKernel> kernels) {
  KernelUsers users;
  for (auto [index, planned] : llvm::enumerate(kernels))
    for (const Operand &operand : planned.kernel.operands)
      if (auto &list = users[operand.value];
          !planned.kernel.sparse && (list.empty() || list.back() != index))
        list.push_back(index);
  return users;
}

SmallVector<unsigned, 3> tiling::getOuterLoops(const Kernel &kernel,
                                               size_t depth) {
  SmallVector<unsigned, 3> outer;
  for (auto [d, loop] : llvm::enumerate(kernel.loops)) {
    if (loop.isUnit())
      continue;
    if (loop.isReduction || outer.size() == depth)
      break;
    outer.push_back(d);
  }
  return outer;
}

/// For each of `loops`, the one axis of `operand` that it alone runs along.
static std::optional<SmallVector<int64_t, 3>>
findAxes(const Operand &operand, ArrayRef<unsigned> loops) {
  SmallVector<int64_t, 3> axes;
  for (unsigned d : loops) {
    LinearIndex alone;
    alone.coefficients[d] = 1;
    const auto *found = llvm::find(operand.subscript, alone);
    if (found == operand.subscript.end() ||
        llvm::count_if(operand.subscript, [&](const LinearIndex &index) {
          return has(index.getLoops(), d);
        }) != 1)
      return std::nullopt;
    axes.push_back(found - operand.subscript.begin());
  }
  return axes;
}

/// Why a kernel can be in no band that shares `loops`.
static const char *findStageObstacle(const Kernel &kernel,
                                     ArrayRef<unsigned> loops) {
  if (kernel.sparse)
    return "a stage has a sparse operand";
  for (const Operand &operand : kernel.operands) {
    if (!isa<TensorType>(operand.value.getType()))
      return "a stage works on memrefs";
    if (operand.border || (operand.role == Access::Role::Output &&
                           &operand != &kernel.operands.back()))
      return "a stage has a padded output, or several";
    if (operand.isWeights())
      return "a stage reads weights";
  }
  for (const Node &node : kernel.nodes)
    for (unsigned d : loops)
      if (node.kind == Node::Position && has(node.loops, d))
        return "a stage computes with the index of a shared loop";
  return nullptr;
}

const char *tiling::findBandObstacle(ArrayRef<PlannedKernel> kernels,
                                     const KernelUsers &users, size_t index,
                                     size_t last, size_t depth) {
  const Kernel &kernel = kernels[index].kernel;
  SmallVector<unsigned, 3> loops = getOuterLoops(kernel, depth);
  if (loops.size() < depth)
    return "a stage has fewer outer parallel loops than 'block' has entries";
  if (kernels[index].stage ||
      kernel.last->getBlock() != kernels[last].kernel.last->getBlock())
    return "a stage is in another band or region";
  if (const char *obstacle = findStageObstacle(kernel, loops);
      obstacle || index == last)
    return obstacle;

  const Operand &output = kernel.operands.back();
  ArrayRef<size_t> touching = users.at(output.value);
  if (!output.isInternal || !output.layout.empty() || touching.back() > last ||
      touching.size() < 2)
    return "a stage's result is used outside the band, or has a layout";
  std::optional<SmallVector<int64_t, 3>> axes = findAxes(output, loops);
  for (size_t reader : touching) {
    const Kernel &other = kernels[reader].kernel;
    SmallVector<unsigned, 3> theirs = getOuterLoops(other, depth);
    for (auto [own, shared] : llvm::zip(loops, theirs))
      if (kernel.loops[own].isDynamic != other.loops[shared].isDynamic ||
          (!kernel.loops[own].isDynamic &&
           kernel.loops[own].extent != other.loops[shared].extent))
        return "the stages' outer loops differ";
    for (const Operand &operand : other.operands)
      if (operand.value == output.value &&
          (!axes || findAxes(operand, theirs) != axes))
        return "a stage reads beyond its own block";
  }
  return nullptr;
}

/// `kernel` with its shared `loops` shortened to `block`. The tensors that are
/// `passed` between stages shrink to one block too.
static Kernel cutOneBlock(Kernel kernel, ArrayRef<unsigned> loops,
                          ArrayRef<int64_t> block,
                          const DenseSet<Value> &passed) {
  for (Operand &operand : kernel.operands) {
    if (!passed.contains(operand.value))
      continue;
    operand.blockShape = llvm::to_vector<0>(operand.getStoredType().getShape());
    SmallVector<int64_t, 3> axes = *findAxes(operand, loops);
    for (auto [axis, size] : llvm::zip(axes, block))
      operand.blockShape[axis] = size;
  }
  for (auto [d, size] : llvm::zip(loops, block)) {
    kernel.loops[d] = {size};
    if (size > 1)
      continue;
    for (Operand &operand : kernel.operands)
      for (LinearIndex &index : operand.subscript)
        index.coefficients[d] = 0;
    for (Node &node : kernel.nodes)
      node.loops &= ~bit(d);
  }
  return kernel;
}

std::vector<Stage> tiling::makeStages(ArrayRef<PlannedKernel> kernels,
                                      const Band &band,
                                      const Machine &machine) {
  kernels = kernels.slice(band.first, band.last - band.first + 1);
  DenseSet<Value> passed, seen;
  for (const PlannedKernel &planned : kernels.drop_back())
    passed.insert(planned.kernel.operands.back().value);

  std::vector<Stage> stages;
  DenseMap<Value, double> blockBytes, outerBytes;
  for (const PlannedKernel &planned : kernels) {
    Stage &stage = stages.emplace_back();
    stage.loops = getOuterLoops(planned.kernel, band.block.size());
    stage.kernel = cutOneBlock(planned.kernel, stage.loops, band.block, passed);
    stage.nest = getLoopNest(stage.kernel, machine);
    stage.nest.isSerial = true;
    for (auto [operand, whole, part] :
         llvm::zip(stage.kernel.operands, planned.nest.accesses,
                   stage.nest.accesses)) {
      blockBytes[operand.value] = part.getSpanBytes(stage.nest.loops);
      if (!passed.contains(operand.value))
        outerBytes[operand.value] = whole.getSpanBytes(planned.nest.loops);
    }
  }
  double block = llvm::sum_of(llvm::make_second_range(blockBytes));
  double outer = llvm::sum_of(llvm::make_second_range(outerBytes));

  // Only the first stage to touch a new block of an outer tensor has to fetch
  // it.
  for (auto [planned, stage] : llvm::zip(kernels, stages))
    for (auto [operand, whole, part] :
         llvm::zip(stage.kernel.operands, planned.nest.accesses,
                   stage.nest.accesses)) {
      part.reuseDistanceBytes = block;
      if (passed.contains(operand.value))
        continue;
      if (has(whole.getLoops(), stage.loops.back()) &&
          seen.insert(operand.value).second)
        part.reuseDistanceBytes = std::max(whole.reuseDistanceBytes, outer);
      for (unsigned d : stage.loops)
        part.isAligned &=
            !has(whole.dynamicStrides, d) &&
            whole.strides[d] * whole.elementBytes % machine.getLineBytes() == 0;
    }
  return stages;
}

int64_t tiling::countBlocks(ArrayRef<PlannedKernel> kernels, const Band &band) {
  const Kernel &last = kernels[band.last].kernel;
  int64_t blocks = 1;
  for (auto [d, size] :
       llvm::zip(getOuterLoops(last, band.block.size()), band.block))
    blocks *= last.loops[d].extent / size;
  return llvm::divideCeil(blocks, band.threads);
}
