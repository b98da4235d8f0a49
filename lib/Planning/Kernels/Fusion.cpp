// Groups the ops of a function into kernels.
//
// Ops are visited last to first, so every load of an op's result is known when
// the op is either inlined into those loads or made a kernel of its own. Only
// epilogues are found beforehand, from first to last. In
//
//   %t = transpose(%w)   %h = matmul(%x, %t)   %y = tanh(%h)
//
// the tanh joins the matmul's group and starts its draft. The matmul's body
// then replaces the load of %h, and a load of %w that of %t.

#include "ridge/Planning/Kernels/Fusion.h"

#include "Analysis/DataMovement.h"
#include "Analysis/IndexFormula.h"
#include "Analysis/Residency.h"
#include "Inlining.h"
#include "KernelDraft.h"
#include "Legality.h"
#include "PlannedSizes.h"
#include "SparseKernels.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <deque>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using linalg::LinalgOp;

// A kernel stops growing here, where its live values start to spill.
static constexpr size_t kMaxNodes = 192;

namespace {
class Fuser {
public:
  Fuser(FunctionOpInterface function, const FusionOptions &options,
        SparseReader readSparse)
      : function(function), options(options), readSparse(readSparse),
        effects(function) {}

  Fusion run();

private:
  /// An entry of a draft's operands that is still to be loaded from memory.
  struct Load {
    KernelDraft *draft;
    int operand;

    const Operand &get() const { return draft->kernel.operands[operand]; }
  };
  /// A reduction with what is fused after it, or an op with a pad after it.
  struct Group {
    Operation *root;
    Epilogue epilogue;
    KernelDraft *draft = nullptr;
  };

  SmallVector<Loop> getLoops(Operation *root);
  KernelDraft &startDraft(Operation *root);
  bool isNeeded(Value value) const;
  Reach getReach() const {
    return options.backEnd == BackEnd::Kernels && !options.isUnoptimized
               ? Reach::Full
               : Reach::Plain;
  }
  void formGroup(LinalgOp op);
  void visit(Operation *op);
  void visitGroupMember(Operation *op, Group &group);
  void visitLinalg(LinalgOp op);
  void foldOverwrittenFill(Operation *op);
  bool shouldInline(LinalgOp op);
  bool shouldInlinePieces(Operation *op);
  void startCopy(Operation *op);
  bool inlineLoad(Operation *producer, Load load);
  void inlineLoads(Operation *producer);

  FunctionOpInterface function;
  const FusionOptions &options;
  SparseReader readSparse;
  DenseMap<Operation *, std::shared_ptr<const SparseRoot>> sparseRoots;
  Effects effects;
  Fusion result;
  std::deque<KernelDraft> drafts;
  std::deque<Group> groups;
  DenseMap<Operation *, Group *> groupOf;
  DenseMap<Value, SmallVector<Load, 2>> loads;
  /// The ops that will not be there once the kernels are.
  DenseSet<Operation *> replaced;
};
} // namespace

SmallVector<Loop> Fuser::getLoops(Operation *root) {
  // A quantized product remembers the dynamic rows that its format is for.
  std::optional<int64_t> recordedRows;
  if (auto quantized = quantization::QuantizedProduct::get(root)) {
    recordedRows = quantized->plannedRows;
    for (unsigned d : quantized->product.rows)
      *recordedRows /= std::max<int64_t>(1, quantized->product.extents[d]);
  }

  SmallVector<Loop> loops = getPlannedLoops(root, options, recordedRows);
  if (auto sparse = sparseRoots.lookup(root))
    for (auto [loop, size] : llvm::zip(loops, sparse->described.nest.loopSizes))
      loop.extent = loop.isDynamic ? size : loop.extent;
  return loops;
}

/// The product that `root` is, if its kernel is to decode the weights itself.
/// Floats of 16 bits need no decoding: they fuse as any widened constant does.
static std::optional<quantization::QuantizedProduct>
getCodedProduct(Operation *root) {
  auto quantized = quantization::QuantizedProduct::get(root);
  if (!quantized || !quantized->format->layout.isInteger() ||
      quantized->dequantize->hasAttr(kScheduleAttrName) ||
      (quantized->product.batch.empty() && quantized->product.columns.empty()))
    return std::nullopt;
  // A schedule that names no algorithm is for the ops as they are written.
  auto schedule = root->getAttrOfType<DictionaryAttr>(kScheduleAttrName);
  auto algorithm = schedule ? schedule.getAs<StringAttr>("algorithm") : nullptr;
  if (schedule && (!algorithm || algorithm == "direct"))
    return std::nullopt;
  return quantized;
}

