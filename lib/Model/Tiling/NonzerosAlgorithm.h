// The row of the table of algorithms for pruned convolutions.

#ifndef RIDGE_LIB_MODEL_TILING_NONZEROSALGORITHM_H
#define RIDGE_LIB_MODEL_TILING_NONZEROSALGORITHM_H

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

extern const AlgorithmModel kNonzeros;

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_NONZEROSALGORITHM_H
