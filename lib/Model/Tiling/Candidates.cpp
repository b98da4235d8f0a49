// The discrete choices of a schedule: all but its cache tiles.

#include "ridge/Model/Tiling/Candidates.h"

#include "ridge/Model/Tiling/RegisterCost.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace ridge;
using namespace ridge::tiling;

// Register tiles kept for each choice of loops and packing. The core's time
// ranks them; cache traffic then separates those that nearly tie.
static constexpr size_t kShapesKept = 3;
// Vectors side by side in a register tile.
static constexpr int64_t kVectorCounts[] = {1, 2, 3, 4, 6, 8};
// A row that is read in place needs an address register, and x86-64 has 16.
static constexpr int64_t kMaxRows = 14;
// A loop body of this many slots hides its own overhead; more is only code.
static constexpr double kBodySlots = 24;
// Windows of up to this width are unrolled whole.
static constexpr int64_t kMaxWindow = 7;

namespace {
class Enumerator {
public:
  Enumerator(const LoopNest &nest, const Target &target)
      : nest(nest), target(target) {
    for (const Work &work : nest.work)
      if (work.isInReduction == (nest.accumulators > 0))
        slotsPerPoint += work.slots;
    orderReductions();
  }

  void addVectorLoop(int v);

  std::vector<Schedule> candidates;

private:
  void orderReductions();
  bool isWorthVectorizing(int v) const;
  void addShapes(const Schedule &base, int u);
  void unrollReduction(Schedule &schedule) const;
  llvm::SmallVector<Schedule, 4> getPackings(const Schedule &schedule) const;
  void addOrders(const Schedule &schedule, int u);

  const LoopNest &nest;
  const Target &target;
  double slotsPerPoint = 0;
  /// The loops as written, with the reductions in the order that they run in.
  llvm::SmallVector<int64_t> order;
};
} // namespace

/// Constants are packed to suit, so the reductions follow the first input that
/// is not one through memory.
void Enumerator::orderReductions() {
  order = Schedule::getTrivial(nest.loops.size()).order;
  const auto *input = llvm::find_if(nest.accesses, [](const Access &access) {
    return access.role == Access::Role::Stream && !access.isConstant;
  });
  if (!nest.canReorder || input == nest.accesses.end())
    return;
  auto *reductions =
      std::stable_partition(order.begin(), order.end(), [&](int64_t d) {
        return !nest.loops[d].isReduction;
      });
  std::stable_sort(reductions, order.end(), [&](int64_t a, int64_t b) {
    return std::abs(input->strides[a]) > std::abs(input->strides[b]);
  });
}

bool Enumerator::isWorthVectorizing(int v) const {
  if (nest.loops[v].isUnit() || (nest.loops[v].isReduction && !nest.canReorder))
    return false;
  // Along a parallel loop, packing or a transpose can mend any stride.
  if (!nest.loops[v].isReduction && nest.accumulators)
    return true;
  return nest.getNextLoop(v) < 0 ||
         llvm::any_of(
             nest.accesses,
             [&](const Access &access) { return access.hasUnitStride(v); });
}

void Enumerator::unrollReduction(Schedule &schedule) const {
  int k = -1;
  int64_t lanes = schedule.getLanes(nest, target);
  double points = 1.0 / lanes;
  for (int64_t d : order) {
    points *= schedule.registers[d];
    if (nest.loops[d].isReduction && !nest.loops[d].isUnit())
      k = d;
  }
  if (k < 0 || has(nest.getReductionLoops(), schedule.vectorLoop))
    return;
  int64_t extent = nest.loops[k].extent;
  int64_t most = kBodySlots / (points * std::max(1.0, slotsPerPoint));
  if (extent <= kMaxWindow && !nest.loops[k].isDynamic)
    schedule.registers[k] = extent <= 2 * most ? extent : 1;
  else
    schedule.registers[k] = llvm::bit_floor<uint64_t>(
        std::clamp<int64_t>(std::min(most, extent), 1, 4));
  if (findSlidingWindow(nest, schedule) &&
      countLiveRegisters(nest, schedule, target) > target.vectorRegisters)
    schedule.registers[k] = 1;
  // Unrolling lets rows that run along the reduction be transposed in blocks.
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    VectorAccess::Kind kind = classify(access, schedule).kind;
    if (!schedule.isPacked(position) && access.hasUnitStride(k) &&
        schedule.registers[schedule.vectorLoop] == lanes &&
        points + lanes < target.vectorRegisters &&
        (kind == VectorAccess::Gathered || kind == VectorAccess::Transposed))
      schedule.registers[k] = std::min(extent, lanes);
  }
}

