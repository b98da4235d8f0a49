// The caller's side of a kernel: what it passes, and what the results replace.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_KERNELCALL_H
#define RIDGE_LIB_CODEGEN_KERNELS_KERNELCALL_H

#include "Packing.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// The size of `value` along `axis`, without asking an op that may be fused.
mlir::Value getSize(mlir::OpBuilder &b, mlir::Location loc, mlir::Value value,
                    int64_t axis);

/// Where a kernel finds its share of the call's operands.
struct Arguments {
  /// By operand, by captured scalar and by loop; -1 where nothing is passed.
  llvm::SmallVector<int> operands, scalars, extents;
  llvm::SmallVector<bool> isPacked;
};

/// Whether the kernel returns the operand.
bool isResult(const Operand &operand);

/// On an argument of a kernel with one result: the two may be the same buffer,
/// since each element is read only before that element of the result is
/// written.
constexpr llvm::StringLiteral kOverwritableAttrName = "ridge.overwritable";

/// Puts that attribute on the arguments of `function` that deserve it.
void markOverwritable(mlir::func::FuncOp function, const PlannedKernel &planned,
                      const Arguments &arguments);

class KernelCall {
public:
  /// The call will take the place of `last`.
  KernelCall(const Kernel &last, ConstantPacker &packer)
      : b(last.last), last(last), packer(packer) {}

  /// Passes all but the inputs of a sparse product, which its kernel lays out.
  Arguments pass(const PlannedKernel &planned);
  /// Passes `value` too, and returns its position.
  int add(mlir::Value value);
  llvm::SmallVector<mlir::Type> getTypes() const;
  /// Calls `function` in place of the last kernel's outputs.
  mlir::func::CallOp finish(mlir::func::FuncOp function);

private:
  mlir::OpBuilder b;
  const Kernel &last;
  ConstantPacker &packer;
  llvm::SetVector<mlir::Value> values;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_KERNELCALL_H
