// Rewrites a function so that running it measures what calibration needs.
//
// The probes are linalg ops, so Ridge's own kernels run them. For a product of
// x and some weights, the moments are one more product:
//
//   rows = x, as one row for each output position    a convolution's windows
//   too moments = transpose(rows) * rows
//
// Transformers have a few tokens that are a thousand times larger than all the
// others. These would own the moments, so rows far above the typical size are
// scaled down to a limit first.

#include "Probes.h"

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/CodeGen/Builder/DeadOps.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <cfloat>

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// A row's sum of squares is held to this many times their geometric mean.
static constexpr float kLargestRowShare = 16;

/// The uses of constant weights by the ops that every call runs.
static std::vector<WeightUse> findUses(func::FuncOp function) {
  std::vector<WeightUse> uses;
  for (auto op : function.front().getOps<linalg::LinalgOp>())
    if (auto use = llvm::expectedToOptional(findWeightUse(op));
        use && *use && (*use)->origin == WeightUse::Constant)
      uses.push_back(**use);
  return uses;
}

static void setResults(func::FuncOp function, ValueRange results) {
  Operation *terminator = function.front().getTerminator();
  terminator->setOperands(SmallVector<Value>(results));
  function.removeResAttrsAttr();
  function.setType(FunctionType::get(function.getContext(),
                                     function.front().getArgumentTypes(),
                                     terminator->getOperandTypes()));
  eraseDeadOps(function);
}

static Value createFloat(ImplicitLocOpBuilder &b, float value) {
  return arith::ConstantOp::create(b, b.getF32FloatAttr(value));
}

/// A generic with a result of `sizes` that starts from zeros. The last of
/// `maps` is the result's, and the loops that it lacks are reductions.
static Value createGeneric(ImplicitLocOpBuilder &b, ValueRange inputs,
                           ArrayRef<AffineMap> maps,
                           ArrayRef<OpFoldResult> sizes, Type element,
                           function_ref<Value(ValueRange)> body) {
  Value zero = arith::ConstantOp::create(b, b.getZeroAttr(element));
  Value empty = tensor::EmptyOp::create(b, sizes, element);
  Value zeros = linalg::FillOp::create(b, zero, empty).getResult(0);
  auto kinds = llvm::map_to_vector(
      llvm::seq(maps.back().getNumDims()), [&](unsigned loop) {
        return maps.back().isFunctionOfDim(loop)
                   ? utils::IteratorType::parallel
                   : utils::IteratorType::reduction;
      });
  auto yield = [&](OpBuilder &, Location, ValueRange elements) {
    linalg::YieldOp::create(b, body(elements));
  };
  return linalg::GenericOp::create(b, zeros.getType(), inputs, zeros, maps,
                                   kinds, yield)
      .getResult(0);
}

/// The map from the loops of a product that `kept` lists to the subscripts of
/// its activations. The activations do not vary with its other loops.
static AffineMap getRowMap(Product product, ArrayRef<unsigned> kept) {
  Builder b(product.op);
  SmallVector<AffineExpr> loops(product.op.getNumLoops(),
                                b.getAffineConstantExpr(0));
  for (auto [position, loop] : llvm::enumerate(kept))
    loops[loop] = b.getAffineDimExpr(position);
  return product.op.getMatchingIndexingMap(product.activations)
      .replaceDimsAndSymbols(loops, {}, kept.size(), 0);
}

static SmallVector<unsigned> getRowLoops(const Product &product) {
  return llvm::to_vector(
      llvm::concat<const unsigned>(product.batch, product.rows, product.depth));
}

/// The activations of `product` as a matrix of f32, rows by depth.
static Value createRows(ImplicitLocOpBuilder &b, Product product) {
  SmallVector<unsigned> loops = getRowLoops(product);
  SmallVector<OpFoldResult> sizes;
  SmallVector<Range> ranges = product.op.createLoopRanges(b, b.getLoc());
  for (unsigned loop : loops)
    sizes.push_back(ShapedType::isDynamic(product.extents[loop])
                        ? ranges[loop].size
                        : b.getIndexAttr(product.extents[loop]));
  // A loop of one iteration at each end leaves neither axis without one.
  sizes.insert(sizes.begin(), b.getIndexAttr(1));
  sizes.push_back(b.getIndexAttr(1));
  int64_t rank = sizes.size(), split = rank - 1 - product.depth.size();
  AffineMap identity = b.getMultiDimIdentityMap(rank);
  Value rows = createGeneric(
      b, product.activations->get(),
      {getRowMap(product, loops).compose(identity.getSliceMap(1, rank - 2)),
       identity},
      sizes, b.getF32Type(), [&](ValueRange x) {
        return convertScalarToDtype(b, b.getLoc(), x[0], b.getF32Type(),
                                    /*isUnsignedCast=*/false);
      });
  return tensor::CollapseShapeOp::create(
      b, rows,
      ArrayRef<ReassociationIndices>{
          llvm::to_vector<2>(llvm::seq(split)),
          llvm::to_vector<2>(llvm::seq(split, rank))});
}

