// Evaluates the addresses and the loaded integers of lowered code.

#ifndef RIDGE_LIB_ANALYSIS_LOWERED_ADDRESSES_H
#define RIDGE_LIB_ANALYSIS_LOWERED_ADDRESSES_H

#include "Analysis/Cost/SizeEvaluator.h"
#include "LoweredOps.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

namespace ridge {
class SparsityAnalysis;
} // namespace ridge

namespace ridge::cost {

/// One call of a function, at the iterations that `sizes` has entered. While it
/// lives, `sizes` can also read constant arrays, such as the positions of a
/// sparse matrix, even if a caller holds them.
class Addresses {
public:
  /// With `sparsity`, positions that are known only at run time are estimated.
  Addresses(SizeEvaluator &sizes, SparsityAnalysis *sparsity = nullptr,
            Addresses *caller = nullptr, mlir::CallOpInterface call = {});

  /// Where a tensor or memref lies in the one that holds it, in elements.
  struct View {
    mlir::Value storage;
    Count storedElements, offset;
    Shape strides;
  };
  View locate(mlir::Value buffer);
  /// The same, with the offset of the first element that `op` touches.
  View locate(const MemoryOp &op);
  /// Visits the callee of `inner`, with the sizes and buffers that it is
  /// passed.
  void enterCall(mlir::CallOpInterface inner, mlir::FunctionOpInterface callee,
                 llvm::function_ref<void(Addresses &)> visit);

  SizeEvaluator &sizes;

private:
  Shape getStrides(mlir::Value buffer);
  std::optional<Count> derive(mlir::OpResult integer);

  SparsityAnalysis *sparsity;
  Addresses *caller;
  mlir::CallOpInterface call;
  llvm::SaveAndRestore<SizeEvaluator::Rule> rule;
};

/// A constant array. Narrow integers are taken to be unsigned, as positions and
/// coordinates are.
struct IntegerArray {
  /// Nothing unless `storage` is a constant whose data is at hand.
  static std::optional<IntegerArray> get(mlir::Value storage);
  int64_t operator[](int64_t index) const;

  llvm::ArrayRef<char> bytes;
  int64_t size, width;
  bool isSplat;
};

/// The tensor or memref that `buffer` is a view or an update of, or null.
mlir::Value getUnderlying(mlir::Value buffer);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_LOWERED_ADDRESSES_H
