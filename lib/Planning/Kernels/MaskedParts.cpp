// Finds the iterations of a band that a causal mask makes needless.
//
// In causal attention, the score of query i for key j is -infinity where j > i.
// This propagates that constant through the stages, for those j alone:
//
//   scores = j <= i ? q k : -inf      -inf      need not be stored
//   most = max over j of scores       no change need not be read
//   p = exp(scores - most)            0         need not be stored
//   sum over j of p v                 no change need not be read
//
// So a block of queries needs the keys only up to its own last row. Like any
// skipping of zeros, this drops a NaN that only they would meet, and strict-fp
// forbids it.

#include "MaskedParts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// What is known of a node where the masked loop is far enough beyond the row.
struct Known {
  /// A float, or 0 or 1 for a truth value.
  std::optional<double> number;
  /// An integer that is linear in the loops.
  std::optional<LinearIndex> index;
  /// Whether it is the value that an accumulator had before the step.
  int partial = -1;
};

/// A tensor that is `fill` where its index along `axis` is masked.
struct Masked {
  size_t axis;
  double fill;
};

class Propagation {
public:
  Propagation(const Kernel &kernel, unsigned row, unsigned column,
              const DenseMap<Value, Masked> &masked, int64_t &lookahead)
      : kernel(kernel), row(row), column(column), masked(masked),
        lookahead(lookahead) {
    for (const Node &node : kernel.nodes)
      known.push_back(evaluate(node));
  }

  SmallVector<Known, 0> known;

private:
  Known evaluate(const Node &node);
  Known compare(const Node &node, LinearIndex difference);

  const Kernel &kernel;
  unsigned row, column;
  const DenseMap<Value, Masked> &masked;
  /// Masked are the iterations with column > row + lookahead.
  int64_t &lookahead;
};
} // namespace

static LinearIndex getLoop(unsigned d) {
  LinearIndex alone;
  alone.coefficients[d] = 1;
  return alone;
}

/// `difference` is the left side less the right.
Known Propagation::compare(const Node &node, LinearIndex difference) {
  using Is = arith::CmpIPredicate;
  auto predicate = Is(cast<DictionaryAttr>(node.attribute)
                          .getAs<IntegerAttr>("predicate")
                          .getInt());
  int64_t sign = difference.coefficients[column];
  difference.add(getLoop(column), -sign);
  difference.add(getLoop(row), sign);
  bool isLess = predicate == Is::slt || predicate == Is::sle;
  if (std::abs(sign) != 1 || difference.getLoops() ||
      !(isLess || predicate == Is::sgt || predicate == Is::sge))
    return {};
  // From here on, the difference has the sign of the column's coefficient.
  lookahead = std::max(lookahead, -sign * difference.offset);
  return {isLess == (sign < 0)};
}

Known Propagation::evaluate(const Node &node) {
  if (auto number = dyn_cast_or_null<FloatAttr>(node.attribute))
    return {number.getValueAsDouble()};
  if (auto number = dyn_cast_or_null<IntegerAttr>(node.attribute))
    return node.type.isInteger(1)
               ? Known{number.getValue().getZExtValue()}
               : Known{{}, LinearIndex{{}, number.getValue().getSExtValue()}};
  if (node.kind == Node::Position)
    return {{}, kernel.indices[node.ref]};
  if (node.kind == Node::Partial)
    return {{}, {}, node.ref};
  if (node.kind == Node::Load) {
    auto found = masked.find(kernel.operands[node.ref].value);
    return found == masked.end() ? Known() : Known{found->second.fill};
  }
  if (node.inputs.empty())
    return {};

  const Known &a = known[node.inputs.front()], &b = known[node.inputs.back()];
  bool isWide = node.type.isIndex() || node.type.isInteger(64);
  if (node.is<arith::ExtFOp>() || (node.is<arith::IndexCastOp>() && isWide))
    return a;
  if (node.is<arith::SelectOp>())
    return a.number ? known[node.inputs[*a.number ? 1 : 2]] : Known();
  if (a.index && b.index &&
      node.is<arith::CmpIOp, arith::AddIOp, arith::SubIOp>()) {
    LinearIndex result = *a.index;
    result.add(*b.index, node.is<arith::AddIOp>() ? 1 : -1);
    return node.is<arith::CmpIOp>() ? compare(node, result)
           : isWide                 ? Known{{}, result}
                                    : Known();
  }
  if (node.kind == Node::Fma)
    return a.number == 0 || known[node.inputs[1]].number == 0 ? b : Known();
  for (auto [x, y] : {std::pair(&a, &b), {&b, &a}}) {
    if ((node.is<arith::AndIOp, arith::MulFOp>() && x->number == 0) ||
        (node.is<arith::AddFOp>() && x->number == -INFINITY))
      return *x;
    if ((node.is<arith::AddFOp>() && x->number == 0) ||
        (node.is<arith::MaximumFOp, arith::MaxNumFOp>() &&
         x->number == -INFINITY))
      return *y;
  }
  // The other side of a difference is the row's maximum, or like it.
  bool staysLeast = node.is<arith::SubFOp>() &&
                    !has(kernel.nodes[node.inputs[1]].loops, column);
  if (a.number == -INFINITY && node.is<math::ExpOp>())
    return {0};
  if ((a.number == -INFINITY && (staysLeast || node.is<arith::TruncFOp>())) ||
      (a.number == 0 && node.is<arith::DivFOp, arith::TruncFOp>()))
    return a;
  return {};
}

