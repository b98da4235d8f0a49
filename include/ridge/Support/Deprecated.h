// Keeps the name `ridge::quant` working for the code that was written with it.
//
// Code that uses both `mlir` and `ridge` by using-directives cannot say
// `quant`, since MLIR has a namespace of that name too. Define
// RIDGE_NO_DEPRECATED_NAMES to have only `ridge::quantization`, as Ridge's own
// source does.

#ifndef RIDGE_SUPPORT_DEPRECATED_H
#define RIDGE_SUPPORT_DEPRECATED_H

namespace ridge::quantization {}

#ifndef RIDGE_NO_DEPRECATED_NAMES
namespace ridge::quant {
using namespace quantization;
} // namespace ridge::quant
#endif

#endif // RIDGE_SUPPORT_DEPRECATED_H
