// The pass ridge-add-versions.
//
// A version is a private copy of a function with the same type, which the later
// steps plan for a size of its own. One that is for a single size casts its
// arguments to that, so it becomes the code that static shapes would get:
//
//   func.func @f(%x: tensor<?x8xf32>) attributes {ridge.versions = [@f.size1]}
//   func.func private @f.size1(%x: tensor<?x8xf32>) {
//     %row = tensor.cast %x : tensor<?x8xf32> to tensor<1x8xf32>
//
// The function itself stays as it is, so reports, expectations and any other
// lowering see what they would without versions. ridge-lower-to-llvm adds the
// branch that picks one.

#include "ridge/Transforms/Optimize/Passes.h"

#include "Analysis/AttributeNames.h"
#include "Planning/Kernels/SizeRanges.h"
#include "Transforms/CleanUp/Rewrites.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Verifier.h"

namespace ridge {
#define GEN_PASS_DEF_ADDVERSIONS
#include "ridge/Transforms/Optimize/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

/// Choices that are written in the IR are for the function as it is, and an
/// encoded argument has no sizes of its own once it is lowered.
static bool mayHaveVersions(func::FuncOp function) {
  auto isEncoded = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.getEncoding();
  };
  WalkResult walk = function.walk([&](Operation *op) {
    return op->hasAttr(tiling::kScheduleAttrName) ||
                   llvm::any_of(op->getOperandTypes(), isEncoded)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return function.isPublic() && function.getBody().hasOneBlock() &&
         !function->hasAttr(kVersionsAttrName) && !walk.wasInterrupted() &&
         llvm::none_of(function.getArgumentTypes(), isEncoded);
}

/// Expectations are about the function that they were written on.
static void dropExpectations(func::FuncOp version) {
  version.walk([](Operation *op) {
    op->setDiscardableAttrs(llvm::filter_to_vector(
        op->getDiscardableAttrs(), [](NamedAttribute attribute) {
          StringRef name = attribute.getName();
          return !isBudget(name) && !isOpExpectation(name) &&
                 !llvm::is_contained({"ridge.expectations", "ridge.holds",
                                      "ridge.origin", "llvm.emit_c_interface"},
                                     name);
        }));
  });
}

/// Gives the tensors of `range` their one size, and the ops what follows from
/// it. Fails if some op is invalid at that size.
static LogicalResult makeStatic(func::FuncOp version, const SizeRange &range) {
  auto b =
      ImplicitLocOpBuilder::atBlockBegin(version.getLoc(), &version.front());
  for (BlockArgument argument : version.getArguments()) {
    auto type = dyn_cast<RankedTensorType>(argument.getType());
    if (!type)
      continue;
    SmallVector<int64_t> shape(type.getShape());
    for (auto [position, axis] : range.axes)
      if (position == argument.getArgNumber())
        shape[axis] = range.least;
    if (type.getShape() == ArrayRef(shape))
      continue;
    auto cast = tensor::CastOp::create(b, type.clone(shape), argument);
    argument.replaceAllUsesExcept(tensor::CastOp::create(b, type, cast), cast);
  }

  propagateStaticSizes(version);
  ScopedDiagnosticHandler quiet(version.getContext(), [](Diagnostic &) {});
  if (failed(verify(version)))
    return failure();
  cleanUp(version, /*strictFp=*/true);
  return success();
}

static std::string explain(const tiling::PlannedVersion &version,
                           bool quantizes) {
  std::string text =
      "a call with " + version.range.describe() +
      " runs a version of its own, whose kernels are predicted to take " +
      formatSeconds(version.seconds) + " at " +
      std::to_string(version.range.planned) + ", and not " +
      formatSeconds(version.unversionedSeconds);
  if (quantizes && version.reboundSeconds)
    text += "; its weights have another bound there, which decides their "
            "precision";
  return text;
}

namespace {
struct AddVersions : ridge::impl::AddVersionsBase<AddVersions> {
  using Base::Base;

  void add(func::FuncOp function, const tiling::PlannedVersion &planned,
           SmallVectorImpl<Attribute> &names) {
    const SizeRange &range = planned.range;
    func::FuncOp version = function.clone();
    version.setName(
        (function.getName() + ".size" + Twine(range.planned)).str());
    version.setPrivate();
    dropExpectations(version);
    version->setAttr(kVersionAttrName, range.toAttribute(&getContext()));
    SymbolTable(getOperation()).insert(version);
    if (range.least == range.most && failed(makeStatic(version, range)))
      return version.erase();
    names.push_back(FlatSymbolRefAttr::get(version));
    remarkChosen(function, "ridge-tiles", "Version",
                 explain(planned, quantize));
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes || !llvm::is_contained({"auto", "always", "never"}, versions)) {
      emitError(module.getLoc(),
                sizes ? "versions must be auto, always or never, not '" +
                            versions + "'"
                      : toString(sizes.takeError()));
      return signalPassFailure();
    }
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    tiling::PlanOptions options;
    options.threads = threads;
    options.strictFp = strictFp;
    options.allowsWinograd = winograd;
    tiling::KernelPlanner planner(codegenTarget(module, *machine), options);
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>())) {
      if (versions == "never" || !mayHaveVersions(function))
        continue;
      SmallVector<Attribute> names;
      for (const tiling::PlannedVersion &version : tiling::planVersions(
               function, {*sizes, quantize, versions == "always"}, planner))
        add(function, version, names);
      if (!names.empty())
        function->setAttr(kVersionsAttrName,
                          ArrayAttr::get(&getContext(), names));
    }
  }
};
} // namespace
