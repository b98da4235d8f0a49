// Builds a kernel: a private function that takes and returns tensors, and works
// inside on flat buffers with scf and vector ops.
//
// Callers keep value semantics, so no later pass can misplace a kernel's reads,
// and bufferization has nothing to analyse inside it.

#ifndef RIDGE_CODEGEN_BUILDER_KERNELBUILDER_H
#define RIDGE_CODEGEN_BUILDER_KERNELBUILDER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace ridge {

/// Marks the functions that Ridge generated.
constexpr llvm::StringLiteral kKernelAttrName = "ridge.kernel";

/// An index as `base + offset`. Arithmetic on the constant part emits nothing,
/// so static shapes fold away and neighbouring accesses share one base.
struct Index {
  Index(int64_t offset = 0) : offset(offset) {}
  Index(mlir::Value base, int64_t offset = 0) : base(base), offset(offset) {}

  bool isConstant() const { return !base; }
  bool is(int64_t value) const { return !base && offset == value; }
  bool operator==(const Index &other) const {
    return base == other.base && offset == other.offset;
  }

  mlir::Value base;
  int64_t offset;
};

/// A tensor or memref as a one-dimensional memref with explicit strides.
struct FlatBuffer {
  mlir::Value memref;
  llvm::SmallVector<Index> sizes;
  llvm::SmallVector<Index> strides;
  Index offset;
};

/// The kernels of one module. Equal kernels are kept once.
class KernelLibrary {
public:
  explicit KernelLibrary(mlir::ModuleOp module) : symbols(module) {}

  /// Moves `kernel` into the module under a fresh name, or returns the equal
  /// kernel that is already there.
  mlir::func::FuncOp add(mlir::OwningOpRef<mlir::func::FuncOp> kernel);

private:
  mlir::SymbolTable symbols;
  std::map<size_t, llvm::SmallVector<mlir::func::FuncOp, 1>> byHash;
};

/// A builder that stands in the body of a new kernel.
class KernelBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using LoopBody = llvm::function_ref<llvm::SmallVector<mlir::Value>(
      Index iv, mlir::ValueRange carried)>;

  KernelBuilder(mlir::Location loc, llvm::StringRef name,
                mlir::TypeRange argumentTypes);

  mlir::Value argument(unsigned position);
  /// A tensor argument, to be read only, or a strided memref argument.
  FlatBuffer flatArgument(unsigned position);
  /// Adds an uninitialized result. `sizes` has one entry for each dimension.
  FlatBuffer addResult(mlir::RankedTensorType type,
                       llvm::ArrayRef<Index> sizes);
  /// Ends the kernel and hands it to `library`; call the function returned.
  mlir::func::FuncOp finish(KernelLibrary &library);

  /// The same memory with elements of another type of the same size.
  mlir::Value viewAs(mlir::Value memref, mlir::Type elementType);
  /// Heap memory aligned to a cache line; pair it with freeScratch.
  mlir::Value allocateScratch(mlir::Type elementType, Index count);
  void freeScratch(mlir::Value memref);

  /// A constant, emitted once at the top of the kernel.
  mlir::Value constant(mlir::TypedAttr value);
  mlir::Value value(Index index);
  Index add(Index a, Index b);
  Index sub(Index a, Index b);
  Index mul(Index a, Index b);
  /// For `a` that is not negative and `b` that is positive.
  Index div(Index a, Index b);
  Index ceilDiv(Index a, Index b);
  Index min(Index a, Index b);
  Index max(Index a, Index b);

  /// An scf.for that carries values; just its body if it runs exactly once.
  llvm::SmallVector<mlir::Value> loop(Index begin, Index end, Index step,
                                      mlir::ValueRange carried, LoopBody body);
  void loop(Index begin, Index end, Index step,
            llvm::function_ref<void(Index)> body);
  /// Runs `body` once on each of `threads` threads, through scf.forall.
  void parallel(int64_t threads, llvm::function_ref<void(Index)> body);

private:
  FlatBuffer flatten(mlir::Value memref);

  mlir::OwningOpRef<mlir::func::FuncOp> function;
  llvm::SmallVector<std::pair<mlir::Value, mlir::Type>> results;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
};

} // namespace ridge

#endif // RIDGE_CODEGEN_BUILDER_KERNELBUILDER_H
