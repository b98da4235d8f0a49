// Replaces weights by narrow constants and the upstream ops that widen them.
//
// The result needs no Ridge to run: a generic computes `scale * (code - zero)`
// for every weight, and the product reads that. A 100x40 matrix in int8-g32
// becomes codes of 100x2x32 and scales of 100x2, and the floats are collapsed
// to 100x64 and sliced to 100x40. A kernel later takes the place of all of
// these ops. A gather decodes only the elements that it reads. And weights that
// are going to be encoded as sparse keep their shape, with values of 16 bits.

#include "Analysis/DataMovement.h"
#include "CodeGen/Kernels/PanelLookup.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Planning/Precision/QuantizedAttr.h"
#include "ridge/Transforms/Quantization/Quantization.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

/// Makes a generic that takes over the body, the users and the dialect
/// attributes of `op`, which the caller must erase.
static linalg::GenericOp supersede(linalg::LinalgOp op, ValueRange inputs,
                                   ArrayRef<AffineMap> maps,
                                   ArrayRef<utils::IteratorType> kinds) {
  OpBuilder b(op);
  auto generic =
      linalg::GenericOp::create(b, op.getLoc(), op->getResultTypes(), inputs,
                                op.getDpsInits(), maps, kinds);
  generic.getRegion().takeBody(op->getRegion(0));
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName().strref().contains('.') &&
        !attribute.getName().strref().starts_with("linalg."))
      generic->setAttr(attribute.getName(), attribute.getValue());
  op->replaceAllUsesWith(generic);
  return generic;
}

/// Erases `op`, and then whatever only it needed, private globals included.
static void eraseWithProducers(Operation *op) {
  llvm::SetVector<Operation *> dead;
  dead.insert(op);
  while (!dead.empty()) {
    op = dead.pop_back_val();
    SmallVector<Value> operands = op->getOperands();
    ml_program::GlobalOp global;
    if (auto name = op->getAttrOfType<SymbolRefAttr>("global"))
      global =
          SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(op, name);
    op->erase();
    if (global && global.isPrivate() &&
        global.symbolKnownUseEmpty(global->getParentOp()))
      global.erase();
    for (Value operand : operands)
      if (Operation *producer = operand.getDefiningOp();
          producer && producer->use_empty() && producer->getNumResults() == 1 &&
          (isOpTriviallyDead(producer) || ConstantView::get(operand)))
        dead.insert(producer);
  }
}

/// A generic with parallel loops that fills a new tensor of `type`. `maps` are
/// those of the `inputs`, and `body` makes an element of the result from
/// theirs.
static Value createMapping(ImplicitLocOpBuilder &b, ShapedType type,
                           ValueRange inputs, SmallVector<AffineMap> maps,
                           function_ref<Value(ValueRange)> body) {
  maps.push_back(b.getMultiDimIdentityMap(type.getRank()));
  SmallVector kinds(type.getRank(), utils::IteratorType::parallel);
  Value empty =
      tensor::EmptyOp::create(b, type.getShape(), type.getElementType());
  auto yield = [&](OpBuilder &, Location, ValueRange elements) {
    linalg::YieldOp::create(b, body(elements.drop_back()));
  };
  return linalg::GenericOp::create(b, type, inputs, empty, maps, kinds, yield)
      .getResult(0);
}

static SmallVector<TypedAttr> storeParts(MLIRContext *context,
                                         const QuantizedMatrix &matrix) {
  SmallVector<RankedTensorType> types = getPartTypes(
      context, matrix.format.layout, matrix.channels, matrix.depth);
  SmallVector<TypedAttr> parts;
  for (size_t i = 0; i < types.size(); ++i) {
    ArrayRef<char> bytes = matrix.data[i];
    size_t width = getElementBytes(types[i].getElementType());
    if (bytes.drop_front(width) == bytes.drop_back(width)) {
      parts.push_back(DenseElementsAttr::getFromRawBuffer(
          types[i], bytes.take_front(width)));
      continue;
    }
    static constexpr StringLiteral names[] = {"ridge_codes", "ridge_scales",
                                              "ridge_zeros"};
    parts.push_back(createElements(
        types[i], names[matrix.parts[i].kind],
        [&](MutableArrayRef<char> to) { llvm::copy(bytes, to.begin()); }));
  }
  return parts;
}

