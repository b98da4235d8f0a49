// Replaces quantized products by calls of kernels.
//
// A kernel only multiplies contiguous f32 rows by packed weights. Plain linalg
// ops before and after it do the rest, and fuse with their neighbours.

#include "ProductKernel.h"
#include "Rewriting.h"

#include "ridge/Analysis/Quantization/QuantizedAttr.h"
#include "ridge/Data/Quantization/Panels.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Transforms/Kernel/Constants.h"
#include "ridge/Transforms/Quantization/Quantization.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/Threading.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quant;

static TypedAttr packWeights(const QuantizedProduct &quantized,
                             const ProductKernel &kernel) {
  SmallVector<std::vector<char>> scratch(quantized.parts.size());
  SmallVector<ArrayRef<char>> parts;
  for (auto [part, expanded] : llvm::zip(quantized.parts, scratch))
    parts.push_back(getDenseBytes(part, expanded));
  const ProductShape &shape = kernel.shape;
  int64_t lanes = kernel.schedule.lanes, perBatch = kernel.numPanels();
  MLIRContext *context = quantized.parts[0].getContext();
  auto type =
      RankedTensorType::get({shape.batches * perBatch, kernel.panelBytes()},
                            IntegerType::get(context, 8));
  return createElements(type, "ridge_panels", [&](MutableArrayRef<char> bytes) {
    parallelFor(context, 0, type.getDimSize(0), [&](int64_t panel) {
      int64_t column = panel % perBatch * lanes;
      packPanel(kernel.layout, shape.depth, parts,
                panel / perBatch * shape.columns + column,
                std::min(lanes, shape.columns - column), lanes,
                &bytes[panel * kernel.panelBytes()]);
    });
  });
}

static SmallVector<utils::IteratorType> allParallel(size_t loops) {
  return SmallVector<utils::IteratorType>(loops, utils::IteratorType::parallel);
}

/// The activations as f32 over batch, rows and depth. For a convolution, that
/// spreads out its windows.
static Value gatherRows(ImplicitLocOpBuilder &b, Product product,
                        ValueRange dynamicRows) {
  auto loops = llvm::to_vector(
      llvm::concat<unsigned>(product.batch, product.rows, product.depth));
  SmallVector<AffineExpr> renamed(product.extents.size(),
                                  b.getAffineConstantExpr(0));
  for (auto [position, loop] : llvm::enumerate(loops))
    renamed[loop] = b.getAffineDimExpr(position);
  AffineMap map = product.op.getMatchingIndexingMap(product.activations)
                      .replaceDimsAndSymbols(renamed, {}, loops.size(), 0);

  Value input = product.activations->get();
  SmallVector<AffineExpr> varying;
  for (auto [expr, size] :
       llvm::zip(map.getResults(), product.op.getShape(product.activations)))
    if (size != 1)
      varying.push_back(expr);
  SmallVector<int64_t> shape = product.extentsOf(loops);
  auto sizes = llvm::filter_to_vector(product.op.getShape(product.activations),
                                      [](int64_t size) { return size != 1; });
  AffineMap identity = b.getMultiDimIdentityMap(loops.size());
  if (getElementTypeOrSelf(input).isF32() &&
      identity.getResults() == ArrayRef(varying) && llvm::equal(sizes, shape))
    return input;

  Value empty = tensor::EmptyOp::create(b, shape, b.getF32Type(), dynamicRows);
  return linalg::GenericOp::create(
             b, empty.getType(), input, empty, ArrayRef{map, identity},
             allParallel(loops.size()),
             [](OpBuilder &nested, Location loc, ValueRange elements) {
               ImplicitLocOpBuilder inner(loc, nested);
               linalg::YieldOp::create(
                   inner, castFloat(inner, elements[0], inner.getF32Type()));
             })
      .getResult(0);
}

static unsigned getOutputAxis(Product product, unsigned loop) {
  return *product.op.getIndexingMapsArray().back().getResultPosition(
      getAffineDimExpr(loop, product.op.getContext()));
}

/// Adds `sums`, which run over `loops`, to the op's initial value.
static Value addToInit(ImplicitLocOpBuilder &b, Product product, Value sums,
                       ArrayRef<unsigned> loops) {
  Value init = product.op.getDpsInits()[0];
  unsigned rank = cast<ShapedType>(init.getType()).getRank();
  auto axes = llvm::map_to_vector(
      loops, [&](unsigned loop) { return getOutputAxis(product, loop); });
  AffineMap map =
      AffineMap::getMultiDimMapWithTargets(rank, axes, b.getContext());
  return linalg::GenericOp::create(
             b, init.getType(), sums, init,
             ArrayRef{map, b.getMultiDimIdentityMap(rank)}, allParallel(rank),
             [](OpBuilder &nested, Location loc, ValueRange elements) {
               ImplicitLocOpBuilder inner(loc, nested);
               Value sum = castFloat(inner, elements[0], elements[1].getType());
               linalg::YieldOp::create(inner, Value(arith::AddFOp::create(
                                                  inner, elements[1], sum)));
             })
      .getResult(0);
}