/// Appends the moments of `rows`, their peak and their count to `results`.
static void createMoments(ImplicitLocOpBuilder &b, Value rows, bool correlates,
                          SmallVectorImpl<Value> &results) {
  Type f32 = b.getF32Type();
  auto map = [&](unsigned loops, ArrayRef<unsigned> axes) {
    return AffineMap::getMultiDimMapWithTargets(loops, axes, b.getContext());
  };
  auto multiply = [&](Value x, Value y) -> Value {
    return arith::MulFOp::create(b, x, y);
  };
  auto addSquare = [&](ValueRange x) -> Value {
    return arith::AddFOp::create(b, multiply(x[0], x[0]), x[1]);
  };
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, b.getLoc(), rows);
  AffineMap whole = map(2, {0, 1}), byRow = map(2, {0});
  Value norms =
      createGeneric(b, rows, {whole, byRow}, sizes[0], f32, addSquare);
  auto keepPositive = [&](Value x) -> Value {
    return arith::MaximumFOp::create(b, x, createFloat(b, FLT_MIN));
  };
  // Rows of zeros, such as padding, are left out of the mean.
  auto sumOverRows = [&](function_ref<Value(Value)> term) {
    return createGeneric(
        b, norms, {map(1, {0}), map(1, {})}, {}, f32, [&](ValueRange x) {
          Value zero = createFloat(b, 0);
          Value counts =
              arith::CmpFOp::create(b, arith::CmpFPredicate::UGT, x[0], zero);
          return arith::AddFOp::create(
              b, arith::SelectOp::create(b, counts, term(x[0]), zero), x[1]);
        });
  };
  Value logs = sumOverRows(
      [&](Value norm) { return math::LogOp::create(b, keepPositive(norm)); });
  Value count = sumOverRows([&](Value) { return createFloat(b, 1); });
  Value scales = createGeneric(
      b, {norms, logs, count},
      {map(1, {0}), map(1, {}), map(1, {}), map(1, {0})}, sizes[0], f32,
      [&](ValueRange x) {
        Value mean = math::ExpOp::create(
            b, arith::DivFOp::create(b, x[1], keepPositive(x[2])));
        Value share = arith::DivFOp::create(
            b, multiply(mean, createFloat(b, kLargestRowShare)),
            keepPositive(x[0]));
        return math::SqrtOp::create(
            b, arith::MinimumFOp::create(b, share, createFloat(b, 1)));
      });
  rows = createGeneric(b, {rows, scales}, {whole, byRow, whole}, sizes, f32,
                       [&](ValueRange x) { return multiply(x[0], x[1]); });

  if (correlates)
    results.push_back(createGeneric(
        b, {rows, rows}, {map(3, {2, 0}), map(3, {2, 1}), map(3, {0, 1})},
        {sizes[1], sizes[1]}, f32, [&](ValueRange x) {
          return arith::AddFOp::create(b, multiply(x[0], x[1]), x[2]);
        }));
  else
    results.push_back(
        createGeneric(b, rows, {whole, map(2, {1})}, sizes[1], f32, addSquare));
  Value peaks =
      createGeneric(b, rows, {whole, byRow}, sizes[0], f32, [&](ValueRange x) {
        return arith::MaximumFOp::create(b, math::AbsFOp::create(b, x[0]),
                                         x[1]);
      });
  results.push_back(
      createGeneric(b, peaks, {map(1, {0}), map(1, {})}, {}, f32, addSquare));
  results.push_back(count);
}

