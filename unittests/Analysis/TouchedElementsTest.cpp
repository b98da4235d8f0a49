#include "ridge/Analysis/Cost/TouchedElements.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/MLIRContext.h"
#include "gtest/gtest.h"

#include <random>
#include <set>

using namespace mlir;
using namespace ridge;

namespace {
struct TouchedElements : testing::Test {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  std::mt19937 random{7};

  int pick(int low, int high) { return low + random() % (high - low + 1); }

  AffineExpr randomSubscript(int loops, int depth) {
    if (depth == 0)
      return getAffineDimExpr(pick(0, loops - 1), &context);
    AffineExpr inner = randomSubscript(loops, pick(0, depth - 1));
    switch (pick(0, 7)) {
    case 0:
      return inner.floorDiv(pick(2, 5));
    case 1:
      return inner.ceilDiv(pick(2, 5));
    case 2:
      return inner % pick(2, 7);
    case 3:
      return inner * pick(-3, 5);
    case 4:
      return inner + pick(-3, 5);
    default:
      return inner + randomSubscript(loops, depth - 1) * pick(1, 4);
    }
  }

  static int64_t valueAt(AffineExpr expr, const std::vector<int64_t> &point) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      return point[dim.getPosition()];
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      return constant.getValue();
    int64_t a = valueAt(cast<AffineBinaryOpExpr>(expr).getLHS(), point);
    int64_t b = valueAt(cast<AffineBinaryOpExpr>(expr).getRHS(), point);
    AffineExprKind kind = expr.getKind();
    return kind == AffineExprKind::Add        ? a + b
           : kind == AffineExprKind::Mul      ? a * b
           : kind == AffineExprKind::Mod      ? llvm::mod(a, b)
           : kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(a, b)
                                              : llvm::divideCeilSigned(a, b);
  }

  static int64_t enumerate(ArrayRef<AffineMap> maps, ArrayRef<Count> extents) {
    std::set<std::vector<int64_t>> seen;
    std::vector<int64_t> point(extents.size());
    for (int64_t left = *Count::product(extents); left > 0; --left) {
      for (AffineMap map : maps) {
        std::vector<int64_t> element;
        for (AffineExpr subscript : map.getResults())
          element.push_back(valueAt(subscript, point));
        seen.insert(element);
      }
      for (size_t d = 0; d < point.size() && ++point[d] == *extents[d]; ++d)
        point[d] = 0;
    }
    return seen.size();
  }

  void compareWithEnumeration(int trials, int numMaps) {
    for (int trial = 0; trial < trials; ++trial) {
      int loops = pick(1, 4), rank = pick(1, 3), depth = pick(1, 3);
      SmallVector<Count> extents;
      for (int loop = 0; loop < loops; ++loop)
        extents.push_back(pick(trial % 50 ? 1 : 0, 24 / loops));
      SmallVector<AffineMap> maps;
      std::string text;
      for (int index = 0; index < numMaps; ++index) {
        SmallVector<AffineExpr> subscripts;
        for (int dim = 0; dim < rank; ++dim)
          subscripts.push_back(randomSubscript(loops, pick(0, depth)));
        maps.push_back(AffineMap::get(loops, 0, subscripts, &context));
        llvm::raw_string_ostream(text) << maps.back();
      }
      ASSERT_EQ(countTouchedElements(maps, extents, INT64_MAX).str(),
                std::to_string(enumerate(maps, extents)))
          << "trial " << trial << ": " << text;
    }
  }

  AffineMap parse(const std::string &subscripts) {
    std::string text = "affine_map<(i, j, k) -> (" + subscripts + ")>";
    return cast<AffineMapAttr>(parseAttribute(text, &context)).getValue();
  }
};
} // namespace

TEST_F(TouchedElements, MatchEnumerationForRandomMaps) {
  compareWithEnumeration(6000, 1);
}

TEST_F(TouchedElements, MatchEnumerationForUnionsOfMaps) {
  compareWithEnumeration(1500, 2);
  compareWithEnumeration(500, 3);
}

// Enumerating any of these would take years.
TEST_F(TouchedElements, NeedNoEnumerationForHugeTensors) {
  constexpr int64_t n = 1000000000;
  SmallVector<Count> extents = {n, n, 3};
  for (auto [subscripts, expected] :
       std::initializer_list<std::pair<const char *, int64_t>>{
           {"i * 2 + k", 2 * n + 1},
           {"i * 2 + k * 3", 2 * n + 3},
           {"i * 5 + k, 0", 3 * n},
           {"i, i", n},
           {"i + j, i - j", n * n},
           {"i floordiv 8, j", n / 8 * n},
           {"i floordiv 4, i mod 4, j mod 5", 5 * n},
           {"i, i floordiv 4 * 3 + k", 3 * n},
           {"(i + j) floordiv 2", n},
           {"(i * 3) floordiv 2, i mod 7", n}})
    EXPECT_EQ(countTouchedElements(parse(subscripts), extents).str(),
              std::to_string(expected))
        << subscripts;
  SmallVector<AffineMap> stencil = {parse("i + 1, j"), parse("i, j + 1")};
  EXPECT_TRUE(countTouchedElements(stencil, extents, (n + 1) * (n + 1))
                  .is(n * n + 2 * n - 1));
}