/// The kernel's arguments are the rows, the panels and the dynamic extents.
static func::FuncOp buildKernel(Product product, ProductKernel kernel,
                                ArrayRef<unsigned> loops, TypeRange arguments,
                                KernelLibrary &library) {
  KernelBuilder b(product.op.getLoc(), "ridge_quantized", arguments);
  SmallVector<Index> sizes;
  unsigned nextArgument = 2;
  kernel.rows = 1;
  for (unsigned loop : loops) {
    int64_t extent = product.extents[loop];
    sizes.push_back(ShapedType::isDynamic(extent)
                        ? Index(b.argument(nextArgument++))
                        : Index(extent));
    if (llvm::is_contained(product.rows, loop))
      kernel.rows = b.mul(kernel.rows, sizes.back());
  }
  Value output = b.addResult(RankedTensorType::get(product.extentsOf(loops),
                                                   b.getF32Type()),
                             sizes)
                     .memref;
  Value records = prepareActivations(b, kernel, b.flatArgument(0).memref);
  emitProduct(b, kernel, records, b.flatArgument(1).memref, output);
  b.freeScratch(records);
  return b.finish(library);
}

void quant::emitQuantizedKernels(ModuleOp module, const Target &target,
                                 unsigned threads) {
  SmallVector<Operation *> ops;
  module.walk([&](linalg::GenericOp op) {
    if (op->hasAttr(kQuantizedAttrName) && !op->hasAttr("ridge.schedule"))
      ops.push_back(op);
  });
  DenseMap<Operation *, std::unique_ptr<KernelLibrary>> libraries;
  DenseMap<Attribute, TypedAttr> packed;
  SmallVector<Operation *> replaced;
  for (Operation *op : ops) {
    std::optional<QuantizedProduct> quantized = QuantizedProduct::get(op);
    auto parent = dyn_cast<ModuleOp>(SymbolTable::getNearestSymbolTable(op));
    if (!quantized || !parent) {
      auto record = op->getAttrOfType<DictionaryAttr>(kQuantizedAttrName);
      if (record && !record.contains("sparse") &&
          Product::hasBody(cast<linalg::LinalgOp>(op)))
        remarkDeclined(
            op, "ridge-quantize", "NoKernel",
            "the weights are no longer as ridge-quantize wrote them, "
            "so the op is compiled like any other");
      continue;
    }
    const Product &product = quantized->product;
    ProductKernel kernel{quantized->format->layout, {}, product.shape()};
    kernel.shape.rows = quantized->plannedRows;
    kernel.schedule =
        scheduleProduct(kernel.shape, kernel.layout,
                        quantized->roundsActivations, target, threads);

    ImplicitLocOpBuilder b(op->getLoc(), op);
    SmallVector<Attribute> key(quantized->parts.begin(),
                               quantized->parts.end());
    key.push_back(b.getI64IntegerAttr(kernel.shape.batches));
    TypedAttr &panels = packed[b.getArrayAttr(key)];
    if (!panels)
      panels = packWeights(*quantized, kernel);
    SmallVector<Value> dynamicRows;
    for (unsigned loop : product.rows)
      if (ShapedType::isDynamic(product.extents[loop]))
        dynamicRows.push_back(tensor::DimOp::create(
            b, op->getOperands().back(), getOutputAxis(product, loop)));
    SmallVector<Value> arguments = {gatherRows(b, product, dynamicRows),
                                    arith::ConstantOp::create(b, panels)};
    arguments.append(dynamicRows);

    auto &library = libraries[parent];
    if (!library)
      library = std::make_unique<KernelLibrary>(parent);
    auto loops = llvm::to_vector(llvm::concat<const unsigned>(
        product.batch, product.rows, product.columns));
    func::FuncOp callee =
        buildKernel(product, kernel, loops, ValueRange(arguments), *library);
    // LLVM cannot compile the unit's intrinsics without its features.
    if (kernel.roundsActivations())
      callee->setAttr("target_features",
                      LLVM::TargetFeaturesAttr::get(
                          b.getContext(), StringRef(target.features)));
    Value sums = func::CallOp::create(b, callee, arguments).getResult(0);
    op->getResult(0).replaceAllUsesWith(addToInit(b, product, sums, loops));
    replaced.push_back(op);
  }
  llvm::for_each(replaced, eraseWithProducers);
}