static Value castFloat(ImplicitLocOpBuilder &b, Value value, Type type) {
  // No op converts between f16 and bf16.
  if (value.getType() != type &&
      value.getType().getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
    value = castFloat(b, value, b.getF32Type());
  return convertScalarToDtype(b, b.getLoc(), value, type,
                              /*isUnsignedCast=*/false);
}

/// One weight, from an element of each part. `slot` is its place among the
/// eight codes of a narrow plane's element.
static Value decode(ImplicitLocOpBuilder &b, const WeightLayout &layout,
                    ValueRange elements, Value slot, Type type) {
  if (!layout.isInteger())
    return castFloat(b, elements[0], type);
  Type i32 = b.getI32Type(), f32 = b.getF32Type();
  auto integer = [&](int value) -> Value {
    return arith::ConstantIntOp::create(b, value, 32);
  };
  auto widen = [&](Value value) -> Value {
    return value.getType() == i32 ? value
                                  : arith::ExtUIOp::create(b, i32, value);
  };
  SmallVector<int, 2> planes = layout.planeBits();
  Value code, zero;
  if (layout.bits >= 8) {
    code = arith::ExtSIOp::create(b, i32, elements[0]);
    if (layout.hasZeroPoints)
      zero = arith::SubIOp::create(b, widen(elements.back()), integer(128));
  } else {
    slot = arith::IndexCastOp::create(b, i32, slot);
    int shift = 0;
    for (auto [bits, element] : llvm::zip(planes, elements)) {
      Value field = arith::ShRUIOp::create(
          b, widen(element), arith::MulIOp::create(b, slot, integer(bits)));
      field = arith::AndIOp::create(b, field, integer((1 << bits) - 1));
      code =
          !code ? field
                : arith::OrIOp::create(
                      b, code, arith::ShLIOp::create(b, field, integer(shift)));
      shift += bits;
    }
    zero = layout.hasZeroPoints ? widen(elements.back())
                                : integer(layout.middleCode());
  }
  if (zero)
    code = arith::SubIOp::create(b, code, zero);
  Value steps = arith::SIToFPOp::create(b, f32, code);
  Value scale = castFloat(b, elements[planes.size()], f32);
  return castFloat(b, arith::MulFOp::create(b, steps, scale), type);
}

/// The weights as a tensor of channels by depth.
static Value dequantize(ImplicitLocOpBuilder &b, const QuantizedMatrix &matrix,
                        ValueRange parts, Type type) {
  const WeightLayout &layout = matrix.format.layout;
  SmallVector<int64_t> shape(cast<ShapedType>(parts[0].getType()).getShape());
  if (layout.bits < 8)
    shape.push_back(8);
  unsigned rank = shape.size();
  AffineMap identity = b.getMultiDimIdentityMap(rank);
  SmallVector<AffineMap> maps;
  for (Value part : parts)
    maps.push_back(
        identity.getMajorSubMap(cast<ShapedType>(part.getType()).getRank()));
  Value floats =
      createMapping(b, RankedTensorType::get(shape, type), parts, maps,
                    [&](ValueRange elements) {
                      Value slot =
                          rank == 4 ? linalg::IndexOp::create(b, 3) : Value();
                      return decode(b, layout, elements, slot, type);
                    });
  floats.getDefiningOp()->setAttr(kFormatAttrName,
                                  b.getStringAttr(matrix.format.name));

  Value weights = tensor::CollapseShapeOp::create(
      b, floats,
      ArrayRef<ReassociationIndices>{
          {0}, llvm::to_vector<2>(llvm::seq<int64_t>(1, rank))});
  if (layout.paddedDepth(matrix.depth) == matrix.depth)
    return weights;
  auto pair = [&](int64_t first, int64_t second) {
    return SmallVector<OpFoldResult>{b.getIndexAttr(first),
                                     b.getIndexAttr(second)};
  };
  return tensor::ExtractSliceOp::create(
      b, weights, pair(0, 0), pair(matrix.channels, matrix.depth), pair(1, 1));
}

/// Returns a generic like the product's op, that reads `weights` in their
/// order.
static Operation *rewriteProduct(ImplicitLocOpBuilder &b, Product product,
                                 Value weights) {
  SmallVector<unsigned> channels = product.batch;
  channels.append(product.columns);
  SmallVector<int64_t> shape;
  SmallVector<AffineExpr> subscript;
  SmallVector<ReassociationIndices> axes;
  for (ArrayRef<unsigned> loops :
       {ArrayRef(channels), ArrayRef(product.depth)}) {
    axes.emplace_back();
    for (size_t i = 0; i < std::max<size_t>(loops.size(), 1); ++i) {
      axes.back().push_back(shape.size());
      shape.push_back(loops.empty() ? 1 : product.extents[loops[i]]);
      subscript.push_back(loops.empty() ? b.getAffineConstantExpr(0)
                                        : b.getAffineDimExpr(loops[i]));
    }
  }
  if (shape.size() > 2)
    weights = tensor::ExpandShapeOp::create(
        b, cast<ShapedType>(weights.getType()).clone(shape), weights, axes);

  linalg::LinalgOp op = product.op;
  unsigned position = product.weights->getOperandNumber();
  SmallVector<Value> inputs = op.getDpsInputs();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  inputs[position] = weights;
  maps[position] =
      AffineMap::get(op.getNumLoops(), 0, subscript, b.getContext());

  // A loop of extent 1 may have been known only from the old weights.
  llvm::SmallBitVector unit(op.getNumLoops());
  SmallVector<utils::IteratorType> kinds;
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray())) {
    AffineExpr dim = b.getAffineDimExpr(loop);
    unit[loop] = llvm::none_of(maps, [&](AffineMap map) {
      return llvm::is_contained(map.getResults(), dim);
    });
    if (!unit[loop])
      kinds.push_back(kind);
  }
  for (AffineMap &map : maps)
    map = compressDims(map, unit);
  return supersede(op, inputs, maps, kinds);
}