static void readAsCodes(KernelDraft &draft, int operand,
                        const quantization::QuantizedProduct &quantized) {
  Operand &weights = draft.kernel.operands[operand];
  weights.coded = std::make_shared<CodedWeights>(
      CodedWeights{quantized.format, quantized.product.shape().depth,
                   quantized.roundsActivations, quantized.parts});
  // Nothing is left of the ops that would make floats of the weights.
  for (Value view = weights.value; view; view = viewSource(view)) {
    draft.kernel.fused.push_back(view.getDefiningOp());
    draft.kernel.partialOps[view.getDefiningOp()] = 0;
  }
}

KernelDraft &Fuser::startDraft(Operation *root) {
  auto coded = options.isUnoptimized || options.backEnd == BackEnd::Loops
                   ? std::nullopt
                   : getCodedProduct(root);
  auto onLoad = [this, coded](KernelDraft &draft, int operand) {
    const Operand &input = draft.kernel.operands[operand];
    if (coded && input.value == coded->product.weights->get() &&
        input.role == Access::Role::Stream)
      readAsCodes(draft, operand, *coded);
    else
      loads[input.value].push_back({&draft, operand});
  };
  Kernel kernel;
  kernel.root = kernel.last = root;
  kernel.loops = getLoops(root);
  kernel.extentSources = getLoopSources(root);
  kernel.backEnd = options.backEnd;
  kernel.allowsWinograd = options.allowsWinograd;
  kernel.sparse = sparseRoots.lookup(root);
  return drafts.emplace_back(std::move(kernel), onLoad);
}

/// Whether an op that stays uses the elements of `value`.
static bool hasRealUse(Value value,
                       const DenseSet<Operation *> &replaced = {}) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    if (isa<tensor::ExtractOp>(user) && isa<LinalgOp>(user->getParentOp()))
      user = user->getParentOp();
    return !isa<tensor::DimOp>(user) && !replaced.contains(user);
  });
}

bool Fuser::isNeeded(Value value) const {
  return hasRealUse(value, replaced) || !loads.lookup(value).empty();
}

/// Whether `op` walks its result and every operand of that size front to back.
/// A sparse kernel cannot turn its vectors around for any other.
static bool keepsOrder(Operation *op) {
  auto elementwise = dyn_cast<LinalgOp>(op);
  if (!elementwise)
    return true;
  SmallVector<AffineMap> maps = elementwise.getIndexingMapsArray();
  return llvm::all_of(maps, [&](AffineMap map) {
    SmallVector<std::optional<unsigned>> axes;
    for (AffineExpr subscript : map.getResults())
      if (isa<AffineDimExpr>(subscript))
        axes.push_back(maps.back().getResultPosition(subscript));
    return llvm::is_sorted(axes);
  });
}

/// Whether the only use of `value` merges long axes, which no reader can undo.
static bool isMerged(Value value) {
  if (!value.hasOneUse() ||
      !isa<tensor::CollapseShapeOp>(*value.user_begin()) ||
      getSourceMap(*value.use_begin()))
    return false;
  // A product whose batch loop was split, as for grouped heads, does undo it.
  OpOperand *use = &*value.use_begin();
  while (getMovedInput(use->getOwner()) == use && use->getOwner()->hasOneUse())
    use = &*use->getOwner()->use_begin();
  auto reader = dyn_cast<LinalgOp>(use->getOwner());
  return !reader || !quantization::Product::hasBody(reader) ||
         !getMovedInput(value.getDefiningOp()) ||
         !llvm::any_of(
             reader.getMatchingIndexingMap(use).getResults().take_front(),
             llvm::IsaPred<AffineBinaryOpExpr>);
}

/// Whether a kernel can write the result of `pad`, with its border.
static bool canWrite(tensor::PadOp pad, Reach reach) {
  return getBorder(pad) &&
         (reach == Reach::Full || pad.getType().hasStaticShape());
}

