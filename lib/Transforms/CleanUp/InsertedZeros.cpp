// Runs a transposed convolution without the zeros that frontends put in.
//
// They write one of stride s as a plain convolution over an input whose
// elements are s apart, with zeros between. Most of its products are then
// wasted. This is the polyphase form: the outputs s q + r of one *phase* r meet
// real inputs only through every sth tap, so they are a plain convolution of
// the input itself. For s = 2 and the taps a b c, where . is a zero:
//
//   input    . x0 . x1 . x2 . .
//   phase 0  out[2q] = b x[q]
//   phase 1  out[2q + 1] = a x[q] + c x[q + 1]
//
// Neighbouring phases with the same window share one convolution, with a loop
// over r. The results are concatenated along r, and r is merged with q.

#include "Rewrites.h"

#include "Windows.h"
#include "ridge/Model/Tiling/LoopNest.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <numeric>

using namespace mlir;
using namespace ridge;
using linalg::GenericOp;
using linalg::LinalgOp;

// Three kinds of window along each of three axes. Each is a kernel.
static constexpr size_t kMaxConvolutions = 27;
// The phases are listed one by one.
static constexpr int64_t kMaxStride = 4096;

/// The constant that `tensor` is filled with, or null.
static TypedAttr getFill(Value tensor) {
  TypedAttr value;
  if (auto fill = tensor.getDefiningOp<linalg::FillOp>())
    matchPattern(fill.getInputs()[0], m_Constant(&value));
  else if (SplatElementsAttr splat; matchPattern(tensor, m_Constant(&splat)))
    value = dyn_cast<TypedAttr>(splat.getSplatValue<Attribute>());
  return value && value.getType() == getElementTypeOrSelf(tensor) ? value
                                                                  : nullptr;
}

static bool hasFixedPlace(tensor::InsertSliceOp insertion) {
  auto isAtLeast = [](ArrayRef<int64_t> numbers, int64_t least) {
    return llvm::all_of(numbers, [&](int64_t n) { return n >= least; });
  };
  return isAtLeast(insertion.getStaticOffsets(), 0) &&
         isAtLeast(insertion.getStaticStrides(), 1) &&
         insertion.getSourceType().getRank() == insertion.getType().getRank() &&
         !insertion.getSourceType().getEncoding() &&
         !insertion.getType().getEncoding();
}

/// Whether the source of `insertion` is known to be as long as `axis`.
static bool fillsAxis(tensor::InsertSliceOp insertion, unsigned axis) {
  OpFoldResult size = insertion.getMixedSizes()[axis];
  if (!insertion.getType().isDynamicDim(axis))
    return isConstantIntValue(size, insertion.getType().getDimSize(axis));
  auto fill = insertion.getDest().getDefiningOp<linalg::FillOp>();
  auto empty =
      fill ? fill.getOutputs()[0].getDefiningOp<tensor::EmptyOp>() : nullptr;
  return empty && empty.getMixedSizes()[axis] == size;
}

void ridge::padInstead(tensor::InsertSliceOp insertion) {
  TypedAttr border = getFill(insertion.getDest());
  RankedTensorType type = insertion.getType(),
                   inner = insertion.getSourceType();
  if (!border || !hasFixedPlace(insertion) || !insertion.hasUnitStride() ||
      !type.hasStaticShape() || !inner.hasStaticShape())
    return;
  ImplicitLocOpBuilder b(insertion.getLoc(), insertion);
  SmallVector<OpFoldResult> high;
  for (auto [size, low, own] : llvm::zip_equal(
           type.getShape(), insertion.getStaticOffsets(), inner.getShape()))
    high.push_back(b.getIndexAttr(size - low - own));
  insertion.replaceAllUsesWith(
      tensor::PadOp::create(b, type, insertion.getSource(),
                            insertion.getMixedOffsets(), high,
                            arith::ConstantOp::create(b, border).getResult())
          .getResult());
}

namespace {
/// Neighbouring phases of one axis that read the same window of the input.
struct Phases {
  int64_t count = 1, taps = 0;
  /// Output q reads the input from q + shift on.
  int64_t shift = 0;
  /// The first tap of the first phase, and how that moves from phase to phase.
  int64_t firstTap = 0, slide = 0;
};

/// An axis of the input along which zeros were put in.
struct Axis {
  /// Element i of the source lies at offset + stride * i.
  int64_t offset = 0, stride = 1;
  /// Whether the axis is known to have no zeros, and to have one element.
  bool isWhole = true, isSingle = false;
  unsigned position = 0;
  Window window;
  /// From one tap of a phase to the next: in the weights, and in the source.
  int64_t tapStep = 1, sourceStep = 1;
  SmallVector<Phases> phases;
  /// The zeros that the source needs before it.
  int64_t low = 0;
};

class Rewrite {
public:
  explicit Rewrite(LinalgOp op) : op(op), b(op.getLoc(), op) {}
  /// Whether the op's operand `input` has zeros put in that can be skipped.
  bool match(unsigned input);
  void apply();

private:
  bool findSource(Value value);
  bool findPhases(Axis &axis);
  Value createSource();
  Value createWeights(ArrayRef<Phases> chosen,
                      SmallVectorImpl<AffineExpr> &map);
  Value createPhases(SmallVector<Phases> chosen);
  Value createEmpty(ArrayRef<OpFoldResult> sizes, Value like) {
    return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(like));
  }