llvm::SmallVector<Schedule, 4>
Enumerator::getPackings(const Schedule &schedule) const {
  llvm::SmallVector<Schedule, 4> packings = {schedule};
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    if (getPanelLoop(access, nest, schedule) < 0)
      continue;
    bool isReused = false;
    for (auto [d, loop] : llvm::enumerate(nest.loops))
      isReused |= !loop.isReduction && !loop.isUnit() && !access.strides[d];
    // Packing a constant is free, and packing what is read once is a loss.
    // Past two optional packs, the combinations are not worth the time.
    size_t count = packings.size();
    if (!access.isConstant && (!isReused || count == 4))
      continue;
    if (!access.isConstant)
      for (size_t i = 0; i < count; ++i)
        packings.push_back(Schedule(packings[i]));
    for (Schedule &packing : llvm::MutableArrayRef(packings).take_back(count))
      packing.packed.push_back(position);
  }
  return packings;
}

void Enumerator::addOrders(const Schedule &schedule, int u) {
  // Start from the order in which the output lies in memory.
  const Access &output = nest.accesses.back();
  Schedule base = schedule;
  llvm::stable_sort(base.order, [&](int64_t a, int64_t b) {
    auto rank = [&](int64_t d) {
      return std::tuple(nest.loops[d].isReduction, !nest.loops[d].isUnit(),
                        -output.strides[d]);
    };
    return rank(a) < rank(b);
  });
  size_t first = candidates.size();
  candidates.push_back(base);
  // Then move either side of the register tile innermost.
  for (int moved : {schedule.vectorLoop, u}) {
    if (moved < 0 || nest.loops[moved].isReduction)
      continue;
    Schedule other = base;
    std::stable_partition(other.order.begin(), other.order.end(), [&](int d) {
      return d != moved && !nest.loops[d].isReduction;
    });
    if (llvm::none_of(llvm::drop_begin(candidates, first),
                      [&](auto &known) { return known.order == other.order; }))
      candidates.push_back(other);
  }
}

void Enumerator::addShapes(const Schedule &base, int u) {
  Schedule shape = base;
  int v = shape.vectorLoop;
  int64_t lanes = std::max(1U, target.vectorBits / nest.laneBits);
  if (!nest.loops[v].isDynamic)
    lanes = std::min<int64_t>(lanes, llvm::PowerOf2Ceil(nest.loops[v].extent));
  // Without a reduction, rows are unrolled only to be transposed: one square of
  // them, or two where it takes that to fill a line.
  int64_t lineElements =
      target.caches.front().lineBytes / nest.accesses.back().elementBytes;
  int64_t mostRows =
      nest.accumulators ? kMaxRows : std::clamp(lineElements, lanes, 2 * lanes);
  if (u < 0 || !nest.loops[u].isDynamic)
    mostRows = u < 0 ? 1 : std::min(mostRows, nest.loops[u].extent);
  int64_t leastRows = std::min(nest.accumulators ? 2 : lanes, mostRows);

  // One list for each packing.
  llvm::SmallVector<std::vector<std::pair<double, Schedule>>, 4> ranked;
  for (int64_t vectors : kVectorCounts) {
    shape.registers[v] = vectors * lanes;
    if (vectors > 1 &&
        (shape.registers[v] - lanes >= nest.loops[v].extent ||
         (!nest.accumulators &&
          (u >= 0 || vectors * (slotsPerPoint + 6) > kBodySlots))))
      break;
    for (int64_t rows = leastRows; rows <= mostRows;
         rows += nest.accumulators ? 1 : lanes) {
      if (u >= 0)
        shape.registers[u] = rows;
      if (nest.accumulators && vectors * rows > 1 &&
          (countLiveRegisters(nest, shape, target) > target.vectorRegisters ||
           vectors * rows * slotsPerPoint > 8 * kBodySlots))
        break;
      llvm::SmallVector<Schedule, 4> packings = getPackings(shape);
      ranked.resize(std::max(ranked.size(), packings.size()));
      for (auto [packing, list] : llvm::zip(packings, ranked)) {
        unrollReduction(packing);
        double seconds =
            getRegisterCost(nest, packing, target).getLeastSeconds();
        list.emplace_back(seconds, std::move(packing));
      }
    }
  }
  for (auto &list : ranked) {
    std::vector<std::pair<double, size_t>> ranks;
    for (auto [position, entry] : llvm::enumerate(list))
      ranks.emplace_back(entry.first, position);
    llvm::sort(ranks);
    for (auto [seconds, position] :
         llvm::ArrayRef(ranks).take_front(kShapesKept))
      addOrders(list[position].second, u);
  }
}

