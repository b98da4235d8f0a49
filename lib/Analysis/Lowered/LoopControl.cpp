// Counts the trips of lowered code, by running samples of its loop control.
//
// A loop whose variable decides no inner bound runs one trip that stands for
// all. Others run their first, their last (where the remainder is) and evenly
// spaced ones in between.
//
// In `for i in 0..100 step 32: for j in i..min(i + 32, 100): a[j] += 1`, all
// four trips of i run, and j has 25 trips on average.

#include "CodeTree.h"

#include "Model/Sparse/KernelFeatures.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Node = CodeTree::Node;

// The trips that are sampled in a whole nest, unless it is very deep, and the
// most that are run before giving up.
static constexpr double kSamples = 512;
static constexpr int64_t kMaxRuns = 200000;

namespace {
/// A trip that is run, and how many it stands for.
struct Sample {
  int64_t trip;
  double share;
};

struct ControlRunner {
  Slots runTrip(Node &node, Addresses &frame, int64_t trip, double weight,
                double samples);
  Slots runLoop(Node &node, Addresses &frame, double weight, double samples);
  Node *chooseSide(ArrayRef<Node *> sides, Addresses &frame, double samples);

  LoopTree &tree;
  const Machine &machine;
  /// Those that may be used, and those that the enclosing loops have started.
  double threads, working = 1;
  int64_t runs = 0;
  /// A trip count that is not a number.
  Count gap;
  DenseMap<Node *, int64_t> lastTrips{};
  /// How often, in one thread, data ends a loop elsewhere than the last time.
  double irregularExits = 0;
};
} // namespace

/// Returns the slots of one trip through `node`, which stands for `weight`.
Slots ControlRunner::runTrip(Node &node, Addresses &frame, int64_t trip,
                             double weight, double samples) {
  node.trips += weight;
  Slots total = node.scalar;
  if (!node.isLowered)
    gap = Count::unknown("a branch is not lowered");
  if (++runs > kMaxRuns)
    gap = Count::unknown("a size changes in too many iterations");
  if (node.children.empty() || !gap.isNumber())
    return total;
  node.enter(frame, trip, [&](Addresses &inner) {
    for (ArrayRef<Node *> rest = node.children; !rest.empty();) {
      Node *child = rest.front();
      ArrayRef<Node *> sides = rest.take_front(
          child->kind == Node::Side ? child->op->getNumRegions() : 1);
      rest = rest.drop_front(sides.size());
      for (Node *side : sides)
        side->entries += weight;
      if (child->kind == Node::Side)
        child = chooseSide(sides, inner, samples);
      total = total + (child->kind == Node::Loop
                           ? runLoop(*child, inner, weight, samples)
                           : runTrip(*child, inner, 0, weight, samples));
    }
  });
  return total;
}

/// The side that the condition picks, or else the dearest.
Node *ControlRunner::chooseSide(ArrayRef<Node *> sides, Addresses &frame,
                                double samples) {
  if (auto branch = dyn_cast<scf::IfOp>(sides[0]->op))
    if (Count holds = frame.sizes.integer(branch.getCondition());
        holds.isNumber())
      return sides[holds.is(0)];
  auto slots = llvm::map_to_vector(sides, [&](Node *side) {
    return runTrip(*side, frame, 0, /*weight=*/0, samples).elapsed;
  });
  return sides[llvm::max_element(slots) - slots.begin()];
}

/// About so many `samples` are shared by `node` and the loops inside it.
static SmallVector<Sample> chooseTrips(const Node &node, int64_t trips,
                                       double samples) {
  if (!node.controls)
    return {{0, double(trips)}};
  int64_t between = trips - 2;
  int64_t pairs = std::max(1.0, std::pow(samples, 1.0 / node.controlDepth) / 2);
  SmallVector<Sample> chosen;
  if (between <= 2 * pairs) {
    for (int64_t trip = 0; trip < trips; ++trip)
      chosen.push_back({trip, 1});
    return chosen;
  }
  // Samples lie symmetrically, so that a count which grows linearly is exact.
  chosen = {{0, 1}, {trips - 1, 1}};
  double share = between / (2.0 * pairs);
  for (int64_t pair = 0; pair < pairs; ++pair) {
    int64_t trip = 1 + int64_t((pair + 0.5) * share);
    chosen.append({{trip, share}, {trips - 1 - trip, share}});
  }
  return chosen;
}

Slots ControlRunner::runLoop(Node &node, Addresses &frame, double weight,
                             double samples) {
  Count count = frame.sizes.getAxes(node.op)[node.position].trips;
  if (!count.isNumber())
    gap = count;
  if (!gap.isNumber() || count.is(0))
    return {};
  int64_t trips = *count;
  auto last = lastTrips.try_emplace(&node, trips).first;
  bool hasChanged = std::exchange(last->second, trips) != trips;
  if (hasChanged && tree.loops[node.index].isRagged)
    irregularExits += weight / working;
  // Each trip of a kernel's `forall` has a thread. Others share what is left.
  double team = 1;
  if (!isa<scf::ForOp, affine::AffineForOp>(node.op))
    team = isKernel(node.op->getParentOfType<FunctionOpInterface>())
               ? trips
               : std::clamp<double>(threads / working, 1, trips);
  llvm::SaveAndRestore withTeam(working, working * std::floor(team));
  team = std::floor(team);
  tree.loops[node.index].threads = team;
  tree.demand.threads = std::max<int64_t>(tree.demand.threads, working);
  if (team > 1 && team == working)
    tree.demand.fixedSeconds += weight * machine.forkJoinSeconds;

  SmallVector<Sample> chosen = chooseTrips(node, trips, samples);
  Slots total, busiest;
  for (auto [trip, share] : chosen) {
    Slots one =
        runTrip(node, frame, trip, weight * share, samples / chosen.size());
    total = total + one * share;
    busiest = one.elapsed > busiest.elapsed ? one : busiest;
  }
  if (team == trips)
    total = busiest;
  else if (team > 1)
    total = total * (std::ceil(trips / team) / trips);
  else if (int64_t vectors = trips / node.lanes; node.lanes > 1)
    total =
        node.vector * vectors + total * (double(trips % node.lanes) / trips);
  // The core looks ahead past a short loop, unless it ends elsewhere than
  // before. That hides the waits for its chain, and half of that for the
  // pipeline to fill.
  double steps = trips / team / node.lanes,
         latency = node.unrolledOps ? 0 : machine.getLatencySlots();
  if (hasChanged)
    total.elapsed = std::max(total.elapsed, steps * node.chainSlots) + latency;
  else
    total.elapsed =
        std::max(total.elapsed,
                 (steps - Machine::kOverlappedSteps) * node.chainSlots) +
        latency * std::clamp(steps / Machine::kOverlappedSteps, 0.5, 1.0);
  return total;
}

std::optional<Count> cost::runLoopControl(CodeTree &code, Addresses &frame,
                                          const Machine &machine,
                                          unsigned threads) {
  ControlRunner runner{code.model, machine, double(threads)};
  Node &root = code.nodes.front();
  root.entries = 1;
  code.model.demand.slots = runner.runTrip(root, frame, 0, 1, kSamples);
  if (!runner.gap.isNumber())
    return runner.gap;
  code.model.demand.slots.elapsed +=
      mispredictedExits(runner.irregularExits, 1) *
      Machine::kMispredictionCycles * machine.getCycleSlots();
  for (auto [node, loop] : llvm::zip_equal(code.nodes, code.model.loops))
    loop.trips = node.entries ? node.trips / node.entries : 0;
  return std::nullopt;
}
