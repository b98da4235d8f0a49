// The record of a function's versions: private copies of it that are planned
// for other values of a dynamic size, and that a call of that size runs.

#ifndef RIDGE_LIB_ANALYSIS_VERSIONS_H
#define RIDGE_LIB_ANALYSIS_VERSIONS_H

#include "ridge/Support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge {

/// On a function: an array of references to its versions. Each of those has
/// its SizeRange under `kVersionAttrName`.
constexpr llvm::StringLiteral kVersionsAttrName = "ridge.versions";

/// The calls that a version is for.
struct SizeRange {
  /// An argument, and an axis of it.
  using Axis = std::pair<int64_t, int64_t>;
  static constexpr int64_t kUnbounded = INT64_MAX;

  /// Nothing if `function` is no version, or its record does not fit it.
  static std::optional<SizeRange> get(mlir::FunctionOpInterface function);
  mlir::DictionaryAttr toAttribute(mlir::MLIRContext *context) const;

  /// "arg0.dim1", as the option `dynamic-size` names an axis.
  static std::string getName(Axis axis);
  /// "arg0.dim1 from 2 to 16".
  std::string describe() const;

  /// Each of these is from `least` to `most`.
  llvm::SmallVector<Axis, 2> axes;
  int64_t least = 1, most = kUnbounded;
  /// The size that the kernels are planned for.
  int64_t planned = 1;
  /// The name of the function of which this is a version.
  mlir::StringAttr original;
};

inline bool isVersion(mlir::Operation *function) {
  return function->hasAttr(kVersionAttrName);
}

/// The versions that `function` lists, as far as they still have its type.
llvm::SmallVector<mlir::FunctionOpInterface, 2>
getVersions(mlir::Operation *function);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_VERSIONS_H
