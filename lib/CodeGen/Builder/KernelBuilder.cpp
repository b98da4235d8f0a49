// Builds a kernel: a private function on tensors that works on flat buffers.

#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "ridge/CodeGen/Builder/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace ridge;

static constexpr auto kNoWrap = arith::IntegerOverflowFlags::nsw;

func::FuncOp KernelLibrary::add(OwningOpRef<func::FuncOp> kernel) {
  llvm::hash_code hash = hash_value(kernel->getFunctionType());
  kernel->getBody().walk([&](Operation *op) {
    hash = llvm::hash_combine(hash, op->getName(), op->hashProperties());
  });
  auto &candidates = byHash[hash];
  for (func::FuncOp known : candidates)
    if (known.getFunctionType() == kernel->getFunctionType() &&
        OperationEquivalence::isRegionEquivalentTo(
            &known.getBody(), &kernel->getBody(),
            OperationEquivalence::IgnoreLocations))
      return known;
  candidates.push_back(kernel.release());
  symbols.insert(candidates.back());
  return candidates.back();
}

KernelBuilder::KernelBuilder(Location loc, StringRef name,
                             TypeRange argumentTypes)
    : ImplicitLocOpBuilder(loc, loc.getContext()),
      function(
          func::FuncOp::create(loc, name, getFunctionType(argumentTypes, {}))) {
  function->setPrivate();
  function->setNoInline(true);
  function.get()->setAttr(kKernelAttrName, getUnitAttr());
  setInsertionPointToEnd(function->addEntryBlock());
}

Value KernelBuilder::argument(unsigned position) {
  return function->getArgument(position);
}

FlatBuffer KernelBuilder::flatten(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  auto metadata = memref::ExtractStridedMetadataOp::create(*this, memref);
  auto known = [](int64_t size, Value atRunTime) {
    return ShapedType::isDynamic(size) ? Index(atRunTime) : Index(size);
  };
  auto [strides, offset] = type.getStridesAndOffset();
  FlatBuffer flat;
  flat.offset = known(offset, metadata.getOffset());
  Index span = add(flat.offset, 1);
  for (auto [axis, size] : llvm::enumerate(type.getShape())) {
    flat.sizes.push_back(known(size, metadata.getSizes()[axis]));
    flat.strides.push_back(known(strides[axis], metadata.getStrides()[axis]));
    span = add(span, mul(add(flat.sizes.back(), -1), flat.strides.back()));
  }
  auto flatType =
      MemRefType::get({ShapedType::kDynamic}, type.getElementType(),
                      MemRefLayoutAttrInterface(), type.getMemorySpace());
  flat.memref = memref::ReinterpretCastOp::create(
      *this, flatType, metadata.getBaseBuffer(), OpFoldResult(getIndexAttr(0)),
      ArrayRef<OpFoldResult>(value(span)),
      ArrayRef<OpFoldResult>(getIndexAttr(1)));
  return flat;
}

FlatBuffer KernelBuilder::flatArgument(unsigned position) {
  Value source = argument(position);
  if (auto type = dyn_cast<RankedTensorType>(source.getType()))
    source = bufferization::ToBufferOp::create(
        *this, MemRefType::get(type.getShape(), type.getElementType()), source,
        /*read_only=*/true);
  return flatten(source);
}

FlatBuffer KernelBuilder::addResult(RankedTensorType type,
                                    ArrayRef<Index> sizes) {
  SmallVector<Value> dynamicSizes;
  for (auto [axis, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(axis))
      dynamicSizes.push_back(value(size));
  Value buffer = memref::AllocOp::create(
      *this, MemRefType::get(type.getShape(), type.getElementType()),
      dynamicSizes, getI64IntegerAttr(kBufferAlignment));
  results.emplace_back(buffer, type);
  return flatten(buffer);
}

func::FuncOp KernelBuilder::finish(KernelLibrary &library) {
  SmallVector<Value> tensors;
  for (auto [buffer, type] : results)
    tensors.push_back(bufferization::ToTensorOp::create(
        *this, type, buffer, /*restrict=*/true, /*writable=*/true));
  func::ReturnOp::create(*this, tensors);
  function->setType(
      getFunctionType(function->getArgumentTypes(), ValueRange(tensors)));
  // Index arithmetic is emitted on speculation; drop what went unused.
  function.get()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (op->getNumRegions() == 0 && isOpTriviallyDead(op))
          op->erase();
      });
  return library.add(std::move(function));
}

