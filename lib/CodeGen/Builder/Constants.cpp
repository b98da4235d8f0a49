// Makes tensor constants from raw bytes.

#include "ridge/CodeGen/Builder/Constants.h"

#include "ridge/Analysis/ConstantView.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/MemAlloc.h"

using namespace mlir;

// Up to a page, data stays inline, where a reader of the IR can see it.
static constexpr size_t kInlineBytes = 4096;

TypedAttr
ridge::createElements(RankedTensorType type, StringRef name,
                      function_ref<void(MutableArrayRef<char>)> write) {
  size_t size = type.getNumElements() * getElementBytes(type.getElementType());
  // A large block comes zeroed from the system, so `write` touches it first.
  AsmResourceBlob blob = UnmanagedAsmResourceBlob::allocateWithAlign(
      {static_cast<char *>(llvm::safe_calloc(size, 1)), size},
      alignof(std::max_align_t),
      [](void *data, size_t, size_t) { std::free(data); },
      /*dataIsMutable=*/true);
  write(blob.getMutableData());
  if (type.getElementType().isInteger(1)) {
    SmallVector<bool> bits(blob.getData().begin(), blob.getData().end());
    return DenseElementsAttr::get(type, ArrayRef<bool>(bits));
  }
  if (size <= kInlineBytes)
    return DenseElementsAttr::getFromRawBuffer(type, blob.getData());
  return DenseResourceElementsAttr::get(type, name, std::move(blob));
}
