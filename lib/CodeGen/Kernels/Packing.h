// Copies an operand into panels, so that a register tile reads it in one run.
//
// The layout, outermost first: the other parallel loops that the operand varies
// with, the panels, the reduction loops, and the width of one panel.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_PACKING_H
#define RIDGE_LIB_CODEGEN_KERNELS_PACKING_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// The loops that `access` varies with, in the order of the packed layout.
llvm::SmallVector<int64_t> getPanelAxes(const Access &access,
                                        const LoopNest &nest,
                                        const Schedule &schedule);

/// Packs constants at compile time, each distinct layout once.
class ConstantPacker {
public:
  explicit ConstantPacker(const Machine &machine) : machine(machine) {}

  /// The packed elements of `operand`, whose `access` is a constant with data.
  mlir::TypedAttr pack(const Operand &operand, const Access &access,
                       const LoopNest &nest, const Schedule &schedule);
  /// The panels of the quantized weights of `operand`.
  mlir::TypedAttr packCodes(const Operand &operand, const LoopNest &nest);

private:
  const Machine &machine;
  std::map<std::pair<const void *, llvm::SmallVector<int64_t>>, mlir::TypedAttr>
      packed;
};

/// The view of the `memref` that holds a packed constant.
View viewPackedConstant(const KernelContext &context, const Access &access,
                        mlir::Value memref);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_PACKING_H
