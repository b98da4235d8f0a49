// The algebra of subscripts that TouchedElements.cpp builds on.
//
// Two methods count the values of subscripts without visiting every iteration:
//
// - `valuesOf` describes them as an arithmetic progression, by a rule for each
//   operator. For i < 5 and k < 2, `2 * i + k` takes 10 values from 0, one
//   apart.
// - `countByRuns` is for subscripts that no rule fits. Along the longest loop
//   they are periodic: three steps of i always move `i floordiv 3 + j` by 1. So
//   each start within one period stands for a whole run of points, and only the
//   runs have to be listed and merged.

#include "Subscripts.h"

#include <map>
#include <numeric>

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// Bounds the time of countByRuns to some tens of milliseconds.
static constexpr int64_t kMaxRuns = 1 << 18;

LoopSet cost::loopsOf(AffineExpr expr) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return LoopSet(1) << dim.getPosition();
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr))
    return loopsOf(binary.getLHS()) | loopsOf(binary.getRHS());
  return 0;
}

static std::optional<int64_t> constantRight(AffineExpr expr) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr))
    if (auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS()))
      return constant.getValue();
  return std::nullopt;
}

void LinearForm::add(AffineExpr expr, int64_t scale) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  std::optional<int64_t> right = constantRight(expr);
  if (auto number = dyn_cast<AffineConstantExpr>(expr)) {
    Count sum = Count(scale) * number.getValue() + constant;
    if (sum.isNumber()) {
      constant = *sum;
      return;
    }
  } else if (expr.getKind() == AffineExprKind::Add) {
    add(binary.getLHS(), scale);
    return add(binary.getRHS(), scale);
  } else if (expr.getKind() == AffineExprKind::Mul && right) {
    if (Count product = Count(scale) * *right; product.isNumber())
      return add(binary.getLHS(), *product);
  }
  for (auto &term : terms)
    if (term.first == expr && (Count(term.second) + scale).isNumber()) {
      term.second += scale;
      return;
    }
  terms.emplace_back(expr, scale);
}

/// A sum of progressions over different loops is one too, if each coarser step
/// is a multiple of the finest and leaves no gap.
static std::optional<Progression> valuesOfSum(const LinearForm &form,
                                              ArrayRef<Count> extents) {
  SmallVector<Progression> parts;
  Count first = form.constant;
  LoopSet seen = 0;
  for (auto [atom, scale] : form.terms) {
    bool isAtom =
        isa<AffineDimExpr>(atom) || (isa<AffineBinaryOpExpr>(atom) &&
                                     atom.getKind() != AffineExprKind::Mul);
    std::optional<Progression> part =
        isAtom ? valuesOf(atom, extents) : std::nullopt;
    if (!part || (seen & loopsOf(atom)))
      return std::nullopt;
    seen |= loopsOf(atom);
    Count step = Count(part->step) * scale * (scale < 0 ? -1 : 1);
    first += Count(part->first) * scale;
    if (scale < 0)
      first = first - (part->length - 1) * step;
    if (!step.isNumber())
      return std::nullopt;
    if (!part->length.is(1) && scale != 0)
      parts.push_back({0, *step, part->length});
  }
  if (!first.isNumber())
    return std::nullopt;
  llvm::stable_sort(
      parts, [](const auto &a, const auto &b) { return a.step < b.step; });
  Progression sum{*first, parts.empty() ? 1 : parts[0].step, 1};
  for (const Progression &part : parts) {
    int64_t ratio = part.step / sum.step;
    if (part.step % sum.step || (sum.length.isNumber() && ratio > *sum.length))
      return std::nullopt;
    sum.length += (part.length - 1) * ratio;
  }
  return sum;
}

/// Quotients are evenly spaced if the divisor divides the step, or if the step
/// is too short to skip one.
static std::optional<Progression> quotients(const Progression &values,
                                            int64_t divisor, bool roundUp) {
  auto divide = [&](const Count &value) {
    return roundUp ? Count::ceilDiv(value, divisor)
                   : Count::floorDiv(value, divisor);
  };
  int64_t first = *divide(values.first);
  if (values.step % divisor == 0)
    return Progression{first, values.step / divisor, values.length};
  if (values.step > divisor)
    return std::nullopt;
  Count last = divide((values.length - 1) * values.step + values.first);
  return Progression{first, 1, last - first + 1};
}

