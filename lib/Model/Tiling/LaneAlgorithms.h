// The rows of the table of algorithms that stage their activations in lanes.

#ifndef RIDGE_LIB_MODEL_TILING_LANEALGORITHMS_H
#define RIDGE_LIB_MODEL_TILING_LANEALGORITHMS_H

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

extern const AlgorithmModel kWords, kBytes, kStaged;

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_LANEALGORITHMS_H
