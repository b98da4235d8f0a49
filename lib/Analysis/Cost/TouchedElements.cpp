// Counts the distinct elements that indexing maps touch.
//
// That count is an op's least traffic. It is neither the number of iterations
// nor the size of the tensor: for i < 4 and k < 3, the window `i + k` touches 6
// elements, and the strided `4 * i + k` touches 12 of 15.
//
// Subscripts that share no loop are counted apart, and their counts multiplied.
// Each group takes the first method that applies: a closed form for linear
// subscripts, a simplification and another try, or a bounded enumeration. Where
// an op reads one tensor through several maps, as a stencil does, the union is
// cut into cells that the same maps touch.

#include "ridge/Analysis/Cost/TouchedElements.h"

#include "Subscripts.h"
#include "ridge/Model/Cost/LinearImage.h"

#include <map>
#include <numeric>

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Subscripts = SmallVector<AffineExpr, 6>;

// Bounds the time that a union of boxes takes to some milliseconds.
static constexpr int64_t kMaxCells = 1 << 16;

/// Subscripts that share loops, directly or through others, go together.
static SmallVector<Subscripts> splitIndependent(ArrayRef<AffineExpr> all) {
  SmallVector<Subscripts> groups;
  Subscripts left(all);
  while (!left.empty()) {
    Subscripts &group = groups.emplace_back(1, left.pop_back_val());
    for (size_t next = 0; next < group.size(); ++next)
      llvm::erase_if(left, [&](AffineExpr other) {
        bool joins = loopsOf(other) & loopsOf(group[next]);
        if (joins)
          group.push_back(other);
        return joins;
      });
  }
  return groups;
}

/// Succeeds when the atoms have no loop in common and are evenly spaced, so
/// that each can stand for a loop of its own.
static std::optional<Count> countAsLinear(ArrayRef<AffineExpr> subscripts,
                                          ArrayRef<Count> extents) {
  Subscripts atoms;
  SmallVector<LinearVariable> variables;
  SmallVector<int64_t> steps;
  LoopSet seen = 0;
  for (auto [row, subscript] : llvm::enumerate(subscripts))
    for (auto [atom, scale] : LinearForm(subscript).terms) {
      size_t index = llvm::find(atoms, atom) - atoms.begin();
      if (index == atoms.size()) {
        std::optional<Progression> values = valuesOf(atom, extents);
        if (!values || (seen & loopsOf(atom)))
          return std::nullopt;
        seen |= loopsOf(atom);
        atoms.push_back(atom);
        steps.push_back(values->step);
        variables.push_back({{}, values->length});
        variables.back().coefficients.resize(subscripts.size());
      }
      int64_t &coefficient = variables[index].coefficients[row];
      Count sum = Count(scale) * steps[index] + coefficient;
      if (!sum.isNumber())
        return std::nullopt;
      coefficient = *sum;
    }
  return countLinearImage(std::move(variables));
}

/// A quotient and its remainder say as much as their dividend.
static bool joinQuotientAndRemainder(Subscripts &subscripts) {
  for (AffineExpr &subscript : subscripts) {
    if (subscript.getKind() != AffineExprKind::FloorDiv)
      continue;
    auto quotient = cast<AffineBinaryOpExpr>(subscript);
    auto *remainder =
        llvm::find(subscripts, quotient.getLHS() % quotient.getRHS());
    if (remainder == subscripts.end() || remainder == &subscript)
      continue;
    subscript = quotient.getLHS();
    subscripts.erase(remainder);
    return true;
  }
  return false;
}

/// If a subscript is a loop on its own, and that loop only shifts the other
/// subscripts, sets it to zero in all and returns it.
static std::optional<unsigned> peelLoop(Subscripts &subscripts) {
  for (AffineExpr subscript : subscripts) {
    LinearForm form(subscript);
    if (form.terms.size() != 1 || !form.terms[0].second)
      continue;
    auto loop = dyn_cast<AffineDimExpr>(form.terms[0].first);
    auto onlyShifts = [&](AffineExpr other) {
      return llvm::all_of(LinearForm(other).terms, [&](const auto &term) {
        LoopSet loops = loopsOf(term.first);
        return loops == loopsOf(loop) || !(loops & loopsOf(loop));
      });
    };
    if (!loop || !llvm::all_of(subscripts, onlyShifts))
      continue;
    for (AffineExpr &other : subscripts)
      other = other.replace(loop, getAffineConstantExpr(0, loop.getContext()));
    return loop.getPosition();
  }
  return std::nullopt;
}

