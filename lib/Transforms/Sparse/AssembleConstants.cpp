// Assembles, at compile time, the sparse constants that the user wrote.
//
//   %a = sparse_tensor.convert %constant : tensor<8x8xf32> to !csr
//
// would sort and allocate on every run. It becomes a `sparse_tensor.assemble`
// of constant arrays, which costs nothing. Those arrays cannot be written or
// freed, so this is done only for a tensor that is just read.

#include "CodeGen/Sparse/Assemble.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Transforms/Sparse/Encodings.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace ridge;

/// Whether `op` is a conversion that copies its source.
static bool changesEncoding(Operation *op) {
  auto conversion = dyn_cast<sparse_tensor::ConvertOp>(op);
  return conversion && conversion.getType().getEncoding() !=
                           conversion.getSource().getType().getEncoding();
}

/// Whether no op writes, frees or returns `tensor`, except for deallocations
/// that are in plain sight.
static bool isOnlyRead(Value tensor, SparsityAnalysis &analysis) {
  llvm::SetVector<Value> aliases;
  aliases.insert(tensor);
  for (size_t next = 0; next < aliases.size(); ++next) {
    for (OpOperand &use : aliases[next].getUses()) {
      Operation *user = use.getOwner();
      auto reader = dyn_cast<linalg::LinalgOp>(user);
      if (FunctionOpInterface callee = analysis.getCallee(user))
        aliases.insert(callee.getArgument(use.getOperandNumber()));
      else if (!(reader && reader.isDpsInput(&use)) &&
               !isa<tensor::DimOp>(user) && !changesEncoding(user) &&
               !(next == 0 && isa<bufferization::DeallocTensorOp>(user)))
        return false;
    }
  }
  return true;
}

/// Assembles those of `conversions` that convert a constant and are only read.
static void assembleAll(ModuleOp module,
                        ArrayRef<sparse_tensor::ConvertOp> conversions) {
  SparsityAnalysis analysis(module);
  for (sparse_tensor::ConvertOp conversion : conversions) {
    RankedTensorType type = conversion.getType();
    std::optional<ConstantView> view =
        ConstantView::get(conversion.getSource());
    if (!view || !type.hasStaticShape() ||
        type.getElementType() != view->getElementType() ||
        !isOnlyRead(conversion, analysis))
      continue;
    std::optional<SparseEntries> entries = readEntries(view->storage);
    if (entries && view->source != conversion.getSource())
      entries = viewEntries(*entries, *view);
    OpBuilder b(conversion);
    Value assembled =
        entries ? createAssembled(b, conversion.getLoc(), type, *entries)
                : Value();
    if (!assembled)
      continue;

    for (Operation *user : llvm::make_early_inc_range(conversion->getUsers()))
      if (isa<bufferization::DeallocTensorOp>(user))
        user->erase();
    conversion.replaceAllUsesWith(assembled);
    eraseUnused({conversion.getResult()});
  }
}

/// The same elements in a tensor with no encoding. Null for an unknown kind.
static TypedAttr dropEncoding(TypedAttr elements) {
  RankedTensorType type =
      cast<RankedTensorType>(elements.getType()).dropEncoding();
  if (auto dense = dyn_cast<DenseElementsAttr>(elements))
    return dense.reshape(type);
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements))
    return SparseElementsAttr::get(type, sparse.getIndices(),
                                   sparse.getValues());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements))
    return DenseResourceElementsAttr::get(type, resource.getRawHandle());
  return {};
}

void ridge::lowerEncodedConstants(ModuleOp module) {
  SmallVector<sparse_tensor::ConvertOp> conversions;
  module.walk([&](arith::ConstantOp constant) {
    TypedAttr elements = isEncoded(constant.getType())
                             ? dropEncoding(constant.getValue())
                             : TypedAttr();
    if (!elements)
      return;
    ImplicitLocOpBuilder b(constant.getLoc(), constant);
    conversions.push_back(sparse_tensor::ConvertOp::create(
        b, constant.getType(), arith::ConstantOp::create(b, elements)));
    constant.replaceAllUsesWith(conversions.back().getResult());
    constant.erase();
  });
  assembleAll(module, conversions);
}

void ridge::assembleConvertedConstants(ModuleOp module) {
  lowerEncodedConstants(module);
  SmallVector<sparse_tensor::ConvertOp> conversions;
  module.walk([&](sparse_tensor::ConvertOp op) {
    if (isEncoded(op.getType()) && !isEncoded(op.getSource().getType()))
      conversions.push_back(op);
  });
  assembleAll(module, conversions);
}
