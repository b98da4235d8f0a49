// Names the sizes that the IR leaves open, and remembers those it fixes.
//
// A size that no rule derives becomes a symbol, such as arg0.dim1. Ops force
// some symbols to agree, and a union-find merges those, so that one value from
// the `dynamic-size` option reaches them all. For a matmul of %arg0 : ?x? and
// %arg1 : ?x8, arg1.dim0 is arg0.dim1, and the op has 16*arg0.dim0*arg0.dim1
// flops.

#include "SizeEvaluator.h"

#include "Analysis/Versions.h"

#include "Analysis/Shapes.h"
#include "SourceLocation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// Sizes are asked for in program order, so real chains are short. This keeps
// any other from overflowing the stack.
static constexpr unsigned kMaxRecursion = 256;

SmallVector<int64_t> cost::openDimensions(Value value) {
  SmallVector<int64_t> dims;
  auto type = dyn_cast<ShapedType>(value.getType());
  if (type && type.hasRank()) {
    for (auto [dim, size] : llvm::enumerate(type.getShape()))
      if (ShapedType::isDynamic(size))
        dims.push_back(dim);
  } else if (value.getType().isIntOrIndex() && !value.getType().isInteger(1)) {
    dims.push_back(kScalar);
  }
  return dims;
}

SizeEvaluator::SizeEvaluator(FunctionOpInterface function,
                             const DynamicSizes &option,
                             const ArgumentSizes *arguments)
    : function(function), option(option), arguments(arguments), scopes(1) {
  if (arguments)
    return;
  SmallVector<std::string> names;
  for (Value argument : function.getArguments())
    for (int64_t dim : openDimensions(argument))
      names.push_back(nameOf(argument, dim));
  if (names.empty())
    return;
  learnEqualities();
  for (StringRef name : names)
    applyOption(name);
}

std::string SizeEvaluator::nameOf(Value value, int64_t dim) {
  auto argument = dyn_cast<BlockArgument>(value);
  std::string name, meaning;
  if (argument && argument.getOwner() == &function.front()) {
    std::string number = std::to_string(argument.getArgNumber());
    name =
        "arg" + number + (dim == kScalar ? "" : ".dim" + std::to_string(dim));
    meaning = "argument " + number;
  } else {
    auto entry = computedSizes.try_emplace({value, dim}, computedSizes.size());
    name = "size" + std::to_string(entry.first->second);
    meaning = "the value at " + describeLocation(value.getLoc());
  }
  if (arguments)
    name = (function.getName() + "." + name).str();
  meanings[name] = dim == kScalar
                       ? meaning
                       : "dimension " + std::to_string(dim) + " of " + meaning;
  return name;
}

Count SizeEvaluator::resolve(Count count) const {
  for (auto found = equalities.find(count.symbolName());
       found != equalities.end(); found = equalities.find(count.symbolName()))
    count = found->second;
  return count;
}

void SizeEvaluator::equate(const Count &a, const Count &b) {
  if (a.equals(b))
    return;
  Count kept = resolve(a), replaced = resolve(b);
  auto isOpen = [&](const Count &c) {
    return meanings.contains(c.symbolName());
  };
  if (!isOpen(replaced) || (isOpen(kept) && kept.symbolName().compare_numeric(
                                                replaced.symbolName()) > 0))
    std::swap(kept, replaced);
  if (isOpen(replaced) && (isOpen(kept) || kept.isNumber()) &&
      !kept.equals(replaced))
    equalities[replaced.symbolName()] = kept;
}

