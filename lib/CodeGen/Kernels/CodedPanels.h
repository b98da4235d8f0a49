// The layout of quantized weights in a kernel, and the reader of its vectors.
//
// A panel is one vector of neighbouring channels over the whole depth, as
// quantization::packPanel writes it. The layout depends on no schedule, so
// every kernel that reads a matrix shares one copy of it.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_CODEDPANELS_H
#define RIDGE_LIB_CODEGEN_KERNELS_CODEDPANELS_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// Where the panels of a matrix of quantized weights lie.
struct PanelLayout {
  /// No panel spans two runs of `rowChannels` of the `channels`.
  PanelLayout(const quantization::WeightLayout &weights, int64_t depth,
              int64_t channels, int64_t rowChannels, const Machine &machine);

  /// The panels are dealt out in turn to a few streams. A register tile of
  /// neighbouring panels then reads several runs of addresses at once, and the
  /// next tile goes on where each ended.
  int64_t getStreamPanels() const { return llvm::divideCeil(panels, streams); }
  /// Within a panel.
  int64_t getGroupBytes() const {
    return panelBytes / weights.numGroups(depth);
  }
  int64_t getBlockBytes() const {
    return lanes * quantization::kBlockDepth / 8 * weights.bits;
  }

  /// The bytes of all panels, one in each row, from the `parts` of the matrix.
  mlir::TypedAttr pack(llvm::ArrayRef<mlir::ElementsAttr> parts) const;

  quantization::WeightLayout weights;
  int64_t depth, lanes, panelBytes;
  /// A run of channels, the panels that it fills, and the panels of all runs.
  int64_t rowChannels, rowPanels, panels, streams;
};

/// The same for the one coded access of a collapsed nest. A run of channels is
/// the iterations of its channel loop.
struct CodedLayout : PanelLayout {
  CodedLayout(const LoopNest &nest, const Machine &machine);

  /// Whether 8-bit codes are made signed, for a unit with no unsigned form.
  bool flipsCodes() const {
    return storage.dot == DotUnit::Sdot && storage.layout.bits == 8;
  }

  unsigned position;
  const Access &access;
  const Storage &storage;
  int channelLoop;
  /// The blocks of a channel, its padding included.
  int64_t blocks;
};

/// Emits the loads of codes, scales and zero points. Addresses are in bytes.
class CodedReader : public CodedLayout {
public:
  CodedReader(const KernelContext &context, mlir::Value bytes)
      : CodedLayout(context.nest, context.machine), b(context.b),
        nest(context.nest), bytes(bytes),
        floats(mlir::VectorType::get(lanes, b.getF32Type())),
        words(floats.clone(b.getI32Type())) {}

  /// The panel that holds the channel of the iteration `at`.
  Index getPanel(llvm::ArrayRef<Index> at) const;
  /// Within any panel: the header of a group, and a block of the group's codes.
  Index getHeader(Index group) const;
  Index getBlock(Index group, Index block) const;
  int64_t getGroupBlocks() const {
    return storage.layout.groupDepth(storage.depth) / quantization::kBlockDepth;
  }
  /// For a step of the depth, the sum of `strides` times its iteration of each
  /// reduction loop.
  Index locateStep(Index step, llvm::ArrayRef<Index> strides) const;

  /// The unsigned codes of four steps, one in each byte of each lane.
  mlir::Value loadQuad(Index block, int quad) const;
  /// The signed codes of one step, if they have 16 bits.
  mlir::Value loadWords(Index block, int step) const;
  mlir::Value loadScales(Index header) const;
  /// As words. Without zero points, the middle code.
  mlir::Value loadZeros(Index header) const;
  /// Into the second cache.
  void prefetch(Index at) const;
  /// The same bits as a vector of `element`.
  mlir::Value reinterpret(mlir::Value vector, mlir::Type element) const;

private:
  mlir::Value load(Index at, mlir::Type element) const;

  KernelBuilder &b;
  const LoopNest &nest;
  mlir::Value bytes;

public:
  mlir::VectorType floats, words;
};

/// Adding this leaves the nearest integer in the low bits of an f32.
constexpr float kRoundingShift = 0x1.8p23F;

/// A constant of a scalar or vector `type`, with `value` in every lane.
mlir::Value splat(KernelBuilder &b, mlir::Type type, double value);

/// A block of activations is prepared as a record of 32-bit words: the values;
/// what one step of the zero point adds to the block's sum, or all of them if
/// the zero is fixed; and the scale of values that were rounded to bytes.
struct RecordLayout {
  explicit RecordLayout(const Storage &codes)
      : offsetWord(quantization::kBlockDepth /
                   (codes.dot == DotUnit::None ? 1 : 4)) {}
  int64_t offsetWord, scaleWord = offsetWord + 1, words = offsetWord + 2;

  /// A code in byte 1 or 2 of a word is converted where it is, which saves a
  /// shift. Its activation is divided by two to this power to make up for that.
  static int getInPlaceShift(int64_t step) { return step % 4 % 3 * 8; }
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_CODEDPANELS_H