void Fuser::formGroup(LinalgOp op) {
  std::shared_ptr<const SparseRoot> sparse = sparseRoots.lookup(op);
  auto used = llvm::filter_to_vector(
      op->getResults(), [](Value value) { return hasRealUse(value); });
  if (used.size() != 1 || groupOf.contains(op) || options.isUnoptimized)
    return;
  auto getPad = [&](Value value) {
    auto pad = dyn_cast<tensor::PadOp>(*value.user_begin());
    bool fits = pad && !sparse && value.hasOneUse() &&
                pad->getBlock() == op->getBlock() &&
                canWrite(pad, getReach()) && !pad->hasAttr(kScheduleAttrName);
    return fits ? pad : tensor::PadOp();
  };
  // Other elementwise ops go the other way, into the kernels that read them.
  bool isRoot = op.getNumReductionLoops() ||
                (getPad(used[0]) && countBodyOps(op)) ||
                (getReach() == Reach::Full && !sparse && isMerged(used[0]));
  if (!isRoot ||
      (sparse ? !sparse->kernel.isDirect()
              : bool(findObstacle(op, getReach()))) ||
      llvm::any_of(op.getDpsInitsMutable(),
                   [&](OpOperand &init) { return isScanned(op, init); }))
    return;

  SmallVector<Loop> loops = getLoops(op);
  AffineMap map = op.getIndexingMapMatchingResult(used[0]);
  // The kernel stands where its last op does, and reads everything there.
  SmallVector<Operation *> members = {op};
  auto canEndAt = [&](Operation *last) {
    return llvm::all_of(members, [&](Operation *member) {
      return effects.canDelay(member, last);
    });
  };
  Epilogue epilogue = findEpilogue(
      used[0], apply(map, getIdentity(loops)), loops, [&](Operation *next) {
        members.push_back(next);
        auto body = dyn_cast<LinalgOp>(next);
        return !groupOf.contains(next) && !next->hasAttr(kScheduleAttrName) &&
               !(body &&
                 findObstacle(body, sparse ? Reach::Plain : getReach())) &&
               (!sparse || keepsOrder(next)) && canEndAt(next);
      });
  members.truncate(1 + epilogue.ops.size());
  if (!epilogue.result.use_empty())
    if (tensor::PadOp pad = getPad(epilogue.result); pad && canEndAt(pad))
      epilogue.ops.push_back(pad);
  if (epilogue.ops.empty())
    return;
  Group &group = groups.emplace_back(Group{op, std::move(epilogue)});
  groupOf[op] = &group;
  for (Operation *member : group.epilogue.ops)
    groupOf[member] = &group;
}

static void addPadOutput(KernelDraft &draft, tensor::PadOp pad, Subscript at) {
  int node = draft.addLoad(pad.getSource(), at, Access::Role::Edge);
  for (auto [index, low] : llvm::zip(at, pad.getStaticLow()))
    index.offset += low;
  draft.addOutput(pad.getResult(), at, node);
  draft.kernel.operands.back().border = getBorder(pad);
}

/// The sums of a kernel, over the elements that it reads of `factor`; at
/// most 1.
static double getShareAfterSum(const Operand &factor, ArrayRef<Loop> loops) {
  LoopMask read = 0;
  for (const LinearIndex &index : factor.subscript)
    read |= index.getLoops();
  double share = 1;
  for (auto [d, loop] : llvm::enumerate(loops))
    share *= double(loop.isReduction ? 1 : loop.extent) /
             (has(read, d) ? loop.extent : 1);
  return std::min(share, 1.0);
}

