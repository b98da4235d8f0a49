// Replaces the ops of a planned kernel by a call of generated code.
//
// This is where a kernel starts. Its tensors become flat buffers, and each
// subscript a *view*: an offset, and a stride for each loop. `A[m][k + 1]` in
// rows of 64 has the offset 1 and the strides 64 and 1. The loops around those
// views are in CacheLoops.cpp, and the work inside in RegisterTile.cpp.

#include "KernelEmitter.h"

#include "AlgorithmEmitters.h"
#include "CodeGen/Expectations.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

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
  for (const Lookup &lookup : operand.lookups) {
    unsigned axis = operand.getStoredAxis(lookup.axis);
    view.lookedUp.emplace_back(buffer.strides[axis], buffer.sizes[axis]);
  }
  return view;
}

/// Stores `value` in `count` elements of `memref`, from `begin` on.
static void fillRun(const KernelContext &context, Value memref, TypedAttr value,
                    Index begin, Index count) {
  KernelBuilder &b = context.b;
  Index end = b.add(begin, count);
  if (value.getType().isInteger(1) || count.is(1) || !count.isConstant())
    return b.loop(begin, end, 1, [&](Index at) {
      memref::StoreOp::create(b, b.constant(value), memref, b.value(at));
    });
  int64_t lanes =
      context.machine.getLanes(8 * getElementBytes(value.getType()));
  Value vector = b.constant(
      DenseElementsAttr::get(VectorType::get(lanes, value.getType()), value));
  Frame frame(context.schedule, lanes);
  TileMemory memory(b, frame, context.machine);
  int64_t odd = count.offset % lanes;
  b.loop(begin, b.sub(end, odd), lanes,
         [&](Index at) { memory.storePrefix(vector, {memref}, at, lanes); });
  if (odd)
    memory.storePrefix(vector, {memref}, b.sub(end, odd), odd);
}

/// Writes the border of a padded output, in runs as long as they can be: the
/// part that starts at `base`, along `axis` and the axes inside it.
static void fillBorder(const KernelContext &context, const Operand &output,
                       const FlatBuffer &buffer, ArrayRef<Index> extents,
                       size_t axis = 0, Index base = 0) {
  if (axis == buffer.sizes.size())
    return;
  KernelBuilder &b = context.b;
  auto pad = output.value.getDefiningOp<tensor::PadOp>();
  size_t written = output.layout.empty() ? axis : output.layout[axis];
  int64_t low = pad.getStaticLow()[written],
          high = pad.getStaticHigh()[written];
  Index stride = buffer.strides[axis];
  Index end = b.add(countIndices(b, output.subscript[axis], extents), low);
  fillRun(context, buffer.memref, output.border, base, b.mul(stride, low));
  b.loop(low, end, 1, [&](Index i) {
    Index row = b.add(base, b.mul(i, stride));
    fillBorder(context, output, buffer, extents, axis + 1, row);
  });
  fillRun(context, buffer.memref, output.border,
          b.add(base, b.mul(end, stride)), b.mul(stride, high));
}

NestEmitter::NestEmitter(KernelBuilder &b, const PlannedKernel &planned,
                         Arguments passed, const Machine &machine)
    : b(b), planned(planned), arguments(std::move(passed)), machine(machine) {
  for (auto [loop, argument] : llvm::zip(planned.nest.loops, arguments.extents))
    extents.push_back(argument < 0 ? Index(loop.extent) : b.argument(argument));
  for (auto [position, operand] : llvm::enumerate(planned.kernel.operands)) {
    FlatBuffer &buffer = buffers.emplace_back();
    if (arguments.operands[position] >= 0)
      buffer = b.flatArgument(arguments.operands[position]);
    else if (isResult(operand) &&
             (!planned.stage ||
              planned.stage->kernel.operands[position].blockShape.empty()))
      buffer = b.addResult(cast<RankedTensorType>(operand.getStoredType()),
                           getSizes(operand, extents));
  }
}

SmallVector<Index> NestEmitter::getSizes(const Operand &output,
                                         ArrayRef<Index> extents) const {
  SmallVector<Index> sizes;
  for (const LinearIndex &index : output.subscript)
    sizes.push_back(countIndices(b, index, extents));
  if (auto pad = output.value.getDefiningOp<tensor::PadOp>())
    for (auto [axis, low, high] :
         llvm::enumerate(pad.getStaticLow(), pad.getStaticHigh()))
      sizes[output.getStoredAxis(axis)].offset += low + high;
  return sizes;
}

void NestEmitter::emit(ArrayRef<FlatBuffer> buffers, SmallVector<Index> extents,
                       function_ref<decltype(emitCacheLoops)> emitLoops,
                       ArrayRef<Index> origins) const {
  const Schedule &schedule = planned.choice.schedule;
  const LoopNest &written = planned.stage ? planned.stage->nest : planned.nest;
  LoopNest nest = written.collapse(schedule.collapsed);
  KernelContext context{b,
                        planned.stage ? planned.stage->kernel : planned.kernel,
                        nest, schedule, machine};
  context.origins.assign(origins.begin(), origins.end());
  for (int argument : arguments.scalars)
    context.scalars.push_back(b.argument(argument));
  for (auto [operand, access, buffer, isPacked] :
       llvm::zip(context.kernel.operands, nest.accesses, buffers,
                 arguments.isPacked)) {
    if (operand.border)
      fillBorder(context, operand, buffer, extents);
    // Only its algorithm knows the layout of such an operand.
    bool isOpaque =
        operand.coded || (isPacked && getEmitter(schedule.algorithm).drive);
    context.views.push_back(
        isOpaque   ? View{buffer.memref, 0, {}, access}
        : isPacked ? viewPackedConstant(context, access, buffer.memref)
                   : getView(b, buffer, operand, access));
    if (Value &memref = context.views.back().memref; operand.carrier)
      memref = b.viewAs(memref, operand.carrier);
    context.views.back().bypassesCaches =
        bypassesCaches(access, nest, schedule, machine);
  }
  for (unsigned d = 0; d < extents.size(); ++d)
    if (has(schedule.collapsed, d)) {
      Index &inner = extents[written.getNextLoop(d)];
      inner = b.mul(inner, std::exchange(extents[d], 1));
    }
  emitLoops(context, extents);
}

func::FuncOp tiling::emitKernel(const PlannedKernel &planned,
                                const Machine &machine, KernelLibrary &library,
                                ConstantPacker &packer) {
  Operation *root = planned.kernel.root;
  KernelCall call(planned.kernel, packer);
  Arguments arguments = call.pass(planned);
  KernelBuilder b(root->getLoc(),
                  root->hasAttr(quantization::kQuantizedAttrName)
                      ? "ridge_quantized"
                      : ("ridge_" + root->getName().stripDialect()).str(),
                  call.getTypes());
  NestEmitter nest(b, planned, arguments, machine);
  nest.emit(nest.buffers, nest.extents);
  func::FuncOp function = b.finish(library);
  markOverwritable(function, planned, arguments);
  handOverExpectations(planned, call.finish(function));
  return function;
}
