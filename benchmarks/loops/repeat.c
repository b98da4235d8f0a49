// Calls each contender of matmuls.py many times, so that Python's overhead does
// not show.

#include <cblas.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  float *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
} Matrix;

void _mlir_ciface_product(Matrix *result, Matrix *a, Matrix *b);

static Matrix view(float *data, int rows, int columns) {
  return (Matrix){data, data, 0, {rows, columns}, {columns, 1}};
}

/// Copies the result to `c`, unless that is null.
void repeat_loops(int times, int m, int n, int k, int transposed, float *a,
                  float *b, float *c) {
  Matrix left = view(a, m, k), result;
  Matrix right = transposed ? view(b, n, k) : view(b, k, n);
  while (times--) {
    _mlir_ciface_product(&result, &left, &right);
    if (c)
      memcpy(c, result.aligned, sizeof(float) * m * n);
    free(result.allocated);
  }
}

void repeat_openblas(int times, int m, int n, int k, int transposed, float *a,
                     float *b, float *c) {
  while (times--)
    cblas_sgemm(CblasRowMajor, CblasNoTrans,
                transposed ? CblasTrans : CblasNoTrans, m, n, k, 1, a, k, b,
                transposed ? k : n, 0, c, n);
}
