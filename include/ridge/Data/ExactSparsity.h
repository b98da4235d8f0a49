// Exact statistics of a tensor whose entries are known.

#ifndef RIDGE_DATA_EXACTSPARSITY_H
#define RIDGE_DATA_EXACTSPARSITY_H

#include "ridge/Data/SparseEntries.h"
#include "ridge/Model/Sparse/Sparsity.h"

namespace ridge {

/// Takes time and memory in proportion to the entries, never to the shape.
class ExactSparsity : public Sparsity {
public:
  /// `entries` must be canonical.
  explicit ExactSparsity(SparseEntries entries)
      : Sparsity(entries.shape), entries(std::move(entries)) {}

  const SparseEntries &getEntries() const { return entries; }

  RowLengths rowLengths(unsigned dim) const override;
  bool fitsTwoOfFour(unsigned dim) const override;
  std::optional<double> windowSteps(unsigned dim,
                                    unsigned lanes) const override;

private:
  double countBlocks(const Grain &grain) const override;

  SparseEntries entries;
  mutable std::map<unsigned, RowLengths> lengths;
  mutable std::map<std::pair<unsigned, unsigned>, std::optional<double>> steps;
};

} // namespace ridge

#endif // RIDGE_DATA_EXACTSPARSITY_H
