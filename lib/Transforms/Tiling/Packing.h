// Copies an operand into panels, so that a register tile reads it in one run.
//
// The layout, outermost first: the other parallel loops that the operand varies
// with, the panels, the reduction loops, and the width of one panel.

#ifndef RIDGE_LIB_TRANSFORMS_TILING_PACKING_H
#define RIDGE_LIB_TRANSFORMS_TILING_PACKING_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// Packs constants at compile time, each distinct layout once.
class ConstantPacker {
public:
  explicit ConstantPacker(const Target &target) : target(target) {}

  /// The packed elements of `operand`, whose `access` is a constant with data.
  mlir::TypedAttr pack(const Operand &operand, const Access &access,
                       const LoopNest &nest, const Schedule &schedule);

private:
  const Target &target;
  std::map<std::pair<const void *, llvm::SmallVector<int64_t>>, mlir::TypedAttr>
      packed;
};

/// The view of the `memref` that holds a packed constant.
View viewPackedConstant(const KernelContext &context, const Access &access,
                        mlir::Value memref);

/// Scratch memory that holds one tile of an operand at a time.
class Panels {
public:
  /// Allocates room for a tile of `sizes`, and points the operand's view at it.
  Panels(KernelContext &context, unsigned operand, llvm::ArrayRef<Index> sizes);

  /// Copies the tile `ranges` in.
  void fill(llvm::ArrayRef<LoopRange> ranges);
  void release();
  LoopMask getLoops() const { return source.access.getLoops(); }

private:
  KernelContext &context;
  unsigned operand;
  View source;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_TRANSFORMS_TILING_PACKING_H