/// Remainders are evenly spaced if they never wrap around, or go all the way.
static std::optional<Progression> remainders(const Progression &values,
                                             int64_t divisor) {
  int64_t first = llvm::mod(values.first, divisor);
  Count last = (values.length - 1) * values.step + first;
  if (last.isNumber() && *last < divisor)
    return Progression{first, values.step, values.length};
  if (!values.length.isNumber() && first == 0 && values.step == 1)
    return Progression{0, 1, Count::min(values.length, divisor)};
  int64_t step = std::gcd(values.step, divisor);
  if (values.length.isNumber() && *values.length >= divisor / step)
    return Progression{first % step, step, divisor / step};
  return std::nullopt;
}

std::optional<Progression> cost::valuesOf(AffineExpr expr,
                                          ArrayRef<Count> extents) {
  switch (expr.getKind()) {
  case AffineExprKind::DimId:
    return Progression{0, 1, extents[cast<AffineDimExpr>(expr).getPosition()]};
  case AffineExprKind::SymbolId:
    return std::nullopt;
  case AffineExprKind::Constant:
  case AffineExprKind::Add:
  case AffineExprKind::Mul:
    return valuesOfSum(LinearForm(expr), extents);
  default:
    break;
  }
  int64_t divisor = constantRight(expr).value_or(0);
  std::optional<Progression> values =
      valuesOf(cast<AffineBinaryOpExpr>(expr).getLHS(), extents);
  if (!values || divisor <= 0)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mod)
    return remainders(*values, divisor);
  return quotients(*values, divisor, expr.getKind() == AffineExprKind::CeilDiv);
}

/// The value of `expr` at `point`; not a number on overflow.
static Count evaluate(AffineExpr expr, ArrayRef<int64_t> point) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return point[dim.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return Count::unknown("an indexing map has symbols");
  return applyAffineOp(expr.getKind(), evaluate(binary.getLHS(), point),
                       evaluate(binary.getRHS(), point));
}

Count cost::applyAffineOp(AffineExprKind kind, const Count &a, const Count &b) {
  switch (kind) {
  case AffineExprKind::Add:
    return a + b;
  case AffineExprKind::Mul:
    return a * b;
  case AffineExprKind::FloorDiv:
    return Count::floorDiv(a, b);
  case AffineExprKind::CeilDiv:
    return Count::ceilDiv(a, b);
  default:
    return a - Count::floorDiv(a, b) * b;
  }
}

static Count leastCommonMultiple(const Count &a, const Count &b) {
  Count product = a * b;
  return product.isNumber() ? *product / std::gcd(*a, *b) : product;
}

/// A step of `loop` that moves `expr` by the same amount from every point.
static Count periodOf(AffineExpr expr, unsigned loop) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary || !expr.isFunctionOfDim(loop))
    return 1;
  Count left = periodOf(binary.getLHS(), loop);
  if (expr.getKind() == AffineExprKind::Add)
    return leastCommonMultiple(left, periodOf(binary.getRHS(), loop));
  int64_t right = constantRight(expr).value_or(0);
  if (expr.getKind() == AffineExprKind::Mul && right)
    return left;
  return right > 0 ? left * right : Count::unknown("the map is not affine");
}

namespace {
/// A union of runs of points that all advance by one vector.
class RunUnion {
public:
  using Point = SmallVector<int64_t, 6>;
  explicit RunUnion(Point step) : step(std::move(step)) {}

