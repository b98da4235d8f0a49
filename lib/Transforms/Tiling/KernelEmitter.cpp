// Replaces the ops of a planned kernel by a call of generated code.

#include "KernelEmitter.h"

#include "CacheLoops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

Value tiling::getSize(OpBuilder &b, Location loc, Value value, int64_t axis) {
  auto type = cast<ShapedType>(value.getType());
  if (type.hasRank() && !type.isDynamicDim(axis))
    return arith::ConstantIndexOp::create(b, loc, type.getDimSize(axis));
  Operation *op = value.getDefiningOp();
  if (isa<BaseMemRefType>(type))
    return memref::DimOp::create(b, loc, value, axis);
  if (auto tied = dyn_cast_or_null<linalg::LinalgOp>(op))
    return getSize(b, loc, tied.getTiedOpOperand(cast<OpResult>(value))->get(),
                   axis);
  if (auto cast = dyn_cast_or_null<tensor::CastOp>(op))
    return getSize(b, loc, cast.getSource(), axis);
  if (auto empty = dyn_cast_or_null<tensor::EmptyOp>(op))
    return empty.getDynamicSize(axis);
  if (auto expand = dyn_cast_or_null<tensor::ExpandShapeOp>(op))
    return getValueOrCreateConstantIndexOp(b, loc,
                                           expand.getMixedOutputShape()[axis]);
  auto collapse = dyn_cast_or_null<tensor::CollapseShapeOp>(op);
  if (!collapse)
    return tensor::DimOp::create(b, loc, value, axis);
  Value size;
  ReassociationIndices group = collapse.getReassociationIndices()[axis];
  for (int64_t part : group) {
    Value factor = getSize(b, loc, collapse.getSrc(), part);
    size = size ? b.createOrFold<arith::MulIOp>(loc, size, factor) : factor;
  }
  return size;
}

/// How many indices `index` covers when the loops have these `extents`.
static Index countIndices(KernelBuilder &b, const LinearIndex &index,
                          ArrayRef<Index> extents) {
  Index span = 1;
  for (auto [extent, coefficient] : llvm::zip(extents, index.coefficients))
    span = b.add(span, b.mul(b.add(extent, -1), coefficient));
  return span;
}

static View getView(KernelBuilder &b, const FlatBuffer &buffer,
                    const Operand &operand, const Access &access) {
  View view{buffer.memref, buffer.offset, {}, access};
  view.strides.resize(access.strides.size());
  for (auto [index, stride] : llvm::zip(operand.subscript, buffer.strides)) {
    view.offset = b.add(view.offset, b.mul(stride, index.offset));
    for (auto [d, total] : llvm::enumerate(view.strides))
      if (access.strides[d] != 0)
        total = b.add(total, b.mul(stride, index.coefficients[d]));
  }
  return view;
}

namespace {
/// Writes the border of a padded output, in runs as long as they can be.
struct BorderEmitter {
  void fillRun(Index begin, int64_t count) {
    int64_t lanes =
        std::max<int64_t>(1, context.target.vectorBits / 8 /
                                 getElementBytes(output.border.getType()));
    if (output.border.getType().isInteger(1) || count == 1)
      return b.loop(begin, b.add(begin, count), 1, [&](Index at) {
        memref::StoreOp::create(b, b.constant(output.border), buffer.memref,
                                b.value(at));
      });
    Value vector = b.constant(DenseElementsAttr::get(
        VectorType::get({lanes}, output.border.getType()), output.border));
    Frame frame(context.schedule, lanes);
    TileMemory memory(b, frame, context.target);
    Index rest = b.add(begin, count - count % lanes);
    b.loop(begin, rest, lanes, [&](Index at) {
      memory.storePrefix(vector, View{buffer.memref}, at, lanes);
    });
    if (count % lanes)
      memory.storePrefix(vector, View{buffer.memref}, rest, count % lanes);
  }

  void fill(size_t axis, Index base) {
    if (axis == buffer.sizes.size())
      return;
    int64_t stride = buffer.strides[axis].offset;
    int64_t low = output.subscript[axis].offset;
    int64_t end = low + countIndices(b, output.subscript[axis], extents).offset;
    fillRun(base, low * stride);
    b.loop(low, end, 1,
           [&](Index i) { fill(axis + 1, b.add(base, b.mul(i, stride))); });
    fillRun(b.add(base, end * stride),
            (buffer.sizes[axis].offset - end) * stride);
  }

  const KernelContext &context;
  KernelBuilder &b;
  const Operand &output;
  const FlatBuffer &buffer;
  ArrayRef<Index> extents;
};

/// What the call passes, and where each part of the kernel finds its share.
struct Arguments {
  unsigned add(Value value) {
    values.insert(value);
    return llvm::find(values, value) - values.begin();
  }

  llvm::SetVector<Value> values;
  /// By operand, by captured scalar and by loop; -1 where nothing is passed.
  SmallVector<int> operands, scalars, extents;
  SmallVector<bool> isPacked;
};
} // namespace

static bool isResult(const Operand &operand) {
  return operand.role == Access::Role::Output &&
         isa<TensorType>(operand.value.getType());
}

