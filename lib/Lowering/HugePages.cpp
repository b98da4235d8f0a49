// Asks Linux to back large allocations with huge pages, and starts them on a
// page.
//
// A core matches a load with earlier stores by its offset in the page, and may
// make it wait for one that only looks the same. Large blocks all start at
// about the same offset: NumPy's at 16, and one aligned to a line at 64. In
// `y[i] = exp(x[i])`, each load of such an x then waits for the store of the
// step before, which takes 3.7 times as long on a Zen 2. At offset 0, the
// stores are never just ahead of the loads.

#include "Triple.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Lowering/Passes.h"
#include "ridge/Target/Machine.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace ridge {
#define GEN_PASS_DEF_HUGEPAGES
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

// MADV_HUGEPAGE.
static constexpr int kAdvice = 14;
static constexpr StringLiteral kFunctionName = "madvise";

/// Whether `alloc` is large, or is passed to a kernel and may turn out to be.
static bool mayBeLarge(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  int64_t width = getElementBytes(type.getElementType());
  if (!width || type.getMemorySpace() || !type.getLayout().isIdentity())
    return false;
  if (type.hasStaticShape())
    return type.getNumElements() >= Machine::kFreshAllocationBytes / width;
  return llvm::any_of(alloc->getUsers(), llvm::IsaPred<func::CallOp>) &&
         !alloc->hasAttr(
             bufferization::BufferizationDialect::kManualDeallocation);
}

static void advise(memref::AllocOp alloc, func::FuncOp madvise) {
  ImplicitLocOpBuilder b(alloc.getLoc(), alloc->getNextNode());
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(b, value);
  };
  Value bytes = constant(getElementBytes(alloc.getType().getElementType()));
  for (int64_t axis = 0; axis < alloc.getType().getRank(); ++axis)
    bytes = b.createOrFold<arith::MulIOp>(
        bytes, b.createOrFold<memref::DimOp>(alloc, axis));
  Value isLarge =
      arith::CmpIOp::create(b, arith::CmpIPredicate::sge, bytes,
                            constant(Machine::kFreshAllocationBytes));
  b.setInsertionPoint(scf::IfOp::create(b, isLarge).thenYield());

  // The advice must start on a page. To stay inside the block, skip to the next
  // page and leave out the last.
  constexpr int64_t page = Machine::kLargestPageBytes;
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(b, alloc);
  address = arith::AddIOp::create(b, address, constant(page - 1));
  address = arith::AndIOp::create(b, address, constant(-page));
  bytes = arith::SubIOp::create(b, bytes, constant(2 * page));
  Value advice = arith::ConstantIntOp::create(b, kAdvice, 32);
  func::CallOp::create(b, madvise, ValueRange{address, bytes, advice});
}

namespace {
struct HugePages : ridge::impl::HugePagesBase<HugePages> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<memref::AllocOp> allocs;
    for (auto function : module.getOps<func::FuncOp>())
      function.walk([&](memref::AllocOp alloc) {
        if (mayBeLarge(alloc))
          allocs.push_back(alloc);
      });
    if (allocs.empty() || module.lookupSymbol(kFunctionName))
      return;
    // The call passes an address and a size as `index`, which has 64 bits.
    llvm::Triple triple = getTriple(module);
    if (!triple.isOSLinux() || triple.getArchPointerBitWidth() != 64 ||
        triple.isX32())
      return;

    auto b = OpBuilder::atBlockEnd(module.getBody());
    Type index = b.getIndexType(), integer = b.getI32Type();
    auto madvise = func::FuncOp::create(
        b, module.getLoc(), kFunctionName,
        b.getFunctionType({index, index, integer}, integer));
    madvise.setPrivate();
    for (memref::AllocOp alloc : allocs) {
      alloc.setAlignment(std::max<uint64_t>(alloc.getAlignment().value_or(0),
                                            Machine::kPageBytes));
      advise(alloc, madvise);
    }
  }
};
} // namespace
