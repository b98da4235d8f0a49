// Chooses the formats of tensors together, over all the ops that use them.
//
// A format's time depends on the formats of the other operands: in `A + B`, CSR
// is good for A only if B is in row order too. Trying every combination would
// take exponential time, so this is a coordinate descent. It gives one tensor
// after another its best format, with the others fixed, and does so from a few
// starts: all dense, all like CSR, like CSC and like DCSR. Tensors that share
// no op are solved apart, and for a lone one the search is exhaustive.

#include "ridge/Model/Sparse/FormatSearch.h"

#include "UpstreamLimits.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <set>

using namespace ridge;
using llvm::ArrayRef;

static constexpr double kInfeasible = std::numeric_limits<double>::infinity();

namespace {

class Search {
public:
  Search(const FormatProblem &problem, const SparseMachine &machine);
  FormatSolution run();

private:
  struct Outcome {
    double seconds = kInfeasible;
    std::optional<NestCost> kernel;

    double score() const {
      return seconds * (kernel ? kRequiredSparseGain : 1);
    }
  };
  struct Trial {
    unsigned candidate;
    double score, seconds;
  };

  const Format &formatOf(int tensor) const {
    return candidates[tensor][chosen[tensor]];
  }
  bool isAllowed(const FormatProblem::Op &op, const SparseNest &nest,
                 const NestCost &cost) const;
  Outcome price(unsigned op) const;
  std::vector<Trial> rank(unsigned tensor);
  double descend(ArrayRef<unsigned> tensors);
  void startFrom(ArrayRef<unsigned> tensors, bool reversed, bool compressed);
  void solve(ArrayRef<unsigned> tensors);

  const FormatProblem &problem;
  const SparseMachine &machine;
  /// For each tensor. Dense is the first candidate of a tensor that is free.
  std::vector<std::vector<Format>> candidates;
  std::vector<llvm::SmallVector<unsigned, 2>> users;
  std::vector<unsigned> chosen;
};

} // namespace

Search::Search(const FormatProblem &problem, const SparseMachine &machine)
    : problem(problem), machine(machine), users(problem.tensors.size()),
      chosen(problem.tensors.size()) {
  for (const FormatProblem::Tensor &tensor : problem.tensors) {
    candidates.push_back({tensor.fixed.value_or(Format())});
    if (!tensor.fixed)
      llvm::append_range(candidates.back(), listFormats(tensor.facts));
  }
  for (auto [index, op] : llvm::enumerate(problem.ops))
    for (int tensor : op.tensors)
      if (tensor >= 0 &&
          (users[tensor].empty() || users[tensor].back() != index))
        users[tensor].push_back(index);
}

/// What the user's own encodings force is priced. A choice of Ridge's must not
/// bring a conversion, or a mix that upstream does not lower reliably.
bool Search::isAllowed(const FormatProblem::Op &op, const SparseNest &nest,
                       const NestCost &cost) const {
  bool choosesAny = llvm::any_of(op.tensors, [&](int tensor) {
    return tensor >= 0 && !problem.tensors[tensor].fixed &&
           formatOf(tensor).isEncoded();
  });
  if (!choosesAny)
    return true;
  if (cost.convertsOperand ||
      (nest.output().format.isEncoded() && nest.countEncoded() == 1))
    return false;
  if (cost.kernel.isDirect())
    return true;
  // Upstream can lower these, but blocks are priced for Ridge's own kernels,
  // and COO for a walk of its own.
  auto isUnpriced = [&](const NestOperand &input) {
    return input.format.isBlocked() ||
           (input.format.has(LevelKind::Singleton) && nest.countEncoded() > 1);
  };
  return llvm::none_of(nest.inputs(), isUnpriced) && !findUpstreamLimit(nest);
}

Search::Outcome Search::price(unsigned index) const {
  const FormatProblem::Op &op = problem.ops[index];
  SparseNest nest = op.nest;
  bool canStayDense = true;
  for (auto [operand, tensor] : llvm::zip_equal(nest.operands, op.tensors)) {
    if (tensor < 0)
      continue;
    operand.format = formatOf(tensor);
    canStayDense &=
        !operand.format.isEncoded() || problem.tensors[tensor].keepsDenseCopy;
  }
  Outcome dense, sparse;
  if (canStayDense)
    dense.seconds = op.denseSeconds * op.executions;
  if (nest.countEncoded() == 0)
    return dense;
  std::vector<NestCost> costs;
  if (!op.kernel)
    costs = priceKernels(nest, machine);
  else if (auto cost = priceKernel(nest, *op.kernel, machine))
    costs = {*cost};
  for (NestCost &cost : costs) {
    if (isAllowed(op, nest, cost)) {
      sparse = {cost.seconds * op.executions, std::move(cost)};
      break;
    }
  }
  // A tensor's only user has no reason to read a dense copy.
  bool isShared = llvm::any_of(op.tensors, [&](int tensor) {
    return tensor >= 0 && formatOf(tensor).isEncoded() &&
           users[tensor].size() > 1;
  });
  return isShared && dense.score() <= sparse.score() ? dense : sparse;
}

