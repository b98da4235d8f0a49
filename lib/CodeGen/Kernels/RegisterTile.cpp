// Emits the work on one register tile of outputs: start, reduce, finish, store.
//
// This is the micro-kernel. Its sums stay in vector registers for the whole
// reduction, so each step loads only inputs. For a matmul with a ReLU:
//
//   sums = first tile of the reduction ? initial values : load(C)
//   for k: sums[i][j] += broadcast(A[i][k]) * B[k][j]      // unrolled in i, j
//   store(C, last tile of the reduction ? max(sums, 0) : sums)
//
// If the vectors run along the reduction, as in a dot product, each lane has a
// partial sum, and the lanes are added up at the end.

#include "RegisterTile.h"

#include "AlgorithmEmitters.h"
#include "Analysis/Cost/ScalarWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Emits `condition ? onTrue() : onFalse()`; a null condition is true.
static SmallVector<Value> choose(KernelBuilder &b, Value condition,
                                 function_ref<SmallVector<Value>()> onTrue,
                                 function_ref<SmallVector<Value>()> onFalse) {
  if (!condition)
    return onTrue();
  auto emitBranch = [&](function_ref<SmallVector<Value>()> body) {
    return
        [&b, body](OpBuilder &, Location) { scf::YieldOp::create(b, body()); };
  };
  return scf::IfOp::create(b, condition, emitBranch(onTrue),
                           emitBranch(onFalse))
      .getResults();
}

/// The unrolled loop along which a long epilogue should run as a real loop, one
/// row of the tile at a time, or -1.
static int findRowLoop(const KernelContext &context) {
  const LoopNest &nest = context.nest;
  const Schedule &schedule = context.schedule;
  double slots = 0;
  for (const Work &work : nest.work)
    slots += work.isInReduction ? 0 : work.slots;
  bool transposes = llvm::any_of(nest.accesses, [&](const Access &access) {
    return access.role != Access::Role::Stream &&
           classify(access, schedule).kind == VectorAccess::Transposed;
  });
  if (nest.accumulators != 1 || context.kernel.isScan() ||
      slots <= Machine::kLongEpilogueSlots || transposes ||
      schedule.vectorLoop < 0 || nest.loops[schedule.vectorLoop].isReduction)
    return -1;
  for (int d : schedule.order)
    if (d != schedule.vectorLoop && !nest.loops[d].isReduction &&
        schedule.registers[d] > 1)
      return d;
  return -1;
}

RegisterTileEmitter::RegisterTileEmitter(const KernelContext &context)
    : context(context), b(context.b), kernel(context.kernel),
      schedule(context.schedule), rowLoop(findRowLoop(context)),
      seams(kernel, context.nest.loops) {
  int64_t elements = 1;
  for (int64_t d : schedule.order) {
    const Loop &loop = context.nest.loops[d];
    if (!loop.isUnit())
      (loop.isReduction ? reductionLoops : parallelLoops).push_back(d);
    if (!loop.isReduction) {
      parallel |= bit(d);
      elements *= schedule.registers[d];
    }
  }
  if (rowLoop < 0)
    return;
  Type type = kernel.nodes[kernel.accumulators[0].next].type;
  spill = memref::AllocaOp::create(
      b, MemRefType::get({elements}, type),
      b.getI64IntegerAttr(llvm::PowerOf2Ceil(context.machine.vectorBits / 8)));
}

/// The sums before the first step. A later tile of the reduction resumes from
/// what the one before it left in the output.
RegisterTileEmitter::Values RegisterTileEmitter::start(const Frame &frame) {
  auto collect = [&](bool resumes) {
    BodyEmitter body(context, frame);
    size_t count = kernel.accumulators.size();
    Values values(frame.countPoints(parallel) * count);
    frame.forEachPoint(parallel, [&](const Point &point) {
      for (auto [ref, accumulator] : llvm::enumerate(kernel.accumulators))
        values[frame.getNumber(point, parallel) * count + ref] =
            resumes ? body.memory.load(context.views.back(), point)
                    : body.getSpread(accumulator.initial, point, parallel);
    });
    return values;
  };
  return choose(
      b, isFirst, [&] { return collect(false); },
      [&] { return collect(true); });
}

