// Links a program's object file into this process, and calls it.

#include "Program.h"

#include "Runtime.h"

#include "ridge/Target/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace ridge;

Program::Program(ProgramImage image) : image(std::move(image)) {}
Program::~Program() { pool->close(); }

static Error checkMachine(const Manifest &manifest,
                          orc::JITTargetMachineBuilder builder) {
  Triple triple(manifest.triple), own = builder.getTargetTriple();
  if (triple.getArch() != own.getArch() ||
      triple.getObjectFormat() != own.getObjectFormat())
    return createStringError("the code is for " + triple.str() +
                             ", and this machine is " + own.str());
  builder.setFeatures(detectHost().features);
  auto machine = builder.createTargetMachine();
  if (!machine)
    return machine.takeError();
  SmallVector<StringRef> lacking(manifest.features.begin(),
                                 manifest.features.end());
  for (const SubtargetFeatureKV &feature :
       (*machine)->getMCSubtargetInfo()->getEnabledProcessorFeatures())
    llvm::erase(lacking, StringRef(feature.Key));
  if (lacking.empty())
    return Error::success();
  return createStringError("the code is for the CPU '" + manifest.cpu +
                           "', and this one lacks " + join(lacking, ", ") +
                           "; compile it for this machine");
}

/// The addresses of the weights and functions that `code` refers to.
static Expected<orc::SymbolMap> resolveImports(const ProgramImage &image,
                                               MemoryBufferRef code,
                                               orc::LLJIT &linker) {
  auto file = object::ObjectFile::createObjectFile(code);
  if (!file)
    return file.takeError();
  orc::SymbolMap addresses;
  for (const object::SymbolRef &symbol : (*file)->symbols()) {
    uint32_t flags = 0;
    StringRef name;
    if (Error error = joinErrors(symbol.getFlags().moveInto(flags),
                                 symbol.getName().moveInto(name)))
      return error;
    if (!(flags & object::SymbolRef::SF_Undefined) || name.empty() ||
        name == "_GLOBAL_OFFSET_TABLE_")
      continue;
    const void *address = nullptr;
    if (auto weights = image.sections.find(("weights/" + name).str());
        weights != image.sections.end())
      address = weights->second.data();
    else if (Error error = findRuntimeSymbol(name).moveInto(address))
      return error;
    addresses[linker.getExecutionSession().intern(name)] = {
        orc::ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported};
  }
  return addresses;
}

Error Program::link() {
  [[maybe_unused]] static const bool hasFailed = InitializeNativeTarget();
  auto builder = orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  if (Error error = checkMachine(image.manifest, *builder))
    return error;
  auto section = image.sections.find("code");
  if (section == image.sections.end())
    return createStringError("the program has no code");
  if (Error error = orc::LLJITBuilder()
                        .setPlatformSetUp(orc::setUpInactivePlatform)
                        .setLinkProcessSymbolsByDefault(false)
                        .create()
                        .moveInto(linker))
    return error;
  MemoryBufferRef code(section->second, "program");
  Expected<orc::SymbolMap> imports = resolveImports(image, code, *linker);
  if (!imports)
    return imports.takeError();
  if (Error error = linker->getMainJITDylib().define(
          orc::absoluteSymbols(std::move(*imports))))
    return error;
  if (Error error = linker->addObjectFile(
          MemoryBuffer::getMemBuffer(code, /*RequiresNullTerminator=*/false)))
    return error;
  Expected<orc::ExecutorAddr> address = linker->lookup(kProgramEntry);
  if (!address)
    return address.takeError();
  entry = address->toPtr<void(void **)>();
  return Error::success();
}

namespace {
/// The start of a memref descriptor. The sizes and the strides follow.
struct DescriptorStart {
  void *allocation;
  char *data;
  int64_t offset;
};

struct Descriptor : DescriptorStart {
  int64_t sizesAndStrides[2 * kMaxProgramRank];
};
} // namespace