/// An op that always runs is undefined unless its sizes agree, so they do.
void SizeEvaluator::learnEqualities() {
  llvm::SaveAndRestore inLearning(learning, true);
  // An op whose dynamic dimensions are one size, and whose operands are of one
  // type, teaches nothing; that is most ops, and their maps are slow to build.
  auto hasSeveralSizes = [&](Operation *op) {
    std::optional<Count> first;
    for (Value operand : op->getOperands())
      for (int64_t dim : openDimensions(operand)) {
        first = first ? first : size(operand, dim);
        if (!first->equals(size(operand, dim)))
          return true;
      }
    return first && !llvm::all_equal(op->getOperandTypes());
  };
  for (Operation &op : function.front()) {
    if (isa<tensor::CastOp, memref::CastOp>(op)) {
      auto result = cast<ShapedType>(op.getResult(0).getType());
      for (int64_t dim : openDimensions(op.getOperand(0)))
        if (result.hasRank() && !result.isDynamicDim(dim))
          equate(result.getDimSize(dim), size(op.getOperand(0), dim));
    }
    auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
    if (!linalgOp || !hasSeveralSizes(&op))
      continue;
    SmallVector<std::optional<Count>> extents(linalgOp.getNumLoops());
    for (auto [loop, operand, dim] : getAxesOfLoops(&op)) {
      extents[loop] = extents[loop].value_or(size(operand, dim));
      equate(*extents[loop], size(operand, dim));
    }
  }
  scopes.front().sizes.clear();
}

void SizeEvaluator::applyOption(StringRef name) {
  std::string qualified = (function.getName() + "." + name).str();
  valid.insert(name);
  valid.insert(qualified);
  // A version has the sizes of its original, but for those that it is for.
  if (std::optional<SizeRange> range = SizeRange::get(function)) {
    if (llvm::is_contained(llvm::map_range(range->axes, SizeRange::getName),
                           name)) {
      supplied[resolve(Count::symbol(name)).symbolName()] = range->planned;
      return;
    }
    qualified = (range->original.getValue() + "." + name).str();
  }
  auto given = option.named.find(qualified);
  if (given == option.named.end())
    given = option.named.find(name.str());
  if (given == option.named.end())
    return;
  Count root = resolve(Count::symbol(name));
  int64_t value = root.isNumber()
                      ? *root
                      : supplied.try_emplace(root.symbolName(), given->second)
                            .first->second;
  if (value != given->second)
    conflictMessage =
        ("dynamic-size sets " + given->first + " to " + Twine(given->second) +
         ", but in @" + function.getName() + " it must equal " +
         (root.isNumber() ? "" : "another size, which is ") + Twine(value))
            .str();
}

void SizeEvaluator::list(StringRef name, std::optional<int64_t> value) {
  if (listed.insert(name).second)
    named.push_back({name.str(), meanings.lookup(name), value});
}

Count SizeEvaluator::openSize(Value value, int64_t dim) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (arguments && argument && argument.getOwner() == &function.front()) {
    auto known = arguments->find({argument.getArgNumber(), dim});
    if (known != arguments->end())
      return known->second;
  }
  std::string name = nameOf(value, dim);
  if (learning)
    return Count::symbol(name);
  applyOption(name);
  Count root = resolve(Count::symbol(name));
  if (root.isNumber())
    return root;
  // A bare size is for dimensions: an integer may be an offset or a step.
  std::optional<int64_t> given = dim == kScalar ? std::nullopt : option.others;
  if (auto found = supplied.find(root.symbolName()); found != supplied.end())
    given = found->second;
  if (given || dim != kScalar)
    list(root.symbolName(), given);
  else
    openIntegers.insert(root.symbolName().str());
  return given ? Count(*given) : root;
}

Count SizeEvaluator::size(Value value, int64_t dim) {
  if (dim != kScalar) {
    auto type = dyn_cast<ShapedType>(value.getType());
    if (!type || !type.hasRank() || dim >= type.getRank())
      return openSize(value, dim);
    if (!type.isDynamicDim(dim))
      return type.getDimSize(dim);
  }
  for (const Scope &scope : llvm::reverse(scopes))
    if (auto found = scope.sizes.find({value, dim}); found != scope.sizes.end())
      return found->second;
  if (recursionDepth == kMaxRecursion)
    return openSize(value, dim);

  llvm::SaveAndRestore deeper(recursionDepth, recursionDepth + 1);
  std::optional<Count> result =
      dim == kScalar ? deriveInteger(value) : deriveDimension(value, dim);
  if (!result)
    result = deriveFromBranches(value, dim);
  if (!result && dim == kScalar && furtherRule && isa<OpResult>(value))
    result = furtherRule(cast<OpResult>(value));
  if (!result)
    result = deriveFromValueBounds(value, dim);
  // A dimension that integers leave open takes the bare size.
  if (!result || (dim != kScalar && option.others && !learning &&
                  !loopDepth() && result->isFormula()))
    result = openSize(value, dim);
  if (dim != kScalar && result->isNumber() && **result < 0)
    result = Count::unknown("a dynamic dimension comes out negative");
  return scopes.back().sizes[{value, dim}] = *result;
}

