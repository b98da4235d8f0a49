// The time that the core spends on register tiles, were all data in L1.
//
// This counts the instructions that the code generator will emit, for the whole
// register tile and for each shape of remainder, and takes the busiest of the
// arithmetic units, the memory ports and the chain of dependent sums. One step
// of a 6x16 matmul tile on AVX2 has 12 FMAs and 8 loads, and its 12 sums are
// independent, so it takes little more than 12 slots. A 1x8 tile has 1 FMA, but
// waits 8 slots for the one before.

#include "ridge/Model/Tiling/RegisterCost.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

using namespace ridge;
using namespace ridge::tiling;

namespace {
/// Busy slots of the arithmetic units and of the load and store ports.
struct Pressure {
  double arithmetic = 0, moves = 0, loads = 0, stores = 0;

  Slots issue(const Machine &machine, double chain = 0) const {
    return Slots::issue(arithmetic +
                            machine.getExposedMoveSlots(moves, arithmetic),
                        stores ? overlap({loads, stores}) : loads, chain);
  }
};

/// Prices a whole register tile or one of its remainders.
class TilePricer {
public:
  TilePricer(const LoopNest &nest, const Schedule &schedule,
             const Machine &machine)
      : nest(nest), schedule(schedule), machine(machine),
        lanes(schedule.getLanes(nest, machine)),
        reductionLoops(nest.getReductionLoops()),
        window(findSlidingWindow(nest, schedule)),
        spilled(
            std::max<int64_t>(0, countLiveRegisters(nest, schedule, machine) -
                                     machine.vectorRegisters)) {}

  /// Adds the tiles of every shape that the loops from `loop` on give rise to.
  void addShapes(unsigned loop, double tiles, double steps);

  RegisterSlots total;

private:
  double countInstances(LoopMask loops) const;
  double getConflictSlots(const Access &access, VectorAccess how) const;
  double getMisalignedShare(const Access &access, VectorAccess how) const;
  void addAccess(unsigned position, Pressure &pressure) const;
  void addShape(double tiles, double steps);

  const LoopNest &nest;
  const Schedule &schedule;
  const Machine &machine;
  int64_t lanes;
  LoopMask reductionLoops;
  std::optional<SlidingWindow> window;
  int64_t spilled;
  /// Unrolled copies along each loop; vectors along the vector loop.
  std::array<double, kMaxLoops> copies;
};
} // namespace

double TilePricer::countInstances(LoopMask loops) const {
  double count = 1;
  for (; loops; loops &= loops - 1)
    count *= copies[llvm::countr_zero(loops)];
  return count;
}

/// Rows that the reduction reads a little of in each step must stay in the
/// first cache from step to step. If more of them share a set than it has ways
/// to spare, each load fetches its line again. So does each store of an output
/// that is written lane by lane.
double TilePricer::getConflictSlots(const Access &access,
                                    VectorAccess how) const {
  bool isScattered = access.role == Access::Role::Output && nest.accumulators &&
                     how.kind == VectorAccess::Gathered;
  if ((access.role != Access::Role::Stream && !isScattered) ||
      access.storage.kind == Storage::Gathered ||
      (how.kind == VectorAccess::Contiguous &&
       !has(reductionLoops, schedule.vectorLoop)))
    return 0;
  // Whole vectors lose only the lines that were prefetched for them.
  double rowsPerSet = 1, loadsPerCopy = how.kind == VectorAccess::Contiguous
                                            ? Machine::kPrefetchedStallShare
                                            : 1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d) {
    if (nest.loops[d].isReduction || access.strides[d] == 0)
      continue;
    double rows = copies[d] * (d == schedule.vectorLoop ? lanes : 1);
    rowsPerSet *= std::max(
        1.0, rows / machine.countSets(access.strides[d] * access.elementBytes));
    if (d == schedule.vectorLoop)
      loadsPerCopy = how.kind == VectorAccess::Transposed
                         ? lanes / copies[how.rowLoop]
                         : lanes;
  }
  return loadsPerCopy * machine.getConflictSlots(rowsPerSet, isScattered);
}

/// If rows of 200 floats start at a line, every other one has whole lines.
double TilePricer::getMisalignedShare(const Access &access,
                                      VectorAccess how) const {
  if (hasAlignedVectors(access, schedule, lanes))
    return 0;
  if (how.kind != VectorAccess::Contiguous || !access.isAligned ||
      access.dynamicStrides)
    return Machine::kMisalignedShare;
  int64_t alignment = lanes;
  for (int d = 0, e = nest.loops.size(); d < e; ++d)
    if (d != schedule.vectorLoop)
      alignment = std::gcd(alignment, access.strides[d]);
  return 1 - double(alignment) / lanes;
}