bool Fuser::inlineLoad(Operation *producer, Load load) {
  KernelDraft &draft = *load.draft;
  if (!effects.canDelay(producer, draft.kernel.last) ||
      !canInline(producer, load.get(), draft.kernel))
    return false;
  // Sparse loops read their inputs from memory. Where nothing else fuses, a
  // fill still starts their sums.
  if (const SparseRoot *sparse = draft.kernel.sparse.get();
      sparse ? !sparse->kernel.isDirect() ||
                   load.get().role == Access::Role::Stream
             : options.isUnoptimized && isa<LinalgOp>(producer))
    return false;
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may move.
  Operand operand = load.get();
  Type element = getElementTypeOrSelf(operand.value);
  SplatElementsAttr splat;
  if (auto op = dyn_cast<LinalgOp>(producer)) {
    draft.inlineProducer(load.operand, op);
    // Widening 16-bit weights is part of the product that reads them, and a
    // linear lookup becomes a subscript.
    if (op->hasAttr(quantization::kFormatAttrName) ||
        (isLinearLookup(op) && !op.getNumDpsInputs() &&
         operand.role == Access::Role::Stream))
      draft.kernel.partialOps[op] = 0;
    else if (!options.strictFp && normalizesFactor(op, operand, draft.kernel))
      draft.kernel.partialOps[op] =
          getShareAfterSum(operand, draft.kernel.loops);
    else if (double share = getShareRead(operand, draft.kernel.loops);
             share < 1)
      draft.kernel.partialOps[op] += share;
  } else if (isa<tensor::EmptyOp>(producer)) {
    draft.replaceLoad(load.operand, draft.addZero(element));
  } else if (auto pad = dyn_cast<tensor::PadOp>(producer)) {
    draft.inlinePad(load.operand, pad);
  } else if (auto concat = dyn_cast<tensor::ConcatOp>(producer)) {
    draft.inlineConcat(load.operand, concat);
  } else if (matchPattern(producer, m_Constant(&splat))) {
    // Splat weights stand in for real ones, so they are read like real ones.
    if (operand.role == Access::Role::Stream && splat.getNumElements() > 1)
      return false;
    draft.replaceLoad(
        load.operand,
        draft.kernel.addConstant(splat.getSplatValue<Attribute>(), element));
  } else if (auto inSource = getSourceSubscript(producer, operand.subscript,
                                                draft.kernel.loops)) {
    draft.loadInstead(load.operand, producer->getOperand(0), *inSource);
  } else {
    return false;
  }
  if (!llvm::is_contained(ArrayRef(draft.kernel.fused).take_back(), producer))
    draft.kernel.fused.push_back(producer);
  return true;
}

void Fuser::inlineLoads(Operation *producer) {
  for (Value value : producer->getResults()) {
    // Inlining adds to `loads`, so work on a copy.
    SmallVector<Load, 2> remaining = loads.lookup(value);
    llvm::erase_if(remaining,
                   [&](Load load) { return inlineLoad(producer, load); });
    loads[value] = remaining;
  }
}

void Fuser::visitGroupMember(Operation *op, Group &group) {
  const Epilogue &epilogue = group.epilogue;
  replaced.insert(op);
  if (op == epilogue.ops.back()) {
    KernelDraft &draft = *(group.draft = &startDraft(group.root));
    draft.kernel.last = op;
    if (auto pad = dyn_cast<tensor::PadOp>(op)) {
      draft.kernel.fused.push_back(op);
      return addPadOutput(draft, pad, epilogue.subscript);
    }
    // Other kernels' loads of the result stay loads.
    draft.addOutput(
        epilogue.result, epilogue.subscript,
        draft.addLoad(epilogue.result, epilogue.subscript, Access::Role::Edge));
    inlineLoad(op, loads[epilogue.result].back());
    return;
  }
  if (op != group.root)
    return inlineLoads(op);
  SmallVector<int> totals = group.draft->addRootBody(cast<LinalgOp>(op));
  for (auto [value, total] : llvm::zip(op->getResults(), totals))
    for (Load load : loads.lookup(value))
      group.draft->replaceLoad(load.operand, total);
}

