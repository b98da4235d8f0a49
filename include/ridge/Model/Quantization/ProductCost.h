// The shape of a product with weights, and the times of its candidates.

#ifndef RIDGE_MODEL_QUANTIZATION_PRODUCTCOST_H
#define RIDGE_MODEL_QUANTIZATION_PRODUCTCOST_H

#include "ridge/Model/Cost/Roofline.h"
#include "ridge/Model/Quantization/WeightLayout.h"

namespace ridge::quantization {

/// For each batch, `rows` x `depth` activations times `columns` channels.
struct ProductShape {
  int64_t batches = 1, rows = 1, columns = 1, depth = 1;
};

/// What the diagnosis found for an op with its original weights.
struct Baseline {
  double seconds = 0;
  /// The part of that time for which the memory system is busy.
  double memorySeconds = 0;
  /// Compulsory traffic: all of it, and the weights' part.
  double bytes = 0, weightBytes = 0;
};

/// The predicted time of one candidate, and of its two resources alone.
struct CandidateTime {
  double seconds = 0, computeSeconds = 0, memorySeconds = 0;
};

// The rest is deprecated, and no pass uses it. Quantized weights are a Storage
// of an ordinary loop nest, which findSchedule schedules and prices.

using ridge::DotUnit;

/// The unit of `target` that takes codes of `layout`, if there is one.
DotUnit findDotUnit(const Target &target, const WeightLayout &layout);

/// A kernel has one channel in each lane. A panel is one vector of channels.
struct ProductSchedule {
  int64_t lanes;
  /// The register tile.
  int64_t rows, panels;
  int64_t threads;
  /// None if the activations stay floats.
  DotUnit dot;
};

/// `target` must describe vectors.
ProductSchedule scheduleProduct(const ProductShape &shape,
                                const WeightLayout &layout,
                                bool roundsActivations, const Target &target,
                                unsigned threads);

/// Prices the kernel, scales and unpacking included. The narrow weights are
/// assumed to come from as far away as the original ones.
CandidateTime priceProduct(const ProductShape &shape,
                           const WeightLayout &layout,
                           const ProductSchedule &schedule,
                           const Baseline &baseline, const Target &target);

/// The bytes of the packed weights that the kernel reads.
double packedBytes(const ProductShape &shape, const WeightLayout &layout,
                   const ProductSchedule &schedule);

/// Prices a gather of `elements` weights from channels of `depth`. `copiesRows`
/// is whether its innermost loop runs along a channel.
CandidateTime priceGather(double elements, int64_t depth, bool copiesRows,
                          const WeightLayout &layout, const Baseline &baseline,
                          const Target &target);

} // namespace ridge::quantization

#endif // RIDGE_MODEL_QUANTIZATION_PRODUCTCOST_H
