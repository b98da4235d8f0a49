// Where the nonzeros of a tensor are: declared, or estimated through ops.
//
// Every statistic is one question: how many blocks of some size hold a nonzero?
// For 1x1 blocks that is the nonzeros, and for 1xN the nonempty rows. An
// estimate answers from its operands' answers, taking them to be independent.
// So the elementwise product of densities 0.1 and 0.2 has 0.02, and their sum
// 0.28. A reduction over K terms of chance p is nonzero with 1 - (1 - p)^K.

#include "ridge/Model/Sparse/Sparsity.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using llvm::ArrayRef;
using llvm::SmallVector;

/// The chance that one of `tries` independent tries succeeds.
static double chanceOfAny(double chance, double tries) {
  return chance >= 1 ? 1 : -std::expm1(tries * std::log1p(-chance));
}

Sparsity::~Sparsity() = default;

double Sparsity::nonzeroBlocks(const Grain &grain) const {
  Grain clamped;
  for (auto [block, size] : llvm::zip_equal(grain, shape))
    clamped.push_back(std::max<int64_t>(1, std::min(block, size)));
  auto known = counts.find(clamped);
  if (known == counts.end())
    known = counts.emplace(clamped, countBlocks(clamped)).first;
  return known->second;
}

double Sparsity::allBlocks(const Grain &grain) const {
  double blocks = 1;
  for (auto [block, size] : llvm::zip_equal(grain, shape))
    blocks *= llvm::divideCeil(size, std::max<int64_t>(block, 1));
  return blocks;
}

double Sparsity::scatteredBlocks(const Grain &grain, double density) const {
  double blocks = allBlocks(grain);
  double elements = llvm::product_of(shape, 1.0);
  return blocks ? blocks * chanceOfAny(density, elements / blocks) : 0;
}

double Sparsity::blockDensity(const Grain &grain) const {
  return nonzeroBlocks(grain) / std::max(allBlocks(grain), 1.0);
}

double Sparsity::blockFill(const Grain &grain) const {
  double slots = nonzeroBlocks(grain);
  for (auto [block, size] : llvm::zip_equal(grain, shape))
    slots *= std::min(block, size);
  return slots ? nonzeros() / slots : 0;
}

double Sparsity::nonemptyRows(unsigned dim) const {
  Grain grain(shape);
  grain[dim] = 1;
  return nonzeroBlocks(grain);
}

RowLengths Sparsity::rowLengths(unsigned dim) const {
  double mean = nonzeros() / std::max(nonemptyRows(dim), 1.0);
  // Lengths of scattered rows stay within three deviations of their mean.
  return {mean + 3 * std::sqrt(mean), std::min(1.0, mean - 1)};
}

Support Support::ofOperand(unsigned operand) {
  assert(operand < kMaxOperands && "a truth table has a row for each subset");
  uint64_t rows = 0;
  for (unsigned row = 0; row < 1u << kMaxOperands; ++row)
    rows |= uint64_t{(row >> operand) & 1} << row;
  return Support(rows);
}

double Support::chance(ArrayRef<double> operandChances) const {
  double total = 0;
  for (unsigned row = 0; row < 1u << operandChances.size(); ++row) {
    double term = (rows >> row) & 1;
    for (auto [operand, chance] : llvm::enumerate(operandChances))
      term *= (row >> operand) & 1 ? chance : 1 - chance;
    total += term;
  }
  return std::min(total, 1.0);
}

/// The share of the blocks of a loop nest that can touch `support`.
static double blockShare(ArrayRef<IndexedSparsity> operands, Support support,
                         const Grain &loopGrain) {
  SmallVector<double> chances;
  for (const auto &[sparsity, loops] : operands) {
    if (!sparsity) {
      chances.push_back(1);
      continue;
    }
    Grain grain;
    for (int loop : loops)
      grain.push_back(loop == kNoLoop ? 1 : loopGrain[loop]);
    chances.push_back(sparsity->blockDensity(grain));
  }
  return support.chance(chances);
}

double ridge::supportedShare(ArrayRef<int64_t> loopSizes,
                             ArrayRef<IndexedSparsity> operands,
                             Support support) {
  return blockShare(operands, support, Grain(loopSizes.size(), 1));
}

namespace {

class UniformSparsity : public Sparsity {
public:
  UniformSparsity(ArrayRef<int64_t> shape, double share)
      : Sparsity(shape), share(share) {}

private:
  double countBlocks(const Grain &grain) const override {
    return scatteredBlocks(grain, share);
  }

  double share;
};

class EstimatedSparsity : public Sparsity {
public:
  EstimatedSparsity(ArrayRef<int64_t> shape, ArrayRef<int64_t> loopSizes,
                    ArrayRef<IndexedSparsity> operands, Support support,
                    ArrayRef<int> resultLoops)
      : Sparsity(shape), loopSizes(loopSizes), operands(operands),
        support(support), resultLoops(resultLoops) {
    for (const IndexedSparsity &operand : operands)
      if (operand.sparsity)
        chain = std::max(chain, operand.sparsity->depth() + 1);
  }

  unsigned depth() const override { return chain; }

private:
  /// Two bounds: operands' blocks that meet, which is tight for structured
  /// nonzeros, and independent points, which is tight for scattered ones.
  double countBlocks(const Grain &grain) const override {
    Grain loopGrain(loopSizes);
    for (auto [loop, block] : llvm::zip_equal(resultLoops, grain))
      if (loop != kNoLoop)
        loopGrain[loop] = block;
    double points = llvm::product_of(loopGrain, 1.0);
    double scattered =
        chanceOfAny(supportedShare(loopSizes, operands, support), points);
    return allBlocks(grain) *
           std::min(scattered, blockShare(operands, support, loopGrain));
  }

  Grain loopSizes;
  SmallVector<IndexedSparsity, 3> operands;
  Support support;
  SmallVector<int, 4> resultLoops;
  unsigned chain = 0;
};

} // namespace

SparsityRef ridge::uniformSparsity(ArrayRef<int64_t> shape, double density) {
  return std::make_shared<UniformSparsity>(shape, density);
}

SparsityRef ridge::estimateSparsity(ArrayRef<int64_t> loopSizes,
                                    ArrayRef<IndexedSparsity> operands,
                                    Support support,
                                    ArrayRef<int> resultLoops) {
  // Longer chains keep only their density, which bounds the cost of a query.
  constexpr unsigned kMaxDepth = 8;
  Grain shape;
  for (int loop : resultLoops)
    shape.push_back(loop == kNoLoop ? 1 : loopSizes[loop]);
  SparsityRef estimate = std::make_shared<EstimatedSparsity>(
      shape, loopSizes, operands, support, resultLoops);
  if (estimate->density() > kMaxSparseDensity)
    return nullptr;
  return estimate->depth() > kMaxDepth
             ? uniformSparsity(shape, estimate->density())
             : estimate;
}