bool Fuser::shouldInline(LinalgOp op) {
  if (op->getNumResults() != 1 || op.getNumReductionLoops() ||
      sparseRoots.lookup(op) ||
      (options.isUnoptimized && !isa<linalg::FillOp>(op)))
    return false;
  // An op with a schedule must end up as a kernel of its own.
  Value value = op->getResult(0);
  if (op->hasAttr(kScheduleAttrName) && !hasRealUse(value, replaced))
    return false;
  SmallVector<Load, 2> users = loads.lookup(value);
  if (llvm::any_of(users, [](Load load) {
        return load.draft->kernel.nodes.size() > kMaxNodes;
      }))
    return false;
  if (countBodyOps(op) == 0 || widensConstants(op) ||
      (getReach() == Reach::Full &&
       (isLinearLookup(op) || onlyWidens(op) || scalesBytes(op))))
    return true;
  if (getReach() == Reach::Full && isCheaperThanLoad(op) &&
      llvm::all_of(users, [](Load load) {
        return load.get().role != Access::Role::Stream ||
               readsOnce(load.get(), load.draft->kernel.loops);
      }))
    return true;
  if (hasRealUse(value, replaced) || (users.size() > 1 && !isCheap(op)))
    return false;
  return llvm::all_of(users, [&](Load load) {
    const Kernel &kernel = load.draft->kernel;
    return kernel.last->getBlock() == op->getBlock() &&
           (readsOnce(load.get(), kernel.loops) ||
            (!options.strictFp && normalizesFactor(op, load.get(), kernel)));
  });
}

/// A fill that nothing reads vanishes into a kernel that overwrites it.
void Fuser::foldOverwrittenFill(Operation *op) {
  if (!isa<linalg::FillOp>(op) || op->use_empty())
    return;
  Operation *user = *op->user_begin();
  for (KernelDraft &draft : llvm::reverse(drafts))
    if (draft.kernel.root == user ||
        llvm::is_contained(draft.kernel.fused, user))
      return draft.kernel.fused.push_back(op);
}

void Fuser::visitLinalg(LinalgOp op) {
  std::shared_ptr<const SparseRoot> sparse = sparseRoots.lookup(op);
  bool isRead = llvm::any_of(op->getResults(),
                             [&](Value value) { return isNeeded(value); });
  const char *obstacle = sparse ? nullptr : findObstacle(op, getReach());
  if (!obstacle)
    obstacle = findOverlap(op, effects.aliases);
  if (!obstacle && !isRead && op->getNumResults() && !isMemoryEffectFree(op))
    obstacle = "it runs only for its assertions";
  if (obstacle) {
    result.declined.emplace_back(op, obstacle);
    return;
  }
  if (shouldInline(op))
    inlineLoads(op);
  bool isOnBuffers = op.hasPureBufferSemantics();
  auto needed = [&](Value value) { return isNeeded(value); };
  // LLVM makes a memset or plain vector stores of a fill.
  if (isa<linalg::FillOp>(op) && options.backEnd == BackEnd::Kernels &&
      !op->hasAttr(kScheduleAttrName) &&
      (isOnBuffers || needed(op->getResult(0))))
    return;
  if (!sparse || sparse->kernel.isDirect())
    replaced.insert(op);
  if (!isOnBuffers && !isRead)
    return foldOverwrittenFill(op);
  if (!isOnBuffers && llvm::none_of(op->getResults(), needed))
    return;

  KernelDraft &draft = startDraft(op);
  Subscript at = getIdentity(draft.kernel.loops);
  SmallVector<int> totals = draft.addRootBody(op);
  for (auto [position, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    Value output = isOnBuffers ? init.get() : op->getResult(position);
    if (!isOnBuffers && !isNeeded(output))
      continue;
    draft.addOutput(output, apply(op.getMatchingIndexingMap(&init), at),
                    totals[position]);
    draft.kernel.operands.back().isScanned = isScanned(op, init);
  }
}

/// Whether the kernels that read a pad or a concatenation should read what it
/// is made of. That saves a copy, and costs some tests near the seams.
bool Fuser::shouldInlinePieces(Operation *op) {
  auto pad = dyn_cast<tensor::PadOp>(op);
  Value value = op->getResult(0);
  if (getReach() != Reach::Full || op->hasAttr(kScheduleAttrName) ||
      hasRealUse(value, replaced) ||
      !(pad ? getBorder(pad) && padsStaticAxes(pad)
            : hasKnownPieces(cast<tensor::ConcatOp>(op))))
    return false;
  return llvm::all_of(loads.lookup(value), [&](Load load) {
    const Kernel &kernel = load.draft->kernel;
    return kernel.nodes.size() <= kMaxNodes &&
           kernel.last->getBlock() == op->getBlock() &&
           canInline(op, load.get(), kernel) &&
           (pad ? readsInWindows : readsOnce)(load.get(), kernel.loops);
  });
}

/// Gives `op` a kernel of its own, if it is a pad, a concatenation, or a slice
/// that has to be copied.
void Fuser::startCopy(Operation *op) {
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
      slice && getReach() == Reach::Full && isReturned(slice) &&
      hasKnownPlace(slice)) {
    replaced.insert(op);
    KernelDraft &draft = startDraft(op);
    Subscript at = getIdentity(draft.kernel.loops);
    Subscript inSource = apply(getSourceMap(slice.getSourceMutable()), at);
    return draft.addOutput(
        slice, at,
        draft.addLoad(slice.getSource(), inSource, Access::Role::Edge));
  }
  auto pad = dyn_cast<tensor::PadOp>(op);
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  if (pad ? !canWrite(pad, getReach())
          : !concat || getReach() != Reach::Full || !hasKnownPieces(concat))
    return;
  replaced.insert(op);
  KernelDraft &draft = startDraft(op);
  Subscript at = getIdentity(draft.kernel.loops);
  if (pad)
    return addPadOutput(draft, pad, at);
  draft.addOutput(concat, at, draft.addPieces(concat, at, Access::Role::Edge));
}

