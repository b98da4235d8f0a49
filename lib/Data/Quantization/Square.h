// Squares a number, for the sums of signal and noise in this folder.

#ifndef RIDGE_LIB_DATA_QUANTIZATION_SQUARE_H
#define RIDGE_LIB_DATA_QUANTIZATION_SQUARE_H

namespace ridge::quantization {

inline double square(double value) { return value * value; }

} // namespace ridge::quantization

#endif // RIDGE_LIB_DATA_QUANTIZATION_SQUARE_H
