// Evaluates the addresses and the loaded integers of lowered code.

#ifndef RIDGE_LIB_ANALYSIS_COST_ADDRESSES_H
#define RIDGE_LIB_ANALYSIS_COST_ADDRESSES_H

#include "LoweredOps.h"
#include "SizeEvaluator.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

namespace ridge::cost {

/// One call of a function, at the iterations that `sizes` has entered. While it
/// lives, `sizes` can also read constant arrays, such as the positions of a
/// sparse matrix, even if a caller holds them.
class Addresses {
public:
  Addresses(SizeEvaluator &sizes, Addresses *caller = nullptr,
            mlir::CallOpInterface call = {});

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

  Addresses *caller;
  mlir::CallOpInterface call;
  llvm::SaveAndRestore<SizeEvaluator::Rule> rule;
};

/// The tensor or memref that `buffer` is a view or an update of, or null.
mlir::Value getUnderlying(mlir::Value buffer);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_ADDRESSES_H
