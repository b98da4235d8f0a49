// Narrows the values of weights that are going to be encoded as sparse.

#include "NarrowValues.h"
#include "Analysis/DataMovement.h"

#include "Rewriting.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Planning/Precision/QuantizedAttr.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

static ElementsAttr narrow(ElementsAttr elements, const WeightFormat &format,
                           Type type) {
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
  if (isView(op)) {
    op = b.clone(*op);
    op->setOperand(0, input);
    op->getResult(0).setType(type);
    return op->getResult(0);
  }
  Value empty =
      tensor::EmptyOp::create(b, type.getShape(), type.getElementType());
  return linalg::GenericOp::create(
             b, type, input, empty,
             ArrayRef{getSourceMap(move),
                      b.getMultiDimIdentityMap(type.getRank())},
             SmallVector<utils::IteratorType>(type.getRank(),
                                              utils::IteratorType::parallel),
             [](OpBuilder &inner, Location loc, ValueRange elements) {
               linalg::YieldOp::create(inner, loc, elements[0]);
             })
      .getResult(0);
}

void quantization::narrowValues(const Decision &decision,
                                SmallVectorImpl<Operation *> &replaced) {
  const WeightFormat &format = *decision.candidates[decision.choice].format;
  ElementsAttr original = decision.sites[0].use.matrix.storage;
  Builder types(original.getContext());
  Type type = format.layout.kind == WeightLayout::Half ? types.getF16Type()
                                                       : types.getBF16Type();
  ElementsAttr storage = narrow(original, format, type);
  for (auto [index, site] : llvm::enumerate(decision.sites)) {
    DictionaryAttr record = recordDecision(decision, index);
    linalg::LinalgOp op = site.use.op;
    ImplicitLocOpBuilder b(op.getLoc(), op);
    unsigned position = site.use.product->weights->getOperandNumber();
    SmallVector<Value> inputs = op.getDpsInputs();
    Value &weights = inputs[position];
    Route route = findSource(weights);
    weights = arith::ConstantOp::create(b, cast<TypedAttr>(storage));
    for (OpOperand *move : route.moves)
      weights = repeatMove(b, *move, weights);
    linalg::GenericOp generic = supersede(op, inputs, op.getIndexingMapsArray(),
                                          op.getIteratorTypesArray());

    BlockArgument element = generic.getBody()->getArgument(position);
    Type wide = element.getType();
    element.setType(type);
    b.setInsertionPointToStart(generic.getBody());
    auto widen = arith::ExtFOp::create(b, wide, element);
    element.replaceAllUsesExcept(widen, widen);
    markQuantized(generic, record);
    replaced.push_back(op);
  }
}
