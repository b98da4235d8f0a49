// The algorithm that multiplies bf16 in pairs, as the model sees it.

#ifndef RIDGE_LIB_MODEL_TILING_PAIRSALGORITHM_H
#define RIDGE_LIB_MODEL_TILING_PAIRSALGORITHM_H

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

extern const AlgorithmModel kPairs;

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_PAIRSALGORITHM_H
