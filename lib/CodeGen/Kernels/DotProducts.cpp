// The instructions that multiply narrow integers and add up their products.

#include "DotProducts.h"

#include "CodedPanels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static int64_t getBits(Value vector) {
  auto type = cast<VectorType>(vector.getType());
  return type.getNumElements() * type.getElementTypeBitWidth();
}

/// Calls an intrinsic that multiplies elements of `fromBits` into `toBits`.
static Value call(KernelBuilder &b, const Twine &name, unsigned fromBits,
                  unsigned toBits, Value sums, Value left, Value right) {
  auto getType = [&](unsigned bits) {
    return VectorType::get(getBits(left) / bits, b.getIntegerType(bits));
  };
  SmallVector<Value> operands(sums ? 1 : 0, sums);
  for (Value factor : {left, right})
    operands.push_back(
        b.createOrFold<vector::BitCastOp>(getType(fromBits), factor));
  return LLVM::CallIntrinsicOp::create(b, getType(toBits),
                                       b.getStringAttr(name), operands)
      .getResult(0);
}

Value tiling::multiplyBytePairs(KernelBuilder &b, Value left, Value right) {
  return call(b,
              getBits(left) == 512 ? "llvm.x86.avx512.pmaddubs.w.512"
                                   : "llvm.x86.avx2.pmadd.ub.sw",
              8, 16, nullptr, left, right);
}

static Value multiplyWordPairs(KernelBuilder &b, Value left, Value right) {
  return call(b,
              getBits(left) == 512 ? "llvm.x86.avx512.pmaddw.d.512"
                                   : "llvm.x86.avx2.pmadd.wd",
              16, 32, nullptr, left, right);
}

Value tiling::addWordPairs(KernelBuilder &b, Value words) {
  return multiplyWordPairs(b, words, splat(b, words.getType(), 1));
}

Value tiling::addDotProducts(KernelBuilder &b, DotUnit unit, int64_t steps,
                             Value sums, Value left, Value right) {
  assert(unit != DotUnit::None && (steps == 4 || unit != DotUnit::Sdot) &&
         "the machine has such a unit");
  if (unit == DotUnit::MultiplyAddPairs)
    return arith::AddIOp::create(
        b, sums,
        steps == 2 ? multiplyWordPairs(b, left, right)
                   : addWordPairs(b, multiplyBytePairs(b, left, right)));
  std::string name = "llvm.aarch64.neon.sdot";
  if (unit == DotUnit::Vnni)
    name = (steps == 2 ? "llvm.x86.avx512.vpdpwssd."
                       : "llvm.x86.avx512.vpdpbusd.") +
           std::to_string(getBits(left));
  return call(b, name, 32 / steps, 32, sums, left, right);
}