static Count countSubscripts(ArrayRef<AffineExpr> subscripts,
                             ArrayRef<Count> extents) {
  Count total = 1;
  for (Subscripts &group : splitIndependent(subscripts)) {
    if (std::optional<Count> count = countAsLinear(group, extents))
      total *= *count;
    else if (joinQuotientAndRemainder(group))
      total *= countSubscripts(group, extents);
    else if (std::optional<unsigned> loop = peelLoop(group))
      total *= extents[*loop] * countSubscripts(group, extents);
    else if (auto runs = countByRuns(ArrayRef<AffineExpr>(group), extents))
      total *= *runs;
    else
      total *= Count::unknown("an indexing map has no closed-form footprint");
  }
  return total;
}

Count ridge::countTouchedElements(AffineMap map, ArrayRef<Count> extents) {
  if (llvm::any_of(extents, [](const Count &extent) { return extent.is(0); }))
    return 0;
  if (extents.size() > kMaxLoops)
    return Count::unknown("the op has more than 64 loops");
  // Nearly every map only picks loops and constants.
  Count picked = 1;
  LoopSet seen = 0;
  for (AffineExpr subscript : map.getResults()) {
    if (isa<AffineConstantExpr>(subscript))
      continue;
    auto loop = dyn_cast<AffineDimExpr>(subscript);
    if (!loop)
      return countSubscripts(map.getResults(), extents);
    if (!(seen & loopsOf(loop)))
      picked *= extents[loop.getPosition()];
    seen |= loopsOf(loop);
  }
  return picked;
}

/// The union of accesses that each touch a box, possibly with a stride.
static std::optional<Count> countUnionOfBoxes(ArrayRef<AffineMap> maps,
                                              ArrayRef<Count> extents) {
  if (maps.size() > 64)
    return std::nullopt;
  // For each set of accesses, the elements that exactly those touch.
  std::map<uint64_t, Count> cells = {{~uint64_t(0), 1}};
  for (unsigned dim = 0; dim < maps[0].getNumResults(); ++dim) {
    SmallVector<Progression> sides;
    SmallVector<int64_t> cuts;
    Count period = 1;
    for (AffineMap map : maps) {
      std::optional<Progression> side = valuesOf(map.getResult(dim), extents);
      Count end = side ? (side->length - 1) * side->step + side->first + 1 : 0;
      if (!side || !end.isNumber() || side->step > kMaxCells ||
          splitIndependent(map.getResults()).size() != map.getNumResults())
        return std::nullopt;
      sides.push_back(*side);
      cuts.append({side->first, *end});
      period = std::lcm(*period, side->step);
      if (*period * maps.size() * cells.size() > kMaxCells)
        return std::nullopt;
    }
    llvm::sort(cuts);
    std::map<uint64_t, Count> refined;
    for (auto [begin, end] : llvm::zip(cuts, llvm::drop_begin(cuts)))
      for (int64_t at = begin; at < end && at - begin < *period; ++at) {
        uint64_t touching = 0;
        for (auto [index, side] : llvm::enumerate(sides))
          if (at >= side.first && (at - side.first) % side.step == 0 &&
              (at - side.first) / side.step < *side.length)
            touching |= uint64_t(1) << index;
        for (const auto &[accesses, size] : cells)
          if (accesses & touching)
            refined[accesses & touching] +=
                size * Count::ceilDiv(end - at, period);
      }
    cells = std::move(refined);
  }
  Count total;
  for (const auto &cell : cells)
    total += cell.second;
  return total;
}

Count ridge::countTouchedElements(ArrayRef<AffineMap> maps,
                                  ArrayRef<Count> extents,
                                  const Count &tensorElements) {
  for (AffineMap map : maps) {
    Count count = countTouchedElements(map, extents);
    if (maps.size() == 1 || count.is(0) || count.isUnknown() ||
        count.equals(tensorElements))
      return count;
  }
  if (std::optional<Count> count = countUnionOfBoxes(maps, extents))
    return *count;
  auto accesses =
      llvm::map_to_vector(maps, [](AffineMap map) { return map.getResults(); });
  if (std::optional<int64_t> count = countByRuns(accesses, extents))
    return *count;
  return Count::unknown("the overlap of several indexing maps into one value "
                        "has no closed form");
}
