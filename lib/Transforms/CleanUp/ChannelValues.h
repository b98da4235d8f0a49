// Evaluates elementwise ops on constants at compile time, once for each
// channel.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_CHANNELVALUES_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_CHANNELVALUES_H

#include "ridge/Planning/Kernels/LinearIndex.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <valarray>

namespace ridge {

/// `scale * x + shift` in each channel, for a result x of the product.
struct ChannelValues {
  std::valarray<double> scale, shift;

  bool isConstant() const { return std::abs(scale).max() == 0; }
};

/// The value of `index` at each point of the loops in `mask`, in row-major
/// order.
std::vector<int64_t> listOffsets(const tiling::LinearIndex &index,
                                 llvm::ArrayRef<tiling::Loop> loops,
                                 tiling::LoopMask mask);

class ChannelEvaluator {
public:
  /// A channel is a point of the loops in `channels`, which are static.
  ChannelEvaluator(llvm::ArrayRef<tiling::Loop> loops,
                   tiling::LoopMask channels);

  /// Says what `value` is at `subscript`, in place of what was said before.
  void setVariable(mlir::Value value, tiling::Subscript subscript,
                   ChannelValues values);
  /// Fails unless the element is linear in the variable, and otherwise an f32
  /// or f64 constant that varies only with the channel.
  std::optional<ChannelValues> evaluate(mlir::Value value,
                                        const tiling::Subscript &subscript);
  ChannelValues getConstant(double value) const;

private:
  std::optional<ChannelValues> read(mlir::Value constant,
                                    const tiling::Subscript &subscript) const;
  std::optional<ChannelValues> evaluateScalar(mlir::linalg::LinalgOp op,
                                              mlir::Value scalar,
                                              const tiling::Subscript &at);

  llvm::ArrayRef<tiling::Loop> loops;
  tiling::LoopMask channels;
  size_t count = 1;
  mlir::Value variable;
  tiling::Subscript variableSubscript;
  ChannelValues variableValues;
  unsigned steps = 0;
};

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_CHANNELVALUES_H
