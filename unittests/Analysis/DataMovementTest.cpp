#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/Analysis/Sparse/SparseOp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace ridge;

namespace {
struct DataMovement : testing::Test {
  /// The result of the last of `ops`, which may use a 2x6 constant %w. Each of
  /// its elements is its own position.
  Value parse(const std::string &ops) {
    context.loadDialect<arith::ArithDialect, linalg::LinalgDialect>();
    module = parseSourceString<ModuleOp>(
        "%w = arith.constant dense<[[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]>"
        " : tensor<2x6xi32>\n" +
            ops,
        &context);
    weights = module->getBody()->front().getResult(0);
    return module->getBody()->back().getResult(0);
  }

  /// The elements of `value` in row-major order; none if it is no strided view.
  static std::vector<int64_t> read(Value value) {
    std::optional<ConstantView> view = ConstantView::get(value);
    std::vector<int64_t> elements;
    for (int64_t i = 0; view && i < llvm::product_of(view->shape); ++i) {
      int64_t rest = i, position = view->offset;
      for (size_t axis = view->shape.size(); axis-- > 0;) {
        position += rest % view->shape[axis] * view->strides[axis];
        rest /= view->shape[axis];
      }
      elements.push_back(position);
    }
    return elements;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  Value weights;
};

const std::string kTranspose = R"(
  %e = tensor.empty() : tensor<6x2xi32>
  %t = linalg.transpose ins(%w : tensor<2x6xi32>) outs(%e : tensor<6x2xi32>)
       permutation = [1, 0])";
} // namespace

TEST_F(DataMovement, FollowsEveryKindOfMove) {
  Value value = parse(kTranspose + R"(
    %x = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, 2]
         : tensor<6x2xi32> into tensor<2x3x2xi32>
    %s = tensor.extract_slice %x[1, 0, 0] [1, 2, 2] [1, 2, 1]
         : tensor<2x3x2xi32> to tensor<2x2xi32>
    %c = tensor.cast %s : tensor<2x2xi32> to tensor<2x2xi32>
    %f = tensor.empty() : tensor<2x2x2xi32>
    %b = linalg.broadcast ins(%c : tensor<2x2xi32>)
         outs(%f : tensor<2x2x2xi32>) dimensions = [1])");
  EXPECT_EQ(read(value), std::vector<int64_t>({3, 9, 3, 9, 5, 11, 5, 11}));
  EXPECT_EQ(quantization::skipDataMovement(value), weights);
}

TEST_F(DataMovement, FindsTheInputThatAGenericYields) {
  Value value = parse(R"(
    %e = tensor.empty() : tensor<6x2xi32>
    %g = linalg.generic {iterator_types = ["parallel", "parallel"],
           indexing_maps = [affine_map<(i, j) -> (j, i)>,
                            affine_map<(i, j) -> (0, j)>,
                            affine_map<(i, j) -> (j, i)>]}
         ins(%e, %w : tensor<6x2xi32>, tensor<2x6xi32>)
         outs(%e : tensor<6x2xi32>) {
    ^bb0(%unused: i32, %element: i32, %out: i32):
      linalg.yield %element : i32
    } -> tensor<6x2xi32>)");
  EXPECT_EQ(read(value),
            std::vector<int64_t>({0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5}));
  EXPECT_EQ(quantization::skipDataMovement(value), weights);
  EXPECT_EQ(getRearrangedInput(value.getDefiningOp())->get(), weights);
}

TEST_F(DataMovement, KnowsTheSourceOfWhatHasNoStrides) {
  Value value = parse(kTranspose + R"(
    %f = tensor.collapse_shape %t [[0, 1]]
         : tensor<6x2xi32> into tensor<12xi32>)");
  EXPECT_TRUE(read(value).empty());
  EXPECT_EQ(quantization::skipDataMovement(value), weights);
  EXPECT_FALSE(getRearrangedInput(value.getDefiningOp()));
}

TEST_F(DataMovement, StopsWhereElementsChange) {
  Value value =
      parse("%f = tensor.bitcast %w : tensor<2x6xi32> to tensor<2x6xf32>");
  EXPECT_TRUE(read(value).empty());
  EXPECT_EQ(quantization::skipDataMovement(value), value);
}
