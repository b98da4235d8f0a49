// Keeps automatic deallocation away from the buffers that a program manages.
//
// Upstream's deallocation frees every alloc that is not marked as manual. It
// also takes each memref that a call returns to be the caller's, and so makes
// each function return a copy of what it does not own. A program that frees its
// own memrefs wants neither, yet the buffers of its tensors, which look the
// same after bufferization, must still be freed. So its allocs and results are
// marked beforehand, and the marked results are disguised as another type while
// upstream's deallocation runs.

#include "ManualMemory.h"

#include "Analysis/Effects.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

/// On a function or an indirect call: whether each result is a manual memref.
static constexpr StringLiteral kManualResultsAttrName = "ridge.manual_results";

static bool isMemRef(Type type) { return isa<BaseMemRefType>(type); }

static void markManual(Operation *op) {
  op->setAttr(BufferizationDialect::kManualDeallocation,
              UnitAttr::get(op->getContext()));
}

/// Whether the module frees buffers itself, or passes them around in ways that
/// automatic deallocation would change by copying.
static bool managesItsBuffers(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        auto function = dyn_cast<FunctionOpInterface>(op);
        bool manages =
            function
                ? !function.isPublic() &&
                      llvm::any_of(function.getResultTypes(), isMemRef)
                : isa<memref::DeallocOp, memref::ReallocOp>(op) &&
                      !op->hasAttr(BufferizationDialect::kManualDeallocation);
        return manages ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static void expandReallocs(ModuleOp module) {
  MLIRContext *context = module.getContext();
  RewritePatternSet patterns(context);
  memref::populateExpandReallocPatterns(patterns, /*emitDeallocs=*/true);
  ConversionTarget target(*context);
  target.addIllegalOp<memref::ReallocOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  (void)applyPartialConversion(module, target, std::move(patterns));
}

/// Whether the program may free `buffer`, or return it from its function.
static bool isGivenAway(Value buffer, const BufferViewFlowAnalysis &flow,
                        Aliases &aliases) {
  SetVector<Value> entries;
  entries.insert(buffer);
  for (size_t next = 0; next < entries.size(); ++next)
    for (Value alias : flow.resolve(entries[next]))
      for (OpOperand &use : alias.getUses()) {
        Operation *user = use.getOwner();
        if (!isMemRef(alias.getType()))
          break;
        if (isa<memref::DeallocOp>(user) ||
            (next == 0 && isa<func::ReturnOp>(user)))
          return true;
        if (auto call = dyn_cast<func::CallOp>(user))
          if (FunctionOpInterface callee = aliases.getCallee(call))
            entries.insert(callee.getArgument(use.getOperandNumber()));
      }
  return false;
}

/// The buffer of a tensor may be an argument, a constant or part of the arena,
/// so a program that will free it gets an allocation of its own.
static void copyToManualBuffer(bufferization::ToBufferOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type || op.getTensor().getDefiningOp<bufferization::ToTensorOp>())
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  SmallVector<Value> sizes;
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    if (type.isDynamicDim(axis))
      sizes.push_back(tensor::DimOp::create(b, op.getTensor(), axis));
  MemRefType dense = MemRefType::Builder(type).setLayout({});
  if (!memref::CastOp::areCastCompatible(dense, type))
    return;
  Value buffer = memref::AllocOp::create(b, dense, sizes);
  bufferization::MaterializeInDestinationOp::create(b, op.getTensor(), buffer)
      .setWritable(true);
  op.replaceAllUsesWith(b.createOrFold<memref::CastOp>(type, buffer));
  op.erase();
}

/// Whether what `function` returns at `position` comes from the heap, and is no
/// earlier result.
static bool returnsAllocation(FunctionOpInterface function, unsigned position,
                              Aliases &aliases) {
  return llvm::all_of(
      function.getFunctionBody().getOps<func::ReturnOp>(), [&](Operation *ret) {
        Value result = ret->getOperand(position);
        for (Value earlier : ret->getOperands().take_front(position))
          if (aliases.mayAlias(result, earlier))
            return false;
        return llvm::all_of(
            aliases.getOrigins(result), [](Aliases::Origin origin) {
              return isa_and_nonnull<memref::AllocOp, bufferization::CloneOp,
                                     func::CallOp>(
                  dyn_cast_if_present<Operation *>(origin));
            });
      });
}

