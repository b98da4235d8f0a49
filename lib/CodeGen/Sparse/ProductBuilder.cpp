// What the kernels for sparse matrix products share: the matrix, the threads,
// and the way from the sums to the output.
//
// A sparse kernel computes only the sums of products. The rest of the body, for
// instance `relu(bias[row] + sum)`, is emitted by the BodyEmitter of the dense
// kernels, in one of two ways:
//
// - If a vector holds the complete sums of neighbouring elements, it is
//   finished in its register.
// - Otherwise the sums go to memory, since rows come out of order, in several
//   panels or transposed. A thread then finishes its rows, in vectors, while
//   they are still in its cache.

#include "ProductBuilder.h"

#include "Analysis/Sparse/PatternRules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Every loop, for a value that must be a vector wherever the output is one.
static constexpr LoopMask kAllLoops = ~LoopMask(0);

/// A body that never uses the sums has no accumulator.
static bool startsFromZero(const Kernel &kernel) {
  if (kernel.accumulators.empty())
    return true;
  const Node &initial = kernel.nodes[kernel.accumulators[0].initial];
  return initial.kind == Node::Constant && !nonzeroOrNull(initial.attribute);
}

ProductBuilder::ProductBuilder(const SparseProduct &product,
                               KernelContext &context, ArrayRef<Index> extents)
    : b(context.b), product(product), layout(product.layout()),
      machine(context.machine),
      sumType(getElementTypeOrSelf(product.described.operands.back().value)),
      hasInitialValues(!startsFromZero(context.kernel)), context(context),
      extents(extents),
      rowLoop(product.nestMatrix().loops[product.roles.rowDim]) {
  for (int64_t d : context.schedule.order) {
    const Loop &loop = context.nest.loops[d];
    // Even a single row needs its loop, since only one thread may finish it.
    if (loop.isReduction || (loop.isUnit() && d != rowLoop))
      continue;
    parallelLoops.push_back(d);
    if (d != rowLoop) {
      columnLoops.push_back(d);
      columns = b.mul(columns, extents[d]);
    }
  }
  context.views.back().bypassesCaches = false;
  sums = context.views.back();
  assert(sums.offset.is(0) && "a sparse kernel takes no pad as its epilogue");
  if (getElementTypeOrSelf(sums.memref) != sumType)
    sums.memref = nullptr;
}

ProductBuilder::~ProductBuilder() {
  if (sums.memref && sums.memref != context.views.back().memref)
    b.freeScratch(sums.memref);
}

Index ProductBuilder::loadIndex(Array array, Index at) {
  return b.createOrFold<arith::IndexCastUIOp>(b.getIndexType(),
                                              load(product.arrays[array], at));
}

Index ProductBuilder::getFirstRow(Index stored) {
  return b.mul(layout.compressedRows ? loadIndex(Rows, stored) : stored,
               layout.blockRows);
}

Index ProductBuilder::getFirstColumn(Index block) {
  return b.mul(loadIndex(Coordinates, block), layout.blockColumns);
}

/// `table[at]`, from a constant of the kernel.
static Index lookUp(KernelBuilder &b, ArrayRef<uint32_t> table, Index at) {
  if (at.isConstant())
    return table[at.offset];
  Value known = b.constant(b.getIndexVectorAttr(SmallVector<int64_t>(table)));
  return {vector::ExtractOp::create(b, known, b.value(at))};
}

void ProductBuilder::shareRows(RowsBody body) {
  int64_t threads = product.kernel.threads;
  b.parallel(threads, [&](Index thread) {
    Index first = b.div(b.mul(thread, product.rows()), threads);
    body(first, b.div(b.mul(b.add(thread, 1), product.rows()), threads));
  });
}

Index ProductBuilder::countGroups() {
  if (!product.packed.threadStarts.empty())
    return product.packed.threadStarts.back();
  return layout.compressedRows ? loadIndex(Bases, 1)
                               : product.rows() / layout.blockRows;
}

