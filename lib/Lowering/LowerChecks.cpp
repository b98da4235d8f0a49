// Makes failed asserts and failed allocations call one function.
//
// Upstream's cf.assert prints to stdout, where the abort loses the text, and
// its memref.alloc hands on a null pointer. Here both become
//
//   scf.if %failed { llvm.call @__ridge_fail(%format, %first, %second) }
//
// where the two numbers are what the assert compared, or the bytes asked for.
// The function prints to stderr and aborts, unless the host replaces it.

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/Path.h"

namespace ridge {
#define GEN_PASS_DEF_LOWERCHECKS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using Predicate = arith::CmpIPredicate;

static constexpr int kStandardError = 2;

namespace {
/// Emits calls of the failure function, which it defines on first use.
class Failures {
public:
  explicit Failures(ModuleOp module) : module(module), symbols(module) {}

  /// `format` is for printf, with a %lld for each of at most two `numbers`.
  void failIf(ImplicitLocOpBuilder &b, Value condition, StringRef format,
              ValueRange numbers = {});

private:
  LLVM::LLVMFuncOp declare(StringRef name, LLVM::LLVMFunctionType type);
  LLVM::LLVMFuncOp define();
  LLVM::GlobalOp getText(StringRef format);

  ModuleOp module;
  SymbolTable symbols;
  LLVM::LLVMFuncOp function;
  llvm::StringMap<LLVM::GlobalOp> texts;
};
} // namespace

LLVM::LLVMFuncOp Failures::declare(StringRef name,
                                   LLVM::LLVMFunctionType type) {
  OpBuilder b(module.getContext());
  // The module may declare the same C function, with a type of its own. LLVM
  // drops a leading \1 from a name when it writes the object.
  std::string symbol = (symbols.lookup(name) ? "\1" : "") + name.str();
  auto declared = LLVM::LLVMFuncOp::create(b, module.getLoc(), symbol, type);
  symbols.insert(declared);
  return declared;
}

LLVM::LLVMFuncOp Failures::define() {
  ImplicitLocOpBuilder b(module.getLoc(), module.getContext());
  Type pointer = b.getType<LLVM::LLVMPointerType>(), i32 = b.getI32Type(),
       i64 = b.getI64Type(), nothing = b.getType<LLVM::LLVMVoidType>();
  LLVM::LLVMFuncOp fail =
      declare(kFailureFunctionName,
              LLVM::LLVMFunctionType::get(nothing, {pointer, i64, i64}));
  fail.setLinkage(LLVM::Linkage::Internal);
  fail.setPassthroughAttr(b.getStrArrayAttr({"cold", "noinline", "noreturn"}));
  b.setInsertionPointToStart(fail.addEntryBlock(b));
  SmallVector<Value> arguments = {
      LLVM::ConstantOp::create(b, i32, kStandardError)};
  llvm::append_range(arguments, fail.getArguments());
  LLVM::CallOp::create(
      b,
      declare("dprintf", LLVM::LLVMFunctionType::get(i32, {i32, pointer},
                                                     /*isVarArg=*/true)),
      arguments);
  LLVM::CallOp::create(
      b, declare("abort", LLVM::LLVMFunctionType::get(nothing, {})),
      ValueRange());
  LLVM::UnreachableOp::create(b);
  return fail;
}

LLVM::GlobalOp Failures::getText(StringRef format) {
  LLVM::GlobalOp &global = texts[format];
  if (global)
    return global;
  OpBuilder b(module.getContext());
  std::string text = format.str() + '\n' + '\0';
  global = LLVM::GlobalOp::create(
      b, module.getLoc(), LLVM::LLVMArrayType::get(b.getI8Type(), text.size()),
      /*isConstant=*/true, LLVM::Linkage::Private,
      ("ridge_message_" + Twine(texts.size())).str(), b.getStringAttr(text));
  symbols.insert(global);
  return global;
}

void Failures::failIf(ImplicitLocOpBuilder &b, Value condition,
                      StringRef format, ValueRange numbers) {
  if (matchPattern(condition, m_Zero()))
    return;
  if (!function)
    function = define();
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(scf::IfOp::create(b, condition).thenYield());
  SmallVector<Value> arguments = {
      LLVM::AddressOfOp::create(b, getText(format))};
  for (Value number : numbers)
    arguments.push_back(
        getValueOrCreateCastToIndexLike(b, b.getLoc(), b.getI64Type(), number));
  while (arguments.size() < function.getNumArguments())
    arguments.push_back(arith::ConstantIntOp::create(b, 0, 64));
  LLVM::CallOp::create(b, function, arguments);
}

/// What is true of two numbers for which `predicate` is false.
static StringRef describeViolation(Predicate predicate) {
  switch (predicate) {
  case Predicate::eq:
    return "%lld != %lld";
  case Predicate::ne:
    return "%lld == %lld";
  case Predicate::slt:
    return "%lld >= %lld";
  case Predicate::sle:
    return "%lld > %lld";
  case Predicate::sgt:
    return "%lld <= %lld";
  case Predicate::sge:
    return "%lld < %lld";
  case Predicate::ult:
    return "%lld is not in [0, %lld)";
  case Predicate::ule:
    return "%lld is not in [0, %lld]";
  case Predicate::ugt:
    return "[0, %lld) does not hold %lld";
  case Predicate::uge:
    return "[0, %lld] does not hold %lld";
  }
  llvm_unreachable("unknown predicate");
}

static void lowerAssert(cf::AssertOp assertion, Failures &failures) {
  std::string message, format;
  if (auto place = assertion.getLoc()->findInstanceOf<FileLineColLoc>())
    message = (llvm::sys::path::filename(place.getFilename()) + ":" +
               Twine(place.getLine()) + ":" + Twine(place.getColumn()) + ": ")
                  .str();
  for (char letter : message + assertion.getMsg().str())
    format.append(letter == '%' ? 2 : 1, letter);

  ValueRange numbers;
  if (auto compare = assertion.getArg().getDefiningOp<arith::CmpIOp>())
    if (Type type = compare.getLhs().getType();
        type.isIndex() || type.isInteger(64)) {
      format += (" (" + describeViolation(compare.getPredicate()) + ")").str();
      numbers = compare->getOperands();
    }
  ImplicitLocOpBuilder b(assertion.getLoc(), assertion);
  Value isFalse = b.createOrFold<arith::XOrIOp>(
      assertion.getArg(), arith::ConstantIntOp::create(b, 1, 1));
  failures.failIf(b, isFalse, format, numbers);
  assertion.erase();
}

/// The size of `alloc` in bytes, or the greatest unsigned number if that
/// overflows. A later size of 0 brings it back to 0.
static Value emitBytes(ImplicitLocOpBuilder &b, memref::AllocOp alloc) {
  Type element = alloc.getType().getElementType();
  uint64_t fixed = 1;
  if (element.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(element))
    fixed = DataLayout::closest(alloc).getTypeSize(element).getKnownMinValue();
  for (int64_t size : alloc.getType().getShape())
    if (!ShapedType::isDynamic(size))
      fixed = llvm::SaturatingMultiply<uint64_t>(fixed, size);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(b, value, 64);
  };
  Value bytes = constant(fixed);
  for (Value size : alloc.getDynamicSizes()) {
    auto product = arith::MulUIExtendedOp::create(
        b, bytes, arith::IndexCastOp::create(b, b.getI64Type(), size));
    Value fits =
        arith::CmpIOp::create(b, Predicate::eq, product.getHigh(), constant(0));
    bytes = arith::SelectOp::create(b, fits, product.getLow(), constant(-1));
  }
  return bytes;
}

