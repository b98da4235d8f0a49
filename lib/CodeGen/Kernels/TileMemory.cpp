// Moves the elements of a register tile between memory and vectors.
//
// A vector's lanes are neighbouring iterations, which need not be neighbours in
// memory. By the operand's stride along the vector loop, 8 lanes take:
//
//   0       one scalar load
//   1       one vector load, masked if the loop ends within it
//   2 to 4  a wider load, and a shuffle that picks the lanes; or -1 to -4
//   more    8 loads of rows and a transpose in registers, which give 8 vectors,
//           if the tile also spans a contiguous loop; otherwise 8 scalar loads
//
// The model prices the same cases, since both ask `classify`.

#include "TileMemory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static VectorType getVectorType(const View &view, int64_t lanes) {
  return VectorType::get(lanes, getElementTypeOrSelf(view.memref));
}

static Value getZero(KernelBuilder &b, VectorType type) {
  return b.constant(b.getZeroAttr(type));
}

Value tiling::shuffle(KernelBuilder &b, Value first, Value second,
                      int64_t lanes, function_ref<int64_t(int64_t)> pick) {
  return vector::ShuffleOp::create(b, first, second,
                                   llvm::map_to_vector(llvm::seq(lanes), pick));
}

Value tiling::permute(KernelBuilder &b, Value vector, Value indices) {
  auto type = cast<VectorType>(vector.getType());
  auto elements = llvm::map_to_vector(
      llvm::seq(type.getNumElements()), [&](int64_t lane) -> Value {
        Value index = arith::IndexCastUIOp::create(
            b, b.getIndexType(), vector::ExtractOp::create(b, indices, lane));
        return vector::ExtractOp::create(b, vector, index);
      });
  return vector::FromElementsOp::create(b, type, elements);
}

/// The scalar that `vector` holds in every lane, or null if it is no such
/// splat.
static Value getRepeatedScalar(Value vector) {
  auto splat = vector.getDefiningOp<vector::BroadcastOp>();
  return splat && !isa<VectorType>(splat.getSourceType()) ? splat.getSource()
                                                          : Value();
}

/// Sees N vectors as N-by-N squares side by side, and transposes each square.
static void transposeSquares(KernelBuilder &b, MutableArrayRef<Value> rows,
                             int64_t lanes) {
  assert(llvm::isPowerOf2_64(rows.size()) && "each round halves the blocks");
  // Splats transpose to equal rows, so one is built. LLVM's x86 back end can
  // crash at -O0 when it is left to find that the shuffles are equal.
  if (rows.size() > 1 && llvm::all_of(rows, getRepeatedScalar)) {
    auto scalars = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
      return getRepeatedScalar(rows[lane % rows.size()]);
    });
    Value row = vector::FromElementsOp::create(b, rows[0].getType(), scalars);
    llvm::fill(rows, row);
    return;
  }
  for (int64_t block = 1, n = rows.size(); block < n; block *= 2)
    for (int64_t i = 0; i < n; ++i) {
      if (i & block)
        continue;
      Value upper = rows[i], lower = rows[i + block];
      rows[i] = shuffle(b, upper, lower, lanes, [&](int64_t j) {
        return j & block ? lanes + j - block : j;
      });
      rows[i + block] = shuffle(b, upper, lower, lanes, [&](int64_t j) {
        return j & block ? lanes + j : j + block;
      });
    }
}

static Value concatenate(KernelBuilder &b, ArrayRef<Value> pieces,
                         int64_t lanes) {
  if (pieces.size() == 1)
    return pieces.front();
  Value low = concatenate(b, pieces.take_front(pieces.size() / 2), lanes / 2);
  Value high = concatenate(b, pieces.take_back(pieces.size() / 2), lanes / 2);
  return shuffle(b, low, high, lanes, [](int64_t j) { return j; });
}

Index TileMemory::getAddress(const View &view, const Point &point,
                             int64_t lane) {
  auto [entry, isNew] = bases.try_emplace(&view, view.offset);
  Index &base = entry->second;
  for (int d : isNew ? ArrayRef(frame.schedule->order) : ArrayRef<int64_t>()) {
    Index position = frame.position[d];
    if (d == view.panelLoop) {
      int64_t width = view.panelWidth;
      position = b.sub(position, view.panelOrigin);
      Index panel = b.div(position, width);
      base = b.add(base, b.mul(panel, view.panelStride));
      position = b.sub(position, b.mul(panel, width));
    }
    base = b.add(base, b.mul(position, view.strides[d]));
  }
  Index address = base;
  for (auto [d, copy] : llvm::enumerate(point)) {
    int64_t iteration = copy * frame.getStep(d);
    if (static_cast<int>(d) == frame.getVectorLoop())
      iteration += lane;
    if (static_cast<int>(d) == view.panelLoop &&
        view.panelWidth < frame.schedule->registers[d]) {
      address =
          b.add(address, b.mul(iteration / view.panelWidth, view.panelStride));
      iteration %= view.panelWidth;
    }
    address = b.add(address, b.mul(iteration, view.strides[d]));
  }
  return address;
}

