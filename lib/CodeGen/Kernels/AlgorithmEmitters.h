// What each algorithm adds to the frame that all kernels share.
//
// The frame has the threads, the loops over cache tiles and register tiles, the
// start of the sums and the epilogue. An algorithm says how an operand is
// prepared for each cache tile, and may bring its own reduction.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_ALGORITHMEMITTERS_H
#define RIDGE_LIB_CODEGEN_KERNELS_ALGORITHMEMITTERS_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// Memory of one thread that holds one cache tile of an operand at a time. From
/// its construction on, the operand's view is of this memory.
class Scratch {
public:
  Scratch(KernelContext &context, unsigned operand)
      : context(context), b(context.b), operand(operand),
        source(context.views[operand]), view(context.views[operand]) {}
  virtual ~Scratch() = default;

  /// Emits the code that brings the tile `ranges` in.
  virtual void fill(llvm::ArrayRef<LoopRange> ranges) = 0;
  /// Emits the code that takes it out again, once all its work is done.
  virtual void drain(llvm::ArrayRef<LoopRange> ranges) {}
  virtual void release() { b.freeScratch(view.memref); }
  LoopMask getLoops() const { return source.access.getLoops(); }

protected:
  KernelContext &context;
  KernelBuilder &b;
  unsigned operand;
  /// The operand where it was passed, and in this memory.
  const View source;
  View &view;
};

/// The inputs that so many `outputs` read along `window`, with all of its taps.
inline Index getSpan(const KernelContext &context,
                     const Factors::Window &window, Index outputs) {
  KernelBuilder &b = context.b;
  int64_t taps = context.nest.loops[window.tapLoop].extent;
  Index span =
      b.add(b.mul(outputs, window.stride), window.getSpan<int64_t>(0, taps));
  if (!context.nest.loops[window.outputLoop].isDynamic)
    return span;
  // No outputs read no inputs.
  return b.max(b.min(span, b.mul(outputs, window.getSpan<int64_t>(2, taps))),
               0);
}

/// Each of these makes room for a tile of `sizes` of a packed operand.
using ScratchFactory = std::unique_ptr<Scratch>(KernelContext &context,
                                                unsigned operand,
                                                llvm::ArrayRef<Index> sizes);
ScratchFactory makePanels, makeWidenedPanels, makeActivationRecords, stageImage;

/// Makes the scratch of an operand for a tile of `sizes`, or null for none.
using Stager = llvm::function_ref<std::unique_ptr<Scratch>(
    unsigned operand, llvm::ArrayRef<Index> sizes)>;
/// The frame: emits the threads and the tiles of the whole nest over `extents`.
void emitStagedLoops(KernelContext &context, llvm::ArrayRef<Index> extents,
                     Stager stage);

/// Runs the frame, for an algorithm that gives it other loops or operands.
using Driver = void(KernelContext &context, llvm::ArrayRef<Index> extents);
Driver emitIntegerProduct, emitWinograd, emitPrunedProduct;

class ConstantPacker;
/// Packs the known weights of the collapsed `nest` in a form of its own.
using WeightPacker = mlir::TypedAttr(ConstantPacker &packer,
                                     const Kernel &kernel, const LoopNest &nest,
                                     const Schedule &schedule);
WeightPacker packIntegerWeights, packWinogradWeights, listNonzeros;

/// Emits the reduction of one register tile, for the cache tile that starts
/// where `frame` is. `initial` and the result have a sum for each point along
/// the parallel loops.
using Reduction = llvm::SmallVector<mlir::Value>(const KernelContext &context,
                                                 const Frame &frame,
                                                 mlir::ValueRange initial);
Reduction multiplyBlocks, multiplyIntegers, multiplyNonzeros;

/// Emits one unrolled step of the reduction at the `points` of a register tile.
/// `sumAt` gives the sum that a point updates.
using StepEmitter =
    void(const KernelContext &context, const Frame &frame,
         llvm::ArrayRef<Point> points,
         llvm::function_ref<mlir::Value &(const Point &)> sumAt);
StepEmitter multiplyPairs;

struct AlgorithmEmitter {
  /// For the operands that are packed at run time: plain ones, and quantized
  /// weights. Null if those are read as they were packed at compile time.
  ScratchFactory *stagePlain, *stageCoded;
  /// If both are null, the body runs as it is written.
  Reduction *reduce;
  StepEmitter *step = nullptr;
  /// Either both or neither. A driver stages the operands itself.
  Driver *drive = nullptr;
  WeightPacker *packWeights = nullptr;
};

constexpr AlgorithmEmitter kIntegerEmitter = {
    nullptr,           nullptr, multiplyIntegers, nullptr, emitIntegerProduct,
    packIntegerWeights};
constexpr AlgorithmEmitter kWinogradEmitter = {
    nullptr, nullptr, nullptr, nullptr, emitWinograd, packWinogradWeights};
constexpr AlgorithmEmitter kNonzerosEmitter = {nullptr,           nullptr,
                                               multiplyNonzeros,  nullptr,
                                               emitPrunedProduct, listNonzeros};

/// In the order of the enumeration.
constexpr AlgorithmEmitter kAlgorithmEmitters[] = {
    /*Direct=*/{makePanels, nullptr, nullptr},
    /*Widen=*/{makePanels, makeWidenedPanels, nullptr},
    /*Blocks=*/{makeActivationRecords, nullptr, multiplyBlocks},
    /*Pairs=*/{nullptr, nullptr, nullptr, multiplyPairs},
    /*Words=*/kIntegerEmitter,
    /*Bytes=*/kIntegerEmitter,
    /*Winograd4=*/kWinogradEmitter,
    /*Winograd2x2=*/kWinogradEmitter,
    /*Winograd4x2=*/kWinogradEmitter,
    /*Winograd4x4=*/kWinogradEmitter,
    /*Nonzeros=*/kNonzerosEmitter,
    /*Staged=*/{stageImage, nullptr, nullptr}};

inline const AlgorithmEmitter &getEmitter(Algorithm algorithm) {
  return kAlgorithmEmitters[static_cast<size_t>(algorithm)];
}

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_ALGORITHMEMITTERS_H
