// Counts the features of the loops that upstream's sparsifier generates.
//
// The sparsifier nests one loop for each level, and the share of a loop's
// iterations that run follows from the nonzeros under that prefix of levels.
// For `y[i] += A[i, j] * x[j]`, with 1,000 rows of CSR and 10,000 nonzeros:
//
//   for i   starts once,        runs 1,000 times:   y is written in order
//     for j starts 1,000 times, runs 10,000 times:  x is read scattered
//
// Each operand is accessed in the deepest loop that indexes it. A loop over two
// sparse levels must merge their coordinates, with a branch in every step.

#include "KernelFeatures.h"

#include "ridge/Model/Sparse/LoopOrder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace ridge;
using llvm::SmallVector;
using F = Feature;

namespace {

/// One generated loop, with the prefix of loops that ends in it.
struct Step {
  int loop = kNoLoop;
  double size = 1;
  /// Whether it walks inside a block.
  bool inBlock = false;
  /// How often it starts, and how often its body runs.
  double starts = 1;
  double iterations = 1;
  /// How many sparse levels it walks, and whether it must merge them.
  unsigned sparseLevels = 0;
  bool merges = false;
};

class LoopCounter {
public:
  LoopCounter(const SparseNest &nest, const SparseMachine &machine,
              llvm::ArrayRef<int> order);

  bool canVectorize() const;
  KernelFeatures count(unsigned lanes);

private:
  /// The level of `operand` that `step` walks, or -1.
  int levelAt(unsigned operand, const Step &step) const;
  void addSteps(llvm::ArrayRef<int> order);
  void countIterations();
  double accesses(const Step &step, double bytes, bool contiguous) const;
  void countEncodedInput(unsigned index);
  void countEncodedOutput(unsigned index);
  void countDenseOperand(unsigned index);
  void addFetches(unsigned index);

  const SparseNest &nest;
  const SparseMachine &machine;
  /// For each encoded operand, the storage of its levels.
  SmallVector<SmallVector<Features>, 3> storage;
  SmallVector<Step> steps;
  /// For each step, the stored share of each input down to it.
  SmallVector<SmallVector<double, 3>> shares;
  KernelFeatures result;
};

} // namespace

LoopCounter::LoopCounter(const SparseNest &nest, const SparseMachine &machine,
                         llvm::ArrayRef<int> order)
    : nest(nest), machine(machine) {
  for (const NestOperand &operand : nest.operands) {
    storage.emplace_back();
    if (operand.format.isEncoded())
      storage.back() = describeStorage(operand.format, *operand.sparsity,
                                       operand.elementBytes);
  }
  addSteps(order);
  countIterations();
}

int LoopCounter::levelAt(unsigned operand, const Step &step) const {
  const NestOperand &tensor = nest.operands[operand];
  for (auto [index, level] : llvm::enumerate(tensor.format.levels))
    if (tensor.loops[level.dim] == step.loop &&
        (level.modulus != 0) == step.inBlock)
      return index;
  return -1;
}

/// The loops inside blocks follow the last loop over blocks.
void LoopCounter::addSteps(llvm::ArrayRef<int> order) {
  for (int loop : order)
    steps.push_back({loop, static_cast<double>(nest.loopSizes[loop])});
  const auto *blocked = llvm::find_if(nest.operands, [](const NestOperand &in) {
    return in.format.isBlocked();
  });
  if (blocked == nest.operands.end())
    return;
  size_t at =
      llvm::find(order, loopsInLevelOrder(*blocked).back()) - order.begin();
  for (const Level &level : blocked->format.levels) {
    int loop = blocked->loops[level.dim];
    if (!level.modulus || loop == kNoLoop)
      continue;
    steps[llvm::find(order, loop) - order.begin()].size /= level.modulus;
    steps.insert(steps.begin() + ++at,
                 {loop, static_cast<double>(level.modulus), true});
  }
}