VectorAccess TileMemory::getKind(const View &view) const {
  VectorAccess how = classify(view.access, *frame.schedule);
  bool needsKnownLanes =
      how.kind == VectorAccess::Strided || how.kind == VectorAccess::Transposed;
  return needsKnownLanes && frame.dynamicMask
             ? VectorAccess{VectorAccess::Gathered}
             : how;
}

/// Loads the first `count` of `lanes` elements, or those of `mask` if it is
/// set.
static Value loadPrefix(KernelBuilder &b, const View &view, Index address,
                        int64_t count, int64_t lanes, Value mask = nullptr) {
  VectorType type = getVectorType(view, lanes);
  Value at = b.value(address);
  if (!mask && count == lanes)
    return vector::LoadOp::create(b, type, view.memref, at);
  mask = mask ? mask : getPrefixMask(b, count, lanes);
  return vector::MaskedLoadOp::create(b, type, view.memref, at, mask,
                                      getZero(b, type));
}

void TileMemory::storePrefix(Value vector, const View &view, Index address,
                             int64_t count) {
  int64_t lanes = cast<VectorType>(vector.getType()).getNumElements();
  // LLVM's x86 back end splits a wide store, and cannot select a part of it
  // whose mask leaves one bf16.
  bool mayLeaveOneBf16 = getElementTypeOrSelf(vector).isBF16() && count % 2;
  if (count < lanes && hasCheapMasks && !llvm::isPowerOf2_64(count) &&
      !mayLeaveOneBf16) {
    vector::MaskedStoreOp::create(b, view.memref, b.value(address),
                                  getPrefixMask(b, count, lanes), vector);
    return;
  }
  if (count < lanes)
    vector = shuffle(b, vector, vector, count, [](int64_t j) { return j; });
  auto store =
      vector::StoreOp::create(b, vector, view.memref, b.value(address));
  if (view.bypassesCaches && count == frame.lanes) {
    store.setNontemporal(true);
    store.setAlignment(count * view.access.elementBytes);
  }
}

Value TileMemory::getLaneOffsets(const View &view) {
  auto type = VectorType::get({frame.lanes}, b.getIndexType());
  Value stride = b.value(view.strides[frame.getVectorLoop()]);
  return arith::MulIOp::create(b, vector::StepOp::create(b, type).getResult(),
                               vector::BroadcastOp::create(b, type, stride));
}

Value TileMemory::gather(const View &view, const Point &point) {
  VectorType type = getVectorType(view, frame.lanes);
  if (frame.dynamicMask) {
    Value address = b.value(getAddress(view, point));
    return vector::GatherOp::create(b, type, view.memref, address,
                                    getLaneOffsets(view), frame.dynamicMask,
                                    getZero(b, type));
  }
  SmallVector<Value> elements;
  for (int64_t lane = 0; lane < frame.getLiveLanes(point); ++lane)
    elements.push_back(memref::LoadOp::create(
        b, view.memref, b.value(getAddress(view, point, lane))));
  elements.resize(frame.lanes, Value(elements.front()));
  return vector::FromElementsOp::create(b, type, elements);
}

void TileMemory::scatter(const View &view, const Point &point, Value vector) {
  if (frame.dynamicMask) {
    Value address = b.value(getAddress(view, point));
    vector::ScatterOp::create(b, Type(), view.memref, ValueRange(address),
                              getLaneOffsets(view), frame.dynamicMask, vector);
    return;
  }
  for (int64_t lane = 0; lane < frame.getLiveLanes(point); ++lane) {
    Value element = vector::ExtractOp::create(b, vector, lane);
    memref::StoreOp::create(b, element, view.memref,
                            b.value(getAddress(view, point, lane)));
  }
}