  LinalgOp op;
  ImplicitLocOpBuilder b;
  unsigned input = 0;
  Value source;
  /// Splits the channels into groups, if there are any.
  tensor::ExpandShapeOp grouping;
  SmallVector<Axis> axes;
  /// The output's sizes, but with the number of q for each of `axes`.
  SmallVector<OpFoldResult> sizes;
};
} // namespace

/// Leaves an entry of `axes` for every axis of the op's input.
bool Rewrite::findSource(Value value) {
  grouping = value.getDefiningOp<tensor::ExpandShapeOp>();
  source = grouping ? grouping.getSrc() : value;
  SmallVector<Axis> own(cast<ShapedType>(source.getType()).getRank());
  bool isInserted = false;
  while (true) {
    SmallVector<int64_t> offsets, strides(own.size(), 1);
    auto insertion = source.getDefiningOp<tensor::InsertSliceOp>();
    auto pad = source.getDefiningOp<tensor::PadOp>();
    if (TypedAttr fill = insertion ? getFill(insertion.getDest()) : nullptr;
        fill && matchPattern(fill, m_AnyZeroFloat()) &&
        hasFixedPlace(insertion)) {
      offsets = llvm::to_vector(insertion.getStaticOffsets());
      strides = llvm::to_vector(insertion.getStaticStrides());
      isInserted = true;
      for (auto [position, axis] : llvm::enumerate(own))
        axis.isWhole &= fillsAxis(insertion, position);
    } else if (Value border = pad ? pad.getConstantPaddingValue() : nullptr;
               border && matchPattern(border, m_AnyZeroFloat()) &&
               pad.getLow().empty()) {
      offsets = llvm::to_vector(pad.getStaticLow());
      for (auto [axis, low, high] :
           llvm::zip_equal(own, offsets, pad.getStaticHigh())) {
        if (high < 0)
          return false;
        axis.isWhole &= !low && !high;
      }
    } else {
      break;
    }
    for (auto [axis, offset, stride] : llvm::zip_equal(own, offsets, strides)) {
      if (offset < 0 || stride > kMaxStride / axis.stride)
        return false;
      axis.offset += axis.stride * offset;
      axis.stride *= stride;
    }
    source = source.getDefiningOp()->getOperand(0);
  }
  for (auto [axis, size] :
       llvm::zip_equal(own, cast<ShapedType>(source.getType()).getShape()))
    axis.isSingle = size == 1;
  axes = own;
  if (!grouping)
    return isInserted;
  axes.clear();
  for (auto [group, axis] :
       llvm::zip_equal(grouping.getReassociationIndices(), own)) {
    if (group.size() > 1 && !axis.isWhole)
      return false;
    axes.append(group.size(), axis);
  }
  return isInserted;
}

/// False unless the op slides a window of static size along `axis`.
bool Rewrite::findPhases(Axis &axis) {
  std::optional<Window> window = findWindow(op, input, axis.position);
  if (!window || window->stride != 1)
    return false;
  axis.window = *window;
  int64_t offset = axis.offset - window->offset, gap = window->dilation,
          taps = window->taps;

  axis.tapStep = axis.stride / std::gcd(axis.stride, gap);
  axis.sourceStep = gap / std::gcd(axis.stride, gap);
  for (int64_t r = 0; r < axis.stride; ++r) {
    Phases next;
    while (next.firstTap < std::min(taps, axis.tapStep) &&
           (r + next.firstTap * gap - offset) % axis.stride)
      ++next.firstTap;
    if (next.firstTap < std::min(taps, axis.tapStep)) {
      next.taps = llvm::divideCeil(taps - next.firstTap, axis.tapStep);
      next.shift = (r + next.firstTap * gap - offset) / axis.stride;
    }
    axis.low = std::max(axis.low, -next.shift);
    Phases *last = axis.phases.empty() ? nullptr : &axis.phases.back();
    if (last && last->count == 1)
      last->slide = next.firstTap - last->firstTap;
    if (last && last->taps == next.taps && last->shift == next.shift &&
        last->firstTap + last->count * last->slide == next.firstTap)
      ++last->count;
    else
      axis.phases.push_back(next);
  }
  return true;
}