  /// Returns false on overflow.
  bool add(Point start, int64_t length) {
    auto *pivot = llvm::find_if(step, [](int64_t s) { return s != 0; });
    if (pivot == step.end()) {
      lines[start].assign(1, {0, 1});
      return true;
    }
    // Runs on one line share the point from which their positions count.
    Count position = Count::floorDiv(start[pivot - step.begin()], *pivot);
    for (auto [coordinate, advance] : llvm::zip(start, step)) {
      Count origin = Count(coordinate) - position * advance;
      if (!origin.isNumber() || !(position + length).isNumber())
        return false;
      coordinate = *origin;
    }
    lines[start].emplace_back(*position, *position + length);
    return true;
  }

  Count size() {
    Count total;
    for (auto &line : lines) {
      llvm::sort(line.second);
      int64_t covered = line.second.front().first;
      for (auto [begin, end] : line.second) {
        total += std::max(end, covered) - std::max(begin, covered);
        covered = std::max(end, covered);
      }
    }
    return total;
  }

  const Point step;

private:
  std::map<Point, SmallVector<Count::Interval, 1>> lines;
};
} // namespace

static std::optional<RunUnion::Point> evaluate(ArrayRef<AffineExpr> subscripts,
                                               ArrayRef<int64_t> point) {
  RunUnion::Point result;
  for (AffineExpr subscript : subscripts) {
    Count value = evaluate(subscript, point);
    if (!value.isNumber())
      return std::nullopt;
    result.push_back(*value);
  }
  return result;
}

/// How far `period` steps of `loop` move every access, if they agree.
static std::optional<RunUnion::Point>
commonStep(ArrayRef<ArrayRef<AffineExpr>> accesses, unsigned numLoops,
           unsigned loop, int64_t period) {
  SmallVector<int64_t> origin(numLoops), moved(numLoops);
  moved[loop] = period;
  std::optional<RunUnion::Point> common;
  for (ArrayRef<AffineExpr> subscripts : accesses) {
    RunUnion::Point step;
    for (AffineExpr subscript : subscripts) {
      Count advance = evaluate(subscript, moved) - evaluate(subscript, origin);
      if (!advance.isNumber())
        return std::nullopt;
      step.push_back(*advance);
    }
    if (common && *common != step)
      return std::nullopt;
    common = step;
  }
  return common;
}

std::optional<int64_t>
cost::countByRuns(ArrayRef<ArrayRef<AffineExpr>> accesses,
                  ArrayRef<Count> extents) {
  LoopSet used = 0;
  for (ArrayRef<AffineExpr> subscripts : accesses)
    for (AffineExpr subscript : subscripts)
      used |= loopsOf(subscript);
  SmallVector<int64_t> box(std::max<size_t>(extents.size(), 1), 1);
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    if (used >> loop & 1 && !extent.isNumber())
      return std::nullopt;
    box[loop] = used >> loop & 1 ? *extent : 1;
  }

  unsigned longest = llvm::max_element(box) - box.begin();
  int64_t extent = box[longest];
  Count period = 1;
  for (ArrayRef<AffineExpr> subscripts : accesses)
    for (AffineExpr subscript : subscripts)
      period = leastCommonMultiple(period, periodOf(subscript, longest));
  std::optional<RunUnion::Point> step;
  if (period.isNumber() && *period < extent)
    step = commonStep(accesses, box.size(), longest, *period);
  // Without a common step, every run is a single point.
  if (step)
    box[longest] = *period;
  RunUnion runs(step.value_or(RunUnion::Point(accesses.front().size())));

  Count starts = Count::product(SmallVector<Count>(box.begin(), box.end()));
  if (!starts.isNumber() || *starts > kMaxRuns / int64_t(accesses.size()))
    return std::nullopt;
  SmallVector<int64_t> point(box.size());
  for (int64_t left = *starts; left > 0; --left) {
    int64_t length = llvm::divideCeil(extent - point[longest], box[longest]);
    for (ArrayRef<AffineExpr> subscripts : accesses) {
      std::optional<RunUnion::Point> start = evaluate(subscripts, point);
      if (!start || !runs.add(*start, length))
        return std::nullopt;
    }
    for (size_t d = 0; d < box.size() && ++point[d] == box[d]; ++d)
      point[d] = 0;
  }
  Count size = runs.size();
  return size.isNumber() ? std::optional(*size) : std::nullopt;
}
