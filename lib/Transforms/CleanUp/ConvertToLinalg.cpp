// The pass ridge-convert-to-linalg.
//
// Upstream's conversions fail a whole function for one op that they cannot
// take, and some of them leave IR that does not verify. So each op is converted
// on trial, as a copy in a function of its own:
//
//   func.func @trial(%a: ..., %b: ...) {
//     %zero = "tosa.const"() ...  // Conversions need to see constants.
//     %r = tosa.matmul %a, %b, %zero, %zero
//     return %r
//   }
//
// The body of that function replaces the op only if all of it converted.

#include "ridge/Transforms/CleanUp/Passes.h"

#include "ridge/CodeGen/Builder/DeadOps.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Quant/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/RegionUtils.h"

namespace ridge {
#define GEN_PASS_DEF_CONVERTTOLINALG
#include "ridge/Transforms/CleanUp/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static bool isTosa(Operation *op) {
  return isa_and_nonnull<tosa::TosaDialect>(op->getDialect());
}

static bool isArithmeticOnTensors(Operation *op) {
  return isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         OpTrait::hasElementwiseMappableTraits(op) &&
         isa<TensorType>(op->getResult(0).getType());
}

/// Shapes are constants that go with the ops that use them.
static bool needsConversion(Operation *op) {
  return (isTosa(op) && !op->hasTrait<OpTrait::tosa::TosaShapeOperator>()) ||
         isa<quant::QuantizeCastOp, quant::DequantizeCastOp>(op) ||
         (isa<linalg::SoftmaxOp>(op) && op->getNumResults()) ||
         isArithmeticOnTensors(op);
}

/// TOSA takes scales and zero points as operands, so to its ops a quantized
/// tensor is just its stored integers.
static Type getStorageType(Type type) {
  Type stored = quant::QuantizedType::castToStorageType(type);
  return stored ? stored : type;
}

/// Why upstream's conversions cannot be trusted with `op`; null if they can.
static const char *findObstacle(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types) {
    if (isa<UnrankedTensorType>(type))
      return "a tensor has no rank; infer its shape first";
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      return "a tensor is sparse or has some other encoding";
    auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type));
    if (isTosa(op) && (getElementTypeOrSelf(type).isUnsignedInteger() ||
                       (quantized && !quantized.isSigned())))
      return "its elements are unsigned; make them signless first";
  }
  return nullptr;
}

/// `value` as a `type` that has the same stored integers.
static Value castStorage(OpBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return quant::StorageCastOp::create(b, value.getLoc(), type, value);
}

/// A function that does what `op` does. `arguments` gets what to call it with.
static OwningOpRef<func::FuncOp>
createTrial(Operation *op, SmallVectorImpl<Value> &arguments) {
  OpBuilder b(op->getContext());
  auto trial =
      func::FuncOp::create(op->getLoc(), "trial", b.getFunctionType({}, {}));
  Block *body = trial.addEntryBlock();
  b.setInsertionPointToEnd(body);
  IRMapping mapping;
  auto getTrialType = [&](Value value) {
    return isTosa(op) ? getStorageType(value.getType()) : value.getType();
  };
  auto clone = [&](Operation *original) {
    Operation *copy = b.clone(*original, mapping);
    for (Value result : copy->getResults())
      result.setType(getTrialType(result));
    return copy;
  };
  llvm::SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  for (Value input : inputs) {
    if (isTosa(op) && matchPattern(input, m_Constant())) {
      clone(input.getDefiningOp());
      continue;
    }
    mapping.map(input, body->addArgument(getTrialType(input), input.getLoc()));
    arguments.push_back(input);
  }
  ValueRange results = clone(op)->getResults();
  func::ReturnOp::create(b, op->getLoc(), results);
  trial.setType(b.getFunctionType(body->getArgumentTypes(), results));
  return trial;
}

/// The op of `body` that does most of the work, or null if it has none.
static Operation *findMainOp(Block &body) {
  auto getRank = [](Operation *op) -> int {
    auto nest = dyn_cast_or_null<linalg::LinalgOp>(op);
    return nest ? nest.getNumLoops() : -1;
  };
  Operation *main = nullptr;
  for (Operation &op : body.without_terminator())
    if (getRank(&op) >= getRank(main))
      main = &op;
  return main;
}

/// Moves the body of `trial` into the place of `op`.
static void adopt(func::FuncOp trial, ArrayRef<Value> arguments,
                  Operation *op) {
  Block &body = trial.front();
  if (Operation *main = findMainOp(body))
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      main->setDiscardableAttr(attribute.getName(), attribute.getValue());
  OpBuilder b(op);
  for (auto [inside, outside] : llvm::zip(body.getArguments(), arguments))
    inside.replaceAllUsesWith(castStorage(b, outside, inside.getType()));
  Operation *exit = body.getTerminator();
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         exit->getIterator());
  for (auto [old, result] : llvm::zip(op->getResults(), exit->getOperands()))
    old.replaceAllUsesWith(castStorage(b, result, old.getType()));
  op->erase();
}