static void markFunction(FunctionOpInterface function, Aliases &aliases) {
  Builder b(function.getContext());
  auto isTensor = llvm::IsaPred<TensorType>;
  bool usesTensors = llvm::any_of(function.getArgumentTypes(), isTensor);
  function.walk([&](Operation *op) {
    usesTensors |= llvm::any_of(op->getResultTypes(), isTensor);
    if (isa<memref::AllocOp, memref::DeallocOp, bufferization::CloneOp>(op))
      markManual(op);
    else if (isa<func::CallIndirectOp>(op))
      op->setAttr(kManualResultsAttrName,
                  b.getDenseBoolArrayAttr(
                      llvm::map_to_vector(op->getResultTypes(), isMemRef)));
  });
  if (!usesTensors && !function.isExternal())
    function->setAttr(kManualMemoryAttrName, b.getUnitAttr());

  // The outside frees each result, so it gets a copy of an argument or global.
  SmallVector<bool> results;
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    results.push_back(isMemRef(type) &&
                      (!usesTensors || !function.isPublic() ||
                       returnsAllocation(function, position, aliases)));
  if (llvm::is_contained(results, true))
    function->setAttr(kManualResultsAttrName, b.getDenseBoolArrayAttr(results));
}

void ridge::markManualMemory(ModuleOp module) {
  if (!managesItsBuffers(module))
    return;
  expandReallocs(module);
  auto functions = llvm::filter_to_vector(
      module.getOps<FunctionOpInterface>(),
      [](Operation *function) { return !function->hasAttr(kKernelAttrName); });

  BufferViewFlowAnalysis flow(module);
  Aliases aliases;
  SmallVector<bufferization::ToBufferOp> givenAway;
  for (FunctionOpInterface function : functions)
    function.walk([&](bufferization::ToBufferOp op) {
      if (isGivenAway(op.getResult(), flow, aliases))
        givenAway.push_back(op);
    });
  llvm::for_each(givenAway, copyToManualBuffer);
  for (FunctionOpInterface function : functions)
    markFunction(function, aliases);
}

bool ridge::isManualResult(Operation *function, unsigned position) {
  auto marks =
      function->getAttrOfType<DenseBoolArrayAttr>(kManualResultsAttrName);
  return marks && position < marks.size() && marks[position];
}

void ridge::dropManualResultMarks(Operation *function,
                                  const BitVector &dropped) {
  if (!function->hasAttr(kManualResultsAttrName))
    return;
  SmallVector<bool> marks;
  for (unsigned position = 0; position < dropped.size(); ++position)
    if (!dropped[position])
      marks.push_back(isManualResult(function, position));
  function->setAttr(kManualResultsAttrName,
                    DenseBoolArrayAttr::get(function->getContext(), marks));
}

/// Makes the manual memrefs that are returned, and that calls give, pass as
/// tuples. What comes out of a tuple belongs to no block, and is not freed.
static void disguiseResults(FunctionOpInterface function,
                            SymbolTableCollection &symbols) {
  auto convert = [](OpBuilder &b, Type type, Value value) {
    auto cast =
        UnrealizedConversionCastOp::create(b, value.getLoc(), type, value);
    cast->setAttr(kManualResultsAttrName, b.getUnitAttr());
    return cast.getResult(0);
  };
  OpBuilder b(function);
  function.walk([&](CallOpInterface call) {
    Operation *callee = call.resolveCallableInTable(&symbols);
    b.setInsertionPointAfter(call);
    for (OpResult result : call->getResults()) {
      Type type = result.getType();
      if (!isMemRef(type) ||
          !isManualResult(callee ? callee : call, result.getResultNumber()))
        continue;
      result.setType(b.getTupleType(type));
      Value memref = convert(b, type, result);
      result.replaceAllUsesExcept(memref, memref.getDefiningOp());
    }
  });
  for (auto ret : function.getFunctionBody().getOps<func::ReturnOp>()) {
    b.setInsertionPoint(ret);
    for (OpOperand &result : ret->getOpOperands())
      if (isManualResult(function, result.getOperandNumber()))
        result.set(
            convert(b, b.getTupleType(result.get().getType()), result.get()));
  }
}

static void revealResults(FunctionOpInterface function) {
  function.walk([](UnrealizedConversionCastOp cast) {
    if (!cast->hasAttr(kManualResultsAttrName))
      return;
    Value source = cast.getOperand(0);
    if (isa<TupleType>(source.getType()))
      source.setType(cast.getType(0));
    cast.getResult(0).replaceAllUsesWith(source);
    cast.erase();
  });
}

LogicalResult
ridge::freeAutomaticMemory(ModuleOp module,
                           ArrayRef<FunctionOpInterface> functions) {
  SymbolTableCollection symbols;
  for (FunctionOpInterface function : functions) {
    Type type = function.getFunctionType();
    disguiseResults(function, symbols);
    LogicalResult freed = bufferization::deallocateBuffersOwnershipBased(
        function, bufferization::DeallocationOptions(), symbols);
    revealResults(function);
    function.setType(type);
    if (failed(freed))
      return failure();
  }
  module.walk([](Operation *op) { op->removeAttr(kManualResultsAttrName); });
  return success();
}
