// Translates formats and kernels to and from the attributes that record them.

#include "ridge/Analysis/Sparse/Encoding.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::sparse_tensor;
using namespace ridge;
using llvm::createStringError;

/// Upstream's format for each LevelKind that an encoding can have, in order.
static constexpr LevelFormat kLevelFormats[] = {
    LevelFormat::Dense,      LevelFormat::Batch,
    LevelFormat::Compressed, LevelFormat::LooseCompressed,
    LevelFormat::Singleton,  LevelFormat::NOutOfM};

bool ridge::isEncoded(Type type) { return bool(getSparseTensorEncoding(type)); }

static LevelType getLevelType(const ridge::Level &level) {
  LevelFormat format = kLevelFormats[static_cast<unsigned>(level.kind)];
  bool structured = level.kind == LevelKind::TwoOfFour;
  return *buildLevelType(format, /*ordered=*/true, level.unique,
                         structured ? 2 : 0, structured ? 4 : 0);
}

Attribute ridge::getEncoding(MLIRContext *context, const Format &format) {
  SmallVector<LevelType> types;
  SmallVector<AffineExpr> coordinates;
  unsigned rank = 0;
  for (const Level &level : format.levels) {
    types.push_back(getLevelType(level));
    AffineExpr dim = getAffineDimExpr(level.dim, context);
    coordinates.push_back(level.modulus ? dim % level.modulus
                                        : dim.floorDiv(level.divisor));
    rank = std::max(rank, level.dim + 1);
  }
  return SparseTensorEncodingAttr::get(
      context, types, AffineMap::get(rank, 0, coordinates, context),
      AffineMap(), format.positionBits, format.coordinateBits);
}

static bool parseCoordinate(AffineExpr expr, ridge::Level &level) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    auto size = dyn_cast<AffineConstantExpr>(binary.getRHS());
    bool isMod = expr.getKind() == AffineExprKind::Mod;
    if (!size || size.getValue() < 1 || size.getValue() > INT32_MAX ||
        (!isMod && expr.getKind() != AffineExprKind::FloorDiv))
      return false;
    (isMod ? level.modulus : level.divisor) = size.getValue();
    expr = binary.getLHS();
  }
  auto dim = dyn_cast<AffineDimExpr>(expr);
  level.dim = dim ? dim.getPosition() : 0;
  return bool(dim);
}

std::optional<Format> ridge::getFormat(Type type) {
  SparseTensorEncodingAttr encoding = getSparseTensorEncoding(type);
  if (!encoding)
    return Format();
  if (encoding.isSlice())
    return std::nullopt;
  Format format{{}, encoding.getPosWidth(), encoding.getCrdWidth()};
  for (auto [levelType, expr] :
       llvm::zip(encoding.getLvlTypes(), encoding.getDimToLvl().getResults())) {
    Level &level = format.levels.emplace_back();
    const auto *found = llvm::find(kLevelFormats, levelType.getLvlFmt());
    if (found == std::end(kLevelFormats) || !parseCoordinate(expr, level))
      return std::nullopt;
    level.kind = static_cast<LevelKind>(found - kLevelFormats);
    level.unique = isUniqueLT(levelType);
    if (level.kind == LevelKind::TwoOfFour && levelType != getLevelType(level))
      return std::nullopt;
  }
  return format;
}

DictionaryAttr ridge::getKernelAttr(MLIRContext *context,
                                    const SparseKernel &kernel) {
  Builder b(context);
  NamedAttrList fields;
  fields.set("kernel", b.getStringAttr(kernelName(kernel.kind)));
  auto setNumber = [&](StringRef name, int64_t value, int64_t usual) {
    if (value != usual)
      fields.set(name, b.getI64IntegerAttr(value));
  };
  setNumber("threads", kernel.threads, 1);
  setNumber("lanes", kernel.lanes, 1);
  setNumber("columns", kernel.columns, 0);
  setNumber("panel", kernel.panel, 0);
  for (auto [name, isSet] :
       {std::pair("pack", kernel.pack), {"prefetch", kernel.prefetch}})
    if (isSet)
      fields.set(name, b.getBoolAttr(true));
  return fields.getDictionary(context);
}

template <typename T>
static llvm::Error parseField(NamedAttribute field, int64_t least, int64_t most,
                              T &value) {
  auto number = dyn_cast<IntegerAttr>(field.getValue());
  std::optional<uint64_t> parsed;
  if (number)
    parsed = number.getValue().tryZExtValue();
  if (!parsed || *parsed < uint64_t(least) || *parsed > uint64_t(most))
    return createStringError("'" + field.getName().getValue() +
                             "' must be a whole number from " + Twine(least) +
                             " to " + Twine(most));
  value = *parsed;
  return llvm::Error::success();
}

static llvm::Error parseField(NamedAttribute field, SparseKernel &kernel) {
  // Limits far above any machine, that keep the unrolled code small.
  constexpr int64_t kMaxThreads = 4096, kMaxLanes = 256, kMaxColumns = 1024;
  StringRef name = field.getName();
  if (name == "threads")
    return parseField(field, 1, kMaxThreads, kernel.threads);
  if (name == "lanes")
    return parseField(field, 1, kMaxLanes, kernel.lanes);
  if (name == "columns")
    return parseField(field, 0, kMaxColumns, kernel.columns);
  if (name == "panel")
    return parseField(field, 0, INT32_MAX, kernel.panel);
  if (name == "pack")
    return parseField(field, 0, 1, kernel.pack);
  if (name == "prefetch")
    return parseField(field, 0, 1, kernel.prefetch);
  if (name == "kernel")
    return llvm::Error::success();
  return createStringError("unknown field '" + name + "'");
}

llvm::Expected<SparseKernel> ridge::parseKernelAttr(Attribute attribute) {
  auto fields = dyn_cast<DictionaryAttr>(attribute);
  auto name = fields ? fields.getAs<StringAttr>("kernel") : StringAttr();
  std::optional<KernelKind> kind = parseKernelName(name ? name.getValue() : "");
  if (!kind)
    return createStringError("expected a dictionary whose 'kernel' is scalar, "
                             "vector, blocks, slices, windows or tiles");
  SparseKernel kernel{*kind};
  for (NamedAttribute field : fields)
    if (llvm::Error error = parseField(field, kernel))
      return error;
  return kernel;
}

llvm::Error ridge::verifyKernel(const SparseKernel &kernel,
                                const SparseNest &nest) {
  if (kernel.kind == KernelKind::Scalar ||
      (kernel.kind == KernelKind::Vector && nest.canVectorize))
    return llvm::Error::success();
  std::optional<MatrixProduct> product;
  if (kernel.isDirect())
    product = matchDirectKernel(nest, kernel.kind);
  if (!product)
    return createStringError("the " + kernelName(kernel.kind) +
                             " kernel cannot run this op with these encodings");
  const NestOperand &sparse = nest.operands[product->sparseOperand];
  if (kernel.kind == KernelKind::Windows &&
      sparse.shape[1 - product->rowDim] < kernel.lanes)
    return createStringError("the matrix has fewer columns than 'lanes'");
  if (kernel.kind != KernelKind::Tiles)
    return llvm::Error::success();
  RowLayout layout = *sparse.format.asRows();
  if (kernel.columns == 0)
    return createStringError("the tiles kernel needs 'columns'");
  if (kernel.panel && (!sparse.isConstant || layout.compressedRows ||
                       kernel.panel % layout.blockColumns))
    return createStringError("'panel' needs a constant with a dense first "
                             "level, and must be a multiple of its blocks");
  return llvm::Error::success();
}
