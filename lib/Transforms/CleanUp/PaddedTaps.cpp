// Leaves out the taps of a convolution that only meet its zero padding.
//
// With a large dilation or a small image, that is most of the work. Over 16
// pixels, three taps 12 apart read real ones like this:
//
//   outputs 0 to 3      the middle and the right tap
//   outputs 4 to 11     the middle tap
//   outputs 12 to 15    the left and the middle tap
//
// So the output is cut into such *regions*, along each axis. Each is a smaller
// convolution of slices that needs no padding, and they are concatenated.

#include "Rewrites.h"

#include "Windows.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using linalg::LinalgOp;

// Each region is a kernel with its own copy of the weights that it reads. So
// there are few, and together they do at most this share of the products.
static constexpr size_t kMaxRegions = 9;
static constexpr double kLargestShare = 0.5;

namespace {
/// Outputs along one axis, and the taps that read no padding for them.
struct Region1D {
  int64_t first, count, firstTap, taps;
};

struct PaddedAxis {
  /// In the input, the weights and the output.
  unsigned input, weights, output;
  /// Output o reads `stride * o + dilation * tap - low` of the source.
  int64_t stride, dilation, low;
  SmallVector<Region1D> regions;
};
} // namespace

static std::optional<PaddedAxis> findPaddedAxis(LinalgOp op, tensor::PadOp pad,
                                                unsigned position) {
  std::optional<Window> window = findWindow(op, /*input=*/0, position);
  if (!window || window->offset)
    return std::nullopt;
  PaddedAxis axis{position,           window->weightsAxis,
                  window->outputAxis, window->stride,
                  window->dilation,   pad.getStaticLow()[position]};
  int64_t size = pad.getSourceType().getDimSize(position),
          outputs = op.getShape(op.getDpsInitOperand(0))[axis.output];
  if (size <= 0 || outputs <= 0 || axis.low < 0)
    return std::nullopt;
  for (int64_t o = 0; o < outputs;) {
    int64_t start = axis.stride * o - axis.low;
    int64_t first = std::max<int64_t>(
                0, llvm::divideCeilSigned(-start, axis.dilation)),
            last = std::min(
                window->taps - 1,
                llvm::divideFloorSigned(size - 1 - start, axis.dilation));
    if (last < first || axis.regions.size() == kMaxRegions)
      return std::nullopt;
    // It ends where the last tap leaves the source, or one more enters it.
    int64_t room = size - 1 - start - last * axis.dilation;
    if (first > 0)
      room = std::min(room, -1 - start - (first - 1) * axis.dilation);
    int64_t count = std::min(room / axis.stride + 1, outputs - o);
    axis.regions.push_back({o, count, first, last - first + 1});
    o += count;
  }
  return axis;
}

static Value slice(ImplicitLocOpBuilder &b, Value whole, unsigned axis,
                   int64_t offset, int64_t size) {
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, b.getLoc(), whole);
  SmallVector<OpFoldResult> offsets(sizes.size(), b.getIndexAttr(0)),
      strides(sizes.size(), b.getIndexAttr(1));
  offsets[axis] = b.getIndexAttr(offset);
  sizes[axis] = b.getIndexAttr(size);
  return b.createOrFold<tensor::ExtractSliceOp>(whole, offsets, sizes, strides);
}

static Value createRegions(ImplicitLocOpBuilder &b, LinalgOp op,
                           ArrayRef<PaddedAxis> axes,
                           ArrayRef<Value> operands) {
  if (axes.empty())
    return mlir::clone(b, op, operands[2].getType(), operands)->getResult(0);
  const PaddedAxis &axis = axes.front();
  auto pieces = llvm::map_to_vector(axis.regions, [&](const Region1D &region) {
    auto [first, count, firstTap, taps] = region;
    return createRegions(
        b, op, axes.drop_front(),
        {slice(b, operands[0], axis.input,
               axis.stride * first + axis.dilation * firstTap - axis.low,
               axis.stride * (count - 1) + axis.dilation * (taps - 1) + 1),
         slice(b, operands[1], axis.weights, firstTap, taps),
         slice(b, operands[2], axis.output, first, count)});
  });
  return b.createOrFold<tensor::ConcatOp>(axis.output, pieces);
}

void ridge::skipPaddedTaps(LinalgOp op) {
  auto pad = isDenseProduct(op)
                 ? op->getOperand(0).getDefiningOp<tensor::PadOp>()
                 : nullptr;
  Value border = pad ? pad.getConstantPaddingValue() : nullptr;
  if (!border || !matchPattern(border, m_AnyZeroFloat()))
    return;
  SmallVector<PaddedAxis> axes;
  size_t regions = 1;
  double share = 1;
  for (auto [position, low, high] :
       llvm::enumerate(pad.getStaticLow(), pad.getStaticHigh())) {
    if (!low && !high)
      continue;
    std::optional<PaddedAxis> axis = findPaddedAxis(op, pad, position);
    if (!axis)
      return;
    double products = 0;
    for (const Region1D &region : axis->regions)
      products += region.count * region.taps;
    share *= products / op.getShape(op.getDpsInitOperand(0))[axis->output] /
             op.getShape(op.getDpsInputOperand(1))[axis->weights];
    regions *= axis->regions.size();
    axes.push_back(*axis);
  }
  if (regions > kMaxRegions || share > kLargestShare)
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  op->getResult(0).replaceAllUsesWith(createRegions(
      b, op, axes, {pad.getSource(), op->getOperand(1), op->getOperand(2)}));
  remarkChosen(op, "ridge-clean-up", "SkippedTaps",
               op->getName().getStringRef() +
                   ": the taps that only meet its padding are left out");
}