/// Loads and transposes a whole square of vectors, and keeps those that other
/// points along `rowLoop` will ask for.
Value TileMemory::loadTransposed(const View &view, const Point &point,
                                 int rowLoop) {
  auto getKey = [&](const Point &at) {
    return std::pair(&view, frame.getNumber(at, view.access.getLoops()));
  };
  if (Value known = transposed.lookup(getKey(point)))
    return known;

  Point at = point;
  at[rowLoop] -= at[rowLoop] % frame.lanes;
  int64_t count = std::min(frame.lanes, frame.copies[rowLoop] - at[rowLoop]);
  int64_t side = llvm::PowerOf2Ceil(count);
  SmallVector<Value> vectors;
  for (int64_t first = 0; first < side; ++first) {
    SmallVector<Value> rows;
    for (int64_t lane = first; lane < frame.lanes; lane += side)
      rows.push_back(
          lane < frame.getLiveLanes(point)
              ? loadPrefix(b, view, getAddress(view, at, lane), count, side)
              : getZero(b, getVectorType(view, side)));
    vectors.push_back(concatenate(b, rows, frame.lanes));
  }
  transposeSquares(b, vectors, frame.lanes);
  for (int64_t i = 0; i < count; ++i, ++at[rowLoop])
    transposed[getKey(at)] = vectors[i];
  return transposed.lookup(getKey(point));
}

void TileMemory::storeTransposed(const View &view, Point first, int rowLoop,
                                 ArrayRef<Value> values) {
  SmallVector<SmallVector<Value>, 2> squares;
  for (ArrayRef<Value> rest = values; !rest.empty();) {
    SmallVector<Value> &vectors =
        squares.emplace_back(rest.take_front(frame.lanes));
    rest = rest.drop_front(vectors.size());
    vectors.resize(llvm::PowerOf2Ceil(vectors.size()), Value(vectors.back()));
    transposeSquares(b, vectors, frame.lanes);
  }
  // Row by row, so that a line is finished before the next is begun.
  for (int64_t lane = 0; lane < frame.getLiveLanes(first); ++lane)
    for (auto [number, vectors] : llvm::enumerate(squares)) {
      int64_t side = vectors.size(), done = number * frame.lanes;
      Value row = vectors[lane % side];
      if (side < frame.lanes)
        row = shuffle(b, row, row, side,
                      [&](int64_t j) { return lane - lane % side + j; });
      Point at = first;
      at[rowLoop] += done;
      storePrefix(row, view, getAddress(view, at, lane),
                  std::min<int64_t>(frame.lanes, values.size() - done));
    }
}

Value TileMemory::loadStrided(const View &view, const Point &point, Index first,
                              Value mask) {
  int64_t stride = view.access.strides[frame.getVectorLoop()],
          gap = std::abs(stride), last = frame.getLiveLanes(point) - 1;
  int64_t count = last * gap + 1, width = llvm::PowerOf2Ceil(gap) * frame.lanes;
  // With a negative stride, the last lane comes first in memory.
  auto inMemory = [&](int64_t lane) {
    return stride > 0 ? lane : std::max<int64_t>(0, last - lane);
  };
  if (mask)
    mask = shuffle(b, mask, getZero(b, cast<VectorType>(mask.getType())), width,
                   [&](int64_t j) {
                     return j % gap || j >= count ? frame.lanes
                                                  : inMemory(j / gap);
                   });
  Index start = b.add(first, inMemory(0) * stride);
  // Without mask registers, two loads that overlap beat one that is masked.
  if (int64_t half = width / 2;
      !mask && !hasCheapMasks && half < count && count < width)
    return shuffle(b, loadPrefix(b, view, start, half, half),
                   loadPrefix(b, view, b.add(start, count - half), half, half),
                   frame.lanes, [&](int64_t j) {
                     int64_t at = std::min(inMemory(j) * gap, count - 1);
                     return at < half ? at : at + width - count;
                   });
  Value wide = loadPrefix(b, view, start, count, width, mask);
  return shuffle(b, wide, wide, frame.lanes,
                 [&](int64_t j) { return inMemory(j) * gap; });
}

Value TileMemory::loadWhere(const View &view, const Point &point, Value mask,
                            Value mayRead) {
  // Even with no lane set, a load from an unmapped page takes 100 times longer.
  Index address = getAddress(view, point);
  if (mayRead)
    address =
        b.createOrFold<arith::SelectOp>(mayRead, b.value(address), b.value(0));
  if (!isa<VectorType>(mask.getType())) {
    assert(mayRead && "the guards of a scalar are scalars");
    return memref::LoadOp::create(b, view.memref, b.value(address));
  }
  if (Value live = frame.getMask(b, point))
    mask = b.createOrFold<arith::AndIOp>(mask, live);
  VectorAccess::Kind kind = getKind(view).kind;
  if (kind == VectorAccess::Contiguous)
    return loadPrefix(b, view, address, frame.lanes, frame.lanes, mask);
  if (kind == VectorAccess::Strided)
    return loadStrided(view, point, address, mask);
  VectorType type = getVectorType(view, frame.lanes);
  return vector::GatherOp::create(b, type, view.memref, b.value(address),
                                  getLaneOffsets(view), mask, getZero(b, type));
}

