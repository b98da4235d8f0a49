// The libraries that Ridge's sparse products are compared with.

#ifndef RIDGE_BENCHMARKS_SPARSE_PEERS_H
#define RIDGE_BENCHMARKS_SPARSE_PEERS_H

#include "ridge/Data/SparseEntries.h"

#include <functional>

namespace ridge::bench {

/// `y = matrix * x`, or `y = x * transpose(matrix)`, on row-major f32 data.
struct Product {
  const SparseEntries &matrix;
  int64_t columns;
  bool matrixOnRight;
  const float *x;
  float *y;
};

// Each returns a call that computes the product, or none if it cannot.
std::function<void()> prepareEigen(const Product &product);
std::function<void()> prepareOpenBlas(const Product &product);
std::function<void()> prepareMkl(const Product &product);

} // namespace ridge::bench

#endif // RIDGE_BENCHMARKS_SPARSE_PEERS_H
