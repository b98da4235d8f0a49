// Defines the conversions between 16-bit floats and wider ones.
//
// On an x86-64 CPU with no instruction for one, LLVM calls a routine such as
// `__truncsfbf2` and expects the C compiler's runtime to have it. GCC's gained
// those for f16 in version 12 and those for bf16 in version 13. So each module
// carries its own internal copies, which work on the bits and round to nearest
// even.

#include "CodeGenerator.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

#include <cmath>

using namespace llvm;

namespace {
/// The layout of an IEEE float: a sign, an exponent and a fraction.
struct Format {
  explicit Format(Type *type)
      : bits(type->getPrimitiveSizeInBits()),
        fractionBits(APFloat::semanticsPrecision(type->getFltSemantics()) - 1),
        bias(APFloat::semanticsMaxExponent(type->getFltSemantics())) {}

  uint64_t sign() const { return uint64_t{1} << (bits - 1); }
  uint64_t leastNormal() const { return uint64_t{1} << fractionBits; }
  uint64_t infinity() const { return sign() - leastNormal(); }
  /// The value of the last bit of a subnormal number.
  double leastSubnormal() const {
    return std::ldexp(1.0, 1 - bias - fractionBits);
  }

  int bits, fractionBits, bias;
};
} // namespace

/// The 16 bits of `x` rounded to the type `narrow`.
static Value *roundToNarrow(IRBuilder<> &b, Value *x, Type *narrow) {
  Format from(x->getType()), to(narrow);
  Type *word = b.getIntNTy(from.bits);
  auto constant = [&](uint64_t value) { return ConstantInt::get(word, value); };
  Value *bits = b.CreateBitCast(x, word);
  Value *magnitude = b.CreateAnd(bits, from.sign() - 1);
  int dropped = from.fractionBits - to.fractionBits;
  uint64_t rebias = uint64_t(from.bias - to.bias) << from.fractionBits;

  // Adding just under half of the last kept bit, plus that bit, breaks ties
  // towards even. A carry moves into the exponent, as it should.
  Value *kept = b.CreateLShr(magnitude, dropped);
  Value *result = b.CreateAdd(b.CreateSub(magnitude, constant(rebias)),
                              constant((uint64_t{1} << (dropped - 1)) - 1));
  result = b.CreateLShr(b.CreateAdd(result, b.CreateAnd(kept, 1)), dropped);
  result =
      b.CreateBinaryIntrinsic(Intrinsic::umin, result, constant(to.infinity()));

  // A subnormal result is rounded by the hardware: add a power of two whose
  // last bit is worth the least subnormal, and read off the fraction.
  if (rebias) {
    Value *power = ConstantFP::get(
        x->getType(), std::ldexp(to.leastSubnormal(), from.fractionBits));
    Value *sum = b.CreateFAdd(b.CreateBitCast(magnitude, x->getType()), power);
    result = b.CreateSelect(
        b.CreateICmpULT(magnitude, constant(rebias + from.leastNormal())),
        b.CreateAnd(b.CreateBitCast(sum, word), from.leastNormal() - 1),
        result);
  }
  Value *quietNaN = b.CreateOr(b.CreateAnd(kept, to.leastNormal() - 1),
                               to.infinity() | to.leastNormal() >> 1);
  result = b.CreateSelect(b.CreateICmpUGT(magnitude, constant(from.infinity())),
                          quietNaN, result);
  Value *sign = b.CreateAnd(b.CreateLShr(bits, from.bits - to.bits), to.sign());
  return b.CreateTrunc(b.CreateOr(result, sign), b.getInt16Ty());
}

/// The 32 bits of the f16 `x` as an f32.
static Value *extendHalf(IRBuilder<> &b, Value *x) {
  Type *word = b.getInt32Ty(), *single = b.getFloatTy();
  Format from(x->getType()), to(single);
  Value *bits = b.CreateZExt(b.CreateBitCast(x, b.getInt16Ty()), word);
  Value *magnitude = b.CreateAnd(bits, from.sign() - 1);
  Value *moved = b.CreateShl(magnitude, to.fractionBits - from.fractionBits);
  Value *subnormal =
      b.CreateFMul(b.CreateSIToFP(magnitude, single),
                   ConstantFP::get(single, from.leastSubnormal()));
  Value *result = b.CreateSelect(
      b.CreateICmpULT(magnitude, b.getInt32(from.leastNormal())),
      b.CreateBitCast(subnormal, word),
      b.CreateAdd(moved, b.getInt32((to.bias - from.bias) << to.fractionBits)));
  result =
      b.CreateSelect(b.CreateICmpULT(magnitude, b.getInt32(from.infinity())),
                     result, b.CreateOr(moved, to.infinity()));
  return b.CreateOr(
      result, b.CreateShl(b.CreateAnd(bits, from.sign()), to.bits - from.bits));
}

static bool usesType(Module &module, Type *type) {
  auto has = [&](const Value *value) {
    return value->getType()->getScalarType() == type;
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (has(&instruction) || any_of(instruction.operand_values(), has))
        return true;
  return false;
}

void ridge::defineFloatConversions(Module &module) {
  // Elsewhere the routines have other conventions, and Apple's runtime has all.
  const Triple &triple = module.getTargetTriple();
  if (triple.getArch() != Triple::x86_64 || triple.isOSDarwin())
    return;
  IRBuilder<> b(module.getContext());
  Type *half = b.getHalfTy(), *bfloat = b.getBFloatTy();
  auto define = [&](StringRef name, Type *from, Type *to) {
    if (module.getNamedValue(name))
      return;
    // A bf16 is returned where an f16 is, and moving an f16 calls nothing.
    Type *returned = to == bfloat ? half : to;
    Function *function =
        Function::Create(FunctionType::get(returned, from, /*isVarArg=*/false),
                         GlobalValue::InternalLinkage, name, module);
    b.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function));
    Value *x = function->getArg(0);
    b.CreateRet(b.CreateBitCast(
        from == half ? extendHalf(b, x) : roundToNarrow(b, x, to), returned));
  };
  if (usesType(module, half)) {
    define("__extendhfsf2", half, b.getFloatTy());
    define("__truncsfhf2", b.getFloatTy(), half);
    define("__truncdfhf2", b.getDoubleTy(), half);
  }
  if (usesType(module, bfloat)) {
    define("__truncsfbf2", b.getFloatTy(), bfloat);
    define("__truncdfbf2", b.getDoubleTy(), bfloat);
  }
}