/// One unrolled step. `partials` has a value for each of `shape`'s points along
/// the loops `held`.
RegisterTileEmitter::Values RegisterTileEmitter::step(const Frame &frame,
                                                      ValueRange partials,
                                                      const Frame &shape,
                                                      LoopMask held) {
  size_t count = kernel.accumulators.size();
  Values values = partials;
  auto at = [&](int ref, const Point &point) -> Value & {
    return values[shape.getNumber(point, held) * count + ref];
  };
  BodyEmitter body(context, frame, at);
  prefetchStreams(context, frame, body.memory);
  prefetchLookups(context, frame, ranges);

  // The shorter side of the tile runs fastest, since its operands stay live.
  int v = schedule.vectorLoop;
  SmallVector<int64_t> order = reductionLoops;
  order.append(parallelLoops);
  std::stable_sort(
      order.end() - parallelLoops.size(), order.end(),
      [&](int64_t x, int64_t y) { return frame.copies[x] > frame.copies[y]; });
  if (v >= 0) {
    llvm::erase(order, v);
    bool isShorter = frame.copies[v] <= frame.countPoints(parallel & ~bit(v));
    order.insert(isShorter && has(parallel, v)
                     ? order.end()
                     : order.end() - (parallelLoops.size() - has(parallel, v)),
                 v);
  }
  SmallVector<Point> points;
  frame.forEachPoint(order,
                     [&](const Point &point) { points.push_back(point); });
  // Use each element of a window up at once, so that it takes one register.
  if (auto window = findSlidingWindow(context.nest, schedule))
    llvm::stable_sort(points, [&](const Point &x, const Point &y) {
      return x[window->rowLoop] * window->stride + x[window->stepLoop] <
             y[window->rowLoop] * window->stride + y[window->stepLoop];
    });
  if (StepEmitter *own = getEmitter(schedule.algorithm).step) {
    own(context, frame, points,
        [&](const Point &point) -> Value & { return at(0, point); });
    return values;
  }
  auto scanned =
      llvm::filter_to_vector(llvm::seq(kernel.operands.size()), [&](size_t i) {
        return kernel.operands[i].isScanned;
      });
  for (const Point &point : points) {
    body.check(point, /*isInReduction=*/true);
    for (size_t i : scanned)
      body.get(kernel.operands[i].node, point);
    auto next =
        llvm::map_to_vector(kernel.accumulators, [&](auto &accumulator) {
          return body.getSpread(accumulator.next, point, held);
        });
    Value mask = has(~parallel, v) ? frame.getMask(b, point) : Value();
    for (auto [ref, value] : llvm::enumerate(next))
      at(ref, point) =
          mask ? arith::SelectOp::create(b, mask, value, at(ref, point))
               : value;
  }
  for (size_t i : scanned)
    body.memory.store(context.views[i], [&](const Point &point) {
      return body.getSpread(kernel.operands[i].node, point, parallel);
    });
  return values;
}

RegisterTileEmitter::Values
RegisterTileEmitter::reduceAcrossLanes(const Frame &frame,
                                       const Values &initial) {
  int v = schedule.vectorLoop;
  LoopMask held = parallel | bit(v);
  Frame shape = frame;
  shape.copies[v] = schedule.registers[v] / frame.lanes;
  Values partials;
  for (int64_t i = 0, e = shape.countPoints(held); i < e; ++i)
    for (const Accumulator &accumulator : kernel.accumulators)
      partials.push_back(b.constant(DenseElementsAttr::get(
          VectorType::get({frame.lanes}, accumulator.neutral.getType()),
          accumulator.neutral)));
  partials = emitFrameLoops(b, frame, reductionLoops, ranges, partials,
                            [&](const Frame &inner, ValueRange carried) {
                              return step(inner, carried, shape, held);
                            });

  size_t count = kernel.accumulators.size();
  Values totals = initial;
  frame.forEachPoint(parallel, [&](Point point) {
    for (size_t ref = 0; ref < count; ++ref) {
      const Accumulator &accumulator = kernel.accumulators[ref];
      auto join = [&](Value x, Value y) {
        return createElementwise(b, *accumulator.combiner,
                                 accumulator.neutral.getType(), {x, y});
      };
      Value sum;
      for (point[v] = 0; point[v] < shape.copies[v]; ++point[v]) {
        Value part = partials[shape.getNumber(point, held) * count + ref];
        sum = sum ? join(sum, part) : part;
      }
      for (int64_t half = frame.lanes / 2; half > 0; half /= 2) {
        Value low = vector::ExtractStridedSliceOp::create(b, sum, 0, half, 1);
        sum = join(
            low, vector::ExtractStridedSliceOp::create(b, sum, half, half, 1));
      }
      Value &total = totals[frame.getNumber(point, parallel) * count + ref];
      total = join(total, vector::ExtractOp::create(b, sum, 0));
    }
  });
  return totals;
}

RegisterTileEmitter::Values RegisterTileEmitter::reduce(const Frame &frame,
                                                        const Values &initial) {
  if (Reduction *own = getEmitter(schedule.algorithm).reduce) {
    Frame first = frame;
    for (int64_t d : reductionLoops)
      first.position[d] = ranges[d].begin;
    return own(context, first, initial);
  }
  if (has(~parallel, schedule.vectorLoop))
    return reduceAcrossLanes(frame, initial);
  return emitFrameLoops(b, frame, reductionLoops, ranges, initial,
                        [&](const Frame &inner, ValueRange carried) {
                          return step(inner, carried, frame, parallel);
                        });
}

