// Generated sparse matrices, and programs that run them in a given way.

#include "ridge/Execution/SparseSamples.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Planning/Encodings/EncodingPlan.h"
#include "ridge/Transforms/Sparse/BindArgument.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace mlir;
using namespace ridge;

SparseEntries ridge::generateMatrix(const MatrixRecipe &recipe, uint64_t seed) {
  std::mt19937_64 random(seed);
  auto uniform = [&] { return (random() >> 11) * 0x1p-53; };
  int64_t block = recipe.block;
  int64_t rows = recipe.rows / block, columns = recipe.columns / block;
  int64_t span = recipe.band ? 2 * recipe.band / block + 1 : columns;
  // Draws enough to make up for those that hit one place twice.
  double places = double(rows) * span;
  double draws =
      -places * std::log1p(-recipe.nonzeros / (places * block * block));

  SparseEntries entries({recipe.rows, recipe.columns}, ScalarType());
  for (int64_t draw = 0; draw < draws; ++draw) {
    // An odd multiplier spreads the long rows over the matrix.
    int64_t row = recipe.skewed
                      ? int64_t(rows * std::pow(uniform(), 3)) * 7919 % rows
                      : random() % rows;
    int64_t first = recipe.band ? row * columns / rows - span / 2 + columns : 0;
    int64_t column = (first + random() % span) % columns;
    for (int64_t slot = 0; slot < block * block; ++slot) {
      auto value = static_cast<float>(2 * uniform() - 1);
      entries.append({uint32_t(row * block + slot / block),
                      uint32_t(column * block + slot % block)},
                     reinterpret_cast<const char *>(&value));
    }
  }
  entries.canonicalize(SparseEntries::Duplicates::KeepFirst);
  return entries;
}

OwningOpRef<ModuleOp> ProductSample::build(MLIRContext &context,
                                           const Format &format,
                                           const SparseKernel &kernel) const {
  context.loadDialect<sparse_tensor::SparseTensorDialect>();
  Type f32 = Float32Type::get(&context);
  auto denseType = [&](int64_t size) {
    SmallVector<int64_t> shape = {size};
    if (columns > 1)
      shape.insert(matrixOnRight ? shape.begin() : shape.end(), columns);
    return RankedTensorType::get(shape, f32);
  };
  Attribute encoding =
      format.isEncoded() ? getEncoding(&context, format) : nullptr;
  StringRef op = columns == 1    ? "linalg.matvec ins(%a, %x : !a, !x)"
                 : matrixOnRight ? R"(linalg.matmul indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (m, n)>] ins(%x, %a : !x, !a))"
                                 : "linalg.matmul ins(%a, %x : !a, !x)";
  std::string source = llvm::formatv(
      R"(!a = {0}
      !x = {1}
      !y = {2}
      func.func @main(%a: !a, %x: !x) -> !y {{
        %zero = arith.constant 0.0 : f32
        %empty = tensor.empty() : !y
        %init = linalg.fill ins(%zero : f32) outs(%empty : !y) -> !y
        %y = {3} outs(%init : !y) -> !y
        return %y : !y
      })",
      RankedTensorType::get(matrix.shape, f32, encoding),
      denseType(matrix.shape[1]), denseType(matrix.shape[0]), op);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(source, &context);
  auto function = *module->getOps<FunctionOpInterface>().begin();
  if (encoding)
    function.getArgument(0).user_begin()->setAttr(
        kSparseKernelAttrName, getKernelAttr(&context, kernel));
  llvm::cantFail(bindArgument(function, 0, matrix));
  return module;
}

std::vector<ProductVariant>
ProductSample::listVariants(MLIRContext &context, const Target &target) const {
  OwningOpRef<ModuleOp> module = build(context);
  EncodingPlan plan = *planEncodings(*module, target, {});
  std::vector<ProductVariant> variants;
  if (plan.tensors.empty())
    return variants;
  SparseMachine machine(target, 1);
  SparseNest nest = plan.ops.front().described.nest;
  for (const PricedFormat &priced : plan.tensors.front().ranking) {
    if (!priced.format.isEncoded())
      continue;
    nest.operands[matrixOnRight && columns > 1].format = priced.format;
    for (NestCost &cost : priceKernels(nest, machine))
      variants.push_back({priced.format, std::move(cost)});
  }
  llvm::stable_sort(variants, [](const auto &first, const auto &second) {
    return first.cost.seconds < second.cost.seconds;
  });
  return variants;
}
