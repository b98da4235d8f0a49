// The parser of each tensor file format, and what they share.

#ifndef RIDGE_LIB_DATA_FILEFORMATS_H
#define RIDGE_LIB_DATA_FILEFORMATS_H

#include "ridge/Data/TensorFile.h"

namespace ridge {

class EntryReader;

// Each of these leaves its entries, or the first error, in `reader`.
bool parseMatrixMarket(EntryReader &reader);
bool parseFrostt(EntryReader &reader);
bool parseDlmc(EntryReader &reader);

constexpr llvm::StringLiteral kNpyMagic = "\x93NUMPY";
/// The error does not name the file.
llvm::Expected<DenseTensor>
parseNpy(llvm::StringRef data, llvm::ArrayRef<int64_t> wanted, ScalarType type);

/// The shape that a tensor of shape `found` takes when `wanted` is asked for,
/// or an error that gives both.
llvm::Expected<llvm::SmallVector<int64_t>>
fitShape(llvm::ArrayRef<int64_t> found, llvm::ArrayRef<int64_t> wanted);

/// The bytes of a dense tensor, saturated at the largest number.
uint64_t denseBytes(llvm::ArrayRef<int64_t> shape, ScalarType type);

} // namespace ridge

#endif // RIDGE_LIB_DATA_FILEFORMATS_H
