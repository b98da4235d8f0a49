// Loads elements at indices that a kernel's body computes.
//
// There are three ways, by how the indices vary across the lanes:
//
//   table[ids[i]][j]     Not at all. They only move the address, and the row is
//                        read in vectors like any other.
//   x[i][j * 2 / 3]      By at most 1 from lane to lane. One vector is loaded,
//                        from the least index on, and permuted. That the others
//                        lie within it is checked as the code runs.
//   x[i][ids[i][j]]      In any other way: a gather. LLVM emits the instruction
//                        where it is fast, and otherwise a load for each lane.

#include "Lookups.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

const View &LookupEmitter::findRow(const View &view, ValueRange indices) {
  Index distance;
  for (auto [index, axis] : llvm::zip_equal(indices, view.lookedUp))
    if (!isa<VectorType>(index.getType()))
      distance = b.add(distance, b.mul(index, axis.first));
  for (const auto &[source, by, result] : shifted)
    if (source == &view && by == distance)
      return result;
  View &result = std::get<View>(shifted.emplace_back(&view, distance, view));
  result.offset = b.add(result.offset, distance);
  return result;
}

/// `indices * stride`, as integers of `type`. The lanes beyond the loop's end
/// repeat the first, so that they need no mask.
Value LookupEmitter::getOffsets(Value indices, Index stride, Type type,
                                const Point &point) {
  Value factor = b.value(stride);
  Value &known = offsets[{indices, factor, type}];
  if (known)
    return known;
  auto wide = VectorType::get(frame.lanes, type);
  known = b.createOrFold<arith::MulIOp>(
      b.createOrFold<arith::IndexCastOp>(wide, indices),
      b.createOrFold<vector::BroadcastOp>(
          wide, b.createOrFold<arith::IndexCastOp>(type, factor)));
  if (Value mask = frame.getMask(b, point))
    known = arith::SelectOp::create(
        b, mask, known,
        shuffle(b, known, known, frame.lanes, [](int64_t) { return 0; }));
  return known;
}

LookupEmitter::Window LookupEmitter::findWindow(Value offsets, Index rowSize) {
  Window &window = windows[offsets];
  if (window.start)
    return window;
  auto type = cast<VectorType>(offsets.getType());
  Value least = arith::IndexCastOp::create(
      b, b.getIndexType(),
      vector::ReductionOp::create(b, vector::CombiningKind::MINSI, offsets));
  window.start = b.value(b.min(least, b.max(b.sub(rowSize, frame.lanes), 0)));
  Value start =
      arith::IndexCastOp::create(b, type.getElementType(), window.start);
  window.picks = arith::SubIOp::create(
      b, offsets, vector::BroadcastOp::create(b, type, start));
  Value lanes = b.constant(DenseElementsAttr::get(
      type, b.getIntegerAttr(type.getElementType(), frame.lanes)));
  window.holdsAll = vector::ReductionOp::create(
      b, vector::CombiningKind::AND,
      arith::CmpIOp::create(b, arith::CmpIPredicate::ult, window.picks, lanes));
  return window;
}

Value LookupEmitter::load(const View &table, const Point &point,
                          ValueRange indices) {
  // Narrow offsets let one instruction gather twice as many lanes.
  bool isSmall =
      table.access.storage.tableBytes < INT32_MAX / 2 &&
      llvm::all_of(
          table.lookedUp,
          [](auto axis) {
            return axis.first.isConstant() && axis.second.isConstant();
          }) &&
      llvm::all_of(table.strides, std::mem_fn(&Index::isConstant));
  Type offsetType = isSmall ? b.getI32Type() : b.getI64Type();

  Index rowSize;
  Value spread;
  auto addOffsets = [&](Value each, Index stride) {
    Value more = getOffsets(each, stride, offsetType, point);
    spread = spread ? arith::AddIOp::create(b, spread, more) : more;
  };
  for (auto [index, axis] : llvm::zip_equal(indices, table.lookedUp))
    if (isa<VectorType>(index.getType())) {
      addOffsets(index, axis.first);
      rowSize = axis.second;
    }
  const View &view = findRow(table, indices);
  if (!spread)
    return memory.load(view, point);
  if (Index stride = view.strides[frame.getVectorLoop()]; !stride.is(0))
    addOffsets(vector::StepOp::create(
                   b, VectorType::get(frame.lanes, b.getIndexType())),
               stride);

  auto type = VectorType::get(frame.lanes, getElementTypeOrSelf(view.memref));
  Value zeros = b.constant(b.getZeroAttr(type));
  Index address = memory.getAddress(view, point);
  auto gather = [&]() -> Value {
    return vector::GatherOp::create(
        b, type, view.memref, b.value(address), spread,
        getPrefixMask(b, frame.lanes, frame.lanes), zeros);
  };
  if (classify(view.access, *frame.schedule).kind != VectorAccess::Permuted ||
      !machine.canPermute(frame.lanes))
    return gather();

  Window window = findWindow(spread, rowSize);
  auto pick = [&](OpBuilder &, Location) {
    Value at = b.value(b.add(address, window.start)), row;
    if (rowSize.isConstant() && rowSize.offset >= frame.lanes)
      row = vector::LoadOp::create(b, type, view.memref, at);
    else
      row = vector::MaskedLoadOp::create(
          b, type, view.memref, at,
          b.createOrFold<vector::CreateMaskOp>(type.clone(b.getI1Type()),
                                               b.value(rowSize)),
          zeros);
    auto narrow = type.clone(b.getI32Type());
    scf::YieldOp::create(
        b, permute(b, row,
                   isSmall ? window.picks
                           : arith::TruncIOp::create(b, narrow, window.picks)));
  };
  return scf::IfOp::create(
             b, window.holdsAll, pick,
             [&](OpBuilder &, Location) { scf::YieldOp::create(b, gather()); })
      .getResult(0);
}