void TilePricer::addAccess(unsigned position, Pressure &pressure) const {
  const Access &access = nest.accesses[position];
  double count = countInstances(access.getLoops()) * access.readsPerStep;
  if (!access.packSlots)
    count *= llvm::product_of(access.shares, 1.0);
  // What is touched once a cache tile of sums is complete is priced as packing.
  else if (access.role != Access::Role::Stream && !access.widenedBytes)
    return;
  VectorAccess how = classify(access, schedule);
  // Overlapping windows share their loads, but each transposes its own square.
  if (window && window->access == position &&
      how.kind != VectorAccess::Transposed) {
    double rows = copies[window->rowLoop], steps = copies[window->stepLoop];
    count *=
        std::min(1.0, ((rows - 1) * window->stride + steps) / (rows * steps));
  }
  bool isStore = access.role == Access::Role::Output;
  double &ports = isStore ? pressure.stores : pressure.loads;
  double scalar = isStore ? machine.scalarStoreSlots : machine.scalarLoadSlots;
  double share = 8.0 * lanes * access.elementBytes / machine.vectorBits;
  double vector = std::max(scalar, share * (isStore ? machine.vectorStoreSlots
                                                    : machine.vectorLoadSlots));
  // Without Ridge's shuffles, lanes that are apart move one by one.
  if (nest.backEnd == BackEnd::Loops && (how.kind == VectorAccess::Strided ||
                                         how.kind == VectorAccess::Transposed))
    how = {VectorAccess::Gathered};
  if (!schedule.isPacked(position))
    ports += count * getConflictSlots(access, how);
  if (how.kind == VectorAccess::Scalar) {
    // An element that is wider than a lane is a record of several words.
    ports +=
        count * scalar *
        std::max(1.0, 8.0 * access.widenedBytes / std::max(32U, nest.laneBits));
    return;
  }
  if (schedule.isPacked(position)) {
    ports += count * vector;
    return;
  }
  // A vector that straddles two cache lines takes two accesses.
  vector *= 1 + getMisalignedShare(access, how) * lanes * access.elementBytes /
                    machine.getLineBytes();
  if (isPrefetched(access, nest, schedule, machine))
    vector += machine.scalarLoadSlots;
  if (how.kind == VectorAccess::Contiguous) {
    ports += count * vector;
  } else if (how.kind == VectorAccess::Strided) {
    int64_t stride = std::abs(access.strides[schedule.vectorLoop]);
    ports += count * stride * vector;
    pressure.arithmetic += count * stride;
  } else if (how.kind == VectorAccess::Permuted && machine.canPermute(lanes)) {
    ports += count * vector;
    pressure.arithmetic +=
        count * 2 + copies[schedule.vectorLoop] * Machine::kFindWindowOps;
  } else if (how.kind >= VectorAccess::LookedUp) {
    ports += count * lanes * machine.gatherLaneSlots;
  } else if (isInterleaved(access, schedule) &&
             nest.backEnd == BackEnd::Kernels) {
    ports += count * vector;
    pressure.arithmetic += count * copies[how.rowLoop];
  } else if (how.kind == VectorAccess::Transposed) {
    double rows = std::min<double>(copies[how.rowLoop], lanes);
    double padded = llvm::PowerOf2Ceil(rows), blocks = count / rows;
    ports += blocks * lanes * std::max(scalar, vector * padded / lanes);
    pressure.arithmetic +=
        blocks * (padded * std::log2(padded) + lanes - padded);
  } else {
    ports += count * lanes * scalar;
    pressure.arithmetic += count * lanes;
  }
}

void TilePricer::addShape(double tiles, double steps) {
  Pressure step, edge, store;
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    // A scan stores in every step.
    bool isInStep = access.role == Access::Role::Stream ||
                    (access.getLoops() & reductionLoops);
    addAccess(position, isInStep ? step : edge);
    if (access.role == Access::Role::Output)
      addAccess(position, store);
  }
  for (const Work &work : nest.work) {
    if (work.widensAccess >= 0 && schedule.isPacked(work.widensAccess) &&
        !nest.accesses[work.widensAccess].isConstant)
      continue;
    LoopMask loops =
        work.isInReduction ? work.loops : work.loops & ~reductionLoops;
    double slots = work.slots;
    // A scalar computed in the reduction must also be spread across the lanes.
    if (work.isInReduction && lanes > 1 && !has(loops, schedule.vectorLoop))
      slots += 1;
    Pressure &pressure = work.isInReduction ? step : edge;
    (work.onlyMoves ? pressure.moves : pressure.arithmetic) +=
        countInstances(loops) * slots;
  }

  double entry = 0;
  if (double unseen = nest.bodyLatency - Machine::kPolynomialLatency;
      unseen > 0)
    entry = unseen * Machine::kExposedChainShare * machine.getLatencySlots() *
            std::max(1.0, countInstances(bit(nest.loops.size()) - 1) /
                              Machine::kOverlappingChains);
  if (nest.accumulators) {
    step.loads +=
        spilled * (machine.vectorLoadSlots + machine.vectorStoreSlots);
    // Each update of an accumulator waits for the one before it.
    LoopMask serial = reductionLoops;
    if (has(serial, schedule.vectorLoop)) {
      serial &= ~bit(schedule.vectorLoop);
      // Adding up the lanes takes a shuffle and an add for each halving.
      entry += countInstances(~reductionLoops & (bit(nest.loops.size()) - 1)) *
               (2 * std::log2(lanes) + copies[schedule.vectorLoop]);
    }
    double chain =
        countInstances(serial) * nest.chainedOps * machine.getLatencySlots();
    // The loop over a list has no trip for a step that is skipped.
    double trips = std::min(1.0, nest.accesses.front().readsPerStep);
    total.reduction =
        total.reduction + (step.issue(machine, chain) +
                           Slots::wait(trips * Machine::kLoopStepSlots)) *
                              (tiles * steps);
    entry += machine.getLatencySlots() + nest.exitSlots;
  }
  total.edge = total.edge + (edge.issue(machine) +
                             Slots::wait(entry + Machine::kLoopStepSlots)) *
                                tiles;
  total.resume =
      total.resume + (store.issue(machine) * 2 + Slots::wait(entry)) * tiles;
}