/// Stores lane by lane, and within each lane the `values` in turn.
void TileMemory::storeInterleaved(const View &view, const Point &first,
                                  SmallVector<Value> values) {
  int64_t count = values.size(), lanes = frame.lanes;
  values.resize(llvm::PowerOf2Ceil(count), Value(values.back()));
  Value all = concatenate(b, values, values.size() * lanes);
  int64_t elements = frame.getLiveLanes(first) * count;
  for (int64_t done = 0; done < elements; done += lanes) {
    Value part = shuffle(b, all, all, lanes, [&](int64_t j) {
      return (done + j) % count * lanes + (done + j) / count;
    });
    storePrefix(part, view, b.add(getAddress(view, first), done),
                std::min(lanes, elements - done));
  }
}

Value TileMemory::load(const View &view, const Point &point) {
  VectorAccess how = getKind(view);
  if (how.kind == VectorAccess::Transposed)
    return loadTransposed(view, point, how.rowLoop);
  if (how.kind == VectorAccess::Gathered)
    return gather(view, point);
  if (how.kind == VectorAccess::Strided)
    return loadStrided(view, point, getAddress(view, point), nullptr);
  Index address = getAddress(view, point);
  if (how.kind == VectorAccess::Scalar)
    return memref::LoadOp::create(b, view.memref, b.value(address));

  int64_t lanes = frame.lanes, live = frame.getLiveLanes(point);
  // Panels are padded to whole vectors.
  if (view.panelLoop >= 0)
    return loadPrefix(b, view, address, lanes, lanes);
  return loadPrefix(b, view, address, live, lanes, frame.dynamicMask);
}

Value TileMemory::loadFloats(const View &view, const Point &point) {
  Value value = load(view, point);
  auto vector = dyn_cast<VectorType>(value.getType());
  Type f32 = b.getF32Type();
  if (getElementTypeOrSelf(value) == f32)
    return value;
  return arith::ExtFOp::create(b, vector ? vector.clone(f32) : f32, value);
}

void TileMemory::store(const View &view,
                       function_ref<Value(const Point &)> getValue) {
  VectorAccess how = getKind(view);
  LoopMask loops = view.access.getLoops();
  if (how.kind == VectorAccess::Transposed)
    return frame.forEachPoint(
        loops & ~bit(how.rowLoop), [&](const Point &first) {
          SmallVector<Value> values;
          for (Point at = first; at[how.rowLoop] < frame.copies[how.rowLoop];
               ++at[how.rowLoop])
            values.push_back(getValue(at));
          if (isInterleaved(view.access, *frame.schedule) &&
              values.size() == size_t(frame.schedule->registers[how.rowLoop]))
            storeInterleaved(view, first, values);
          else
            storeTransposed(view, first, how.rowLoop, values);
        });

  frame.forEachPoint(loops, [&](const Point &point) {
    storeAt(view, point, getValue(point));
  });
}

void TileMemory::storeAt(const View &view, const Point &point, Value value) {
  VectorAccess::Kind kind = getKind(view).kind;
  if (kind == VectorAccess::Gathered)
    return scatter(view, point, value);
  Index address = getAddress(view, point);
  bool isPadded = view.panelLoop >= 0 &&
                  frame.schedule->registers[view.panelLoop] % frame.lanes == 0;
  if (kind == VectorAccess::Scalar)
    memref::StoreOp::create(b, value, view.memref, b.value(address));
  else if (isPadded)
    storePrefix(value, view, address, frame.lanes);
  else if (frame.dynamicMask)
    vector::MaskedStoreOp::create(b, view.memref, b.value(address),
                                  frame.dynamicMask, value);
  else
    storePrefix(value, view, address, frame.getLiveLanes(point));
}

void TileMemory::prefetch(const View &view, const Point &point, Index ahead,
                          bool isWrite, unsigned locality) {
  Value address = b.value(b.add(getAddress(view, point), ahead));
  memref::PrefetchOp::create(b, view.memref, address, isWrite, locality,
                             /*isDataCache=*/true);
}
