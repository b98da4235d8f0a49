// How a loop nest is to be run, and what follows from that for each access.
//
// The model prices a schedule and the code generator emits it, and they must
// agree on the details. So both ask here whether, say, an access with a stride
// of 2 along the vector loop is shuffled or gathered, and whether it is
// prefetched. `verify` admits exactly the schedules that can be emitted, since
// users may write their own.

#include "ridge/Model/Tiling/Schedule.h"

#include "ridge/Model/Tiling/Algorithms.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ridge;
using namespace ridge::tiling;

// Far beyond any register file; larger bodies only make compilation crawl.
static constexpr int64_t kMaxUnrolledVectors = 1024;

Schedule Schedule::getTrivial(unsigned numLoops) {
  Schedule schedule;
  schedule.threads.assign(numLoops, 1);
  schedule.registers.assign(numLoops, 1);
  schedule.order = llvm::to_vector(llvm::seq<int64_t>(numLoops));
  return schedule;
}

int64_t Schedule::getThreadCount() const { return llvm::product_of(threads); }

bool Schedule::isPacked(unsigned access) const {
  return llvm::is_contained(packed, access);
}

bool Schedule::isTiled(const LoopNest &nest, unsigned loop) const {
  return llvm::any_of(tiles, [&](const auto &level) {
    return level[loop] != 0 && (nest.loops[loop].isDynamic ||
                                level[loop] < nest.loops[loop].extent);
  });
}

bool Schedule::splitsReduction(const LoopNest &nest) const {
  return llvm::any_of(order, [&](int64_t d) {
    return nest.loops[d].isReduction && isTiled(nest, d);
  });
}

int64_t Schedule::getLanes(const LoopNest &nest, const Machine &machine) const {
  if (vectorLoop < 0)
    return 1;
  int64_t native = machine.getLanes(nest.laneBits);
  return llvm::MinAlign(llvm::bit_floor<uint64_t>(native),
                        registers[vectorLoop]);
}

std::string Schedule::describe() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleave(registers, os << "registers ", "x");
  if (vectorLoop >= 0)
    os << " (vectors along loop " << vectorLoop << ")";
  for (const auto &level : tiles) {
    os << (&level == tiles.begin() ? ", tiles " : " then ");
    llvm::interleave(
        level, os,
        [&](int64_t size) { os << (size ? std::to_string(size) : "-"); }, "x");
  }
  llvm::interleave(order, os << ", order ", " ");
  if (!packed.empty())
    llvm::interleave(packed, os << ", packs input ", " and ");
  if (algorithm != Algorithm::Direct)
    os << ", algorithm " << getModel(algorithm).name;
  if (!layout.empty())
    llvm::interleave(layout, os << ", stores axes ", " ");
  if (getThreadCount() > 1)
    os << ", " << getThreadCount() << " threads";
  return text;
}

int tiling::getPanelLoop(const Access &access, const LoopNest &nest,
                         const Schedule &schedule) {
  if (access.role != Access::Role::Stream || !access.isVectorizable ||
      !access.isRegular() || !nest.canPack)
    return -1;
  int panel = -1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d) {
    bool isReduction = nest.loops[d].isReduction;
    bool spans =
        d == schedule.vectorLoop || (!isReduction && schedule.registers[d] > 1);
    if (!spans || access.strides[d] == 0)
      continue;
    if (isReduction || panel >= 0)
      return -1;
    panel = d;
  }
  return panel;
}

VectorAccess tiling::classify(const Access &access, const Schedule &schedule) {
  int v = schedule.vectorLoop;
  if (v < 0 || access.strides[v] == 0)
    return {VectorAccess::Scalar};
  if (has(access.storage.scatteredLoops, v))
    return {has(access.storage.nearLoops, v) ? VectorAccess::Permuted
                                             : VectorAccess::LookedUp};
  if (!access.isVectorizable)
    return {VectorAccess::Gathered};
  if (access.hasUnitStride(v))
    return {VectorAccess::Contiguous};
  if (access.role != Access::Role::Output && !has(access.dynamicStrides, v) &&
      std::abs(access.strides[v]) <= Machine::kMaxShuffledStride)
    return {VectorAccess::Strided};
  for (int d = 0, e = access.strides.size(); d < e; ++d)
    if (access.hasUnitStride(d) && schedule.registers[d] > 1 &&
        !has(access.storage.scatteredLoops, d))
      return {VectorAccess::Transposed, d};
  return {VectorAccess::Gathered};
}

