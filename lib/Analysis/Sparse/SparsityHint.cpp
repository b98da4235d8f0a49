// Reads the sparsity that a function argument declares.

#include "PatternRules.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Data/TensorFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

SmallVector<int64_t> ridge::assumeSizes(ArrayRef<int64_t> shape) {
  return llvm::map_to_vector(shape, [](int64_t size) {
    return ShapedType::isDynamic(size) ? kAssumedSparseSize : size;
  });
}

/// Looks in the working folder, and then beside the file that has the hint.
static std::string findFile(StringRef path, Location loc) {
  auto source = loc->findInstanceOf<FileLineColLoc>();
  if (!source || llvm::sys::path::is_absolute(path) ||
      llvm::sys::fs::exists(path))
    return path.str();
  SmallString<128> beside = llvm::sys::path::parent_path(source.getFilename());
  llvm::sys::path::append(beside, path);
  return (llvm::sys::fs::exists(beside) ? beside.str() : path).str();
}

static std::optional<double> getNumber(Attribute attribute) {
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValueAsDouble();
  if (auto whole = dyn_cast<IntegerAttr>(attribute))
    return whole.getValue().signedRoundToDouble();
  return std::nullopt;
}

llvm::Expected<SparsityRef> ridge::readSparsityHint(BlockArgument argument,
                                                    Attribute hint) {
  auto type = dyn_cast<RankedTensorType>(argument.getType());
  if (!type || type.getRank() == 0)
    return createStringError("the argument is not a tensor with dimensions");
  auto fields = dyn_cast<DictionaryAttr>(hint);
  if (!fields || fields.size() != 1 ||
      !(fields.contains("density") || fields.getAs<StringAttr>("file")))
    return createStringError(
        "expected either {density = 0.01} or {file = \"A.mtx\"}");

  if (Attribute density = fields.get("density")) {
    std::optional<double> share = getNumber(density);
    if (!share || !(*share >= 0 && *share <= 1))
      return createStringError("the density must be a number from 0 to 1");
    return uniformSparsity(assumeSizes(type.getShape()), *share);
  }
  ScalarType scalar = getScalarType(type.getElementType())
                          .value_or(ScalarType{ScalarType::Float, 64});
  llvm::Expected<SparseEntries> entries = readSparseTensor(
      findFile(fields.getAs<StringAttr>("file"), argument.getLoc()),
      type.getShape(), scalar);
  if (!entries)
    return entries.takeError();
  return std::make_shared<ExactSparsity>(std::move(*entries));
}
