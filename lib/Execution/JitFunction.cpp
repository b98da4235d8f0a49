// Calls compiled code through its C interface.

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Execution/JitModule.h"

#include "mlir/IR/TypeUtilities.h"

#include <cstring>

using namespace mlir;
using namespace ridge;

// A memref descriptor is these words, then the sizes, then the strides.
enum DescriptorWord { Allocation, Data, Offset, FirstSize };

llvm::Error ridge::checkCallable(Type type) {
  bool plain = type.isIntOrIndexOrFloat();
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    plain = !tensor.getEncoding();
  else if (auto memref = dyn_cast<MemRefType>(type))
    plain = memref.getLayout().isIdentity();
  if (plain && getElementBytes(getElementTypeOrSelf(type)))
    return llvm::Error::success();
  std::string name;
  llvm::raw_string_ostream(name) << type;
  return llvm::createStringError(
      "cannot pass a value of type " + name +
      ": only scalars and dense row-major tensors or memrefs are supported");
}

llvm::Error ridge::checkCallable(FunctionType function) {
  for (Type type :
       llvm::concat<const Type>(function.getInputs(), function.getResults()))
    if (llvm::Error error = checkCallable(type))
      return error;
  return llvm::Error::success();
}

/// Size and alignment of a result in the struct that holds all of them.
static std::pair<size_t, size_t> getLayout(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return {(FirstSize + 2 * shaped.getRank()) * sizeof(intptr_t),
            alignof(intptr_t)};
  return {getElementBytes(type), getElementBytes(type)};
}

/// The allocation behind a result, or null if the result is a memref that views
/// an argument or a global, which are not the caller's to free.
static void *getOwnedAllocation(const char *slot,
                                ArrayRef<HostTensor> arguments) {
  // What upstream's lowering puts in the descriptor of a global.
  constexpr uintptr_t kGlobalMarker = 0xdeadbeef;
  void *allocation = reinterpret_cast<void *const *>(slot)[Allocation];
  bool isBorrowed = reinterpret_cast<uintptr_t>(allocation) == kGlobalMarker ||
                    llvm::any_of(arguments, [&](const HostTensor &argument) {
                      return argument.getData<void>() == allocation;
                    });
  return isBorrowed ? nullptr : allocation;
}

static HostTensor takeResult(Type type, const char *slot,
                             ArrayRef<HostTensor> arguments,
                             void (*release)(void *)) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    HostTensor scalar({}, type);
    std::memcpy(scalar.getData<char>(), slot, getElementBytes(type));
    return scalar;
  }
  const auto *words = reinterpret_cast<const int64_t *>(slot);
  const auto *pointers = reinterpret_cast<char *const *>(slot);
  Type element = shaped.getElementType();
  return {ArrayRef(words + FirstSize, shaped.getRank()), element,
          getOwnedAllocation(slot, arguments),
          pointers[Data] + words[Offset] * getElementBytes(element), release};
}

namespace {
/// The memory that one call reads its arguments from and writes its results to.
struct CallFrame {
  CallFrame(FunctionType type, ArrayRef<HostTensor> arguments);
  CallFrame(const CallFrame &) = delete;

  char *results;
  /// Where in `results` each one lies, and each that is a descriptor.
  SmallVector<size_t, 4> resultOffsets, allocationOffsets;
  SmallVector<void *, 8> packed;

private:
  SmallVector<int64_t, 16> resultStorage;
  SmallVector<SmallVector<int64_t, 11>, 4> descriptors;
  SmallVector<void *, 4> pointers;
};
} // namespace

CallFrame::CallFrame(FunctionType type, ArrayRef<HostTensor> arguments)
    : descriptors(arguments.size()), pointers(arguments.size()) {
  size_t resultBytes = 0;
  for (Type result : type.getResults()) {
    auto [size, alignment] = getLayout(result);
    resultOffsets.push_back(llvm::alignTo(resultBytes, alignment));
    if (isa<ShapedType>(result))
      allocationOffsets.push_back(resultOffsets.back());
    resultBytes = resultOffsets.back() + size;
  }
  resultStorage.resize(resultBytes / sizeof(int64_t) + 1);
  results = reinterpret_cast<char *>(resultStorage.data());

  // The packed entry takes a pointer to each argument of the C interface. That
  // returns a lone scalar, and anything else through a leading pointer.
  bool returnsScalar = type.getNumResults() == 1 && allocationOffsets.empty();
  if (type.getNumResults() && !returnsScalar)
    packed.push_back(&results);
  for (auto [position, argument] : llvm::enumerate(arguments)) {
    if (!isa<ShapedType>(type.getInput(position))) {
      packed.push_back(argument.getData<void>());
      continue;
    }
    auto address = reinterpret_cast<int64_t>(argument.getData<void>());
    descriptors[position] = {address, address, 0};
    llvm::append_range(descriptors[position], argument.getShape());
    descriptors[position].append(getRowMajorStrides(argument.getShape()));
    pointers[position] = descriptors[position].data();
    packed.push_back(&pointers[position]);
  }
  if (returnsScalar)
    packed.push_back(results);
}

std::vector<HostTensor>
JitFunction::operator()(ArrayRef<HostTensor> arguments) const {
  CallFrame frame(type, arguments);
  entry(frame.packed.data());
  std::vector<HostTensor> values;
  for (auto [result, offset] :
       llvm::zip(type.getResults(), frame.resultOffsets))
    values.push_back(
        takeResult(result, frame.results + offset, arguments, release));
  return values;
}

std::function<void()> JitFunction::bind(ArrayRef<HostTensor> arguments) const {
  return [entry = entry, release = release, arguments,
          frame = std::make_shared<CallFrame>(type, arguments)] {
    entry(frame->packed.data());
    for (size_t offset : frame->allocationOffsets)
      release(getOwnedAllocation(frame->results + offset, arguments));
  };
}
