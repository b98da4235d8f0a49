// Retypes large LLVM globals as byte arrays.

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace ridge {
#define GEN_PASS_DEF_CONSTANTSTOBYTES
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

// Below this, typed elements cost nothing and are easier to read.
static constexpr int64_t kLargeBytes = 1024;
// No object file holds more, so expanding a larger splat only exhausts memory.
static constexpr int64_t kMaxSplatBytes = int64_t{4} << 30;

static void retypeAsBytes(LLVM::GlobalOp global) {
  auto elements = dyn_cast_or_null<ElementsAttr>(global.getValueOrNull());
  if (!elements || !hasData(elements) ||
      !isa<LLVM::LLVMArrayType>(global.getGlobalType()))
    return;
  int64_t width = getElementBytes(elements.getElementType());
  int64_t size = width * elements.getNumElements();
  // LLVM's translation takes neither sparse elements nor resources of i1.
  if (size == 0 || (size < kLargeBytes && isa<DenseElementsAttr>(elements)))
    return;

  // Zeros need no bytes at all.
  if (auto splat = dyn_cast<SplatElementsAttr>(elements))
    if (size > kMaxSplatBytes ||
        llvm::all_of(splat.getRawData(), [](char bits) { return bits == 0; }))
      return;

  Type byte = IntegerType::get(global.getContext(), 8);
  auto type = RankedTensorType::get({size}, byte);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements)) {
    global.setValueAttr(
        DenseResourceElementsAttr::get(type, resource.getRawHandle()));
  } else {
    global.setValueAttr(
        createElements(type, "ridge_bytes", [&](MutableArrayRef<char> bytes) {
          std::vector<char> scratch;
          llvm::copy(getDenseBytes(elements, scratch), bytes.begin());
        }));
  }
  global.setGlobalType(LLVM::LLVMArrayType::get(byte, size));
  global.setAlignment(
      std::max<uint64_t>(global.getAlignment().value_or(1), width));
}

namespace {
struct ConstantsToBytes : ridge::impl::ConstantsToBytesBase<ConstantsToBytes> {
  void runOnOperation() override {
    for (auto global : getOperation().getOps<LLVM::GlobalOp>())
      retypeAsBytes(global);
  }
};
} // namespace