void tiling::storeOutputs(const KernelContext &context, const Frame &frame,
                          BodyEmitter::AccumulatorSource totals) {
  const Kernel &kernel = context.kernel;
  LoopMask parallel = context.nest.getParallelLoops();
  BodyEmitter body(context, frame, std::move(totals));
  auto outputs =
      llvm::make_filter_range(llvm::seq(kernel.operands.size()), [&](size_t i) {
        return kernel.operands[i].role == Access::Role::Output &&
               !kernel.operands[i].isScanned;
      });
  if (!kernel.assertions.empty())
    frame.forEachPoint(parallel, [&](const Point &point) {
      body.check(point, /*isInReduction=*/false);
    });
  // The points take each long function in turn, so that their chains overlap.
  for (auto [position, node] : llvm::enumerate(kernel.nodes))
    if (node.kind == Node::Compute && !node.isInReduction &&
        kernel.usesVectorMath && kernel.guards.empty() &&
        cost::countPolynomials(*node.name, node.type))
      frame.forEachPoint(parallel, [&, at = position](const Point &point) {
        body.get(at, point);
      });
  // One output may be what another reads, so compute all before storing any.
  if (!llvm::hasSingleElement(outputs))
    for (size_t i : outputs)
      frame.forEachPoint(parallel, [&](const Point &point) {
        body.get(kernel.operands[i].node, point);
      });
  for (size_t i : outputs)
    body.memory.store(context.views[i], [&](const Point &point) {
      return body.getSpread(kernel.operands[i].node, point, parallel);
    });
}

void RegisterTileEmitter::finishRowByRow(const Frame &frame,
                                         const Values &totals) {
  Frame row = frame;
  row.copies[rowLoop] = 1;
  if (!row.starts.empty())
    row.starts[rowLoop].most += frame.copies[rowLoop] - 1;
  int64_t rowElements = row.countPoints(parallel) * frame.lanes;
  auto getSlot = [&](Index rowNumber, Point point) {
    point[rowLoop] = 0;
    return b.value(b.add(b.mul(rowNumber, rowElements),
                         row.getNumber(point, parallel) * frame.lanes));
  };
  frame.forEachPoint(parallel, [&](const Point &point) {
    vector::StoreOp::create(b, totals[frame.getNumber(point, parallel)], spill,
                            getSlot(point[rowLoop], point));
  });
  b.loop(0, frame.copies[rowLoop], 1, [&](Index rowNumber) {
    row.position[rowLoop] = b.add(frame.position[rowLoop], rowNumber);
    storeOutputs(context, row, [&](int, const Point &point) -> Value {
      return vector::LoadOp::create(b, cast<VectorType>(totals[0].getType()),
                                    spill, getSlot(rowNumber, point));
    });
  });
}

void RegisterTileEmitter::finish(const Frame &frame, const Values &totals) {
  auto getTotal = [&](int ref, const Point &point) {
    return totals[frame.getNumber(point, parallel) *
                      kernel.accumulators.size() +
                  ref];
  };
  bool hasEpilogue =
      kernel.nodes[kernel.operands.back().node].kind != Node::Total;
  auto storeResults = [&] {
    if (rowLoop >= 0 && frame.copies[rowLoop] > 1)
      finishRowByRow(frame, totals);
    else
      storeOutputs(context, frame, getTotal);
    return Values();
  };
  choose(b, hasEpilogue || !kernel.assertions.empty() ? isLast : Value(),
         storeResults, [&] {
           TileMemory(b, frame, context.machine)
               .store(context.views.back(),
                      [&](const Point &point) { return getTotal(0, point); });
           return Values();
         });
}

void RegisterTileEmitter::emit(ArrayRef<LoopRange> tile) {
  ranges.assign(tile.begin(), tile.end());
  isFirst = isLast = nullptr;
  auto require = [&](Value &all, Index x, Index y) {
    Value equal = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, b.value(x),
                                        b.value(y));
    all = all ? arith::AndIOp::create(b, all, equal) : equal;
  };
  for (int64_t d : reductionLoops) {
    if (kernel.accumulators.empty() || !schedule.isTiled(context.nest, d))
      continue;
    require(isFirst, ranges[d].begin, 0);
    require(isLast, ranges[d].end, ranges[d].extent);
  }
  Frame outer(schedule, schedule.getLanes(context.nest, context.machine));
  if (!seams.empty()) {
    outer.starts = getIterations(context.nest.loops);
    for (LoopRange &range : ranges)
      range.seams = &seams;
  }
  forEachFrame(b, outer, parallelLoops, ranges, [&](const Frame &frame) {
    Values initial = start(frame);
    prefetchTile(context, frame);
    if (!initial.empty())
      return finish(frame, reduce(frame, initial));
    prefetchLookups(context, frame, ranges);
    storeOutputs(context, frame, nullptr);
  });
}