bool tiling::isInterleaved(const Access &access, const Schedule &schedule) {
  VectorAccess how = classify(access, schedule);
  int v = schedule.vectorLoop;
  return how.kind == VectorAccess::Transposed &&
         access.role == Access::Role::Output &&
         !has(access.dynamicStrides, v) &&
         access.strides[v] == schedule.registers[how.rowLoop] &&
         access.strides[v] <= Machine::kMaxShuffledStride;
}

std::optional<SlidingWindow>
tiling::findSlidingWindow(const LoopNest &nest, const Schedule &schedule) {
  int step = -1, row = -1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d)
    if (schedule.registers[d] > 1 && d != schedule.vectorLoop)
      (nest.loops[d].isReduction ? step : row) = d;
  if (step < 0 || row < 0 || nest.backEnd == BackEnd::Loops)
    return std::nullopt;
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    int64_t byStep = access.strides[step], byRow = access.strides[row];
    if (byStep > 0 && byRow > 0 && byRow % byStep == 0 &&
        byRow / byStep < schedule.registers[step] &&
        !schedule.isPacked(position) &&
        access.storage.kind != Storage::Gathered)
      return SlidingWindow{static_cast<unsigned>(position), step, row,
                           byRow / byStep};
  }
  return std::nullopt;
}

/// Whether all of `access`'s strides but that of `rowLoop` are multiples of
/// `size`.
static bool hasAlignedRows(const Access &access, int rowLoop, int64_t size) {
  return access.isAligned && !access.dynamicStrides &&
         llvm::all_of(llvm::seq<int>(access.strides.size()), [&](int d) {
           return d == rowLoop || access.strides[d] % size == 0;
         });
}

bool tiling::hasAlignedVectors(const Access &access, const Schedule &schedule,
                               int64_t lanes) {
  VectorAccess how = classify(access, schedule);
  if (how.kind == VectorAccess::Transposed)
    return schedule.registers[how.rowLoop] % lanes == 0 &&
           hasAlignedRows(access, how.rowLoop, lanes);
  return how.kind == VectorAccess::Contiguous &&
         hasAlignedRows(access, schedule.vectorLoop, lanes);
}

std::optional<ShortRows> tiling::findShortRows(const Access &access,
                                               const LoopNest &nest,
                                               const Schedule &schedule) {
  if (access.role != Access::Role::Stream || !access.isRegular())
    return std::nullopt;
  for (auto [along, depth] : llvm::enumerate(nest.loops))
    for (auto [across, loop] : llvm::enumerate(nest.loops))
      if (depth.isReduction && !depth.isDynamic && !loop.isReduction &&
          access.hasUnitStride(along) && schedule.registers[along] > 1 &&
          schedule.registers[across] > 1 &&
          access.strides[across] == depth.extent &&
          depth.extent * access.elementBytes <= 2 * Machine::kRowAheadBytes)
        return ShortRows{int(along), int(across)};
  return std::nullopt;
}

bool tiling::isPrefetched(const Access &access, const LoopNest &nest,
                          const Schedule &schedule, const Machine &machine) {
  double bytes = access.getSpanBytes(nest.loops),
         capacity = machine.secondCache().capacityBytes;
  // The weights of a large model push even small results out of the cache.
  bool isEvicted = access.role != Access::Role::Stream &&
                   bytes >= machine.caches.front().capacityBytes &&
                   llvm::any_of(nest.accesses, [&](const Access &other) {
                     return other.reuseDistanceBytes >= capacity;
                   });
  if (nest.backEnd == BackEnd::Loops || !nest.accumulators ||
      access.storage.kind == Storage::Gathered)
    return false;
  if (findShortRows(access, nest, schedule))
    return access.reuseDistanceBytes >= capacity &&
           bytes >= machine.caches.front().capacityBytes;
  if ((bytes < capacity / 2 && !isEvicted) ||
      classify(access, schedule).kind != VectorAccess::Contiguous ||
      nest.loops[schedule.vectorLoop].isReduction)
    return false;
  // Only a long reduction has time to fetch what its end will touch.
  double rows = 1;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isReduction &&
        (access.role != Access::Role::Stream || access.strides[d]))
      rows *= loop.extent;
  return rows > Machine::kPrefetcherRuns;
}

