// Copies an operand into panels, so that a register tile reads it in one run.
//
// The layout, outermost first: the other parallel loops that the operand varies
// with, the panels, the reduction loops, and the width of one panel.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_PACKING_H
#define RIDGE_LIB_CODEGEN_KERNELS_PACKING_H

#include "BodyEmitter.h"

#include "ridge/Model/Tiling/Lookahead.h"

namespace ridge::tiling {

/// Makes `view` that of a tile of `sizes` in panels of `width`, and returns its
/// number of elements.
Index layOutPanels(const KernelContext &context, const Access &access,
                   llvm::ArrayRef<Index> sizes, int64_t width, View &view);

/// Where the elements of a constant's panels lie in its storage.
struct PanelOffsets {
  /// `stored` gives an element's offset. The panels follow the `axes` of `nest`
  /// as getPanelAxes lists them, and their lanes `panelLoop`. If there is a
  /// `groupedLoop`, each step stands for `group` of its iterations.
  PanelOffsets(const LinearIndex &stored, llvm::ArrayRef<int64_t> axes,
               const LoopNest &nest, int panelLoop, int64_t width,
               int groupedLoop = -1, int64_t group = 1);

  int64_t countPanels() const {
    return starts.size() * llvm::divideCeil(extent, width);
  }
  /// The offset of the first lane of a panel, and the lanes that exist in it.
  std::pair<int64_t, int64_t> getPanel(int64_t number) const;

  /// Along the other parallel loops, and along the reduction.
  std::vector<int64_t> starts, steps;
  /// Of the panel loop.
  int64_t extent, stride, width;
  /// Equal for equal offsets.
  llvm::SmallVector<int64_t> key;
};

/// Packs constants at compile time, each distinct layout once.
class ConstantPacker {
public:
  explicit ConstantPacker(const Machine &machine) : machine(machine) {}

  /// The packed elements of `operand`, whose `access` is a constant with data.
  mlir::TypedAttr pack(const Operand &operand, const Access &access,
                       const LoopNest &nest, const Schedule &schedule);
  /// The panels of the quantized weights of `operand`.
  mlir::TypedAttr packCodes(const Operand &operand, const LoopNest &nest);
  /// Calls `make`, unless `source` has been packed with this `key` before.
  mlir::TypedAttr packOnce(mlir::Attribute source,
                           llvm::SmallVector<int64_t> key,
                           llvm::function_ref<mlir::TypedAttr()> make);

  const Machine &machine;
  /// The constants that kernels look elements up in. One of them may be the
  /// very panels that a product needs.
  llvm::SetVector<mlir::ElementsAttr> tables;

private:
  std::map<std::pair<const void *, llvm::SmallVector<int64_t>>, mlir::TypedAttr>
      packed;
};

/// The view of the `memref` that holds a packed constant.
View viewPackedConstant(const KernelContext &context, const Access &access,
                        mlir::Value memref);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_PACKING_H
