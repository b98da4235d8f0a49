// The C API for compiling a function, saving it and running it.

#include "ridge-c/Program.h"

#include "Execution/Program/Calibrate.h"
#include "Execution/Program/LibraryPages.h"
#include "Execution/Program/Program.h"

#include "ridge/Support/Version.h"

#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Wrap.h"

using namespace ridge;

static_assert(RIDGE_MAX_RANK == kMaxProgramRank &&
              sizeof(RidgeTensor) == sizeof(ProgramTensor));

namespace {
struct ProgramHandle : Program {
  using Program::Program;
  /// Empty once it is linked.
  std::string whyNotLinked;
};
} // namespace

DEFINE_C_API_PTR_METHODS(RidgeProgram, ProgramHandle)

static void tell(MlirStringCallback callback, llvm::StringRef text,
                 void *userData) {
  if (callback)
    callback(wrap(text), userData);
}

static MlirLogicalResult conclude(llvm::Error error, MlirStringCallback onError,
                                  void *userData) {
  if (!error)
    return mlirLogicalResultSuccess();
  tell(onError, toString(std::move(error)), userData);
  return mlirLogicalResultFailure();
}

const char *ridgeGetVersion() { return getVersion(); }

static llvm::Expected<ProgramRequest>
readRequest(const RidgeCompileRequest *request, void *userData) {
  ProgramRequest own;
  llvm::StringRef path = unwrap(request->path);
  if (request->source.data) {
    own.source =
        llvm::MemoryBuffer::getMemBufferCopy(unwrap(request->source), path);
  } else if (auto file = llvm::MemoryBuffer::getFile(path)) {
    own.source = std::move(*file);
  } else {
    return llvm::createFileError(path, file.getError());
  }
  for (const RidgeWeights &weights :
       llvm::ArrayRef(request->weights, request->numWeights))
    own.weights[unwrap(weights.name)] = {
        static_cast<const char *>(weights.data), weights.bytes};
  own.function = unwrap(request->function);
  own.options = unwrap(request->options);
  own.updates = {request->updates, request->numUpdates};
  own.onStep = [=](llvm::StringRef step) {
    tell(request->onStep, step, userData);
  };
  own.onWarning = [=](llvm::StringRef warning) {
    tell(request->onWarning, warning, userData);
  };
  return own;
}

MlirLogicalResult ridgeCalibrate(const RidgeCompileRequest *request,
                                 const RidgeCalibration *calibration,
                                 MlirStringRef path, MlirStringCallback onError,
                                 void *userData) {
  Calibration inputs;
  const auto *next =
      reinterpret_cast<const ProgramTensor *>(calibration->arguments);
  for (size_t call = 0; call < calibration->numCalls; ++call) {
    inputs.calls.emplace_back(next, next + calibration->numArguments);
    next += calibration->numArguments;
  }
  inputs.comparedResults = calibration->numResults;
  if (calibration->measure)
    inputs.measure = [&](auto, auto got, auto want) {
      return calibration->measure(
          reinterpret_cast<const RidgeTensor *>(got.data()),
          reinterpret_cast<const RidgeTensor *>(want.data()), userData);
    };
  llvm::Expected<ProgramRequest> own = readRequest(request, userData);
  auto statistics = own ? calibrate(*own, inputs) : own.takeError();
  return conclude(statistics ? statistics->write(unwrap(path))
                             : statistics.takeError(),
                  onError, userData);
}

RidgeProgram ridgeProgramCompile(const RidgeCompileRequest *request,
                                 MlirStringCallback onError, void *userData) {
  llvm::Expected<ProgramRequest> own = readRequest(request, userData);
  llvm::Expected<ProgramImage> image =
      own ? compileProgram(std::move(*own)) : own.takeError();
  if (!image) {
    conclude(image.takeError(), onError, userData);
    return {nullptr};
  }
  auto program = std::make_unique<ProgramHandle>(std::move(*image));
  if (llvm::Error error = program->link()) {
    program->whyNotLinked =
        "the program cannot run here: " + toString(std::move(error));
    tell(request->onWarning, program->whyNotLinked, userData);
  }
  return wrap(program.release());
}

RidgeProgram ridgeProgramLoad(MlirStringRef path, MlirStringCallback onError,
                              void *userData) {
  llvm::Expected<ProgramImage> image = ProgramImage::read(unwrap(path));
  auto program =
      image ? std::make_unique<ProgramHandle>(std::move(*image)) : nullptr;
  if (llvm::Error error = program ? program->link() : image.takeError()) {
    conclude(llvm::createFileError(unwrap(path), std::move(error)), onError,
             userData);
    return {nullptr};
  }
  releaseLibraryPages();
  return wrap(program.release());
}

MlirLogicalResult ridgeProgramSave(RidgeProgram program, MlirStringRef path,
                                   MlirStringRef notes,
                                   MlirStringCallback onError, void *userData) {
  return conclude(unwrap(program)->image.write(unwrap(path), unwrap(notes)),
                  onError, userData);
}

void ridgeProgramDestroy(RidgeProgram program) { delete unwrap(program); }

bool ridgeProgramCanRun(RidgeProgram program) {
  return unwrap(program)->isLinked();
}

MlirStringRef ridgeProgramGetNotes(RidgeProgram program) {
  return wrap(llvm::StringRef(unwrap(program)->image.notes));
}

MlirStringRef ridgeProgramGetReport(RidgeProgram program,
                                    MlirStringRef format) {
  const ProgramImage::Sections &sections = unwrap(program)->image.sections;
  auto report = sections.find("report/" + unwrap(format).lower());
  return wrap(report == sections.end() ? llvm::StringRef("") : report->second);
}

size_t ridgeProgramGetNumArguments(RidgeProgram program) {
  return unwrap(program)->image.manifest.arguments.size();
}

size_t ridgeProgramGetNumResults(RidgeProgram program) {
  return unwrap(program)->image.manifest.results.size();
}

static RidgeType wrapType(const PortType &type) {
  RidgeKind kind = type.isScalar()         ? RidgeKindScalar
                   : type.kind == "memref" ? RidgeKindMemRef
                                           : RidgeKindTensor;
  return {kind, wrap(llvm::StringRef(type.element)), type.shape.size(),
          type.shape.data()};
}

RidgeType ridgeProgramGetArgumentType(RidgeProgram program, size_t position) {
  return wrapType(unwrap(program)->image.manifest.arguments[position]);
}

RidgeType ridgeProgramGetResultType(RidgeProgram program, size_t position) {
  return wrapType(unwrap(program)->image.manifest.results[position]);
}

MlirLogicalResult ridgeProgramRun(RidgeProgram program,
                                  const RidgeTensor *arguments,
                                  RidgeTensor *results,
                                  MlirStringCallback onError, void *userData) {
  const ProgramHandle &handle = *unwrap(program);
  return conclude(
      handle.isLinked()
          ? handle.run(reinterpret_cast<const ProgramTensor *>(arguments),
                       reinterpret_cast<ProgramTensor *>(results))
          : llvm::createStringError(handle.whyNotLinked),
      onError, userData);
}

void ridgeResultFree(void *allocation) { MemoryPool::release(allocation); }