/// The loop that runs along the masked axes of what `kernel` reads: -1 if it
/// reads no such tensor, and nothing if there is no one such loop.
static std::optional<int> findColumn(const Kernel &kernel,
                                     const DenseMap<Value, Masked> &masked) {
  int column = -1;
  for (const Operand &operand : kernel.operands)
    if (auto found = masked.find(operand.value); found != masked.end()) {
      const LinearIndex &index = operand.subscript[found->second.axis];
      int loop = llvm::countr_zero(index.getLoops());
      if (!index.getLoops() || !(index == getLoop(loop)) ||
          !operand.isRegular() || (column >= 0 && column != loop))
        return std::nullopt;
      column = loop;
    }
  return column;
}

void tiling::skipMaskedParts(ArrayRef<PlannedKernel> kernels,
                             MutableArrayRef<Stage> stages) {
  DenseMap<Value, Masked> masked;
  SmallVector<int> columns;
  int64_t lookahead = 0;
  for (auto [planned, stage] : llvm::zip_equal(kernels, stages)) {
    const Kernel &kernel = planned.kernel;
    const Operand &output = kernel.operands.back();
    std::optional<int> column = findColumn(kernel, masked);
    if (!column || !kernel.usesVectorMath || !kernel.assertions.empty() ||
        kernel.isScan())
      return;
    // A mask starts along the last axis of a result.
    bool mustSkip = *column >= 0;
    if (!mustSkip && !output.subscript.empty() &&
        llvm::has_single_bit(output.subscript.back().getLoops()))
      column = llvm::countr_zero(output.subscript.back().getLoops());
    bool skips = *column >= 0 && !llvm::is_contained(stage.loops, *column);
    if (skips) {
      auto known =
          Propagation(kernel, stage.loops.back(), *column, masked, lookahead)
              .known;
      const auto *axis = llvm::find(output.subscript, getLoop(*column));
      if (kernel.loops[*column].isReduction)
        skips =
            llvm::all_of(llvm::enumerate(kernel.accumulators), [&](auto sum) {
              return known[sum.value().next].partial == int(sum.index());
            });
      else if ((skips = known[output.node].number && &stage != &stages.back() &&
                        axis != output.subscript.end()))
        masked[output.value] = {size_t(axis - output.subscript.begin()),
                                *known[output.node].number};
    }
    if (mustSkip && !skips)
      return;
    columns.push_back(skips ? *column : -1);
  }

  for (auto [planned, stage, column] :
       llvm::zip_equal(kernels, stages, columns)) {
    if (column < 0)
      continue;
    stage.maskedLoop = column;
    stage.lookahead = lookahead;
    unsigned row = stage.loops.back();
    double average =
        (planned.kernel.loops[row].extent + stage.kernel.loops[row].extent) /
        2.0;
    Loop &loop = stage.kernel.loops[column];
    loop.extent = std::min<double>(loop.extent, average + lookahead);
    loop.isDynamic = true;
  }
}
