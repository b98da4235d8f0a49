// The rows of the table of algorithms that multiply integers.

#ifndef RIDGE_LIB_MODEL_TILING_INTEGERALGORITHMS_H
#define RIDGE_LIB_MODEL_TILING_INTEGERALGORITHMS_H

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

extern const AlgorithmModel kWords, kBytes;

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_INTEGERALGORITHMS_H
