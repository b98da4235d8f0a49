// oneDNN as a peer, on one thread, with its weights laid out ahead of time
// wherever they are constant.

#ifndef RIDGE_BENCHMARKS_DENSE_ONEDNN_H
#define RIDGE_BENCHMARKS_DENSE_ONEDNN_H

#include "Cases.h"

#include <functional>

namespace ridge::bench {

/// Each function returns the ways in which oneDNN can do the job; none if the
/// benchmark was built without it.
using Calls = std::vector<std::function<void()>>;

Calls getOneDnnCalls(const Matmul &matmul, bool hasConstantWeights, float *a,
                     float *b, float *c);
Calls getOneDnnCalls(const Conv &conv, bool isChannelsLast, float *input,
                     float *weights, float *output);

/// Returns the version.
std::string setUpOneDnn();

} // namespace ridge::bench

#endif // RIDGE_BENCHMARKS_DENSE_ONEDNN_H