/// The feasible candidates of `tensor`, best first; smaller ones win ties.
std::vector<Search::Trial> Search::rank(unsigned tensor) {
  unsigned current = chosen[tensor];
  std::vector<Trial> trials;
  for (unsigned candidate = 0; candidate < candidates[tensor].size();
       ++candidate) {
    chosen[tensor] = candidate;
    Trial trial{candidate, 0, 0};
    bool isUsed = !formatOf(tensor).isEncoded();
    for (unsigned op : users[tensor]) {
      Outcome outcome = price(op);
      trial.score += outcome.score();
      trial.seconds += outcome.seconds;
      isUsed |= outcome.kernel.has_value();
    }
    if (isUsed && std::isfinite(trial.score))
      trials.push_back(trial);
  }
  chosen[tensor] = current;
  const TensorFacts &facts = problem.tensors[tensor].facts;
  auto bytes = [&](const Trial &trial) {
    return storedBytes(describeStorage(candidates[tensor][trial.candidate],
                                       *facts.sparsity, facts.elementBytes));
  };
  llvm::stable_sort(trials, [&](const Trial &first, const Trial &second) {
    return first.score != second.score ? first.score < second.score
                                       : bytes(first) < bytes(second);
  });
  return trials;
}

/// Improves one tensor at a time, and returns the score of all their ops.
double Search::descend(ArrayRef<unsigned> tensors) {
  // Later sweeps rarely change anything, and the bound keeps the time linear.
  constexpr unsigned kMaxSweeps = 3;
  bool changed = true;
  for (unsigned sweep = 0; changed && sweep < kMaxSweeps; ++sweep) {
    changed = false;
    for (unsigned tensor : tensors) {
      std::vector<Trial> trials = rank(tensor);
      unsigned best = trials.empty() ? 0 : trials.front().candidate;
      changed |= best != chosen[tensor] && tensors.size() > 1;
      chosen[tensor] = best;
    }
  }
  std::set<unsigned> ops;
  for (unsigned tensor : tensors)
    ops.insert(users[tensor].begin(), users[tensor].end());
  return llvm::sum_of(
      llvm::map_range(ops, [&](unsigned op) { return price(op).score(); }));
}

/// Gives each tensor the format of its rank that is like CSR, CSC or DCSR.
void Search::startFrom(ArrayRef<unsigned> tensors, bool reversed,
                       bool compressed) {
  for (unsigned tensor : tensors) {
    unsigned rank = problem.tensors[tensor].facts.sparsity->getShape().size();
    llvm::SmallVector<Level, 4> levels;
    for (unsigned level = 0; level < rank; ++level)
      levels.push_back({compressed || level + 1 == rank ? LevelKind::Compressed
                                                        : LevelKind::Dense,
                        reversed ? rank - 1 - level : level});
    auto found = llvm::find_if(candidates[tensor], [&](const Format &format) {
      return format.levels == levels;
    });
    chosen[tensor] = found == candidates[tensor].end()
                         ? 0
                         : found - candidates[tensor].begin();
  }
}

/// A sum is sparse only if all its operands are, so a descent that starts from
/// dense tensors alone would never find it.
void Search::solve(ArrayRef<unsigned> tensors) {
  double bestScore = descend(tensors);
  if (tensors.size() == 1)
    return;
  std::vector<unsigned> best = chosen;
  for (auto [reversed, compressed] :
       {std::pair(false, false), {true, false}, {false, true}}) {
    startFrom(tensors, reversed, compressed);
    if (double score = descend(tensors); score < bestScore)
      std::tie(bestScore, best) = std::pair(score, chosen);
  }
  chosen = std::move(best);
}

FormatSolution Search::run() {
  llvm::IntEqClasses linked(problem.tensors.size());
  for (const FormatProblem::Op &op : problem.ops) {
    int first = -1;
    for (int tensor : op.tensors) {
      if (tensor < 0 || problem.tensors[tensor].fixed)
        continue;
      first = first < 0 ? tensor : first;
      linked.join(first, tensor);
    }
  }
  linked.compress();
  std::vector<std::vector<unsigned>> components(linked.getNumClasses());
  for (unsigned tensor = 0; tensor < problem.tensors.size(); ++tensor)
    components[linked[tensor]].push_back(tensor);
  for (const std::vector<unsigned> &tensors : components)
    solve(tensors);

  FormatSolution solution;
  for (unsigned tensor = 0; tensor < problem.tensors.size(); ++tensor) {
    std::vector<PricedFormat> &ranking = solution.rankings.emplace_back();
    ranking.push_back({formatOf(tensor), kInfeasible});
    for (const Trial &trial : rank(tensor)) {
      if (trial.candidate == chosen[tensor])
        ranking.front().seconds = trial.seconds;
      else
        ranking.push_back({candidates[tensor][trial.candidate], trial.seconds});
    }
  }
  for (unsigned op = 0; op < problem.ops.size(); ++op)
    solution.kernels.push_back(price(op).kernel);
  return solution;
}

FormatSolution ridge::searchFormats(const FormatProblem &problem,
                                    const SparseMachine &machine) {
  return Search(problem, machine).run();
}