void TilePricer::addShapes(unsigned loop, double tiles, double steps) {
  if (loop == nest.loops.size())
    return addShape(tiles, steps);
  int64_t extent = nest.loops[loop].extent, size = schedule.registers[loop];
  int64_t unit = static_cast<int>(loop) == schedule.vectorLoop ? lanes : 1;
  int64_t perTile = size / unit;
  int64_t whole = extent / size, rest = llvm::divideCeil(extent % size, unit);
  if (nest.loops[loop].isReduction) {
    copies[loop] = whole ? perTile : rest;
    return addShapes(loop + 1, tiles,
                     steps * (whole * perTile + rest) / copies[loop]);
  }
  if (whole) {
    copies[loop] = perTile;
    addShapes(loop + 1, tiles * whole, steps);
  }
  if (nest.backEnd == BackEnd::Loops && nest.accumulators &&
      static_cast<int>(loop) == schedule.vectorLoop) {
    // Without masks, each power of two in the remainder is a tile of its own.
    for (int64_t left = extent % size; left; left &= left - 1) {
      copies[loop] = llvm::divideCeil(left & -left, unit);
      addShapes(loop + 1, tiles, steps);
    }
  } else if (rest) {
    // The remainder of a dynamic loop runs one copy at a time.
    copies[loop] = nest.loops[loop].isDynamic ? 1 : rest;
    addShapes(loop + 1, tiles * rest / copies[loop], steps);
  }
}

RegisterSlots tiling::countRegisterSlots(const LoopNest &nest,
                                         const Schedule &schedule,
                                         const Machine &machine) {
  TilePricer pricer(nest, schedule, machine);
  pricer.addShapes(0, 1, 1);
  return pricer.total;
}

int64_t tiling::countLiveRegisters(const LoopNest &nest,
                                   const Schedule &schedule,
                                   const Machine &machine) {
  int64_t vectors = 1, rows = 1, longest = 1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d) {
    if (d == schedule.vectorLoop)
      vectors = schedule.registers[d] / schedule.getLanes(nest, machine);
    else if (!nest.loops[d].isReduction)
      rows *= schedule.registers[d];
    if (d != schedule.vectorLoop && !nest.loops[d].isReduction)
      longest = std::max(longest, schedule.registers[d]);
  }
  // The weights of every unrolled step stay live while the window slides by.
  if (std::optional<SlidingWindow> window = findSlidingWindow(nest, schedule)) {
    bool areVectors = llvm::any_of(nest.accesses, [&](const Access &access) {
      return access.role == Access::Role::Stream &&
             !access.strides[window->rowLoop] &&
             has(access.getLoops(), schedule.vectorLoop);
    });
    return nest.accumulators * vectors * rows +
           schedule.registers[window->stepLoop] * (areVectors ? vectors : 1) +
           1;
  }
  // Operands along the shorter side stay live while the other side passes by.
  return nest.accumulators * vectors * rows +
         std::min(vectors * rows / longest, longest) + 1 + nest.spareRegisters;
}

double tiling::getPackSlots(const Access &access, const LoopNest &nest,
                            const Schedule &schedule, const Machine &machine) {
  if (access.packSlots)
    return access.packSlots;
  int panel = getPanelLoop(access, nest, schedule);
  double width = schedule.registers[panel];
  double native = machine.vectorBits / (8.0 * access.widenedBytes);
  double lanes = width / std::ceil(width / native);
  // The load is unaligned.
  double copy = 2 * machine.vectorLoadSlots + machine.vectorStoreSlots;
  if (access.hasUnitStride(panel))
    return copy / lanes;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isReduction && access.hasUnitStride(d) &&
        nest.backEnd == BackEnd::Kernels)
      return (copy + std::log2(native)) / lanes /
             std::min(1.0, loop.extent / native);
  return machine.scalarLoadSlots + 1;
}