static Value transpose(OpBuilder &b, Location loc, Value value,
                       ArrayRef<int64_t> order) {
  auto type = cast<RankedTensorType>(value.getType());
  SmallVector<Value> sizes;
  for (int64_t axis : order)
    if (type.isDynamicDim(axis))
      sizes.push_back(getSize(b, loc, value, axis));
  Value empty = tensor::EmptyOp::create(
      b, loc, type.clone(applyPermutation(type.getShape(), order)), sizes);
  return linalg::TransposeOp::create(b, loc, value, empty, order)->getResult(0);
}

/// Replaces an output by the tensor that the kernel stored. The kernels that
/// read it have asked for it by a transposition; other ops get one back.
static void replaceOutput(OpBuilder &b, const Operand &output, Value stored) {
  Value value = output.value;
  if (output.layout.empty())
    return value.replaceAllUsesWith(stored);
  for (OpOperand &use : value.getUses())
    if (auto reader = dyn_cast<linalg::TransposeOp>(use.getOwner());
        reader && use.getOperandNumber() == 0 &&
        reader.getPermutation() == ArrayRef(output.layout) &&
        reader->getResult(0).getType() == stored.getType())
      reader->getResult(0).replaceAllUsesWith(stored);
  value.replaceAllUsesWith(transpose(b, stored.getLoc(), stored,
                                     invertPermutationVector(output.layout)));
}

static Arguments getArguments(OpBuilder &b, const Kernel &kernel,
                              const LoopNest &nest, const Schedule &schedule,
                              ConstantPacker &packer) {
  Location loc = kernel.root->getLoc();
  Arguments arguments;
  for (auto [position, operand] : llvm::enumerate(kernel.operands)) {
    const Access &access = nest.accesses[position];
    Value value = operand.value;
    arguments.isPacked.push_back(schedule.isPacked(position) &&
                                 access.isConstant &&
                                 hasData(operand.constant->storage));
    if (arguments.isPacked.back())
      value = arith::ConstantOp::create(
          b, loc, packer.pack(operand, access, nest, schedule));
    if (!operand.layout.empty() && !isResult(operand))
      value = transpose(b, loc, value, operand.layout);
    arguments.operands.push_back(isResult(operand) ? -1 : arguments.add(value));
  }
  for (Value scalar : kernel.scalars)
    arguments.scalars.push_back(arguments.add(scalar));
  for (auto [loop, source] : llvm::zip(kernel.loops, kernel.extentSources))
    arguments.extents.push_back(
        loop.isDynamic
            ? arguments.add(getSize(b, loc, source.first, source.second))
            : -1);
  return arguments;
}

static void emitBody(KernelContext &context, const Arguments &arguments,
                     const LoopNest &written) {
  KernelBuilder &b = context.b;
  SmallVector<Index> extents;
  for (auto [loop, argument] : llvm::zip(written.loops, arguments.extents))
    extents.push_back(argument < 0 ? Index(loop.extent) : b.argument(argument));
  for (int argument : arguments.scalars)
    context.scalars.push_back(b.argument(argument));

  for (auto [position, operand] : llvm::enumerate(context.kernel.operands)) {
    FlatBuffer buffer;
    if (isResult(operand)) {
      SmallVector<Index> sizes;
      for (const LinearIndex &index : operand.subscript)
        sizes.push_back(countIndices(b, index, extents));
      buffer =
          b.addResult(cast<RankedTensorType>(operand.getStoredType()), sizes);
    } else {
      buffer = b.flatArgument(arguments.operands[position]);
    }
    if (operand.border)
      BorderEmitter{context, b, operand, buffer, extents}.fill(0, 0);
    const Access &access = context.nest.accesses[position];
    context.views.push_back(
        arguments.isPacked[position]
            ? viewPackedConstant(context, access, buffer.memref)
            : getView(b, buffer, operand, access));
    context.views.back().bypassesCaches =
        bypassesCaches(access, context.nest, context.schedule, context.target);
  }

  for (unsigned d = 0; d < extents.size(); ++d)
    if (has(context.schedule.collapsed, d)) {
      Index &inner = extents[written.getNextLoop(d)];
      inner = b.mul(inner, std::exchange(extents[d], 1));
    }
  emitCacheLoops(context, extents);
}

func::FuncOp tiling::emitKernel(const PlannedKernel &planned,
                                const Target &target, KernelLibrary &library,
                                ConstantPacker &packer) {
  const Kernel &kernel = planned.kernel;
  const Schedule &schedule = planned.choice.schedule;
  LoopNest nest = planned.nest.collapse(schedule.collapsed);

  OpBuilder caller(kernel.last);
  Location loc = kernel.root->getLoc();
  Arguments arguments = getArguments(caller, kernel, nest, schedule, packer);
  ValueRange passed = arguments.values.getArrayRef();
  KernelBuilder b(loc, ("ridge_" + kernel.root->getName().stripDialect()).str(),
                  passed.getTypes());
  KernelContext context{b, kernel, nest, schedule, target};
  emitBody(context, arguments, planned.nest);
  func::FuncOp function = b.finish(library);

  auto call = func::CallOp::create(caller, loc, function, passed);
  auto result = call.result_begin();
  for (const Operand &operand : kernel.operands)
    if (isResult(operand))
      replaceOutput(caller, operand, *result++);
  return function;
}
