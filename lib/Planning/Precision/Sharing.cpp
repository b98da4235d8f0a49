// Finds the ops that share a decision, and what each counts for in it.
//
// A language model reads each matrix in two ways. Decoding one token waits for
// memory, and wants narrow weights. Reading a prompt computes, and would keep
// them exact. To store both would undo what narrowing saves, so the op that is
// most bound by memory chooses, as it would alone, and the others widen what it
// chose. Under `narrow-compute` they gain too, by rounding their activations,
// so then their time counts, but for less: a prompt is read once, and then
// decoded from token by token.

#include "Sharing.h"

#include "Analysis/Versions.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// What all other functions count for together, beside a memory-bound one.
static constexpr double kFollowersShare = 0.25;

/// A lookup costs little, so it follows the product that its table is tied to.
static bool mayJoin(const Site &site, const Site &first, bool sharesWeights) {
  const WeightMatrix &matrix = site.use.matrix;
  if (!matrix.storage || !(first.use.matrix == matrix))
    return false;
  // Splat and elided weights that are equal only stand in for different ones.
  bool isReal =
      hasData(matrix.storage) && !isa<SplatElementsAttr>(matrix.storage);
  auto getOriginal = [](const Site &each) -> Attribute {
    auto function = dyn_cast<FunctionOpInterface>(each.function);
    std::optional<SizeRange> range =
        function ? SizeRange::get(function) : std::nullopt;
    return range      ? range->original
           : function ? function.getNameAttr()
                      : nullptr;
  };
  bool isShared =
      sharesWeights && (isReal || (site.function != first.function &&
                                   getOriginal(site) == getOriginal(first)));
  if (site.function != first.function && !isShared)
    return false;
  if (!site.use.product && first.use.product && site.pin.empty())
    return true;
  return first.pin == site.pin &&
         (first.bound == site.bound || !site.pin.empty() || isShared);
}

Bound quantization::getBound(const Decision &decision) {
  const Site &first = decision.sites[0];
  for (const Site &site : decision.sites)
    if (site.influence && site.bound == Bound::Memory &&
        site.use.product.has_value() == first.use.product.has_value())
      return Bound::Memory;
  return first.bound;
}

/// `seconds` has the time of each function's sites.
static void weighSites(Decision &decision, const QualityPolicy &policy,
                       const DenseMap<Operation *, double> &seconds) {
  // Of the memory-bound products, the one with the fewest rows.
  const Site *leader = &decision.sites[0];
  auto rank = [](const Site &site) {
    return std::tuple(!site.use.product, site.bound != Bound::Memory,
                      site.shape.rows);
  };
  for (const Site &site : decision.sites)
    leader = rank(site) < rank(*leader) ? &site : leader;
  if (decision.isPinned())
    return;
  SmallPtrSet<Operation *, 4> functions;
  for (const Site &site : decision.sites)
    functions.insert(site.function);
  for (Site &site : decision.sites) {
    if (policy.narrowCompute) {
      if (double own = seconds.lookup(site.function))
        site.influence = seconds.lookup(leader->function) / own;
      if (leader->bound == Bound::Memory && site.function != leader->function)
        site.influence *= kFollowersShare / (functions.size() - 1);
      continue;
    }
    site.mayRound = !site.use.product || site.bound == leader->bound;
    site.influence = site.mayRound && site.function == leader->function;
  }
}

std::vector<std::vector<Decision>>
quantization::groupSites(ArrayRef<Site> sites,
                         const PrecisionOptions &options) {
  llvm::MapVector<Operation *, unsigned> numbers;
  DenseMap<Operation *, double> seconds;
  for (const Site &site : sites) {
    numbers.try_emplace(site.function, numbers.size());
    seconds[site.function] += site.executions * site.baseline.seconds;
  }
  llvm::IntEqClasses functions(numbers.size());
  std::vector<Decision> decisions;
  for (bool isProduct : {true, false})
    for (const Site &site : sites) {
      if (site.use.product.has_value() != isProduct)
        continue;
      auto shared = llvm::find_if(decisions, [&](const Decision &decision) {
        return mayJoin(site, decision.sites[0], options.sharesWeights);
      });
      Decision &own =
          shared == decisions.end() ? decisions.emplace_back() : *shared;
      own.sites.push_back(site);
      functions.join(numbers[site.function], numbers[own.sites[0].function]);
    }

  functions.compress();
  std::vector<std::vector<Decision>> budgets(functions.getNumClasses());
  for (Decision &decision : decisions) {
    weighSites(decision, options.policy, seconds);
    budgets[functions[numbers[decision.sites[0].function]]].push_back(
        std::move(decision));
  }
  return budgets;
}