void ProductBuilder::forEachThread(function_ref<void(Index, Index, Index)> body,
                                   RowsBody finish) {
  // The groups of a constant are shared out by their work, and others equally.
  const PackedRows &packed = product.packed;
  int64_t threads = product.kernel.threads;
  auto getStart = [&](Index thread) {
    if (!packed.threadStarts.empty())
      return lookUp(b, packed.threadStarts, thread);
    return b.div(b.mul(thread, countGroups()), threads);
  };
  auto getRow = [&](Index thread) {
    return packed.threadRows.empty() ? getFirstRow(getStart(thread))
                                     : lookUp(b, packed.threadRows, thread);
  };
  // The rows that a compressed level leaves out belong to no thread.
  bool ownsRows = !packed.threadRows.empty() || !layout.compressedRows;
  b.parallel(threads, [&](Index thread) {
    Index begin = getStart(thread), next = b.add(thread, 1);
    body(thread, begin, getStart(next));
    if (!finish || !ownsRows)
      return;
    Index first = getRow(thread);
    finish(first, getRow(next));
  });
  if (finish && !ownsRows)
    shareRows(finish);
}

Value ProductBuilder::load(Value memref, Index at, int64_t lanes) {
  if (!lanes)
    return memref::LoadOp::create(b, memref, b.value(at));
  return vector::LoadOp::create(
      b, VectorType::get({lanes}, getElementTypeOrSelf(memref)), memref,
      b.value(at));
}

void ProductBuilder::store(Value value, Value memref, Index at) {
  if (isa<VectorType>(value.getType()))
    vector::StoreOp::create(b, value, memref, b.value(at));
  else
    memref::StoreOp::create(b, value, memref, b.value(at));
}

Value ProductBuilder::zeros(int64_t lanes) {
  return b.constant(b.getZeroAttr(VectorType::get({lanes}, sumType)));
}

Value ProductBuilder::sum(Value first, Value second) {
  if (isa<FloatType>(sumType))
    return arith::AddFOp::create(b, first, second);
  return arith::AddIOp::create(b, first, second);
}

Value ProductBuilder::multiplyAdd(Value first, Value second, Value addend) {
  if (isa<FloatType>(sumType))
    return vector::FMAOp::create(b, first, second, addend);
  return sum(arith::MulIOp::create(b, first, second), addend);
}

Value ProductBuilder::loadValues(Index at, int64_t lanes) {
  return widen(load(product.arrays[MatrixValues], at, lanes),
               product.roles.sparseOperand);
}

Value ProductBuilder::widen(Value elements, unsigned operand) {
  if (getElementTypeOrSelf(elements) == sumType)
    return elements;
  linalg::LinalgOp op = product.described.op;
  Operation *cast = *op.getRegionInputArgs()[operand].user_begin();
  return createElementwise(b, cast->getName(), sumType, elements);
}

ProductBuilder::Values
ProductBuilder::accumulate(Index begin, Index end, int64_t chains,
                           ValueRange initial, KernelBuilder::LoopBody step) {
  if (chains == 1)
    return b.loop(begin, end, 1, initial, step);
  size_t count = initial.size();
  Values parts = initial;
  for (size_t at = count; at < count * chains; ++at)
    parts.push_back(b.constant(b.getZeroAttr(initial[at % count].getType())));
  Index middle = b.add(begin, b.mul(b.div(b.sub(end, begin), chains), chains));
  parts =
      b.loop(begin, middle, chains, parts, [&](Index at, ValueRange carried) {
        Values next;
        for (int64_t chain = 0; chain < chains; ++chain)
          next.append(
              step(b.add(at, chain), carried.slice(chain * count, count)));
        return next;
      });
  // The last chain takes the steps that are left over.
  Values totals =
      b.loop(middle, end, 1, ArrayRef(parts).take_back(count), step);
  parts.truncate(parts.size() - count);
  for (size_t at = count; at < parts.size(); ++at)
    parts[at % count] = sum(parts[at % count], parts[at]);
  for (size_t at = 0; at < count; ++at)
    totals[at] = sum(totals[at], parts[at]);
  return totals;
}

Value ProductBuilder::getSums() {
  if (!sums.memref)
    sums.memref = b.allocateScratch(sumType, b.mul(columns, product.rows()));
  return sums.memref;
}