/// A fill fuses into the op that reads it, and a splat does not.
static LogicalResult fillInstead(tensor::SplatOp splat,
                                 PatternRewriter &rewriter) {
  Value empty = tensor::EmptyOp::create(
      rewriter, splat.getLoc(), splat.getType(), splat.getDynamicSizes());
  rewriter.replaceOpWithNewOp<linalg::FillOp>(splat, splat.getInput(), empty);
  return success();
}

static LogicalResult decompose(linalg::SoftmaxOp softmax,
                               PatternRewriter &rewriter) {
  FailureOr<SmallVector<Value>> results = softmax.decomposeOperation(rewriter);
  if (succeeded(results))
    rewriter.replaceOp(softmax, *results);
  return results;
}

/// The quant dialect defines a cast and its inverse to cancel, and upstream's
/// lowering drops both. An op on trial would not see its neighbour.
static void cancelCasts(Operation *root) {
  SmallVector<Operation *> casts;
  root->walk([&](Operation *op) {
    if (!isa<quant::QuantizeCastOp, quant::DequantizeCastOp,
             quant::StorageCastOp>(op))
      return;
    casts.push_back(op);
    SmallVector<OpFoldResult> folded;
    if (succeeded(op->fold(folded)) && !folded.empty())
      if (auto value = dyn_cast<Value>(folded.front()))
        op->getResult(0).replaceAllUsesWith(value);
  });
  for (Operation *op : llvm::reverse(casts))
    if (op->use_empty())
      op->erase();
}

namespace {
struct ConvertToLinalg : ridge::impl::ConvertToLinalgBase<ConvertToLinalg> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<arith::ArithDialect, func::FuncDialect, index::IndexDialect,
                linalg::LinalgDialect, math::MathDialect, quant::QuantDialect,
                scf::SCFDialect, tensor::TensorDialect, tosa::TosaDialect>();
  }

  FrozenRewritePatternSet getPatterns(const TypeConverter &types) {
    RewritePatternSet patterns(&getContext());
    tosa::populateTosaDecomposeTransposeConv(&getContext(), patterns);
    tosa::populateTosaToLinalgNamedConversionPatterns(types, &patterns, {});
    tosa::populateTosaToLinalgConversionPatterns(types, &patterns);
    tosa::populateTosaToTensorConversionPatterns(types, &patterns);
    tosa::populateTosaToArithConversionPatterns(&patterns);
    tosa::populateTosaRescaleToArithConversionPatterns(&patterns);
    tosa::populateTosaToSCFConversionPatterns(&patterns);
    quant::populateLowerQuantOpsPatterns(patterns);
    linalg::populateElementwiseToLinalgConversionPatterns(patterns);
    patterns.add(fillInstead);
    patterns.add(decompose);
    return patterns;
  }

  LogicalResult convert(Operation *op,
                        const FrozenRewritePatternSet &patterns) {
    SmallVector<Value> arguments;
    OwningOpRef<func::FuncOp> trial = createTrial(op, arguments);
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *op) {
      return !needsConversion(op) && !isa<tensor::SplatOp>(op);
    });
    // The errors of a trial are not the user's. Other threads' errors are.
    ScopedDiagnosticHandler quiet(
        &getContext(), [thread = llvm::get_threadid()](Diagnostic &) {
          return success(llvm::get_threadid() == thread);
        });
    if (failed(applyFullConversion(*trial, target, patterns)))
      return failure();
    eraseDeadOps(*trial);
    if (failed(verify(*trial)))
      return failure();
    adopt(*trial, arguments, op);
    return success();
  }

  void runOnOperation() override {
    cancelCasts(getOperation());
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (needsConversion(op) && !isa<tosa::ConstOp>(op) &&
          !op->hasTrait<OpTrait::IsTerminator>())
        ops.push_back(op);
    });
    TypeConverter types;
    tosa::populateTosaTypeConversion(types);
    FrozenRewritePatternSet patterns = getPatterns(types);
    auto tryToConvert = [&](Operation *op) {
      const char *obstacle = findObstacle(op);
      if (!obstacle && failed(convert(op, patterns)))
        obstacle = "upstream has no conversion for this form of it";
      if (obstacle)
        remarkDeclined(op, "ridge-convert", "NotConverted",
                       op->getName().getStringRef() +
                           " is not converted to linalg: " + obstacle);
    };
    llvm::for_each(ops, tryToConvert);

    // Converted ops have their own constants now, and the others keep theirs.
    getOperation().walk([&](Operation *op) {
      if (isa<tosa::ConstOp, tosa::ConstShapeOp>(op) && op->use_empty())
        op->erase();
      else if (isa<tosa::ConstOp>(op) && llvm::none_of(op->getUsers(), isTosa))
        tryToConvert(op);
    });
    // Between two converted ops, the casts to and from a quantized type cancel.
    cancelCasts(getOperation());
  }
};
} // namespace