void LoopCounter::countIterations() {
  unsigned inputs = nest.inputs().size();
  SmallVector<double, 3> share(inputs, 1), slots(inputs, 1);
  double points = 1, starts = 1;
  for (Step &step : steps) {
    SmallVector<double, 3> absent = share;
    for (unsigned input = 0; input < inputs; ++input) {
      int level = levelAt(input, step);
      if (level < 0)
        continue;
      slots[input] *= step.size;
      const NestOperand &operand = nest.operands[input];
      double stored = storage[input][level][F::Entries];
      // Equal coordinates are skipped over, and start the next loop once.
      if (!operand.format.levels[level].unique && level == 0)
        stored = operand.sparsity->nonemptyRows(operand.format.levels[0].dim);
      share[input] = std::min(1.0, stored / slots[input]);
      if (operand.format.levels[level].isSparse()) {
        ++step.sparseLevels;
        absent[input] = 0;
      }
    }
    points *= step.size;
    step.starts = starts;
    step.iterations = starts = points * nest.support.chance(share);
    step.merges = step.sparseLevels > 1 ||
                  (step.sparseLevels && nest.support.chance(absent) > 0);
    shares.push_back(share);
  }
}

bool LoopCounter::canVectorize() const {
  return nest.canVectorize && !steps.back().merges &&
         !nest.output().format.isEncoded() &&
         llvm::none_of(nest.operands, [](const NestOperand &operand) {
           return operand.format.isBlocked() ||
                  operand.format.has(LevelKind::Singleton);
         });
}

/// The issue slots that one access in the body of `step` takes in all.
double LoopCounter::accesses(const Step &step, double bytes,
                             bool contiguous) const {
  double lanes = result.kernel.lanes;
  if (&step != &steps.back() || lanes == 1)
    return step.iterations;
  // A loop's last vector is partly masked, unless the lanes divide its size.
  double length = step.iterations / std::max(step.starts, 1.0);
  double vectors = step.sparseLevels ? std::min(length, length / lanes + 0.5)
                                     : std::ceil(length / lanes);
  // A gather pays for all its lanes, masked or not.
  return step.starts * vectors *
         (contiguous ? machine.slots(lanes * bytes)
                     : Machine::kGatherLoads * lanes);
}

void LoopCounter::countEncodedInput(unsigned index) {
  const NestOperand &operand = nest.operands[index];
  unsigned levels = operand.format.levels.size();
  double walks = 1, valueReads = 0;
  for (auto [depth, step] : llvm::enumerate(steps)) {
    int at = levelAt(index, step);
    if (at < 0)
      continue;
    const Level &level = operand.format.levels[at];
    const Features &stored = storage[index][at];
    // Where this operand is absent, the loop runs for the others alone.
    double present = 1, parents = stored[F::Positions];
    if (depth > 0)
      present = std::min(1.0, shares[depth - 1][index] /
                                  nest.support.chance(shares[depth - 1]));
    if (level.kind == LevelKind::Singleton)
      parents = operand.sparsity->nonemptyRows(operand.format.levels[0].dim);
    double starts = step.starts * (std::isnan(present) ? 0 : present);
    walks = starts / std::max(parents, 1.0);

    Features features = stored * walks;
    double reads = features[F::Entries];
    double vectorized = accesses(step, operand.elementBytes, true) /
                        std::max(step.iterations, 1.0);
    // A dense level is located, not walked, when a sparse one drives its loop.
    if (!level.isSparse() && step.sparseLevels)
      features[F::ScatteredReads] = step.iterations;
    else
      features[F::SequentialReads] = reads * (step.merges ? 4 : vectorized);
    if (level.isSparse() && level.kind != LevelKind::TwoOfFour) {
      unsigned outer = operand.format.levels[0].dim;
      double irregularity =
          operand.sparsity->rowLengths(outer).irregularity + 1 -
          operand.sparsity->nonemptyRows(outer) / operand.shape[outer] *
              !operand.format.levels[0].isSparse() -
          operand.format.levels[0].isSparse();
      features[F::Mispredictions] =
          mispredictedExits(std::min(starts, 2 * reads), irregularity) +
          (step.merges ? mispredictedExits(reads, 1) / 2 : 0);
    }
    valueReads = std::min(reads, step.iterations) * vectorized;
    result.terms.push_back({index, unsigned(at), level.kind, features});
  }
  Features values = storage[index].back() * walks;
  values[F::SequentialReads] = valueReads;
  result.terms.push_back({index, levels, LevelKind::Element, values});
}