static void rewriteGather(tensor::ExtractOp gather,
                          const QuantizedMatrix &matrix, ValueRange parts) {
  ImplicitLocOpBuilder b(gather.getLoc(), gather);
  const WeightLayout &layout = matrix.format.layout;
  auto index = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(b, value);
  };
  auto divide = [&](Value value, int64_t by) -> std::pair<Value, Value> {
    Value divisor = index(by);
    return {arith::DivUIOp::create(b, value, divisor),
            arith::RemUIOp::create(b, value, divisor)};
  };
  Value group, step = gather.getIndices()[1], slot;
  if (layout.groupSize)
    std::tie(group, step) = divide(step, layout.groupSize);
  else
    group = index(0);
  if (layout.bits < 8)
    std::tie(step, slot) = divide(step, 8);
  SmallVector<Value> at = {gather.getIndices()[0], group, step}, elements;
  for (Value part : parts)
    elements.push_back(tensor::ExtractOp::create(
        b, part,
        ArrayRef(at).take_front(cast<ShapedType>(part.getType()).getRank())));
  gather.replaceAllUsesWith(
      decode(b, layout, elements, slot, gather.getType()));
}

static void rewriteGather(tensor::ExtractOp gather,
                          const tiling::PanelLayout &panels, Value bytes) {
  ImplicitLocOpBuilder b(gather.getLoc(), gather);
  Value weight = tiling::lookUpInPanels(
      b, panels, bytes, gather.getIndices()[0], gather.getIndices()[1]);
  gather.replaceAllUsesWith(castFloat(b, weight, gather.getType()));
}

/// A 16-bit copy of `elements`, with the same shape and zeros.
static ElementsAttr narrow(ElementsAttr elements, const WeightFormat &format) {
  Type type = getPartTypes(elements.getContext(), format.layout, 1, 1)[0]
                  .getElementType();
  auto narrowed = cast<RankedTensorType>(elements.getShapedType().clone(type));
  auto sparse = dyn_cast<SparseElementsAttr>(elements);
  if (sparse)
    elements = sparse.getValues();
  // All of the storage is read as one channel, so that it keeps its order.
  int64_t count = elements.getNumElements();
  Trial trial =
      WeightReader({elements, 0, {}, {{count, 1}}}).quantize(format, 1, {});
  auto bytes = ArrayRef(trial.weights->data[0]).take_front(2 * count);
  if (sparse)
    return SparseElementsAttr::get(
        narrowed, sparse.getIndices(),
        DenseElementsAttr::getFromRawBuffer(
            elements.getShapedType().clone(type), bytes));
  return cast<ElementsAttr>(
      createElements(narrowed, "ridge_values", [&](MutableArrayRef<char> to) {
        llvm::copy(bytes, to.begin());
      }));
}

/// Repeats `move` on `input`, which has another element type.
static Value repeatMove(ImplicitLocOpBuilder &b, OpOperand &move, Value input) {
  Operation *op = move.getOwner();
  auto type = cast<ShapedType>(op->getResultTypes()[0])
                  .clone(getElementTypeOrSelf(input));
  if (!isView(op))
    return createMapping(b, type, input, {getSourceMap(move)},
                         [](ValueRange elements) { return elements[0]; });
  op = b.clone(*op);
  op->setOperand(0, input);
  op->getResult(0).setType(type);
  return op->getResult(0);
}

