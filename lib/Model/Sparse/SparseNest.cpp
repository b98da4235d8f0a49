// An op as the sparse model sees it, and the kernels that can run it.

#include "ridge/Model/Sparse/SparseNest.h"

#include "ridge/Target/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace ridge;

static constexpr llvm::StringLiteral kKernelNames[kNumKernelKinds] = {
    "scalar", "vector", "blocks", "slices", "windows", "tiles"};

llvm::StringRef ridge::kernelName(KernelKind kind) {
  return kKernelNames[static_cast<unsigned>(kind)];
}

std::optional<KernelKind> ridge::parseKernelName(llvm::StringRef name) {
  const auto *found = llvm::find(kKernelNames, name);
  if (found == std::end(kKernelNames))
    return std::nullopt;
  return static_cast<KernelKind>(found - kKernelNames);
}

std::string SparseKernel::describe() const {
  std::string text = "sparse " + kernelName(kind).str();
  auto add = [&](bool applies, const llvm::Twine &part) {
    text += applies ? part.str() : "";
  };
  add(columns, " of " + llvm::Twine(columns) + " columns");
  add(lanes > 1, ", " + llvm::Twine(lanes) + " lanes");
  add(panel, ", panels of " + llvm::Twine(panel));
  add(pack, ", packed");
  add(prefetch, ", prefetched");
  add(threads > 1, ", " + llvm::Twine(threads) + " threads");
  add(byColumns, " by columns");
  return text;
}

double NestOperand::elements() const { return llvm::product_of(shape, 1.0); }

bool SparseNest::isReduction(int loop) const {
  return !llvm::is_contained(output().loops, loop);
}

unsigned SparseNest::countEncoded() const {
  return llvm::count_if(operands, [](const NestOperand &operand) {
    return operand.format.isEncoded();
  });
}

int64_t ridge::countColumns(const SparseNest &nest,
                            const MatrixProduct &product) {
  uint32_t columns = 1;
  for (auto [loop, size] : llvm::enumerate(nest.loopSizes))
    if (!llvm::is_contained(nest.operands[product.sparseOperand].loops,
                            static_cast<int>(loop)))
      columns = llvm::SaturatingMultiply<uint32_t>(
          columns, std::min<int64_t>(size, UINT32_MAX));
  return columns;
}

static bool canRun(KernelKind kind, const SparseNest &nest,
                   const MatrixProduct &product) {
  const NestOperand &sparse = nest.operands[product.sparseOperand];
  const Format &format = sparse.format;
  if (!format.isEncoded() || format.levels[0].dim != product.rowDim)
    return false;
  bool isVector = countColumns(nest, product) == 1 && !nest.hasDynamicSizes;
  if (isVector == (kind == KernelKind::Tiles))
    return false;
  std::optional<RowLayout> rows = format.asRows();
  if (!rows)
    return kind == KernelKind::Windows && sparse.isConstant &&
           format.has(LevelKind::TwoOfFour);
  if (kind == KernelKind::Slices || kind == KernelKind::Windows)
    return sparse.isConstant && rows->blockElements() == 1 &&
           (kind == KernelKind::Slices || !rows->compressedRows);
  return rows->blockElements() <= Machine::kMaxBlockElements &&
         sparse.shape[product.rowDim] % rows->blockRows == 0 &&
         sparse.shape[1 - product.rowDim] % rows->blockColumns == 0;
}

std::optional<MatrixProduct> ridge::matchDirectKernel(const SparseNest &nest,
                                                      KernelKind kind) {
  if (nest.countEncoded() == 1 && nest.canVectorize)
    for (const MatrixProduct &product : nest.products)
      if (canRun(kind, nest, product))
        return product;
  return std::nullopt;
}