/// Entries are appended if the loops come in the order of the levels. Else the
/// last level is gathered in a dense workspace, and sorted on the way out.
void LoopCounter::countEncodedOutput(unsigned index) {
  const Format &format = nest.output().format;
  unsigned levels = format.levels.size();
  bool expands = llvm::any_of(
      llvm::ArrayRef(steps).take_front(levels),
      [&](const Step &step) { return nest.isReduction(step.loop); });
  double entries = storage[index].back()[F::Entries];
  for (auto [at, stored] : llvm::enumerate(storage[index])) {
    Features features = stored;
    // Every insertion checks each level on its way down.
    features[F::SequentialWrites] = entries;
    if (expands && at + 1 == levels)
      features[F::ScatteredWrites] =
          entries *
          std::log2(2 + entries / std::max(stored[F::Positions], 1.0));
    if (expands && at == levels)
      features[F::ScatteredWrites] = 2 * steps.back().iterations;
    LevelKind kind = at < levels ? format.levels[at].kind : LevelKind::Element;
    result.terms.push_back({index, unsigned(at), kind, features});
  }
}

void LoopCounter::addFetches(unsigned index) {
  const NestOperand &operand = nest.operands[index];
  for (auto [input, sparse] : llvm::enumerate(nest.inputs())) {
    const auto &levels = sparse.format.levels;
    for (size_t at = levels.size(); at-- > 1;) {
      int loop = sparse.loops[levels[at].dim];
      if (!levels[at].isSparse() || levels[at].dim == levels[0].dim ||
          !llvm::is_contained(operand.loops, loop))
        continue;
      // Each coordinate picks what the loops inside the sparse ones read.
      double bytes = operand.elementBytes, walks = 1;
      bool inside = true;
      for (const Step &step : llvm::reverse(steps)) {
        bool own = levelAt(input, step) >= 0;
        inside &= !own;
        if (!own && !inside)
          walks *= step.size;
        else if (!own && llvm::is_contained(operand.loops, step.loop))
          bytes *= step.size;
      }
      ScatteredReads reads{*sparse.sparsity, levels[0].dim, levels[at].dim,
                           bytes};
      result.terms.push_back(
          countFetches(reads, walks, index, *machine.hardware));
      return;
    }
  }
}

void LoopCounter::countDenseOperand(unsigned index) {
  const NestOperand &operand = nest.operands[index];
  bool isOutput = index + 1 == nest.operands.size();
  double bytes = operand.elements() * operand.elementBytes;
  // The access is hoisted out of the loops that do not index the operand.
  auto uses = [&](const Step &step) {
    return llvm::is_contained(operand.loops, step.loop);
  };
  auto deepest = llvm::find_if(llvm::reverse(steps), uses);
  Features features;
  if (deepest != steps.rend()) {
    bool inOrder = deepest->loop == loopsInLevelOrder(operand).back() &&
                   (!deepest->sparseLevels || deepest->inBlock);
    Feature read = inOrder ? F::SequentialReads : F::ScatteredReads;
    Feature write = inOrder ? F::SequentialWrites : F::ScatteredWrites;
    features[isOutput ? write : read] =
        accesses(*deepest, operand.elementBytes, inOrder);
    // A constant of mostly zeros pays for all of them if it is stored dense.
    if (!isOutput && !operand.isConstant)
      bytes = std::min(bytes, deepest->iterations * operand.elementBytes);
    // A walk across the rows of an operand takes a cache line for each element.
    if (!inOrder && !deepest->sparseLevels && !machine.target.hasOnlyRates() &&
        bytes > machine.target.caches[0].capacityBytes)
      features[F::FetchedBytes] =
          deepest->iterations * machine.target.caches[0].lineBytes;
    addFetches(index);
  }
  features[F::ValueBytes] = bytes;
  result.footprintBytes += bytes;
  if (isOutput) {
    features[F::SequentialWrites] += machine.slots(bytes);
    features[F::ValueBytes] *= nest.startsFromZero ? 1 : 2;
    const Step &last = steps.back();
    if (!uses(last)) {
      double sums = deepest == steps.rend() ? 1 : deepest->iterations;
      double adds = last.iterations / result.kernel.lanes;
      features[F::ChainedAdds] = chainedAdds(adds, adds / std::max(sums, 1.0));
      // Lanes are summed in halves.
      features[F::ChainedAdds] += last.starts * std::log2(result.kernel.lanes);
    }
  }
  result.terms.push_back({index, 0, LevelKind::Operand, features});
}