Statistics quantization::returnMoments(func::FuncOp function) {
  function.getContext()->loadDialect<math::MathDialect>();
  Statistics statistics;
  SmallVector<Value> results;
  // Such as the queries, keys and values of attention share one input.
  DenseMap<std::tuple<Value, AffineMap, Attribute>, uint64_t> known;
  for (const WeightUse &use : findUses(function)) {
    WeightStatistics &weights = statistics.weights[use.matrix.getFingerprint()];
    if (!use.product)
      continue;
    const Product &product = *use.product;
    SmallVector<unsigned> loops = getRowLoops(product);
    ImplicitLocOpBuilder b(use.op->getLoc(), use.op);
    auto [entry, isNew] = known.try_emplace(
        {product.activations->get(), getRowMap(product, loops),
         b.getArrayAttr({b.getDenseI64ArrayAttr(product.extentsOf(loops)),
                         b.getI64IntegerAttr(product.depth.size())})},
        known.size());
    weights.inputs.push_back(entry->second);
    if (!isNew)
      continue;
    // Each group of a grouped product has other inputs, which share no pattern.
    int64_t depth = use.matrix.depth();
    bool correlates =
        product.batch.empty() && depth > 1 && depth <= kMaxCorrelatedDepth;
    statistics.inputs.push_back(
        {std::vector<float>(depth),
         std::vector<float>(correlates ? depth * (depth - 1) / 2 : 0)});
    createMoments(b, createRows(b, product), correlates, results);
  }
  setResults(function, results);
  return statistics;
}

/// `weight`, larger or smaller by the share `gain` as a hash of `indices` says.
static Value perturb(ImplicitLocOpBuilder &b, Value weight, Value gain,
                     ValueRange indices, uint32_t seed) {
  auto integer = [&](uint32_t value) -> Value {
    return arith::ConstantIntOp::create(b, int32_t(value), 32);
  };
  // The multiplier is Knuth's, and the shift brings its best bits down.
  auto mix = [&](Value hash) -> Value {
    hash = arith::MulIOp::create(b, hash, integer(2654435761U));
    return arith::XOrIOp::create(b, hash,
                                 arith::ShRUIOp::create(b, hash, integer(15)));
  };
  Value hash = mix(integer(seed));
  for (Value index : indices)
    hash = mix(arith::AddIOp::create(
        b, hash, arith::IndexCastOp::create(b, b.getI32Type(), index)));
  Value isDown = arith::CmpIOp::create(b, arith::CmpIPredicate::slt, mix(hash),
                                       integer(0));
  Value share =
      arith::SelectOp::create(b, isDown, arith::NegFOp::create(b, gain), gain);
  share = convertScalarToDtype(b, b.getLoc(), share, weight.getType(),
                               /*isUnsignedCast=*/false);
  return arith::AddFOp::create(b, weight,
                               arith::MulFOp::create(b, weight, share));
}

static void perturb(WeightUse &use, Value gain, uint32_t seed) {
  if (!use.product) {
    ImplicitLocOpBuilder b(use.gather.getLoc(), use.gather);
    Value weight = b.clone(*use.gather)->getResult(0);
    return use.gather.replaceAllUsesWith(
        perturb(b, weight, gain, use.gather.getIndices(), seed));
  }
  // Along a broadcast, as of a batch, the weights get the same noise.
  ImplicitLocOpBuilder b(use.op.getLoc(), use.op);
  Value weights = use.weights();
  SmallVector<int64_t> strides = ConstantView::get(weights)->strides;
  AffineMap identity = b.getMultiDimIdentityMap(strides.size());
  use.product->weights->set(
      createGeneric(b, weights, {identity, identity},
                    tensor::getMixedSizes(b, b.getLoc(), weights),
                    getElementTypeOrSelf(weights), [&](ValueRange x) {
                      SmallVector<Value> indices;
                      for (auto [axis, stride] : llvm::enumerate(strides))
                        if (stride)
                          indices.push_back(linalg::IndexOp::create(b, axis));
                      return perturb(b, x[0], gain, indices, seed);
                    }));
}

std::vector<NoiseSite> quantization::addNoise(func::FuncOp function,
                                              size_t results) {
  llvm::MapVector<std::pair<StringAttr, unsigned>, std::vector<WeightUse>> uses;
  auto b =
      ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  for (const WeightUse &use : findUses(function))
    uses[{b.getStringAttr(use.matrix.getFingerprint()), !use.product}]
        .push_back(use);
  unsigned position = function.getNumArguments();
  [[maybe_unused]] LogicalResult added = function.insertArgument(
      position, RankedTensorType::get(int64_t(uses.size()), b.getF32Type()), {},
      function.getLoc());
  assert(succeeded(added) && "a func.func takes any argument");

  std::vector<NoiseSite> sites;
  for (auto &[key, sharing] : uses) {
    Value gain = tensor::ExtractOp::create(
        b, function.getArgument(position),
        arith::ConstantIndexOp::create(b, sites.size()).getResult());
    sites.push_back({key.first.str(), bool(key.second)});
    for (WeightUse &use : sharing)
      perturb(use, gain, sites.size());
  }
  OperandRange returned = function.front().getTerminator()->getOperands();
  setResults(function, returned.take_front(std::min(results, returned.size())));
  return sites;
}
