// The libraries that Ridge's sparse products are compared with.

#include "Peers.h"

#include <Eigen/Sparse>
#include <cblas.h>
#ifdef RIDGE_HAVE_MKL
#include <mkl_service.h>
#include <mkl_spblas.h>
#endif

#include <memory>

using namespace ridge;
using Csr = Eigen::SparseMatrix<float, Eigen::RowMajor>;
using RowMajor =
    Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

static std::shared_ptr<Csr> toCsr(const SparseEntries &matrix) {
  std::vector<Eigen::Triplet<float>> triplets;
  for (size_t entry = 0; entry < matrix.size(); ++entry)
    triplets.emplace_back(matrix.coordinates[0][entry],
                          matrix.coordinates[1][entry],
                          matrix.type.load(matrix.value(entry)).real);
  auto csr = std::make_shared<Csr>(matrix.shape[0], matrix.shape[1]);
  csr->setFromTriplets(triplets.begin(), triplets.end());
  return csr;
}

std::function<void()> bench::prepareEigen(const Product &p) {
  return [p, a = toCsr(p.matrix)] {
    using Eigen::Map;
    if (p.columns == 1)
      Map<Eigen::VectorXf>(p.y, a->rows()).noalias() =
          *a * Map<const Eigen::VectorXf>(p.x, a->cols());
    else if (p.matrixOnRight)
      Map<RowMajor>(p.y, p.columns, a->rows()).noalias() =
          Map<const RowMajor>(p.x, p.columns, a->cols()) * a->transpose();
    else
      Map<RowMajor>(p.y, a->rows(), p.columns).noalias() =
          *a * Map<const RowMajor>(p.x, a->cols(), p.columns);
  };
}

std::function<void()> bench::prepareOpenBlas(const Product &p) {
  // Every larger matrix here is under 1% dense, and far faster as CSR.
  constexpr int64_t kMaxElements = int64_t{4096} * 4096;
  int rows = p.matrix.shape[0], depth = p.matrix.shape[1];
  if (int64_t{rows} * depth > kMaxElements)
    return nullptr;
  return [=, bytes = p.matrix.toDense()] {
    const auto *a = reinterpret_cast<const float *>(bytes.data());
    if (p.columns == 1)
      cblas_sgemv(CblasRowMajor, CblasNoTrans, rows, depth, 1, a, depth, p.x, 1,
                  0, p.y, 1);
    else if (p.matrixOnRight)
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, p.columns, rows,
                  depth, 1, p.x, depth, a, depth, 0, p.y, rows);
    else
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, p.columns,
                  depth, 1, a, depth, p.x, p.columns, 0, p.y, p.columns);
  };
}

std::function<void()> bench::prepareMkl(const Product &p) {
#ifdef RIDGE_HAVE_MKL
  mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
  std::shared_ptr<Csr> a = toCsr(p.matrix);
  sparse_matrix_t created;
  mkl_sparse_s_create_csr(&created, SPARSE_INDEX_BASE_ZERO, a->rows(),
                          a->cols(), a->outerIndexPtr(), a->outerIndexPtr() + 1,
                          a->innerIndexPtr(), a->valuePtr());
  std::shared_ptr<sparse_matrix> handle(created, mkl_sparse_destroy);
  // Promising many calls lets MKL repack the matrix, as Ridge does.
  constexpr int kCalls = 1'000'000;
  constexpr auto kPlain = SPARSE_OPERATION_NON_TRANSPOSE;
  matrix_descr general{SPARSE_MATRIX_TYPE_GENERAL};
  auto layout =
      p.matrixOnRight ? SPARSE_LAYOUT_COLUMN_MAJOR : SPARSE_LAYOUT_ROW_MAJOR;
  if (p.columns == 1)
    mkl_sparse_set_mv_hint(created, kPlain, general, kCalls);
  else
    mkl_sparse_set_mm_hint(created, kPlain, general, layout, p.columns, kCalls);
  mkl_sparse_optimize(created);
  return [=] {
    if (p.columns == 1)
      mkl_sparse_s_mv(kPlain, 1, handle.get(), general, p.x, 0, p.y);
    else
      mkl_sparse_s_mm(kPlain, 1, handle.get(), general, layout, p.x, p.columns,
                      p.matrixOnRight ? a->cols() : p.columns, 0, p.y,
                      p.matrixOnRight ? a->rows() : p.columns);
  };
#else
  return nullptr;
#endif
}