KernelFeatures LoopCounter::count(unsigned lanes) {
  result = {{lanes > 1 ? KernelKind::Vector : KernelKind::Scalar, 1, lanes}};
  for (auto [index, operand] : llvm::enumerate(nest.operands)) {
    result.footprintBytes += storedBytes(storage[index]);
    if (!operand.format.isEncoded())
      countDenseOperand(index);
    else if (index + 1 < nest.operands.size())
      countEncodedInput(index);
    else
      countEncodedOutput(index);
  }
  // Loops that no level accounts for.
  Features loops;
  for (const Step &step : steps)
    if (step.merges ||
        llvm::none_of(llvm::seq(nest.inputs().size()),
                      [&](size_t input) { return levelAt(input, step) >= 0; }))
      loops[F::SequentialReads] +=
          accesses(step, nest.output().elementBytes, true) + 4 * step.starts;
  result.terms.push_back(
      {unsigned(nest.inputs().size()), 0, LevelKind::Dense, loops});

  // Only a counted outer loop over distinct parts of the output is split.
  const Step &outer = steps.front();
  if (nest.output().format.isEncoded() || nest.isReduction(outer.loop) ||
      outer.merges || steps.size() == 1 || nest.hasDynamicSizes)
    return result;
  result.indivisibleShare = 1 / std::max(outer.iterations, 1.0);
  for (const NestOperand &input : nest.inputs()) {
    if (!input.format.isEncoded())
      continue;
    const Level &first = input.format.levels[0];
    if (!first.unique || input.format.isBlocked())
      result.indivisibleShare = 1;
    else if (input.loops[first.dim] == outer.loop)
      result.indivisibleShare = std::max(
          result.indivisibleShare, longestRowShare(*input.sparsity, first.dim));
  }
  return result;
}

/// Upstream converts an operand by listing it as COO and sorting the list.
static void addConversion(KernelFeatures &features, const SparseNest &nest,
                          unsigned operand) {
  double entries = nest.operands[operand].sparsity->nonzeros();
  features.terms.push_back(
      {operand,
       0,
       LevelKind::Compressed,
       {{F::ScatteredReads, entries * std::log2(2 + entries)},
        {F::SequentialWrites, 4 * entries}}});
  features.convertsOperand = true;
  features.indivisibleShare = 1;
}

std::vector<KernelFeatures>
ridge::countUpstreamKernels(const SparseNest &nest,
                            const SparseMachine &machine, unsigned lanes) {
  std::optional<SparseLoopOrder> order = orderSparseLoops(nest);
  if (!order || order->loops.empty())
    return {};
  SparseNest walked = nest;
  if (order->convertedOperand) {
    NestOperand &operand = walked.operands[*order->convertedOperand];
    if (operand.format.isBlocked())
      return {};
    auto *level = operand.format.levels.begin();
    for (int loop : order->loops)
      for (auto [dim, own] : llvm::enumerate(operand.loops))
        if (own == loop)
          (level++)->dim = dim;
  }
  LoopCounter counter(walked, machine, order->loops);
  std::vector<KernelFeatures> kernels = {counter.count(1)};
  if (order->convertedOperand)
    addConversion(kernels.back(), nest, *order->convertedOperand);
  else if (counter.canVectorize() && lanes > 1)
    kernels.push_back(counter.count(lanes));
  return kernels;
}
