// A dense row-major tensor in this process's memory.

#ifndef RIDGE_EXECUTION_HOSTTENSOR_H
#define RIDGE_EXECUTION_HOSTTENSOR_H

#include "mlir/IR/Types.h"

#include <cstdlib>
#include <memory>

namespace ridge {

/// Owns its data. A scalar is a tensor of rank 0.
class HostTensor {
public:
  /// Allocates zeroed elements, aligned to a cache line.
  HostTensor(llvm::ArrayRef<int64_t> shape, mlir::Type elementType);
  /// Takes over `allocation`, which contains `data` and is to go to `release`.
  HostTensor(llvm::ArrayRef<int64_t> shape, mlir::Type elementType,
             void *allocation, void *data, void (*release)(void *) = std::free);

  llvm::ArrayRef<int64_t> getShape() const { return shape; }
  mlir::Type getElementType() const { return elementType; }
  int64_t getNumElements() const;
  llvm::MutableArrayRef<char> getBytes() const;
  template <typename T>
  T *getData() const {
    return static_cast<T *>(data);
  }
  HostTensor clone() const;

  /// The elements as doubles; a complex element gives two.
  std::vector<double> toDoubles() const;

private:
  llvm::SmallVector<int64_t> shape;
  mlir::Type elementType;
  std::unique_ptr<void, void (*)(void *)> allocation;
  void *data;
};

/// Fills `bytes` with elements that depend only on `seed`. Floats are normal,
/// with the given mean and deviation. Integers of 64 bits usually index
/// something, so they lie in [0, 8); narrower ones lie in [-128, 128).
void fillSeeded(llvm::MutableArrayRef<char> bytes, mlir::Type elementType,
                uint64_t seed, double mean = 0, double deviation = 1);

/// How far a tensor is from its reference.
struct Difference {
  bool identical = true;
  /// RMS of the difference over RMS of the reference. Infinite if shapes,
  /// integers, NaNs or infinities differ.
  double relativeRms = 0;
  /// Largest difference over the reference's largest magnitude.
  double relativeMax = 0;
};

Difference compare(const HostTensor &actual, const HostTensor &reference);

} // namespace ridge

#endif // RIDGE_EXECUTION_HOSTTENSOR_H