/// Tells upstream's deallocation pass to leave `op`'s buffer alone.
static void markManual(Operation *op) {
  op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
              UnitAttr::get(op->getContext()));
}

Value KernelBuilder::allocateScratch(Type elementType, Index count) {
  auto scratch = memref::AllocOp::create(
      *this, MemRefType::get({ShapedType::kDynamic}, elementType), value(count),
      getI64IntegerAttr(kBufferAlignment));
  markManual(scratch);
  return scratch;
}

void KernelBuilder::freeScratch(Value memref) {
  markManual(memref::DeallocOp::create(*this, memref));
}

Value KernelBuilder::constant(TypedAttr value) {
  Value &known = constants[value];
  if (!known) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(&function->getBody().front());
    known = arith::ConstantOp::create(*this, value);
  }
  return known;
}

Value KernelBuilder::value(Index index) {
  if (index.base && index.offset == 0)
    return index.base;
  Value offset = constant(getIndexAttr(index.offset));
  if (!index.base)
    return offset;
  return arith::AddIOp::create(*this, index.base, offset, kNoWrap);
}

Index KernelBuilder::add(Index a, Index b) {
  Value base = a.base ? a.base : b.base;
  if (a.base && b.base)
    base = arith::AddIOp::create(*this, a.base, b.base, kNoWrap);
  return {base, a.offset + b.offset};
}

Index KernelBuilder::sub(Index a, Index b) {
  if (a.base == b.base)
    return a.offset - b.offset;
  if (!b.base)
    return {a.base, a.offset - b.offset};
  return {arith::SubIOp::create(*this, value(a.base), b.base, kNoWrap),
          a.offset - b.offset};
}

Index KernelBuilder::mul(Index a, Index b) {
  if (a.isConstant())
    std::swap(a, b);
  if (!b.isConstant())
    return {arith::MulIOp::create(*this, value(a), value(b), kNoWrap)};
  if (a.isConstant() || b.offset == 0)
    return a.offset * b.offset;
  if (b.offset == 1)
    return a;
  return {arith::MulIOp::create(*this, a.base, value(b), kNoWrap),
          a.offset * b.offset};
}

Index KernelBuilder::div(Index a, Index b) {
  if (a.isConstant() && b.isConstant())
    return a.offset / b.offset;
  if (b.is(1))
    return a;
  return {arith::DivUIOp::create(*this, value(a), value(b))};
}

Index KernelBuilder::ceilDiv(Index a, Index b) {
  return div(add(a, add(b, -1)), b);
}

Index KernelBuilder::min(Index a, Index b) {
  if (a.base == b.base)
    return {a.base, std::min(a.offset, b.offset)};
  return {arith::MinSIOp::create(*this, value(a), value(b))};
}

SmallVector<Value> KernelBuilder::loop(Index begin, Index end, Index step,
                                       ValueRange carried, LoopBody body) {
  if (begin.base == end.base && step.isConstant()) {
    if (end.offset <= begin.offset)
      return carried;
    if (end.offset - begin.offset <= step.offset)
      return body(begin, carried);
  }
  auto loop =
      scf::ForOp::create(*this, value(begin), value(end), value(step), carried,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  scf::YieldOp::create(*this,
                       body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop.getResults();
}

void KernelBuilder::loop(Index begin, Index end, Index step,
                         function_ref<void(Index)> body) {
  loop(begin, end, step, {}, [&](Index iv, ValueRange) {
    body(iv);
    return SmallVector<Value>();
  });
}

void KernelBuilder::parallel(int64_t threads, function_ref<void(Index)> body) {
  if (threads <= 1)
    return body(0);
  auto forall = scf::ForallOp::create(
      *this, ArrayRef<OpFoldResult>(getIndexAttr(threads)), ValueRange(),
      /*mapping=*/std::nullopt);
  InsertionGuard guard(*this);
  setInsertionPoint(forall.getTerminator());
  body(forall.getInductionVar(0));
}
