// Builds a kernel: a private function on tensors that works on flat buffers.
//
// Emitters compute addresses freely, so the builder folds as it goes. An index
// is a value plus a constant: for a tile's rows, (i + 0) * 64 and (i + 1) * 64
// are one product with the offsets 0 and 64, which become displacements in the
// machine's instructions. A loop that runs once is just its body.

#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/CodeGen/Builder/DeadOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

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

// Bufferization chooses the layout of a tensor, and by default leaves the
// strides of an argument open. Asking it for row-major strides would then copy
// every operand in every call. So a kernel asks for them only if it finds
// others:
//
//   %given = to_buffer %t : memref<4x8xf32, strided<[?, ?], offset: ?>>
//   %rows = scf.if (the strides of %given are [8, 1]) { yield %given }
//           else { yield to_buffer %t : memref<4x8xf32> }
//
// With identity layouts, all of this folds away.
FlatBuffer KernelBuilder::flatArgument(unsigned position) {
  Value source = argument(position);
  auto tensor = dyn_cast<RankedTensorType>(source.getType());
  if (!tensor)
    return flatten(source);
  auto toBuffer = [&](Type type) -> Value {
    return bufferization::ToBufferOp::create(*this, type, source,
                                             /*read_only=*/true);
  };
  auto getStridedType = [&](ArrayRef<int64_t> shape,
                            ArrayRef<int64_t> strides) {
    return MemRefType::get(
        shape, tensor.getElementType(),
        StridedLayoutAttr::get(getContext(), ShapedType::kDynamic, strides));
  };
  Value given = toBuffer(getStridedType(
      tensor.getShape(),
      SmallVector<int64_t>(tensor.getRank(), ShapedType::kDynamic)));
  auto metadata = memref::ExtractStridedMetadataOp::create(*this, given);

  FlatBuffer flat;
  flat.sizes.resize(tensor.getRank());
  flat.strides.resize(tensor.getRank());
  Index count = 1;
  Value isRowMajor;
  for (int64_t axis = tensor.getRank(); axis-- > 0;) {
    flat.sizes[axis] = tensor.isDynamicDim(axis)
                           ? Index(metadata.getSizes()[axis])
                           : Index(tensor.getDimSize(axis));
    flat.strides[axis] = std::exchange(count, mul(count, flat.sizes[axis]));
    if (flat.sizes[axis].is(1))
      continue;
    Value agrees = arith::CmpIOp::create(*this, arith::CmpIPredicate::eq,
                                         metadata.getStrides()[axis],
                                         value(flat.strides[axis]));
    isRowMajor =
        isRowMajor ? arith::AndIOp::create(*this, isRowMajor, agrees) : agrees;
  }
  if (isRowMajor) {
    auto rows = scf::IfOp::create(
        *this, isRowMajor,
        [&](OpBuilder &, Location) { scf::YieldOp::create(*this, given); },
        [&](OpBuilder &, Location) {
          Value copy = toBuffer(
              MemRefType::get(tensor.getShape(), tensor.getElementType()));
          copy = memref::CastOp::create(*this, given.getType(), copy);
          scf::YieldOp::create(*this, copy);
        });
    metadata =
        memref::ExtractStridedMetadataOp::create(*this, rows.getResult(0));
  }
  flat.memref = memref::ReinterpretCastOp::create(
      *this, getStridedType(ShapedType::kDynamic, 1), metadata.getBaseBuffer(),
      OpFoldResult(metadata.getOffset()), ArrayRef<OpFoldResult>(value(count)),
      ArrayRef<OpFoldResult>(getIndexAttr(1)));
  return flat;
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
  eraseDeadOps(function.get());
  return library.add(std::move(function));
}

// No memref op changes the element type. In LLVM the two descriptors are the
// same, so this cast vanishes with those that the conversion itself makes.
Value KernelBuilder::viewAs(Value memref, Type elementType) {
  Type type = cast<MemRefType>(memref.getType()).clone(elementType);
  return UnrealizedConversionCastOp::create(*this, type, memref).getResult(0);
}

/// Tells upstream's deallocation pass to leave `op`'s buffer alone.
static void markManual(Operation *op) {
  op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
              UnitAttr::get(op->getContext()));
}

Value KernelBuilder::allocateScratch(Type elementType, Index count) {
  // Canonicalization would replace an alloc whose dynamic size is a constant,
  // and the new one would not have the mark.
  if (APInt known;
      count.base && matchPattern(count.base, m_ConstantInt(&known)))
    count = count.offset + known.getSExtValue();
  SmallVector<Value, 1> sizes;
  if (!count.isConstant())
    sizes.push_back(value(count));
  auto type = MemRefType::get(
      {count.isConstant() ? count.offset : ShapedType::kDynamic}, elementType);
  auto scratch = memref::AllocOp::create(*this, type, sizes,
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

Index KernelBuilder::max(Index a, Index b) {
  if (a.base == b.base)
    return {a.base, std::max(a.offset, b.offset)};
  return {arith::MaxSIOp::create(*this, value(a), value(b))};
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