Count SizeEvaluator::integer(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return size(dynamic, kScalar);
  return cast<IntegerAttr>(cast<Attribute>(value)).getValue().getSExtValue();
}

Shape SizeEvaluator::shape(Value value) {
  auto type = cast<ShapedType>(value.getType());
  if (!type.hasRank())
    return {Count::unknown("an operand has no rank")};
  return llvm::map_to_vector<4>(llvm::seq(type.getRank()),
                                [&](int64_t dim) { return size(value, dim); });
}

SmallVector<LoopAxis> SizeEvaluator::getAxes(Operation *op) {
  SmallVector<LoopAxis> axes;
  auto add = [&](Value variable, const Count &first, const Count &end,
                 const Count &step) {
    Count trips = Count::ceilDiv(end - first, step);
    if (step.isNumber() && *step <= 0)
      trips = Count::unknown("a loop's step is not positive");
    axes.push_back({variable, first, step,
                    trips.isNumber() ? Count::max(trips, 0) : trips});
  };
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    Count first =
        extremum(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), false);
    add(loop.getInductionVar(), first,
        extremum(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), true),
        loop.getStepAsInt());
    return axes;
  }
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    for (auto [dim, step] : llvm::enumerate(loop.getSteps())) {
      Count first = extremum(loop.getLowerBoundMap(dim),
                             loop.getLowerBoundsOperands(), false);
      add(loop.getIVs()[dim], first,
          extremum(loop.getUpperBoundMap(dim), loop.getUpperBoundsOperands(),
                   true),
          step);
    }
    return axes;
  }
  auto loop = cast<LoopLikeOpInterface>(op);
  auto variables = loop.getLoopInductionVars();
  auto firsts = loop.getLoopLowerBounds(), ends = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  if (!variables || !firsts || !ends || !steps)
    return {
        {{}, 0, 1, Count::unknown("the trip count of a loop is not known")}};
  for (auto [variable, first, end, step] :
       llvm::zip(*variables, *firsts, *ends, *steps)) {
    Count from = integer(first), to = integer(end);
    add(variable, from, to, integer(step));
  }
  if (auto counted = dyn_cast<scf::ForOp>(op);
      counted && counted.getUnsignedCmp())
    if (std::optional<APInt> trips = counted.getStaticTripCount())
      axes[0].trips = trips->isIntN(63)
                          ? Count(trips->getZExtValue())
                          : Count::unknown("the count does not fit 63 bits");
  return axes;
}

void SizeEvaluator::enterLoop(Value variable, const Count &first,
                              const Count &step,
                              std::optional<Count::Interval> iterations) {
  unsigned depth = loopDepth();
  Count iteration;
  if (iterations && iterations->first == iterations->second)
    iteration = iterations->first;
  else
    iteration = Count::symbol("i" + std::to_string(depth),
                              iterations ? uint64_t(1) << depth : 0);
  scopes.emplace_back().iterations = iterations;
  if (variable)
    scopes.back().sizes[{variable, kScalar}] = first + step * iteration;
}

std::optional<Count::Interval>
SizeEvaluator::interval(const Count &count) const {
  return count.interval([&](StringRef name) -> std::optional<Count::Interval> {
    unsigned depth;
    if (!name.consume_front("i") || name.getAsInteger(10, depth) ||
        depth >= loopDepth())
      return std::nullopt;
    return scopes[depth + 1].iterations;
  });
}

void SizeEvaluator::noteFormula(const Count &count) {
  if (openIntegers.empty() || !count.isFormula())
    return;
  std::string text = count.str();
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " *+-(),");
  for (StringRef word : words)
    if (openIntegers.contains(word))
      list(word, std::nullopt);
}