bool tiling::bypassesCaches(const Access &access, const LoopNest &nest,
                            const Schedule &schedule, const Machine &machine) {
  int64_t lanes = schedule.getLanes(nest, machine);
  const Cache &last = machine.caches.back();
  if (nest.backEnd == BackEnd::Loops || access.role != Access::Role::Output ||
      nest.accumulators ||
      access.getSpanBytes(nest.loops) <= last.capacityBytes ||
      !hasAlignedVectors(access, schedule, lanes))
    return false;
  // Unrolled rows are written in turns, so each must fill its line at once.
  int64_t bytes = lanes * access.elementBytes;
  if (VectorAccess how = classify(access, schedule);
      how.kind == VectorAccess::Transposed)
    return !isInterleaved(access, schedule) &&
           bytes >= Machine::kLeastNontemporalBytes &&
           schedule.registers[how.rowLoop] * access.elementBytes >=
               last.lineBytes;
  int64_t width = schedule.registers[schedule.vectorLoop];
  bool isOneRow = llvm::product_of(schedule.registers) == width;
  return bytes >= Machine::kLeastNontemporalBytes &&
         schedule.order.back() == schedule.vectorLoop &&
         (isOneRow || width * access.elementBytes >= last.lineBytes);
}

bool tiling::keepsReductionOrder(const Schedule &schedule,
                                 const LoopNest &nest) {
  int previous = -1;
  bool outerIsUnrolled = false;
  for (int d : schedule.order) {
    if (!nest.loops[d].isReduction || nest.loops[d].isUnit())
      continue;
    if (d < previous || d == schedule.vectorLoop || outerIsUnrolled ||
        (previous >= 0 && schedule.isTiled(nest, d)))
      return false;
    outerIsUnrolled = schedule.registers[d] > 1;
    previous = d;
  }
  return true;
}

template <typename... Ts>
static llvm::Error illegal(const char *format, Ts &&...values) {
  return llvm::createStringError(llvm::formatv(format, values...).str());
}

static llvm::Error verifyShape(const Schedule &schedule, const LoopNest &nest) {
  size_t count = nest.loops.size();
  auto verifyList = [&](const char *name, llvm::ArrayRef<int64_t> list,
                        int64_t least) -> llvm::Error {
    if (list.size() != count)
      return illegal("'{0}' has {1} entries, but the op has {2} loops", name,
                     list.size(), count);
    for (int64_t entry : list)
      if (entry < least || entry > INT32_MAX)
        return illegal("'{0}' holds {1}; entries run from {2} to {3}", name,
                       entry, least, INT32_MAX);
    return llvm::Error::success();
  };
  if (llvm::Error error = verifyList("registers", schedule.registers, 1))
    return error;
  if (llvm::Error error = verifyList("threads", schedule.threads, 1))
    return error;
  if (llvm::Error error = verifyList("order", schedule.order, 0))
    return error;
  for (const auto &level : schedule.tiles)
    if (llvm::Error error = verifyList("tiles", level, 0))
      return error;
  if (schedule.tiles.size() > kMaxTileLevels)
    return illegal("'tiles' has more than {0} levels", kMaxTileLevels);
  for (size_t d = 0; d < count; ++d)
    if (!llvm::is_contained(schedule.order, static_cast<int64_t>(d)))
      return illegal("'order' leaves out loop {0}", d);
  if (schedule.vectorLoop < -1 ||
      schedule.vectorLoop >= static_cast<int>(count))
    return illegal("'vector' names loop {0}, but the op has {1} loops",
                   schedule.vectorLoop, count);
  if (LoopMask bad = schedule.collapsed & ~nest.collapsible)
    return illegal("loop {0} cannot be collapsed: it is not contiguous with a "
                   "next loop of its kind in every operand",
                   llvm::countr_zero(bad));
  return llvm::Error::success();
}