bool Rewrite::match(unsigned which) {
  input = which;
  if (!findSource(op->getOperand(input)))
    return false;

  SmallVector<Axis> all = std::exchange(axes, {});
  size_t convolutions = 1;
  for (auto [position, axis] : llvm::enumerate(all)) {
    axis.position = position;
    if (axis.isWhole)
      continue;
    // One element alone is as far from the next as you like.
    int64_t size = op.getShape(&op->getOpOperand(input))[position];
    if (axis.isSingle && size > 0 && size < kMaxStride)
      axis.stride = size / 2 + 1;
    if (!findPhases(axis))
      return false;
    convolutions *= axis.phases.size();
    axes.push_back(axis);
  }
  return convolutions <= kMaxConvolutions &&
         op.getNumLoops() + axes.size() <= tiling::kMaxLoops &&
         llvm::any_of(axes, [](const Axis &axis) { return axis.stride > 1; });
}

/// The source with a border of zeros, as wide as any phase reads.
Value Rewrite::createSource() {
  if (grouping) {
    SmallVector<OpFoldResult> shape = grouping.getMixedOutputShape();
    for (auto [axis, group] :
         llvm::enumerate(grouping.getReassociationIndices()))
      if (group.size() == 1)
        shape[group[0]] = tensor::getMixedSize(b, b.getLoc(), source, axis);
    source = tensor::ExpandShapeOp::create(
        b, grouping.getType().clone(decomposeMixedValues(shape).first), source,
        grouping.getReassociationIndices(), shape);
  }
  SmallVector<OpFoldResult> own = tensor::getMixedSizes(b, b.getLoc(), source);
  SmallVector<OpFoldResult> low(own.size(), b.getIndexAttr(0)), high = low;
  for (const Axis &axis : axes) {
    int64_t reach = -axis.low;
    for (const Phases &some : axis.phases)
      reach = std::max(reach, some.shift + (some.taps - 1) * axis.sourceStep);
    AffineExpr outputs = b.getAffineSymbolExpr(0),
               inputs = b.getAffineSymbolExpr(1);
    low[axis.position] = b.getIndexAttr(axis.low);
    high[axis.position] = affine::makeComposedFoldedAffineMax(
        b, b.getLoc(),
        AffineMap::get(0, 2,
                       {outputs + reach - inputs, b.getAffineConstantExpr(0)},
                       b.getContext()),
        {sizes[axis.window.outputAxis], own[axis.position]});
  }
  if (areAllConstantIntValue(low, 0) && areAllConstantIntValue(high, 0))
    return source;
  Value zero =
      arith::ConstantOp::create(b, b.getZeroAttr(getElementTypeOrSelf(source)));
  return tensor::PadOp::create(b, Type(), source, low, high, zero);
}

/// The taps of the `chosen` phases, with one more axis for each loop over r.
Value Rewrite::createWeights(ArrayRef<Phases> chosen,
                             SmallVectorImpl<AffineExpr> &map) {
  Value weights = op->getOperand(1 - input);
  SmallVector<OpFoldResult> shape =
      tensor::getMixedSizes(b, b.getLoc(), weights);
  auto subscript =
      llvm::to_vector(b.getMultiDimIdentityMap(shape.size()).getResults());
  for (auto [number, axis, some] : llvm::enumerate(axes, chosen)) {
    unsigned taps = axis.window.weightsAxis;
    subscript[taps] = subscript[taps] * axis.tapStep + some.firstTap +
                      b.getAffineDimExpr(shape.size()) * some.slide;
    shape[taps] = b.getIndexAttr(some.taps);
    shape.push_back(b.getIndexAttr(some.count));
    map.push_back(b.getAffineDimExpr(op.getNumLoops() + number));
  }
  auto pick = [&](OpBuilder &inside, Location loc, ValueRange) {
    SmallVector<Value> loops, indices;
    for (unsigned d = 0; d < shape.size(); ++d)
      loops.push_back(linalg::IndexOp::create(inside, loc, d));
    for (AffineExpr index : subscript)
      indices.push_back(
          affine::expandAffineExpr(inside, loc, index, loops, {}));
    Value element = tensor::ExtractOp::create(inside, loc, weights, indices);
    linalg::YieldOp::create(inside, loc, element);
  };
  Value empty = createEmpty(shape, weights);
  return GenericOp::create(
             b, empty.getType(), ValueRange(), empty,
             b.getMultiDimIdentityMap(shape.size()),
             SmallVector(shape.size(), utils::IteratorType::parallel), pick)
      .getResult(0);
}

