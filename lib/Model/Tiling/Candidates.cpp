// The discrete choices of a schedule: all but its cache tiles.
//
// For each loop that could fill the vector lanes, and each other parallel loop
// that could be unrolled beside it, this tries every register tile that fits
// the register file, with and without packing each input. It keeps the few on
// which the core is fastest, each in up to three loop orders. For a large f32
// matmul on AVX2, one of the results is the classic micro-kernel: 6 rows by 2
// vectors, reading packed panels of the right-hand side.

#include "ridge/Model/Tiling/Candidates.h"

#include "PlainCost.h"

#include "ridge/Model/Tiling/Lookahead.h"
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
// Windows of up to this width are unrolled whole.
static constexpr int64_t kMaxWindow = 7;

namespace {
class Enumerator {
public:
  Enumerator(const LoopNest &nest, const Machine &machine)
      : nest(nest), machine(machine) {
    for (const Work &work : nest.work)
      if (work.isInReduction == (nest.accumulators > 0))
        slotsPerPoint += work.slots;
    orderReductions();
  }

  void addVectorLoop(int vectorLoop);
  void addScalarLoops();

  std::vector<Schedule> candidates;

private:
  void orderReductions();
  bool isWorthVectorizing(int vectorLoop) const;
  bool isTransposed(int vectorLoop, int rowLoop) const;
  bool sharesLookup(int vectorLoop, int rowLoop) const;
  void addShapes(const Schedule &base, int rowLoop);
  void addWindows(Schedule shape, int rowLoop);
  void unrollReduction(Schedule &schedule) const;
  llvm::SmallVector<Schedule, 4> getPackings(const Schedule &schedule) const;

  const LoopNest &nest;
  const Machine &machine;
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
  // Unless one is packed already, and they have to follow that.
  for (const Access &access : nest.accesses) {
    if (!access.sharedPacking)
      continue;
    auto getPlace = [&](int64_t d) {
      return llvm::find(access.sharedPacking->axes,
                        std::pair(nest.loops[d].extent, access.strides[d]));
    };
    std::stable_sort(reductions, order.end(), [&](int64_t a, int64_t b) {
      return getPlace(a) < getPlace(b);
    });
  }
}

bool Enumerator::isWorthVectorizing(int vectorLoop) const {
  if (nest.loops[vectorLoop].isUnit() || !nest.canTile(bit(vectorLoop)) ||
      (nest.loops[vectorLoop].isReduction && !nest.canReorder))
    return false;
  // Along a parallel loop, packing or a transpose can mend any stride.
  if (!nest.loops[vectorLoop].isReduction && nest.accumulators)
    return true;
  return nest.getNextLoop(vectorLoop) < 0 ||
         llvm::any_of(
             nest.accesses,
             [&](const Access &access) {
               // Short rows are shuffled apart.
               int64_t stride = access.strides[vectorLoop];
               return access.hasUnitStride(vectorLoop) ||
                      (!nest.accumulators && stride > 1 &&
                       stride <= Machine::kMaxShuffledStride);
             });
}

/// Whether some operand's rows would be transposed to make the vectors.
bool Enumerator::isTransposed(int vectorLoop, int rowLoop) const {
  return llvm::any_of(nest.accesses, [&](const Access &access) {
    return access.hasUnitStride(rowLoop) && access.strides[vectorLoop] > 1 &&
           !(access.storage.scatteredLoops & (bit(vectorLoop) | bit(rowLoop)));
  });
}

/// Whether a lookup has an index for each lane, and the same ones in each row.
bool Enumerator::sharesLookup(int vectorLoop, int rowLoop) const {
  return llvm::any_of(nest.accesses, [&](const Access &access) {
    const Storage &storage = access.storage;
    return has(storage.scatteredLoops, vectorLoop) && access.strides[rowLoop] &&
           (!has(storage.scatteredLoops, rowLoop) ||
            has(storage.nearLoops, vectorLoop));
  });
}

void Enumerator::unrollReduction(Schedule &schedule) const {
  // Another back end does its own unrolling.
  if (nest.backEnd == BackEnd::Loops)
    return;
  int stepLoop = -1;
  int64_t lanes = schedule.getLanes(nest, machine);
  double points = 1.0 / lanes;
  for (int64_t d : order) {
    points *= schedule.registers[d];
    if (nest.loops[d].isReduction && !nest.loops[d].isUnit())
      stepLoop = d;
  }
  if (stepLoop < 0 || has(nest.getReductionLoops(), schedule.vectorLoop))
    return;
  int64_t extent = nest.loops[stepLoop].extent;
  int64_t most =
      Machine::kAmortizedBodySlots / (points * std::max(1.0, slotsPerPoint));
  if (extent <= kMaxWindow && !nest.loops[stepLoop].isDynamic)
    schedule.registers[stepLoop] = extent <= 2 * most ? extent : 1;
  else
    schedule.registers[stepLoop] = llvm::bit_floor<uint64_t>(
        std::clamp<int64_t>(std::min(most, extent), 1, 4));
  if (findSlidingWindow(nest, schedule) &&
      countLiveRegisters(nest, schedule, machine) > machine.vectorRegisters)
    schedule.registers[stepLoop] = 1;
  // Unrolling lets rows that run along the reduction be transposed in blocks.
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    VectorAccess::Kind kind = classify(access, schedule).kind;
    if (!schedule.isPacked(position) && access.hasUnitStride(stepLoop) &&
        schedule.registers[schedule.vectorLoop] == lanes &&
        points + lanes < machine.vectorRegisters &&
        (kind == VectorAccess::Gathered || kind == VectorAccess::Transposed))
      schedule.registers[stepLoop] = std::min(extent, lanes);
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
    bool isOptional = !access.isConstant && !access.packSlots;
    if (isOptional && (!isReused || count == 4))
      continue;
    if (isOptional)
      for (size_t i = 0; i < count; ++i)
        packings.push_back(Schedule(packings[i]));
    for (Schedule &packing : llvm::MutableArrayRef(packings).take_back(count))
      packing.packed.push_back(position);
  }
  return packings;
}