static llvm::Error verifySizes(const Schedule &schedule, const LoopNest &nest,
                               const Machine &machine) {
  double vectors = 1.0 / schedule.getLanes(nest, machine), threads = 1;
  LoopMask spanned = 0;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    spanned |= schedule.registers[d] > 1 ? bit(d) : 0;
    vectors *= schedule.registers[d];
    threads *= schedule.threads[d];
    if (loop.isUnit() && (schedule.registers[d] > 1 || schedule.threads[d] > 1))
      return illegal("loop {0} has one iteration, or is collapsed, so its "
                     "'registers' and 'threads' must be 1",
                     d);
    if (loop.isReduction && schedule.threads[d] > 1)
      return illegal("loop {0} is a reduction, which threads cannot share", d);
    if (has(nest.wholeLoops, d) &&
        (schedule.threads[d] * schedule.registers[d] > 1 ||
         schedule.isTiled(nest, d)))
      return illegal("the algorithm needs loop {0} whole, with no threads, "
                     "tiles or unrolling",
                     d);
    if (schedule.threads[d] > 1 && !nest.canShare(d))
      return illegal("a thread's share of loop {0} is no slice of the output",
                     d);
    for (const auto &level : schedule.tiles)
      if (level[d] % schedule.registers[d] != 0 &&
          (loop.isDynamic || level[d] < loop.extent))
        return illegal("tile {0} of loop {1} is no multiple of its register "
                       "tile, {2}",
                       level[d], d, schedule.registers[d]);
  }
  if (!nest.canTile(spanned))
    return illegal("the register tile is not a slice of every operand");
  if (vectors > kMaxUnrolledVectors)
    return illegal("the register tile unrolls more than {0} vectors",
                   kMaxUnrolledVectors);
  if (nest.isSerial && threads > 1)
    return illegal("a stage of a band has no 'threads' of its own");
  if (threads > kMaxThreads)
    return illegal("'threads' asks for more than {0} threads", kMaxThreads);
  return llvm::Error::success();
}

llvm::Error tiling::verify(const Schedule &schedule, const LoopNest &written,
                           const Machine &machine) {
  if (llvm::Error error = verifyShape(schedule, written))
    return error;
  const AlgorithmModel &algorithm = getModel(schedule.algorithm);
  if (!algorithm.canRun(written.collapse(schedule.collapsed)))
    return illegal("the algorithm '{0}' cannot run this op", algorithm.name);
  LoopNest nest = restate(written, schedule, machine);
  if (const char *obstacle = algorithm.findObstacle(schedule, nest, machine))
    return illegal("with the algorithm '{0}', {1}", algorithm.name, obstacle);
  if (llvm::Error error = verifySizes(schedule, nest, machine))
    return error;
  if (schedule.vectorLoop >= 0 && nest.loops[schedule.vectorLoop].isUnit())
    return illegal("'vector' names loop {0}, which has one iteration",
                   schedule.vectorLoop);
  if (!nest.canReorder && !keepsReductionOrder(schedule, nest))
    return illegal("it reorders a reduction whose result depends on the order");
  if (!nest.canSplitReduction && schedule.splitsReduction(nest))
    return illegal("it tiles a reduction whose output cannot hold the partial "
                   "results");
  for (int64_t access : schedule.packed)
    if (access < 0 || access >= static_cast<int64_t>(nest.accesses.size()) ||
        (!nest.accesses[access].packSlots &&
         getPanelLoop(nest.accesses[access], nest, schedule) < 0))
      return illegal(
          "input {0} cannot be packed: it must be read in the "
          "reduction, and vary with exactly one parallel loop of the "
          "register tile",
          access);
  return llvm::Error::success();
}
