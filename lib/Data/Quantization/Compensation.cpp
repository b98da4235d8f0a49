// Rounds weights so that the op's results change least on its real inputs.
//
// If the inputs have the second moments H, then a change d of a channel's
// weights adds the noise d' H d to its results. Rounding each weight to the
// nearest code ignores that inputs are correlated. Where two always agree,
// rounding one weight up and the other down costs nothing.
//
// This is the method of GPTQ (Frantar et al., 2023), in the form that QuIP
// calls LDLQ, which needs no inverse. With the Cholesky factor H = U' U, the
// noise is the sum of the squares of U d. Row k of U has only the changes from
// k on. So the weights are rounded from the last to the first, each towards the
// value that would cancel its row, given the changes so far. The steps are
// ordered so that the largest inputs go first, while most weights can still
// make up for them. The scales are fitted beforehand, with each error weighted
// by its input.
//
// Few rows show correlations that are only chance, and none at all in the
// directions that they never took. Weights would then move freely along those,
// and fail on the next input. So the products are shrunk by how little the rows
// can tell, and a little is added to the diagonal. Moments of any rank will do.

#include "ridge/Data/Quantization/Compensation.h"

#include "Square.h"

#include "ridge/Data/Quantization/NarrowFloats.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace llvm;
using namespace ridge::quantization;

// Of the mean square of the inputs.
static constexpr float kDamping = 0.01F;
// The largest square of a block of activations, over the sum of them all: 0.18
// for normal values, and near 1 beside an outlier.
static constexpr double kBlockPeakShare = 0.4;

void CalibratedSums::add(const CalibratedSums &other) {
  signal += other.signal;
  noise += other.noise;
  uncorrelatedSignal += other.uncorrelatedSignal;
  activationNoise += other.activationNoise;
  weights += other.weights;
  weightNoise += other.weightNoise;
}

Compensation::Compensation(ArrayRef<const InputMoments *> inputs, int64_t depth)
    : depth(depth), squares(depth), order(depth) {
  double total = 0;
  for (const InputMoments *input : inputs) {
    assert(input->depth() == depth && "the inputs are those of these weights");
    total += sum_of(input->squares, 0.0);
  }
  // Inputs that were always 0 say nothing.
  if (total == 0) {
    inputs = {};
    fill(squares, 1);
    peak = 1;
  }
  for (const InputMoments *input : inputs) {
    for (auto [sum, own] : zip_equal(squares, input->squares))
      sum += own * (depth / total);
    peak += input->peak * (depth / total);
  }
  std::iota(order.begin(), order.end(), 0);
  stable_sort(order,
              [&](int64_t x, int64_t y) { return squares[x] < squares[y]; });
  if (!inputs.empty() && none_of(inputs, [](const InputMoments *input) {
        return input->products.empty();
      }))
    factorize(inputs, depth / total);
  else
    for (int64_t step : order)
      factor.push_back(std::sqrt(squares[step] + kDamping));
}

/// Where row `i` of an upper triangle starts, which has `length` in its first.
static int64_t getRowStart(int64_t i, int64_t length) {
  return i * length - i * (i - 1) / 2;
}

ArrayRef<float> Compensation::getFactorRow(int64_t rank) const {
  if (factor.size() == size_t(depth))
    return factor[rank];
  return ArrayRef(factor).slice(getRowStart(rank, depth), depth - rank);
}

/// The share of the products to distrust, of the moments that `factor` holds.
double Compensation::findShrinkage(double rows) const {
  // As Schaefer and Strimmer do: a correlation has a variance of about 1 /
  // rows.
  double chance = 0, found = 0;
  for (int64_t rank = 0; rank < depth; ++rank) {
    ArrayRef<float> row = getFactorRow(rank);
    for (size_t i = 1; i < row.size(); ++i)
      found += square(row[i]) / row[0] / (squares[order[rank + i]] + kDamping);
    chance += (row.size() - 1) / std::max(rows, 1.0);
  }
  // One strong direction hides from that how few rows are left for the others.
  return std::max(found > chance ? chance / found : 1,
                  square(depth / (rows + depth)));
}

