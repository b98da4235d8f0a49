// Rewrites a function so that running it measures what calibration needs.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_PROBES_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_PROBES_H

#include "ridge/Data/Quantization/Statistics.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace ridge::quantization {

/// Makes `function` return, in place of its results, three tensors of f32 for
/// each distinct input of its weights: the matrix of its second moments or only
/// the diagonal, its peak, and its rows. Returns statistics of those shapes,
/// all zero.
Statistics returnMoments(mlir::func::FuncOp function);

/// The weights that one entry of the noise is for, as some ops read them.
struct NoiseSite {
  std::string fingerprint;
  bool isLookup;
};

/// Gives `function` a last argument, with a number for each site. The weights
/// of a site are changed by that share of themselves, each up or down at
/// random. Only the first `results` stay.
std::vector<NoiseSite> addNoise(mlir::func::FuncOp function, size_t results);

} // namespace ridge::quantization

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_PROBES_H
