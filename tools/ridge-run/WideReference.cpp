// Turns a module into one that computes the same in f64.
//
// The unoptimized lowering rounds after every step, so on a long sum it is
// often further from the truth than the optimized code: 512 ones add up to 256
// in bf16. The same program in f64 tells which of the two is right.
//
// Types and constants are widened in place. Rounding that the author wrote,
// with `arith.truncf` or around `arith.bitcast`, is kept.

#include "WideReference.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Execution/JitModule.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <limits>

using namespace mlir;
using namespace ridge;

/// The float type in `type`, if it is narrower than f64.
static FloatType getNarrowFloat(Type type) {
  type = getElementTypeOrSelf(type);
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  auto real = dyn_cast<FloatType>(type);
  return real && real.getWidth() < 64 ? real : FloatType();
}

/// Whether `op` would mean something else, or overrun memory, if widened.
static bool dependsOnWidth(Operation *op) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return function.isExternal() &&
           llvm::any_of(llvm::concat<const Type>(function.getArgumentTypes(),
                                                 function.getResultTypes()),
                        getNarrowFloat);
  return op->getName().getDialectNamespace() == "llvm" ||
         llvm::is_contained({"memref.view", "vector.bitcast", "tensor.bitcast",
                             "memref.extract_aligned_pointer_as_index"},
                            op->getName().getStringRef());
}

static Attribute widenElements(ElementsAttr elements, ShapedType wideType) {
  Type element = elements.getElementType();
  if (!hasData(elements) || !getElementBytes(element))
    return {};
  int64_t count = elements.getNumElements();
  std::vector<char> scratch;
  ArrayRef<char> bytes;
  if (auto splat = dyn_cast<SplatElementsAttr>(elements)) {
    count = 1;
    bytes = splat.getRawData();
  } else {
    bytes = getDenseBytes(elements, scratch);
  }
  std::vector<double> values =
      HostTensor(count, element, nullptr, const_cast<char *>(bytes.data()))
          .toDoubles();
  return DenseElementsAttr::getFromRawBuffer(
      wideType, {reinterpret_cast<const char *>(values.data()),
                 values.size() * sizeof(double)});
}

/// Gives a cast, whose types are all widened, its meaning back.
static void restoreCast(Operation *op, Type from, Type to) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Value value = op->getOperand(0);
  if (!isa<arith::ExtFOp>(op)) {
    bool isBitcast = isa<arith::BitcastOp>(op);
    if (Type narrow = isBitcast ? from : to; getNarrowFloat(narrow))
      value = arith::TruncFOp::create(b, narrow, value);
    if (isBitcast)
      value = arith::BitcastOp::create(b, to, value);
    if (getNarrowFloat(to))
      value = arith::ExtFOp::create(b, op->getResult(0).getType(), value);
  }
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

/// Ridge's `exp` flushes results below the least normal f32 to zero.
static void flushToZero(math::ExpOp exp) {
  ImplicitLocOpBuilder b(exp.getLoc(), exp->getNextNode());
  auto constant = [&](double value) -> Value {
    TypedAttr attribute = b.getF64FloatAttr(value);
    if (auto shaped = dyn_cast<ShapedType>(exp.getType()))
      attribute = DenseElementsAttr::get(shaped, value);
    return arith::ConstantOp::create(b, attribute);
  };
  auto isTiny =
      arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, exp,
                            constant(std::numeric_limits<float>::min()));
  auto flushed = arith::SelectOp::create(b, isTiny, constant(0), exp);
  exp.getResult().replaceUsesWithIf(flushed, [&](OpOperand &use) {
    return use.getOwner() != isTiny && use.getOwner() != flushed;
  });
}

static void widenTypes(AttrTypeReplacer &replacer, Type f64) {
  replacer.addReplacement([=](FloatType type) -> Type {
    return getNarrowFloat(type) ? f64 : type;
  });
  replacer.addReplacement([=](FloatAttr real) -> Attribute {
    return getNarrowFloat(real.getType())
               ? FloatAttr::get(f64, real.getValueAsDouble())
               : real;
  });
  replacer.addReplacement([&replacer](ElementsAttr elements) {
    Attribute result = elements;
    if (getNarrowFloat(elements.getType())) {
      auto type = cast<ShapedType>(replacer.replace(elements.getType()));
      if (auto sparse = dyn_cast<SparseElementsAttr>(elements))
        result = SparseElementsAttr::get(
            type, sparse.getIndices(),
            cast<DenseElementsAttr>(replacer.replace(sparse.getValues())));
      else if (Attribute wide = widenElements(elements, type))
        result = wide;
    }
    return std::pair(result, WalkResult::skip());
  });
}

static LogicalResult widen(ModuleOp module, AttrTypeReplacer &replacer) {
  SmallVector<std::tuple<Operation *, Type, Type>> casts;
  SmallVector<math::ExpOp> exps;
  bool isPossible = true;
  module.walk([&](Operation *op) {
    isPossible &= !dependsOnWidth(op);
    if (isa<arith::ExtFOp, arith::TruncFOp, arith::BitcastOp>(op))
      casts.emplace_back(op, op->getOperand(0).getType(),
                         op->getResult(0).getType());
    if (auto exp = dyn_cast<math::ExpOp>(op);
        exp && getNarrowFloat(exp.getType())) {
      auto shaped = dyn_cast<ShapedType>(exp.getType());
      if (!shaped || shaped.hasStaticShape())
        exps.push_back(exp);
    }
  });
  if (!isPossible)
    return failure();
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  for (auto [op, from, to] : casts)
    restoreCast(op, from, to);
  llvm::for_each(exps, flushToZero);
  return verify(module);
}

std::optional<std::vector<HostTensor>>
ridge::callInF64(ModuleOp module, StringRef name,
                 ArrayRef<HostTensor> arguments) {
  MLIRContext *context = module.getContext();
  // A module that cannot be widened is no fault of its author's.
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  AttrTypeReplacer replacer;
  widenTypes(replacer, Float64Type::get(context));
  if (failed(widen(module, replacer)))
    return std::nullopt;
  auto jit = expectedToOptional(JitModule::compile(module, ""));
  auto function = jit ? expectedToOptional(jit->lookup(name)) : std::nullopt;
  if (!function)
    return std::nullopt;

  std::vector<HostTensor> wide;
  for (auto [type, argument] :
       llvm::zip_equal(function->getType().getInputs(), arguments)) {
    HostTensor &copy =
        wide.emplace_back(argument.getShape(), getElementTypeOrSelf(type));
    if (getNarrowFloat(argument.getElementType()))
      llvm::copy(argument.toDoubles(), copy.getData<double>());
    else
      llvm::copy(argument.getBytes(), copy.getData<char>());
  }
  // A memref result may view a global, which goes with the compiled code.
  std::vector<HostTensor> outputs;
  for (const HostTensor &result : (*function)(wide))
    outputs.push_back(result.clone());
  for (auto [type, argument] : llvm::zip(function->getType().getInputs(), wide))
    if (isa<MemRefType>(type))
      outputs.push_back(std::move(argument));
  return outputs;
}