/// Returns a generic like the product's op, that reads the narrow `storage` in
/// place of its constant, and widens it in its body.
static Operation *narrowProduct(ImplicitLocOpBuilder &b, const Product &product,
                                ElementsAttr storage) {
  linalg::LinalgOp op = product.op;
  unsigned position = product.weights->getOperandNumber();
  SmallVector<Value> inputs = op.getDpsInputs();
  inputs[position] = arith::ConstantOp::create(b, cast<TypedAttr>(storage));
  for (OpOperand *move : findSource(product.weights->get()).moves)
    inputs[position] = repeatMove(b, *move, inputs[position]);
  linalg::GenericOp generic = supersede(op, inputs, op.getIndexingMapsArray(),
                                        op.getIteratorTypesArray());
  BlockArgument element = generic.getBody()->getArgument(position);
  Type wide = element.getType();
  element.setType(storage.getElementType());
  b.setInsertionPointToStart(generic.getBody());
  auto widen = arith::ExtFOp::create(b, wide, element);
  element.replaceAllUsesExcept(widen, widen);
  return generic;
}

/// The panels that the products of `decision` are going to read, if it has both
/// products and lookups.
static std::optional<tiling::PanelLayout>
getSharedPanels(const Decision &decision, const Machine *machine) {
  const QuantizedMatrix &matrix = *decision.weights;
  const WeightLayout &layout = matrix.format.layout;
  const std::optional<Product> &product = decision.sites.front().use.product;
  if (!machine || !product || decision.sites.back().use.product ||
      !layout.isInteger() || layout.sumsWhole || !product->batch.empty() ||
      product->columns.size() != 1)
    return std::nullopt;
  return tiling::PanelLayout(layout, matrix.depth, matrix.channels,
                             matrix.channels, *machine);
}

void quantization::applyPrecision(PrecisionPlan plan) { storeWeights(plan); }

bool quantization::storeWeights(PrecisionPlan &plan, const Machine *machine) {
  // Functions that make the same choice for one matrix share its storage.
  using Key = std::pair<WeightMatrix, const WeightFormat *>;
  std::vector<std::pair<Key, SmallVector<TypedAttr>>> stored;
  SmallVector<Operation *> replaced;
  for (Decision &decision : plan.decisions) {
    if (!decision.weights)
      continue;
    const QuantizedMatrix &matrix = *decision.weights;
    Key key(decision.sites[0].use.matrix, &matrix.format);
    ElementsAttr original = key.first.storage, sparseValues;
    auto entry =
        llvm::find_if(stored, [&](auto &known) { return known.first == key; });
    if (decision.candidates[decision.choice].isSparse)
      sparseValues = narrow(original, matrix.format);
    else if (entry == stored.end())
      entry =
          stored.emplace(entry, key, storeParts(original.getContext(), matrix));

    std::optional<tiling::PanelLayout> panels =
        getSharedPanels(decision, machine);
    TypedAttr panelBytes;
    if (panels)
      panelBytes =
          panels->pack(llvm::map_to_vector(entry->second, [](TypedAttr part) {
            return cast<ElementsAttr>(part);
          }));

    SmallVector<Value> parts;
    for (auto [index, site] : llvm::enumerate(decision.sites)) {
      WeightUse &use = site.use;
      Operation *op = use.op;
      Region &body =
          op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>()->getRegion(0);
      auto b = ImplicitLocOpBuilder::atBlockBegin(op->getLoc(), &body.front());
      Value table;
      if (panels && !use.product)
        table = arith::ConstantOp::create(b, panelBytes);
      else if (!sparseValues &&
               (parts.empty() || parts[0].getParentRegion() != &body))
        parts =
            llvm::map_to_vector(entry->second, [&](TypedAttr part) -> Value {
              return arith::ConstantOp::create(b, part);
            });
      b.setInsertionPoint(op);
      replaced.push_back(use.product ? op : use.gather);
      Type type = getElementTypeOrSelf(use.weights());
      if (sparseValues)
        op = narrowProduct(b, *use.product, sparseValues);
      else if (use.product)
        op =
            rewriteProduct(b, *use.product, dequantize(b, matrix, parts, type));
      else if (table)
        rewriteGather(use.gather, *panels, table);
      else
        rewriteGather(use.gather, matrix, parts);
      for (StringRef stale : {"ridge.schedule", "ridge.cost"})
        op->removeAttr(stale);
      op->setAttr(kQuantizedAttrName, recordDecision(decision, index));
      use.op = cast<linalg::LinalgOp>(op);
    }
    decision.weights = nullptr;
  }
  llvm::for_each(replaced, eraseWithProducers);
  return !replaced.empty();
}
