// The two algorithms that read quantized weights.

#ifndef RIDGE_LIB_MODEL_TILING_CODEDALGORITHMS_H
#define RIDGE_LIB_MODEL_TILING_CODEDALGORITHMS_H

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

extern const AlgorithmModel kWiden, kBlocks;

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_CODEDALGORITHMS_H
