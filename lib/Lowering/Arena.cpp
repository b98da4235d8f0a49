// Puts the temporaries of a block in one allocation.
//
// Each buffer lives from the first to the last op of the block that uses it.
// Offsets are given first-fit, in the order of first use, so buffers whose
// lifetimes do not overlap share memory.

#include "Arena.h"

#include "Views.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

// More than any machine can address.
static constexpr double kMaxTemporaryBytes = 0x1p50;

std::optional<int64_t> ridge::getArenaBytes(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  int64_t width = getElementBytes(type.getElementType());
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() || !width ||
      type.getMemorySpace() || alloc.getAlignment() > kBufferAlignment)
    return std::nullopt;
  // Offsets must not overflow. Such a buffer fails in its own allocation.
  if (llvm::product_of(type.getShape(), double(width)) > kMaxTemporaryBytes)
    return std::nullopt;
  return llvm::alignTo(type.getNumElements() * width, kBufferAlignment);
}

memref::AllocOp ridge::allocateBytes(OpBuilder &b, Location loc,
                                     int64_t bytes) {
  return memref::AllocOp::create(b, loc,
                                 MemRefType::get({bytes}, b.getI8Type()),
                                 b.getI64IntegerAttr(kBufferAlignment));
}

namespace {
/// A buffer that lives from op `first` to op `last` of its block.
struct Temporary {
  memref::AllocOp alloc;
  int64_t bytes;
  size_t first = SIZE_MAX, last = 0;
  int64_t offset = 0;
};
} // namespace

/// Widens `temporary` to the uses of `buffer`. False if the buffer may escape.
static bool coverUses(Temporary &temporary, Value buffer,
                      const DenseMap<Operation *, size_t> &positions) {
  for (OpOperand &use : buffer.getUses()) {
    Operation *user = use.getOwner();
    if (isBufferView(user)) {
      if (!coverUses(temporary, user->getResult(0), positions))
        return false;
      continue;
    }
    bool escapes =
        user->hasTrait<OpTrait::IsTerminator>() ||
        isa<memref::DeallocOp, memref::ExtractAlignedPointerAsIndexOp>(user) ||
        (isa<memref::StoreOp>(user) && use.getOperandNumber() == 0) ||
        !llvm::all_of(user->getResultTypes(), [](Type type) {
          return type.isIntOrIndexOrFloat() ||
                 isa<VectorType, ComplexType>(type);
        });
    if (escapes)
      return false;
    size_t position = positions.lookup(
        temporary.alloc->getBlock()->findAncestorOpInBlock(*user));
    temporary.first = std::min(temporary.first, position);
    temporary.last = std::max(temporary.last, position);
  }
  return true;
}

static SmallVector<Temporary> findTemporaries(Block &body, Escaping escaping) {
  if (body.getOps<memref::AllocOp>().empty())
    return {};
  DenseMap<Operation *, size_t> positions;
  for (auto [position, op] : llvm::enumerate(body))
    positions[&op] = position;
  SmallVector<Temporary> temporaries;
  for (auto alloc : body.getOps<memref::AllocOp>()) {
    std::optional<int64_t> bytes = getArenaBytes(alloc);
    if (!bytes || alloc->hasAttr(BufferizationDialect::kManualDeallocation))
      continue;
    Temporary temporary{alloc, *bytes};
    if (coverUses(temporary, alloc, positions))
      temporaries.push_back(temporary);
    else if (escaping == Escaping::LivesToTheEnd)
      temporaries.push_back({alloc, *bytes, positions.lookup(alloc), SIZE_MAX});
  }
  return temporaries;
}

/// Places each temporary, in order of first use, in the lowest gap between
/// those that are still live. Returns the size of the arena.
static int64_t assignOffsets(MutableArrayRef<Temporary> temporaries) {
  llvm::stable_sort(temporaries, [](const Temporary &a, const Temporary &b) {
    return a.first < b.first;
  });
  int64_t arenaBytes = 0;
  SmallVector<const Temporary *> live; // By offset.
  for (Temporary &next : temporaries) {
    llvm::erase_if(live, [&](auto *other) { return other->last < next.first; });
    auto *above = live.begin();
    for (; above != live.end() && (*above)->offset < next.offset + next.bytes;
         ++above)
      next.offset = (*above)->offset + (*above)->bytes;
    live.insert(above, &next);
    arenaBytes = std::max(arenaBytes, next.offset + next.bytes);
  }
  return arenaBytes;
}

memref::AllocOp ridge::shareArena(Block &block, Escaping escaping) {
  SmallVector<Temporary> temporaries = findTemporaries(block, escaping);
  if (temporaries.empty())
    return nullptr;
  Location loc = block.getParentOp()->getLoc();
  auto b = OpBuilder::atBlockBegin(&block);
  memref::AllocOp arena = allocateBytes(b, loc, assignOffsets(temporaries));
  for (Temporary &temporary : temporaries) {
    b.setInsertionPoint(temporary.alloc);
    Value offset = arith::ConstantIndexOp::create(b, loc, temporary.offset);
    temporary.alloc->replaceAllUsesWith(memref::ViewOp::create(
        b, loc, temporary.alloc.getType(), arena, offset, ValueRange()));
    temporary.alloc.erase();
  }
  return arena;
}
