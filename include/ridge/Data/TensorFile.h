// Reads Matrix Market, FROSTT, DLMC and NumPy files, and writes NumPy files.

#ifndef RIDGE_DATA_TENSORFILE_H
#define RIDGE_DATA_TENSORFILE_H

#include "ridge/Data/SparseEntries.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <variant>

namespace ridge {

/// Limits on what is read, each far above real use.
constexpr unsigned kMaxTensorFileRank = 32;
constexpr uint64_t kMaxTensorFileBytes = uint64_t{64} << 30;
constexpr uint64_t kMaxDenseTensorBytes = uint64_t{16} << 30;

/// Every element of a tensor, in row-major order.
struct DenseTensor {
  llvm::SmallVector<int64_t> shape;
  ScalarType type;
  std::vector<char> bytes;
};

/// A tensor as its file holds it: NumPy files are dense, the others are not.
using TensorContents = std::variant<DenseTensor, SparseEntries>;

// The readers take the shape and the element type that the caller needs. A
// negative size is taken from the file. A file of another rank fits if only
// dimensions of size 1 differ, so that an N x 1 matrix is a vector. Errors name
// the file and, in a text file, the line.

/// Reads a tensor in the form that the file has. Entries are canonical.
llvm::Expected<TensorContents> readTensorFile(llvm::StringRef path,
                                              llvm::ArrayRef<int64_t> shape,
                                              ScalarType type);

/// The same for a file that is in memory. Its name is the buffer's identifier.
llvm::Expected<TensorContents> parseTensorFile(llvm::MemoryBufferRef file,
                                               llvm::ArrayRef<int64_t> shape,
                                               ScalarType type);

/// Reads every element, zeros included.
llvm::Expected<DenseTensor> readDenseTensor(llvm::StringRef path,
                                            llvm::ArrayRef<int64_t> shape,
                                            ScalarType type);

/// Reads the canonical entries.
llvm::Expected<SparseEntries> readSparseTensor(llvm::StringRef path,
                                               llvm::ArrayRef<int64_t> shape,
                                               ScalarType type);

/// Writes row-major `bytes` as a NumPy file, atomically. NumPy has no bf16, so
/// that type is written as f32.
llvm::Error writeNpy(llvm::StringRef path, llvm::ArrayRef<int64_t> shape,
                     ScalarType type, llvm::ArrayRef<char> bytes);

} // namespace ridge

#endif // RIDGE_DATA_TENSORFILE_H
