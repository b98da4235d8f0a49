// Translates formats and kernels to and from the attributes that record them.
//
// A Format is upstream's `#sparse_tensor.encoding` without the IR. So BSR is
//
//   (i, j) -> (i floordiv 2 : dense, j floordiv 4 : compressed,
//              i mod 2 : dense, j mod 4 : dense)
//
// as four Levels with their divisors and moduli. A SparseKernel is the
// dictionary `ridge.sparse`, which leaves out the fields at their defaults.

#include "ridge/Analysis/Sparse/Encoding.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Builders.h"
#include "llvm/Support/FormatVariadic.h"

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

/// Calls `visit` with the name, the member, the least value and the largest of
/// each field. The least is the default. The largest is far above any
/// machine's, and keeps the unrolled code small.
template <typename Kernel, typename Visit>
static void forEachField(Kernel &kernel, Visit visit) {
  visit("threads", kernel.threads, 1, 4096);
  visit("lanes", kernel.lanes, 1, 256);
  visit("columns", kernel.columns, 0, 1024);
  visit("panel", kernel.panel, 0, INT32_MAX);
  visit("pack", kernel.pack, 0, 1);
  visit("prefetch", kernel.prefetch, 0, 1);
  visit("by_columns", kernel.byColumns, 0, 1);
}

DictionaryAttr ridge::getKernelAttr(MLIRContext *context,
                                    const SparseKernel &kernel) {
  Builder b(context);
  NamedAttrList fields;
  fields.set("kernel", b.getStringAttr(kernelName(kernel.kind)));
  forEachField(kernel, [&](StringRef name, int64_t value, int least, int most) {
    if (value != least)
      fields.set(name,
                 b.getIntegerAttr(b.getIntegerType(most == 1 ? 1 : 64), value));
  });
  return fields.getDictionary(context);
}

llvm::Expected<SparseKernel> ridge::parseKernelAttr(Attribute attribute) {
  NamedAttrList fields(dyn_cast<DictionaryAttr>(attribute));
  auto name = dyn_cast_or_null<StringAttr>(fields.erase("kernel"));
  std::optional<KernelKind> kind = parseKernelName(name ? name.getValue() : "");
  if (!kind)
    return createStringError("expected a dictionary whose 'kernel' is scalar, "
                             "vector, blocks, slices, windows or tiles");
  SparseKernel kernel{*kind};
  std::string fault;
  forEachField(kernel, [&](StringRef key, auto &member, uint64_t least,
                           uint64_t most) {
    Attribute field = fields.erase(key);
    auto number = dyn_cast_or_null<IntegerAttr>(field);
    uint64_t value = number ? number.getValue().getLimitedValue() : UINT64_MAX;
    if (value >= least && value <= most)
      member = value;
    else if (field)
      fault = llvm::formatv("'{0}' must be a whole number from {1} to {2}", key,
                            least, most);
  });
  if (!fields.empty())
    fault = "unknown field '" + fields.begin()->getName().str() + "'";
  if (!fault.empty())
    return createStringError(fault);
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
  if (kernel.byColumns && product->outputIsTransposed)
    return createStringError("'by_columns' needs an output whose columns are "
                             "its last axes");
  if (kernel.panel && (!sparse.isConstant || layout.compressedRows ||
                       kernel.panel % layout.blockColumns))
    return createStringError("'panel' needs a constant with a dense first "
                             "level, and must be a multiple of its blocks");
  return llvm::Error::success();
}