static void checkAllocation(memref::AllocOp alloc, Failures &failures) {
  ImplicitLocOpBuilder b(alloc.getLoc(), alloc);
  Value bytes = emitBytes(b, alloc);
  Value zero = arith::ConstantIntOp::create(b, 0, 64);
  std::string overflow;
  llvm::raw_string_ostream(overflow) << "out of memory: the size in bytes of a "
                                     << alloc.getType() << " overflows";
  failures.failIf(b, b.createOrFold<arith::CmpIOp>(Predicate::slt, bytes, zero),
                  overflow);

  // Aligning a null pointer leaves it null. For no bytes, null is no failure.
  b.setInsertionPointAfter(alloc);
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(b, alloc);
  Value isNull = arith::CmpIOp::create(b, Predicate::eq, address,
                                       arith::ConstantIndexOp::create(b, 0));
  Value hasBytes = b.createOrFold<arith::CmpIOp>(Predicate::ne, bytes, zero);
  failures.failIf(b, b.createOrFold<arith::AndIOp>(isNull, hasBytes),
                  "out of memory: cannot allocate %lld bytes", bytes);
}

namespace {
struct LowerChecks : ridge::impl::LowerChecksBase<LowerChecks> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function.walk([&](Operation *op) {
        if (isa<cf::AssertOp, memref::AllocOp>(op))
          ops.push_back(op);
      });
    Failures failures(getOperation());
    for (Operation *op : ops) {
      if (auto assertion = dyn_cast<cf::AssertOp>(op))
        lowerAssert(assertion, failures);
      else
        checkAllocation(cast<memref::AllocOp>(op), failures);
    }
  }
};
} // namespace
