// A rectangular loop nest, as much of it as the tile model needs.

#include "ridge/Model/Tiling/LoopNest.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge::tiling;

LoopMask Access::getLoops() const {
  LoopMask mask = 0;
  for (unsigned d = 0; d < strides.size(); ++d)
    if (strides[d] != 0)
      mask |= bit(d);
  return mask;
}

double Access::getSpanBytes(llvm::ArrayRef<Loop> loops) const {
  double elements = 1;
  for (unsigned d = 0; d < loops.size(); ++d)
    elements +=
        std::abs(strides[d]) * std::max(0.0, loops[d].extent * getShare(d) - 1);
  double bytes = elements * storage.getBytesPerElement(elementBytes);
  return storage.tableBytes ? std::min(bytes, storage.tableBytes) : bytes;
}

LoopMask Factors::getWindowLoops() const {
  LoopMask mask = 0;
  for (const Window &window : windows)
    mask |= bit(window.outputLoop) | bit(window.tapLoop);
  return mask;
}

LoopMask LoopNest::getReductionLoops() const {
  LoopMask mask = 0;
  for (unsigned d = 0; d < loops.size(); ++d)
    if (loops[d].isReduction)
      mask |= bit(d);
  return mask;
}

bool LoopNest::canTile(LoopMask some) const {
  return llvm::all_of(clashes, [&](LoopMask clash) { return clash & ~some; });
}

bool LoopNest::canShare(unsigned loop) const {
  // Each thread's part of an output must be a slice too, which it is not if
  // an outer loop runs along the same axis.
  for (const Access &access : accesses)
    for (unsigned outer = 0; outer < loops.size(); ++outer)
      if (access.role == Access::Role::Output &&
          access.strides[outer] > access.strides[loop] &&
          llvm::is_contained(clashes, bit(outer) | bit(loop)))
        return false;
  return !loops[loop].isReduction && !has(wholeLoops, loop);
}

int LoopNest::getNextLoop(unsigned loop) const {
  for (unsigned d = loop + 1; d < loops.size(); ++d)
    if (!loops[d].isUnit() && loops[d].isReduction == loops[loop].isReduction)
      return d;
  return -1;
}

LoopNest LoopNest::collapse(LoopMask folded) const {
  LoopNest result = *this;
  for (unsigned d = 0; d < loops.size(); ++d) {
    if (!has(folded, d))
      continue;
    assert(has(collapsible, d) && "only contiguous loops can be folded");
    Loop &outer = result.loops[d], &inner = result.loops[getNextLoop(d)];
    inner.extent *= outer.extent;
    inner.isDynamic |= outer.isDynamic;
    outer = {1, outer.isReduction, false};
    if (factors)
      llvm::erase_if(result.factors->windows, [&](Factors::Window window) {
        return (bit(window.outputLoop) | bit(window.tapLoop)) &
               (bit(d) | bit(getNextLoop(d)));
      });
    for (Access &access : result.accesses) {
      access.strides[d] = 0;
      // The folded loop no longer stays within one row.
      if (has(access.storage.scatteredLoops, d))
        access.storage.nearLoops &= ~bit(getNextLoop(d));
    }
  }
  result.collapsible = 0;
  return result;
}

double LoopNest::getCompulsoryBytes() const {
  double bytes = 0;
  for (const Access &access : accesses) {
    double each = access.storage.getBytesPerElement(access.elementBytes);
    bytes += std::min(countIterations(access.getLoops()) * each,
                      access.getSpanBytes(loops));
  }
  return bytes;
}

double LoopNest::countIterations(LoopMask some) const {
  double iterations = 1;
  for (unsigned d = 0; d < loops.size(); ++d)
    iterations *= has(some, d) ? loops[d].extent : 1;
  return iterations;
}

std::string LoopNest::getKey() const {
  std::string key;
  auto append = [&](auto... fields) {
    (key.append(reinterpret_cast<const char *>(&fields), sizeof(fields)), ...);
  };
  append(loops.size(), accesses.size(), laneBits, accumulators, collapsible,
         canReorder, canSplitReduction, isSerial, isFloatProduct, chainedOps,
         bodyLatency);
  append(isBFloatProduct, backEnd, canPack, clashes.size());
  if (factors) {
    append(factors->activations, factors->weights, factors->kind,
           factors->allowsWinograd, factors->saturatingShare, factors->density);
    for (auto [outputLoop, tapLoop, stride, dilation] : factors->windows)
      append(outputLoop, tapLoop, stride, dilation);
  }
  for (LoopMask clash : clashes)
    append(clash);
  for (const Loop &loop : loops)
    append(loop.extent, loop.isReduction, loop.isDynamic);
  for (const Access &access : accesses) {
    append(access.role, access.dynamicStrides, access.elementBytes,
           access.widenedBytes, access.isConstant, access.isVectorizable,
           access.isAligned, access.reuseDistanceBytes, access.packSlots,
           access.isSharedWithFewRows);
    if (const Storage &held = access.storage; held.kind == Storage::Coded)
      append(held.layout.bits, held.layout.groupSize, held.layout.hasZeroPoints,
             held.layout.sumsWhole, held.depth, held.dot);
    append(access.storage.tableBytes, access.storage.scatteredLoops,
           access.storage.nearLoops, access.storage.isRandom,
           access.shares.size());
    for (double share : access.shares)
      append(share);
    for (int64_t stride : access.strides)
      append(stride);
    if (const std::optional<Packing> &packing = access.sharedPacking) {
      append(packing->algorithm, packing->width);
      for (auto [extent, stride] : packing->axes)
        append(extent, stride);
    }
  }
  for (const Work &item : work)
    append(item.loops, item.slots, item.isInReduction, item.widensAccess,
           item.onlyMoves);
  return key;
}