void Fuser::visit(Operation *op) {
  if (Group *group = groupOf.lookup(op))
    return visitGroupMember(op, *group);
  if (auto linalgOp = dyn_cast<LinalgOp>(op))
    return visitLinalg(linalgOp);
  if (op->getNumResults() != 1 || !isa<TensorType>(op->getResult(0).getType()))
    return;
  if (!isa<tensor::PadOp, tensor::ConcatOp>(op) || shouldInlinePieces(op))
    inlineLoads(op);
  if (isNeeded(op->getResult(0)))
    startCopy(op);
  else if (isPure(op))
    replaced.insert(op);
}

/// The stages of a band are neighbours, so each sparse kernel goes ahead of the
/// kernels before it that could be stages. It reads none of their results.
static void moveOutOfBands(MutableArrayRef<Kernel> kernels) {
  auto couldBeStage = [](const Kernel &kernel) {
    return kernel.operands.back().isInternal &&
           llvm::none_of(kernel.operands, std::mem_fn(&Operand::isWeights));
  };
  for (size_t next = 1; next < kernels.size(); ++next)
    for (size_t at = next;
         at > 0 && kernels[at].sparse && couldBeStage(kernels[at - 1]); --at)
      std::swap(kernels[at], kernels[at - 1]);
}

Fusion Fuser::run() {
  // What is inside a linalg op's body stays as it is.
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    ops.push_back(op);
    // An unknown op may be a symbol table, which would hide kernels from calls.
    if (!op->getDialect() && op->getNumRegions() == 1 &&
        options.backEnd == BackEnd::Kernels)
      return WalkResult::skip();
    return isa<LinalgOp, tensor::PadOp>(op) ? WalkResult::skip()
                                            : WalkResult::advance();
  });
  for (Operation *op : ops)
    if (auto linalgOp = dyn_cast<LinalgOp>(op)) {
      if (auto sparse = readSparse ? readSparse(op) : nullptr)
        sparseRoots[op] = std::move(sparse);
      formGroup(linalgOp);
    }
  for (Operation *op : llvm::reverse(ops))
    visit(op);

  for (KernelDraft &draft : llvm::reverse(drafts))
    result.kernels.push_back(draft.finish(options.strictFp));
  // What a sparse kernel touches stays whole, and in its written layout.
  DenseSet<Value> pinned;
  for (const Kernel &kernel : result.kernels)
    for (const Operand &operand : kernel.operands)
      if (kernel.sparse)
        pinned.insert(operand.value);
  for (Kernel &kernel : result.kernels)
    for (Operand &operand : kernel.operands) {
      operand.isInternal = isa<TensorType>(operand.value.getType()) &&
                           !hasRealUse(operand.value, replaced) &&
                           !pinned.contains(operand.value);
      for (Lookup &lookup : operand.lookups)
        lookup.size = getPlannedShape(operand.value, options)[lookup.axis];
    }
  moveOutOfBands(result.kernels);
  std::reverse(result.declined.begin(), result.declined.end());
  return std::move(result);
}

Fusion tiling::fuse(FunctionOpInterface function, const FusionOptions &options,
                    SparseReader readSparse) {
  return Fuser(function, options, readSparse).run();
}