static Error describeArgument(const ProgramTensor &tensor, const PortType &type,
                              size_t position, Descriptor &descriptor) {
  descriptor.allocation = descriptor.data = static_cast<char *>(tensor.data);
  descriptor.offset = 0;
  size_t rank = type.shape.size();
  int64_t stride = 1;
  for (size_t axis = rank; axis--;) {
    int64_t size = tensor.shape[axis], expected = type.shape[axis];
    if (size < 0 || (expected >= 0 && size != expected))
      return createStringError(
          "dimension " + Twine(axis) + " of argument " + Twine(position) +
          " must be " +
          (expected < 0 ? "at least 0" : std::to_string(expected)) +
          ", and is " + Twine(size));
    descriptor.sizesAndStrides[axis] = size;
    descriptor.sizesAndStrides[rank + axis] = stride;
    stride *= size;
  }
  return Error::success();
}

/// Makes the result in `slot` the caller's own. A scalar is copied, and so is
/// a memref that views an argument or a global.
static Error takeResult(const char *slot, const PortType &type,
                        ProgramTensor &result, MemoryPool &pool,
                        MemoryPool::Loans &loans) {
  const char *data = slot;
  size_t bytes = type.elementBytes;
  if (!type.isScalar()) {
    DescriptorStart start;
    std::memcpy(&start, slot, sizeof(start));
    std::memcpy(result.shape, slot + sizeof(start),
                type.shape.size() * sizeof(int64_t));
    data = start.data + start.offset * type.elementBytes;
    if (pool.keep(start.allocation, loans)) {
      result.allocation = start.allocation;
      result.data = const_cast<char *>(data);
      return Error::success();
    }
    for (size_t axis = 0; axis < type.shape.size(); ++axis)
      bytes *= result.shape[axis];
  }
  result.data = result.allocation = pool.allocate(bytes, loans);
  if (!pool.keep(result.allocation, loans))
    return createStringError("out of memory: cannot allocate " + Twine(bytes) +
                             " bytes");
  std::copy_n(data, bytes, static_cast<char *>(result.data));
  return Error::success();
}

Error Program::run(const ProgramTensor *arguments,
                   ProgramTensor *results) const {
  assert(entry && "only a linked program can run");
  const Manifest &types = image.manifest;
  // The results come back in one C struct.
  SmallVector<size_t, 8> offsets;
  size_t end = 0;
  for (const PortType &type : types.results) {
    offsets.push_back(
        alignTo(end, type.isScalar() ? type.elementBytes : sizeof(int64_t)));
    end = offsets.back() + (type.isScalar()
                                ? type.elementBytes
                                : sizeof(DescriptorStart) +
                                      2 * type.shape.size() * sizeof(int64_t));
  }
  SmallVector<std::max_align_t, 16> storage;
  storage.resize_for_overwrite(divideCeil(end, sizeof(std::max_align_t)));
  char *slots = reinterpret_cast<char *>(storage.data());

  size_t count = types.arguments.size();
  SmallVector<Descriptor, 4> descriptors;
  descriptors.resize_for_overwrite(count);
  SmallVector<void *, 8> pointers(count), packed;
  bool returnsScalar = offsets.size() == 1 && types.results[0].isScalar();
  if (!offsets.empty() && !returnsScalar)
    packed.push_back(&slots);
  for (size_t i = 0; i < count; ++i) {
    const PortType &type = types.arguments[i];
    if (Error error = describeArgument(arguments[i], type, i, descriptors[i]))
      return error;
    pointers[i] = &descriptors[i];
    packed.push_back(type.isScalar() ? arguments[i].data : &pointers[i]);
  }
  packed.push_back(slots);

  MemoryPool::Loans loans;
  if (Error error = runInRuntime(entry, packed.data(), *pool, loans)) {
    pool->endCall(loans, /*hasFailed=*/true);
    return error;
  }
  for (size_t i = 0; i < offsets.size(); ++i)
    if (Error error = takeResult(slots + offsets[i], types.results[i],
                                 results[i], *pool, loans)) {
      while (i--)
        MemoryPool::release(results[i].allocation);
      pool->endCall(loans, /*hasFailed=*/true);
      return error;
    }
  pool->endCall(loans, /*hasFailed=*/false);
  return Error::success();
}