/// The outputs of the `chosen` phases of the first axes, and of all phases of
/// the others. Each r is an axis that follows its q.
Value Rewrite::createPhases(SmallVector<Phases> chosen) {
  if (size_t next = chosen.size(); next < axes.size()) {
    SmallVector<Value> pieces;
    chosen.emplace_back();
    for (const Phases &some : axes[next].phases) {
      chosen.back() = some;
      pieces.push_back(createPhases(chosen));
    }
    unsigned along = axes[next].window.outputAxis;
    along += llvm::count_if(axes, [&](const Axis &axis) {
      return axis.window.outputAxis <= along;
    });
    return b.createOrFold<tensor::ConcatOp>(along, pieces);
  }

  std::array<SmallVector<AffineExpr>, 3> maps;
  for (auto [own, written] : llvm::zip_equal(maps, op.getIndexingMapsArray()))
    own = llvm::to_vector(written.getResults());
  SmallVector<OpFoldResult> shape = sizes;
  for (auto [number, axis, some] : llvm::enumerate(axes, chosen)) {
    AffineExpr q = b.getAffineDimExpr(axis.window.outputLoop);
    maps[input][axis.position] =
        q + (some.shift + axis.low) +
        b.getAffineDimExpr(axis.window.tapLoop) * axis.sourceStep;
    size_t after = llvm::find(maps[2], q) - maps[2].begin() + 1;
    maps[2].insert(maps[2].begin() + after,
                   b.getAffineDimExpr(op.getNumLoops() + number));
    shape.insert(shape.begin() + after, b.getIndexAttr(some.count));
  }
  Value empty = createEmpty(shape, op->getResult(0));
  Value zero =
      arith::ConstantOp::create(b, b.getZeroAttr(getElementTypeOrSelf(empty)));
  Value zeros = linalg::FillOp::create(b, zero, empty).getResult(0);
  if (llvm::any_of(chosen, [](const Phases &some) { return !some.taps; }))
    return zeros;

  SmallVector<Value> inputs(2, source);
  inputs[1 - input] = createWeights(chosen, maps[1 - input]);
  SmallVector<utils::IteratorType> kinds = op.getIteratorTypesArray();
  kinds.append(axes.size(), utils::IteratorType::parallel);
  auto convolution = GenericOp::create(
      b, zeros.getType(), inputs, zeros,
      llvm::map_to_vector(maps,
                          [&](ArrayRef<AffineExpr> map) {
                            return AffineMap::get(kinds.size(), 0, map,
                                                  b.getContext());
                          }),
      kinds);
  IRMapping mapping;
  op->getRegion(0).cloneInto(&convolution.getRegion(), mapping);
  return convolution.getResult(0);
}

void Rewrite::apply() {
  Value init = op.getDpsInits()[0];
  SmallVector<OpFoldResult> whole = sizes =
      tensor::getMixedSizes(b, b.getLoc(), init);
  SmallVector<ReassociationIndices> groups(sizes.size(), {0});
  for (const Axis &axis : axes) {
    unsigned position = axis.window.outputAxis;
    sizes[position] = affine::makeComposedFoldedAffineApply(
        b, b.getLoc(), b.getAffineSymbolExpr(0).ceilDiv(axis.stride),
        sizes[position]);
    groups[position].push_back(0);
  }
  int64_t next = 0;
  for (ReassociationIndices &group : groups)
    for (int64_t &axis : group)
      axis = next++;

  source = createSource();
  Value phases = createPhases({});
  // The copy is the kernel that interleaves, and takes in what follows it.
  if (phases.getDefiningOp<tensor::ConcatOp>())
    phases =
        linalg::CopyOp::create(
            b, phases,
            createEmpty(tensor::getMixedSizes(b, b.getLoc(), phases), init))
            .getResult(0);
  Value merged = tensor::CollapseShapeOp::create(b, phases, groups);
  SmallVector<OpFoldResult> zeros(whole.size(), b.getIndexAttr(0)),
      ones(whole.size(), b.getIndexAttr(1));
  merged = b.createOrFold<tensor::ExtractSliceOp>(merged, zeros, whole, ones);
  op->replaceAllUsesWith(linalg::AddOp::create(b, ValueRange{merged, init},
                                               createEmpty(whole, init)));
}

void ridge::skipInsertedZeros(LinalgOp op) {
  if (!isDenseProduct(op))
    return;
  for (unsigned input : {0, 1})
    if (Rewrite rewrite(op); rewrite.match(input)) {
      rewrite.apply();
      return remarkChosen(op, "ridge-clean-up", "SkippedZeros",
                          op->getName().getStringRef() +
                              ": the zeros that were put into its input are "
                              "no longer multiplied");
    }
}
