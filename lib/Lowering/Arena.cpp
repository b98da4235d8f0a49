// Puts the temporaries of a block in one allocation.
//
// Each buffer lives from the first to the last op of the block that uses it.
// Offsets are given first-fit, in the order of first use, so buffers whose
// lifetimes do not overlap share memory.
//
// Buffers of dynamic size have a second arena. They are dealt out to *slots*,
// as registers are allocated, and each call computes how large each slot is.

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

static bool canBeView(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  return type.getLayout().isIdentity() && !type.getMemorySpace() &&
         getElementBytes(type.getElementType()) &&
         alloc.getAlignment().value_or(1) <= kBufferAlignment;
}

std::optional<int64_t> ridge::getArenaBytes(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  int64_t width = getElementBytes(type.getElementType());
  if (!type.hasStaticShape() || !canBeView(alloc))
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

static DenseMap<Operation *, size_t> getPositions(Block &body) {
  DenseMap<Operation *, size_t> positions;
  for (auto [position, op] : llvm::enumerate(body))
    positions[&op] = position;
  return positions;
}

static SmallVector<Temporary> findTemporaries(Block &body, Escaping escaping) {
  if (body.getOps<memref::AllocOp>().empty())
    return {};
  DenseMap<Operation *, size_t> positions = getPositions(body);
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

void ridge::hoistLoopArenas(Block &body) {
  for (Operation &op : llvm::make_early_inc_range(body)) {
    if (!isa<scf::ForOp, scf::WhileOp>(op))
      continue;
    for (Region &region : op.getRegions()) {
      hoistLoopArenas(region.front());
      if (memref::AllocOp arena =
              shareArena(region.front(), Escaping::StaysOut))
        arena->moveBefore(&op);
    }
  }
}

/// Makes `size` available at `place`, if only arithmetic on what is there
/// already leads to it.
static bool hoistSize(Value size, Operation *place,
                      DenseMap<Operation *, size_t> &positions) {
  // Real sizes take a few ops.
  constexpr size_t kMaxOps = 64;
  SetVector<Operation *> needed;
  SmallVector<Value> waiting = {size};
  while (!waiting.empty()) {
    Operation *op = waiting.pop_back_val().getDefiningOp();
    bool isThere =
        !op || (op != place && positions.lookup(op) <= positions.lookup(place));
    if (isThere || !needed.insert(op))
      continue;
    if (needed.size() > kMaxOps || op->getNumRegions() || !isPure(op) ||
        !llvm::all_of(op->getResultTypes(),
                      std::mem_fn(&Type::isIntOrIndexOrFloat)))
      return false;
    llvm::append_range(waiting, op->getOperands());
  }
  SmallVector<Operation *> ops = needed.takeVector();
  llvm::sort(ops, [&](Operation *a, Operation *b) {
    return positions.lookup(a) < positions.lookup(b);
  });
  for (Operation *op : ops) {
    op->moveBefore(place);
    positions[op] = 0;
  }
  return true;
}

/// Counts in floats, where a product of bad sizes cannot wrap around. Such a
/// one makes the arena's allocation fail.
static Value countBytes(ImplicitLocOpBuilder &b, memref::AllocOp alloc) {
  auto constant = [&](double number) -> Value {
    return arith::ConstantOp::create(b, b.getF64FloatAttr(number));
  };
  double fixed = getElementBytes(alloc.getType().getElementType());
  for (int64_t size : alloc.getType().getShape())
    fixed *= ShapedType::isStatic(size) ? size : 1;
  Value bytes = constant(fixed);
  for (Value size : alloc.getDynamicSizes())
    bytes = arith::MulFOp::create(
        b, bytes,
        arith::SIToFPOp::create(
            b, b.getF64Type(),
            arith::IndexCastOp::create(b, b.getI64Type(), size)));
  bytes = arith::MaxNumFOp::create(b, bytes, constant(0));
  bytes = arith::MinNumFOp::create(b, bytes, constant(kMaxTemporaryBytes));
  return arith::IndexCastOp::create(
      b, b.getIndexType(), arith::FPToSIOp::create(b, b.getI64Type(), bytes));
}

memref::AllocOp ridge::shareDynamicArena(Block &block) {
  DenseMap<Operation *, size_t> positions = getPositions(block);
  SmallVector<Temporary> temporaries;
  for (auto alloc : block.getOps<memref::AllocOp>())
    if (Temporary next{alloc, 0};
        !alloc.getType().hasStaticShape() && canBeView(alloc) &&
        !alloc->hasAttr(BufferizationDialect::kManualDeallocation) &&
        coverUses(next, alloc, positions))
      temporaries.push_back(next);
  if (temporaries.size() < 2)
    return nullptr;
  // The checks of the arguments' sizes come before the first buffer.
  Operation *place = temporaries.front().alloc;
  llvm::erase_if(temporaries, [&](Temporary &each) {
    return !llvm::all_of(each.alloc.getDynamicSizes(), [&](Value size) {
      return hoistSize(size, place, positions);
    });
  });
  llvm::stable_sort(temporaries, [](const Temporary &a, const Temporary &b) {
    return a.first < b.first;
  });

  // `offset` is the number of a slot. One that last held the same size is best.
  ImplicitLocOpBuilder b(place->getLoc(), place);
  SmallVector<std::pair<Temporary *, Value>> slots;
  for (Temporary &next : temporaries) {
    auto getFit = [&](const auto &slot) {
      memref::AllocOp last = slot.first->alloc;
      bool isEqual =
          last.getType() == next.alloc.getType() &&
          llvm::equal(last.getDynamicSizes(), next.alloc.getDynamicSizes());
      return slot.first->last >= next.first ? 0 : isEqual ? 2 : 1;
    };
    auto *slot = llvm::max_element(
        slots, [&](auto &x, auto &y) { return getFit(x) < getFit(y); });
    int fit = slots.empty() ? 0 : getFit(*slot);
    if (!fit)
      slot = &slots.emplace_back(nullptr, countBytes(b, next.alloc));
    else if (fit == 1)
      slot->second =
          arith::MaxSIOp::create(b, slot->second, countBytes(b, next.alloc));
    slot->first = &next;
    next.offset = slot - slots.begin();
  }

  auto index = [&](int64_t n) { return arith::ConstantIndexOp::create(b, n); };
  SmallVector<Value> starts = {index(0)};
  for (Value bytes : llvm::make_second_range(slots)) {
    Value end = arith::AddIOp::create(b, starts.back(), bytes);
    end = arith::AddIOp::create(b, end, index(kBufferAlignment - 1));
    starts.push_back(
        arith::AndIOp::create(b, end, index(-int64_t(kBufferAlignment))));
  }
  auto arena = memref::AllocOp::create(
      b, MemRefType::get({ShapedType::kDynamic}, b.getI8Type()), starts.back(),
      b.getI64IntegerAttr(kBufferAlignment));
  for (Temporary &each : temporaries)
    IRRewriter(each.alloc)
        .replaceOpWithNewOp<memref::ViewOp>(each.alloc, each.alloc.getType(),
                                            arena, starts[each.offset],
                                            each.alloc.getDynamicSizes());
  return arena;
}
