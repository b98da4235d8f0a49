// Turns an argument of a function into a constant: ridge-bind-argument.

#include "ridge/Transforms/Sparse/BindArgument.h"

#include "CodeGen/Sparse/Assemble.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparsityAnalysis.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge {
#define GEN_PASS_DEF_BINDARGUMENT
#include "ridge/Transforms/Sparse/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

static TypedAttr createDenseElements(ArrayRef<int64_t> shape, Type elementType,
                                     ArrayRef<char> bytes) {
  return createElements(RankedTensorType::get(shape, elementType), "bound",
                        [&](auto data) { llvm::copy(bytes, data.begin()); });
}

/// Whichever of `sparse<...>` and dense elements is smaller.
static TypedAttr createElements(SparseEntries entries, Type elementType) {
  auto type = RankedTensorType::get(entries.shape, elementType);
  int64_t count = entries.size(), rank = entries.rank();
  double denseBytes =
      llvm::product_of(entries.shape, 1.0) * entries.type.bytes();
  if (denseBytes <= count * (rank * sizeof(int64_t) + entries.type.bytes()))
    return createDenseElements(entries.shape, elementType, entries.toDense());

  std::vector<int64_t> indices(count * rank);
  for (auto [dim, list] : llvm::enumerate(entries.coordinates))
    for (auto [entry, coordinate] : llvm::enumerate(std::exchange(list, {})))
      indices[entry * rank + dim] = coordinate;
  auto valuesType = RankedTensorType::get({count}, elementType);
  DenseElementsAttr values =
      elementType.isInteger(1)
          ? DenseElementsAttr::get(valuesType, true)
          : DenseElementsAttr::getFromRawBuffer(valuesType, entries.values);
  auto indicesType = RankedTensorType::get(
      {count, rank}, IntegerType::get(type.getContext(), 64));
  return SparseElementsAttr::get(
      type, DenseIntElementsAttr::get(indicesType, indices), values);
}

/// Null if `contents` do not fit the encoding of `type`.
static Value createConstant(OpBuilder &b, Location loc, RankedTensorType type,
                            TensorContents contents) {
  Type element = type.getElementType();
  auto *dense = std::get_if<DenseTensor>(&contents);
  if (dense && !isEncoded(type))
    return arith::ConstantOp::create(
        b, loc, createDenseElements(dense->shape, element, dense->bytes));
  SparseEntries entries =
      dense ? SparseEntries::fromDense(dense->shape, dense->type, dense->bytes)
            : std::get<SparseEntries>(std::move(contents));
  if (isEncoded(type))
    return createAssembled(b, loc, type.clone(entries.shape), entries);
  return arith::ConstantOp::create(b, loc,
                                   createElements(std::move(entries), element));
}

llvm::Error ridge::bindArgument(FunctionOpInterface function, unsigned index,
                                TensorContents contents) {
  auto calls = SparsityAnalysis(function->getParentOfType<ModuleOp>())
                   .getCalls(function);
  if (!calls)
    return createStringError("@" + function.getName() +
                             " is used in other ways than by calls");
  BlockArgument argument = function.getArgument(index);
  auto type = cast<RankedTensorType>(argument.getType());
  auto b = OpBuilder::atBlockBegin(argument.getOwner());
  Value constant =
      createConstant(b, argument.getLoc(), type, std::move(contents));
  if (!constant)
    return createStringError(
        "the entries do not fit the levels or widths of its encoding");
  if (constant.getType() != type)
    constant = tensor::CastOp::create(b, argument.getLoc(), type, constant);
  argument.replaceAllUsesWith(constant);
  for (CallOpInterface call : *calls) {
    call.getArgOperandsMutable().erase(index);
    call.removeArgAttrsAttr();
  }
  if (failed(function.eraseArgument(index)))
    return createStringError("the function's type cannot lose an argument");
  return llvm::Error::success();
}

static llvm::Expected<FunctionOpInterface> findFunction(ModuleOp module,
                                                        StringRef name) {
  name.consume_front("@");
  SmallVector<FunctionOpInterface> found;
  for (auto function : module.getOps<FunctionOpInterface>())
    if (!function.isExternal() &&
        (name.empty() ? function.isPublic() : function.getName() == name))
      found.push_back(function);
  if (found.size() == 1)
    return found.front();
  if (name.empty())
    return createStringError("the module does not have exactly one public "
                             "function; name one with function=NAME");
  return createStringError("the module has no function @" + name +
                           " with a body");
}

static llvm::Error bindFile(ModuleOp module, StringRef name, unsigned index,
                            StringRef path) {
  if (path.empty())
    return createStringError("name the file to read with file=PATH");
  llvm::Expected<FunctionOpInterface> function = findFunction(module, name);
  if (!function)
    return function.takeError();
  if (index >= function->getNumArguments())
    return createStringError("@" + function->getName() + " has only " +
                             Twine(function->getNumArguments()) + " arguments");
  auto type = dyn_cast<RankedTensorType>(function->getArgumentTypes()[index]);
  auto scalar = type ? getScalarType(type.getElementType()) : std::nullopt;
  if (!scalar)
    return createStringError("it is not a ranked tensor of numbers");
  llvm::Expected<TensorContents> contents =
      readTensorFile(path, type.getShape(), *scalar);
  if (!contents)
    return contents.takeError();
  return bindArgument(*function, index, std::move(*contents));
}

namespace {
struct BindArgument : ridge::impl::BindArgumentBase<BindArgument> {
  using Base::Base;

  void runOnOperation() override {
    llvm::Error error = bindFile(getOperation(), function, index, file);
    if (!error)
      return;
    emitError(getOperation().getLoc())
        << "cannot bind argument " << index.getValue() << ": "
        << llvm::toString(std::move(error));
    signalPassFailure();
  }
};
} // namespace