void tiling::addLoopOrders(const LoopNest &nest, const Schedule &schedule,
                           int rowLoop, std::vector<Schedule> &candidates) {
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
  for (int moved : {schedule.vectorLoop, rowLoop}) {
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

void Enumerator::addShapes(const Schedule &base, int rowLoop) {
  Schedule shape = base;
  int vectorLoop = shape.vectorLoop;
  int64_t lanes = machine.getLanes(nest.laneBits);
  if (!nest.loops[vectorLoop].isDynamic)
    lanes = std::min<int64_t>(
        lanes, llvm::PowerOf2Ceil(nest.loops[vectorLoop].extent));
  // Without a reduction, rows are unrolled only to be transposed: one square of
  // them, or two where it takes that to fill a line.
  int64_t lineElements =
      machine.getLineBytes() / nest.accesses.back().elementBytes;
  int64_t mostRows = nest.accumulators
                         ? Machine::kRowRegisters
                         : std::clamp(lineElements, lanes, 2 * lanes);
  if (rowLoop < 0 || !nest.loops[rowLoop].isDynamic)
    mostRows = rowLoop < 0 ? 1 : std::min(mostRows, nest.loops[rowLoop].extent);
  int64_t leastRows = std::min(nest.accumulators ? 2 : lanes, mostRows);
  // Or else they are unrolled to share the indices of a lookup.
  bool sharesIndices =
      !nest.accumulators && rowLoop >= 0 && sharesLookup(vectorLoop, rowLoop);
  if (sharesIndices && !isTransposed(vectorLoop, rowLoop))
    leastRows = mostRows = std::min<int64_t>(
        mostRows, slotsPerPoint > 4 * Machine::kAmortizedBodySlots
                      ? Machine::kLookupRows / 2
                      : Machine::kLookupRows);

  // One list for each packing.
  llvm::SmallVector<std::vector<std::pair<double, Schedule>>, 4> ranked;
  for (int64_t vectors : kVectorCounts) {
    // LLVM makes scalars of any other vector that a loop carries.
    if (nest.backEnd == BackEnd::Loops && nest.accumulators &&
        !llvm::isPowerOf2_64(vectors))
      continue;
    shape.registers[vectorLoop] = vectors * lanes;
    // A long body needs no unrolling, unless its ops wait for each other.
    bool overlaps = nest.bodyLatency > Machine::kPolynomialLatency &&
                    vectors <= Machine::kOverlappingChains;
    double mostSlots = Machine::kAmortizedBodySlots * (overlaps ? 8 : 1);
    if (vectors > 1 &&
        (shape.registers[vectorLoop] - lanes >= nest.loops[vectorLoop].extent ||
         (!nest.accumulators &&
          (rowLoop >= 0 || vectors * (slotsPerPoint + 6) > mostSlots))))
      break;
    if (llvm::any_of(nest.accesses, [&](const Access &access) {
          return access.strides[vectorLoop] &&
                 !fitsSharedPacking(access, shape.registers[vectorLoop]);
        }))
      continue;
    for (int64_t rows = leastRows; rows <= mostRows;
         rows += nest.accumulators ? 1 : lanes) {
      if (rowLoop >= 0)
        shape.registers[rowLoop] = rows;
      if (nest.accumulators && vectors * rows > 1 &&
          (countLiveRegisters(nest, shape, machine) > machine.vectorRegisters ||
           vectors * rows * slotsPerPoint > 8 * Machine::kAmortizedBodySlots))
        break;
      llvm::SmallVector<Schedule, 4> packings = getPackings(shape);
      ranked.resize(std::max(ranked.size(), packings.size()));
      for (auto [packing, list] : llvm::zip(packings, ranked)) {
        unrollReduction(packing);
        double slots =
            countRegisterSlots(nest, packing, machine).getLeast().elapsed;
        list.emplace_back(slots, std::move(packing));
      }
    }
  }
  for (auto &list : ranked) {
    std::vector<std::pair<double, size_t>> ranks;
    for (auto [position, entry] : llvm::enumerate(list))
      ranks.emplace_back(entry.first, position);
    llvm::sort(ranks);
    for (auto [slots, position] : llvm::ArrayRef(ranks).take_front(kShapesKept))
      addLoopOrders(nest, list[position].second, rowLoop, candidates);
  }
}

/// Where every FMA has a load of its own, as in a depthwise convolution, loads
/// bind. Rows of the output can share them if the window's rows are unrolled.
void Enumerator::addWindows(Schedule shape, int rowLoop) {
  int vectorLoop = shape.vectorLoop;
  if (!nest.canReorder || nest.backEnd == BackEnd::Loops ||
      nest.loops[vectorLoop].isReduction)
    return;
  for (auto [step, loop] : llvm::enumerate(nest.loops)) {
    auto slides = [&, step = step](const Access &access) {
      return access.role == Access::Role::Stream &&
             access.strides[vectorLoop] && access.strides[step] > 0 &&
             access.strides[rowLoop] == access.strides[step];
    };
    if (!loop.isReduction || loop.isDynamic || loop.isUnit() ||
        loop.extent > kMaxWindow || llvm::none_of(nest.accesses, slides))
      continue;
    shape.registers[step] = loop.extent;
    std::stable_partition(
        shape.order.begin(), shape.order.end(),
        [step = int64_t(step)](int64_t d) { return d != step; });
    for (int64_t vectors : {1, 2, 4}) {
      shape.registers[vectorLoop] = vectors * machine.getLanes(nest.laneBits);
      int64_t &rows = shape.registers[rowLoop],
              extent = nest.loops[rowLoop].extent;
      rows = std::min(Machine::kRowRegisters, extent);
      while (rows > 2 &&
             countLiveRegisters(nest, shape, machine) > machine.vectorRegisters)
        --rows;
      rows = llvm::divideCeil(extent, llvm::divideCeil(extent, rows));
      if (rows > 1 &&
          shape.registers[vectorLoop] < 2 * nest.loops[vectorLoop].extent)
        addLoopOrders(nest, getPackings(shape).front(), rowLoop, candidates);
    }
    return;
  }
}

/// Single loads can beat a gather instruction. Their loop is so short that it
/// is unrolled, to hide its own counter and branch.
void Enumerator::addScalarLoops() {
  Schedule scalar = Schedule::getTrivial(nest.loops.size());
  candidates.push_back(scalar);
  int inner = getInnermostLoop(nest);
  if (inner < 0 || nest.accumulators ||
      nest.loops[inner].extent < Machine::kLookupRows ||
      slotsPerPoint * Machine::kLookupRows > Machine::kAmortizedBodySlots ||
      llvm::none_of(
          nest.accesses,
          [&](const Access &access) {
            return has(access.storage.scatteredLoops, inner);
          }))
    return;
  scalar.registers[inner] = Machine::kLookupRows;
  candidates.push_back(scalar);
}

void Enumerator::addVectorLoop(int vectorLoop) {
  if (!isWorthVectorizing(vectorLoop))
    return;
  Schedule base = Schedule::getTrivial(nest.loops.size());
  base.order = order;
  base.vectorLoop = vectorLoop;
  addShapes(base, -1);
  llvm::SmallVector<int> unrolled;
  for (int rowLoop = 0, e = nest.loops.size(); rowLoop < e; ++rowLoop) {
    if (rowLoop == vectorLoop || nest.loops[rowLoop].isUnit() ||
        nest.loops[rowLoop].isReduction ||
        !nest.canTile(bit(rowLoop) | bit(vectorLoop)))
      continue;
    if (nest.accumulators || isTransposed(vectorLoop, rowLoop) ||
        sharesLookup(vectorLoop, rowLoop))
      unrolled.push_back(rowLoop);
  }
  for (int rowLoop : unrolled) {
    addShapes(base, rowLoop);
    addWindows(base, rowLoop);
  }
  // Dot products share both operands if two parallel loops are unrolled.
  if (!nest.loops[vectorLoop].isReduction || unrolled.size() < 2 ||
      llvm::count_if(nest.accesses, [&](const Access &access) {
        return access.hasUnitStride(vectorLoop);
      }) < 2)
    return;
  int other = unrolled.end()[-2];
  if (!nest.canTile(bit(other) | bit(unrolled.back())))
    return;
  for (int64_t rows : {2, 3, 4}) {
    base.registers[other] = rows;
    if (rows <= nest.loops[other].extent)
      addShapes(base, unrolled.back());
  }
}

std::vector<Schedule> tiling::getCandidates(const LoopNest &nest,
                                            const Machine &machine) {
  Enumerator enumerator(nest, machine);
  for (unsigned vectorLoop = nest.loops.size(); vectorLoop-- > 0;)
    enumerator.addVectorLoop(vectorLoop);
  enumerator.addScalarLoops();
  return std::move(enumerator.candidates);
}

std::vector<Schedule> tiling::getCandidatesAlong(int vectorLoop,
                                                 const LoopNest &nest,
                                                 const Machine &machine) {
  Enumerator enumerator(nest, machine);
  enumerator.addVectorLoop(vectorLoop);
  for (Schedule &candidate : enumerator.candidates)
    candidate.registers[vectorLoop] = llvm::alignTo(
        candidate.registers[vectorLoop], machine.getLanes(nest.laneBits));
  return std::move(enumerator.candidates);
}

std::vector<llvm::SmallVector<int64_t>>
tiling::getThreadSplits(const LoopNest &nest, int64_t threads) {
  llvm::SmallVector<unsigned> parallel;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (nest.canShare(d) && !loop.isUnit())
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
