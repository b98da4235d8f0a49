// Calibrates a function on the calls that some files hold.

#include "Actions.h"

#include "Execution/Program/Calibrate.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Data/TensorFile.h"
#include "ridge/Execution/HostTensor.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Support/AtomicFile.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;

// As in the Python package, which holds some of them out.
static constexpr int64_t kLeastCalls = 8;

/// Reads an argument of `type` for each call.
static llvm::Expected<DenseTensor> readCalls(StringRef path, Type type) {
  if (llvm::Error error = checkCallable(type))
    return error;
  std::optional<ScalarType> scalar = getScalarType(getElementTypeOrSelf(type));
  SmallVector<int64_t> shape = {ShapedType::kDynamic};
  if (auto shaped = dyn_cast<ShapedType>(type))
    llvm::append_range(shape, shaped.getShape());
  if (!scalar || shape.size() > kMaxProgramRank)
    return llvm::createStringError("files cannot hold its type");
  return readDenseTensor(path, shape, *scalar);
}

/// The relative RMS error of the worst result that holds floats.
static double measureError(TypeRange types, ArrayRef<PortType> ports,
                           ArrayRef<ProgramTensor> got,
                           ArrayRef<ProgramTensor> want) {
  double worst = 0;
  for (auto [position, type] : llvm::enumerate(types)) {
    auto view = [&, position = position, type = type](auto results) {
      const ProgramTensor &tensor = results[position];
      return HostTensor(ArrayRef(tensor.shape, ports[position].shape.size()),
                        getElementTypeOrSelf(type), nullptr, tensor.data);
    };
    if (isa<FloatType, ComplexType>(getElementTypeOrSelf(type)))
      worst = std::max(worst, compare(view(got), view(want)).relativeRms);
  }
  return worst;
}

llvm::Error ridge::calibrateModule(const RunOptions &options, ModuleOp module,
                                   llvm::MemoryBufferRef source) {
  if (llvm::Error error = checkWritable(options.calibrate))
    return error;
  llvm::Expected<func::FuncOp> function = findEntry(module, options.function);
  if (!function)
    return function.takeError();
  if (options.inputs.size() != function->getNumArguments() ||
      options.inputs.empty())
    return llvm::createStringError(
        "--calibrate needs one --input file for each of the function's " +
        Twine(function->getNumArguments()) + " arguments, and has " +
        Twine(options.inputs.size()));

  std::vector<DenseTensor> files(options.inputs.size());
  Calibration calibration;
  for (auto [position, file] : llvm::enumerate(files)) {
    auto fail = [position = position](const Twine &message) {
      return llvm::createStringError("argument " + Twine(position) + ": " +
                                     message);
    };
    if (llvm::Error error = readCalls(options.inputs[position],
                                      function->getArgumentTypes()[position])
                                .moveInto(file))
      return fail(toString(std::move(error)) +
                  "; --calibrate takes one more axis, for the calls");
    int64_t calls = file.shape[0];
    if (calls < kLeastCalls || calls != files[0].shape[0] || file.bytes.empty())
      return fail("it has " + Twine(calls) + " calls; every argument needs " +
                  "the same number, of at least " + Twine(kLeastCalls) +
                  ", with some elements");
    calibration.calls.resize(calls);
    for (auto [number, call] : llvm::enumerate(calibration.calls)) {
      call.push_back({&file.bytes[file.bytes.size() / calls * number]});
      llvm::copy(ArrayRef(file.shape).drop_front(), call.back().shape);
    }
  }
  calibration.measure = [&](auto ports, auto got, auto want) {
    return measureError(function->getResultTypes(), ports, got, want);
  };

  ProgramRequest request{llvm::MemoryBuffer::getMemBuffer(source)};
  request.function = options.function;
  request.options = options.strictFp ? "strict-fp=true" : "";
  request.onStep = [](StringRef) {};
  auto statistics = calibrate(request, calibration);
  if (!statistics)
    return statistics.takeError();
  return statistics->write(options.calibrate);
}