void ProductBuilder::clear(Value memref, Index count) {
  // LLVM turns this loop into a memset.
  b.loop(0, count, 1, [&](Index at) {
    store(b.constant(b.getZeroAttr(sumType)), memref, at);
  });
}

/// Visits the vectors of the output in the rows from `first` to `end`.
void ProductBuilder::forEachVector(Index first, Index end,
                                   std::optional<Index> column,
                                   FrameVisitor visit) {
  const Schedule &schedule = context.schedule;
  Frame outer(schedule, schedule.vectorLoop < 0
                            ? 1
                            : schedule.registers[schedule.vectorLoop]);
  // A frame's loops start at 0, so the first row is added afterwards.
  SmallVector<Index> counts(extents), starts(extents.size());
  counts[rowLoop] = b.sub(end, first);
  starts[rowLoop] = first;
  if (column)
    for (int64_t d : llvm::reverse(columnLoops)) {
      Index rest = d == columnLoops.front() ? 0 : b.div(*column, extents[d]);
      starts[d] = b.sub(*column, b.mul(rest, extents[d]));
      counts[d] = 1;
      column = rest;
    }
  auto ranges = llvm::map_to_vector(
      counts, [](Index count) { return LoopRange{0, count, count}; });
  emitFrameLoops(b, outer, parallelLoops, ranges, {},
                 [&](Frame frame, ValueRange) {
                   for (int64_t d : parallelLoops)
                     frame.position[d] = b.add(frame.position[d], starts[d]);
                   visit(frame);
                   return Values();
                 });
}

void ProductBuilder::startSums() {
  hasStarted = true;
  if (Value memref = getSums(); !hasInitialValues)
    return clear(memref, b.mul(columns, product.rows()));
  forEachVector(0, product.rows(), std::nullopt, [&](const Frame &frame) {
    BodyEmitter body(context, frame);
    body.memory.store(sums, [&](const Point &point) {
      return body.getSpread(context.kernel.accumulators[0].initial, point,
                            kAllLoops);
    });
  });
}

bool ProductBuilder::needsFinish() const {
  const Kernel &kernel = context.kernel;
  return kernel.nodes[kernel.operands.back().node].kind != Node::Total ||
         (hasInitialValues && !hasStarted);
}

/// Takes the sums from `vector`, or from memory if that is null.
void ProductBuilder::finishFrame(const Frame &frame, Value vector) {
  const Kernel &kernel = context.kernel;
  BodyEmitter body(context, frame, [&](int, const Point &point) {
    Value total = vector ? vector : body.memory.load(sums, point);
    if (!hasInitialValues || hasStarted)
      return total;
    return sum(body.getSpread(kernel.accumulators[0].initial, point, kAllLoops),
               total);
  });
  body.memory.store(context.views.back(), [&](const Point &point) {
    return body.getSpread(kernel.operands.back().node, point, kAllLoops);
  });
}

void ProductBuilder::finishVector(Value vector, Index row, Index column,
                                  Value mask) {
  assert(canFinishInRegisters() && "a column must be one loop's iteration");
  Frame frame(context.schedule,
              cast<VectorType>(vector.getType()).getNumElements());
  frame.dynamicMask = mask;
  frame.position[rowLoop] = row;
  for (int64_t d : columnLoops)
    frame.position[d] = column;
  // An output of one element has no loop for the lanes.
  if (frame.getVectorLoop() < 0)
    vector = vector::ExtractOp::create(b, vector, 0);
  finishFrame(frame, vector);
}

void ProductBuilder::finishRows(Index first, Index end,
                                std::optional<Index> column) {
  assert(sums.memref && "the sums must be in memory");
  forEachVector(first, end, column,
                [&](const Frame &frame) { finishFrame(frame, nullptr); });
}

void ProductBuilder::sumAndFinish(
    function_ref<void(Index, Index, Index)> body) {
  auto finish = [&](Index first, Index end) { finishRows(first, end); };
  forEachThread(body, needsFinish() ? finish : RowsBody());
}