void Compensation::factorize(ArrayRef<const InputMoments *> inputs,
                             double scale) {
  factor.resize(getRowStart(depth, depth));
  double rows = 0;
  for (const InputMoments *input : inputs) {
    rows += input->rows;
    for (int64_t rank = 0; rank < depth; ++rank) {
      float *row = &factor[getRowStart(rank, depth)];
      row[0] = squares[order[rank]] + kDamping;
      for (int64_t i = 1; i < depth - rank; ++i) {
        auto [low, high] = std::minmax(order[rank], order[rank + i]);
        row[i] += scale *
                  input->products[getRowStart(low, depth - 1) + high - low - 1];
      }
    }
  }
  float trusted = 1 - findShrinkage(rows);
  for (int64_t rank = 0; rank < depth; ++rank) {
    float *row = &factor[getRowStart(rank, depth)];
    int64_t length = depth - rank;
    for (int64_t i = 1; i < length; ++i)
      row[i] *= trusted;
    for (int64_t earlier = 0; earlier < rank; ++earlier) {
      const float *above = &getFactorRow(earlier)[rank - earlier];
      float share = above[0];
      for (int64_t i = 0; i < length; ++i)
        row[i] -= share * above[i];
    }
    // Damping keeps a pivot above this, unless the moments are none that real
    // inputs have. Such a step then compensates for nothing.
    if (!(row[0] > kDamping / 2)) {
      std::fill_n(row, length, 0);
      row[0] = squares[order[rank]] + kDamping;
    }
    float inverse = 1 / std::sqrt(row[0]);
    for (int64_t i = 0; i < length; ++i)
      row[i] *= inverse;
  }
}

/// The product of a row of the factor with `values`, without its diagonal.
Compensation::Lanes Compensation::carry(ArrayRef<Lanes> values,
                                        int64_t rank) const {
  ArrayRef<float> row = getFactorRow(rank);
  Lanes sums = {};
  for (size_t i = 1; i < row.size(); ++i) {
    const Lanes &later = values.data()[rank + i];
    float share = row.data()[i];
#pragma GCC unroll 32
    for (int64_t lane = 0; lane < kChannels; ++lane)
      sums[lane] += share * later[lane];
  }
  return sums;
}

/// The sum of v' H v over the lanes v of `values`, with H damped.
double Compensation::measure(ArrayRef<Lanes> values) const {
  double sum = 0;
  for (int64_t rank = 0; rank < depth; ++rank)
    for (auto [carried, own] : zip_equal(carry(values, rank), values[rank]))
      sum += square(carried + double(own) * getFactorRow(rank)[0]);
  return sum;
}

/// Rounding adds noise of a twelfth of a squared step. A step is the largest
/// magnitude of those that share a scale, over the largest code.
double Compensation::countActivationNoise(ArrayRef<float> row,
                                          const WeightLayout &layout) const {
  double noise = 0;
  for (int64_t first = 0; first < depth; first += kBlockDepth) {
    int64_t count = std::min(kBlockDepth, depth - first);
    double largest =
        layout.sumsWhole
            ? peak
            : kBlockPeakShare * sum_of(ArrayRef(squares).slice(first, count));
    for (float weight : row.slice(first, count))
      noise += largest * square(weight);
  }
  return noise / 12 / square(layout.isWords() ? kLargestWordActivation : 127);
}

CalibratedSums Compensation::quantize(ArrayRef<float> rows,
                                      QuantizedMatrix &matrix,
                                      int64_t first) const {
  const WeightLayout &layout = matrix.format.layout;
  int64_t padded = layout.paddedDepth(depth), count = rows.size() / padded;
  assert(count <= kChannels && matrix.depth == depth && "the rows fit");
  auto getRow = [&](int64_t lane) { return rows.slice(lane * padded, padded); };
  // Floats have no grid, and the grid of words leaves no room for their sums.
  bool compensates = layout.isInteger() && !layout.isWords();
  std::vector<float> importance(padded), restored(rows.size());
  for (auto [own, input] : zip(importance, squares))
    own = input + kDamping;
  std::vector<std::vector<Grid>> grids;
  for (int64_t lane = 0; lane < count; ++lane)
    if (compensates)
      grids.push_back(matrix.fitGrids(getRow(lane), importance));
    else
      matrix.setChannel(first + lane, getRow(lane),
                        MutableArrayRef(restored).slice(lane * padded, padded));

  CalibratedSums sums;
  std::vector<Lanes> weights(depth), changes(depth);
  for (int64_t rank = depth; rank-- > 0;) {
    int64_t step = order[rank], group = step / layout.groupDepth(depth);
    float pivot = getFactorRow(rank)[0];
    Lanes carried = carry(changes, rank);
    for (int64_t lane = 0; lane < count; ++lane) {
      float weight = weights[rank][lane] = rows[lane * padded + step];
      float &rounded = restored[lane * padded + step];
      if (compensates)
        rounded = grids[lane][group].round(weight + carried[lane] / pivot,
                                           layout.bits);
      float change = changes[rank][lane] = weight - rounded;
      sums.noise += square(carried[lane] + double(change) * pivot);
      sums.uncorrelatedSignal += importance[step] * square(weight);
      sums.weights += square(weight);
      sums.weightNoise += square(change);
    }
  }
  sums.signal = measure(weights);
  for (int64_t lane = 0; lane < count; ++lane) {
    sums.activationNoise += countActivationNoise(getRow(lane), layout);
    // Values that lie on their grids are rounded to themselves.
    auto values = MutableArrayRef(restored).slice(lane * padded, padded);
    if (compensates)
      matrix.setChannel(first + lane, values, grids[lane], values);
  }
  return sums;
}