void Enumerator::addVectorLoop(int v) {
  if (!isWorthVectorizing(v))
    return;
  Schedule base = Schedule::getTrivial(nest.loops.size());
  base.order = order;
  base.vectorLoop = v;
  addShapes(base, -1);
  llvm::SmallVector<int> unrolled;
  for (int u = 0, e = nest.loops.size(); u < e; ++u) {
    if (u == v || nest.loops[u].isUnit() || nest.loops[u].isReduction)
      continue;
    if (nest.accumulators ||
        llvm::any_of(nest.accesses, [&](const Access &access) {
          return access.hasUnitStride(u) && access.strides[v] > 1;
        }))
      unrolled.push_back(u);
  }
  for (int u : unrolled)
    addShapes(base, u);
  // Dot products share both operands if two parallel loops are unrolled.
  if (!nest.loops[v].isReduction || unrolled.size() < 2 ||
      llvm::count_if(nest.accesses, [&](const Access &access) {
        return access.hasUnitStride(v);
      }) < 2)
    return;
  int other = unrolled.end()[-2];
  for (int64_t rows : {2, 3, 4}) {
    base.registers[other] = rows;
    if (rows <= nest.loops[other].extent)
      addShapes(base, unrolled.back());
  }
}

std::vector<Schedule> tiling::getCandidates(const LoopNest &nest,
                                            const Target &target) {
  Enumerator enumerator(nest, target);
  for (unsigned v = nest.loops.size(); v-- > 0;)
    enumerator.addVectorLoop(v);
  enumerator.candidates.push_back(Schedule::getTrivial(nest.loops.size()));
  return std::move(enumerator.candidates);
}

std::vector<llvm::SmallVector<int64_t>>
tiling::getThreadSplits(const LoopNest &nest, int64_t threads) {
  llvm::SmallVector<unsigned> parallel;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isReduction && !loop.isUnit())
      parallel.push_back(d);
  std::vector<llvm::SmallVector<int64_t>> splits;
  auto add = [&](unsigned a, int64_t onA, unsigned b, int64_t onB) {
    if (onA > nest.loops[a].extent || onB > nest.loops[b].extent)
      return;
    splits.emplace_back(nest.loops.size(), 1);
    splits.back()[a] *= onA;
    splits.back()[b] *= onB;
  };
  for (int64_t count = threads; count > 1; count /= 2)
    for (auto [position, a] : llvm::enumerate(parallel)) {
      add(a, count, a, 1);
      for (unsigned b : llvm::drop_begin(parallel, position + 1))
        for (int64_t factor = 2; factor < count; ++factor)
          if (count % factor == 0)
            add(a, factor, b, count / factor);
    }
  return splits;
}
