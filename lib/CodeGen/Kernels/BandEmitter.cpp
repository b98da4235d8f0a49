// Emits the kernels of a band as one function, with a loop over its blocks.
//
// Each stage is emitted as an ordinary kernel, over one block of the loops that
// the stages share. What they pass each other is scratch memory of one block,
// which stays in a cache. For attention in blocks of 16 rows:
//
//   for each block of this thread:
//     scores = q[block] * k      // 16 rows of scratch
//     probabilities = softmax(scores)
//     out[block] = probabilities * v

#include "KernelEmitter.h"

#include "CodeGen/Expectations.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Moves the `buffer` of an `operand` of `stage` on to the block at `starts`.
static void moveToBlock(KernelBuilder &b, FlatBuffer &buffer,
                        const Operand &operand, const Stage &stage,
                        ArrayRef<Index> starts) {
  for (auto [index, stride] : llvm::zip(operand.subscript, buffer.strides))
    for (auto [d, start] : llvm::zip(stage.loops, starts))
      buffer.offset = b.add(buffer.offset,
                            b.mul(start, b.mul(stride, index.coefficients[d])));
}

/// Reserves the stages' stack space and panels once, and not for each block.
static void hoistAllocations(scf::ForOp loop) {
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody())) {
    if (isa<memref::AllocaOp, memref::AllocOp>(op) &&
        llvm::all_of(op.getOperands(), [&](Value size) {
          return loop.isDefinedOutsideOfLoop(size);
        }))
      op.moveBefore(loop);
    else if (isa<memref::DeallocOp>(op) &&
             loop.isDefinedOutsideOfLoop(op.getOperand(0)))
      op.moveAfter(loop);
  }
}

static void emitThread(KernelBuilder &b, const Band &band,
                       ArrayRef<PlannedKernel> kernels,
                       ArrayRef<NestEmitter> nests, Index thread) {
  // The extents of one block of each stage, and the memory for what it passes
  // on.
  SmallVector<SmallVector<Index>> extents;
  llvm::MapVector<Value, FlatBuffer> scratch;
  for (auto [planned, nest] : llvm::zip_equal(kernels, nests)) {
    extents.push_back(nest.extents);
    for (auto [d, size] : llvm::zip_equal(planned.stage->loops, band.block))
      extents.back()[d] = size;
    if (&planned == &kernels.back())
      break;
    const Operand &output = planned.stage->kernel.operands.back();
    FlatBuffer &buffer = scratch[output.value];
    buffer.sizes = nest.getSizes(output, extents.back());
    Index count = 1;
    for (Index size : llvm::reverse(buffer.sizes))
      buffer.strides.insert(buffer.strides.begin(),
                            std::exchange(count, b.mul(count, size)));
    buffer.memref =
        b.allocateScratch(getElementTypeOrSelf(output.value), count);
  }

  SmallVector<Index> counts;
  Index blocks = 1;
  for (auto [d, size] : llvm::zip(kernels.back().stage->loops, band.block))
    blocks = b.mul(
        blocks, counts.emplace_back(b.ceilDiv(nests.back().extents[d], size)));
  auto getStart = [&](Index which) {
    return b.div(b.mul(blocks, which), band.threads);
  };
  Operation *loop = nullptr;
  b.loop(getStart(thread), getStart(b.add(thread, 1)), 1, [&](Index number) {
    loop = b.getInsertionBlock()->getParentOp();
    SmallVector<Index> starts(counts.size());
    for (size_t level = counts.size(); level-- > 0;) {
      Index outer = level ? b.div(number, counts[level]) : 0;
      starts[level] =
          b.mul(b.sub(number, b.mul(outer, counts[level])), band.block[level]);
      number = outer;
    }
    for (auto [planned, nest, full] : llvm::zip(kernels, nests, extents)) {
      const Stage &stage = *planned.stage;
      SmallVector<Index> block = full, origins(full.size());
      for (auto [d, start] : llvm::zip_equal(stage.loops, starts)) {
        origins[d] = start;
        if (stage.kernel.loops[d].isDynamic)
          block[d] = b.min(block[d], b.sub(nest.extents[d], start));
      }
      if (int d = stage.maskedLoop; d >= 0)
        block[d] = b.min(block[d], b.add(starts.back(),
                                         band.block.back() + stage.lookahead));
      SmallVector<FlatBuffer, 4> buffers = nest.buffers;
      for (auto [operand, buffer] : llvm::zip(planned.kernel.operands, buffers))
        if (buffer.memref)
          moveToBlock(b, buffer, operand, *planned.stage, starts);
        else
          buffer = scratch[operand.value];
      nest.emit(buffers, block, emitCacheLoops, origins);
    }
  });
  if (auto overBlocks = dyn_cast_or_null<scf::ForOp>(loop))
    hoistAllocations(overBlocks);
  for (const FlatBuffer &buffer : llvm::make_second_range(scratch))
    b.freeScratch(buffer.memref);
}

func::FuncOp tiling::emitBand(const KernelPlan &plan, const Band &band,
                              const Machine &machine, KernelLibrary &library,
                              ConstantPacker &packer) {
  auto kernels =
      ArrayRef(plan.kernels).slice(band.first, band.last - band.first + 1);
  KernelCall call(kernels.back().kernel, packer);
  std::vector<Arguments> arguments;
  for (const PlannedKernel &planned : kernels)
    arguments.push_back(call.pass(planned));
  KernelBuilder b(kernels.back().kernel.root->getLoc(), "ridge_band",
                  call.getTypes());
  std::vector<NestEmitter> nests;
  for (auto [planned, passed] : llvm::zip(kernels, arguments))
    nests.emplace_back(b, planned, passed, machine);
  b.parallel(band.threads, [&](Index thread) {
    emitThread(b, band, kernels, nests, thread);
  });
  func::FuncOp function = b.finish(library);
  handOverExpectations(kernels, call.finish(function));
  return function;
}
