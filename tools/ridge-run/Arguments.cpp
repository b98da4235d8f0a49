// Makes the arguments of the function that ridge-run calls.

#include "Arguments.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Data/TensorFile.h"
#include "ridge/Execution/JitModule.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace ridge;

static std::optional<SmallVector<int64_t>> parseShape(StringRef text) {
  SmallVector<int64_t> shape;
  for (StringRef size : llvm::split(text, 'x'))
    if (size.getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
      return std::nullopt;
  return shape;
}

static llvm::Error checkShape(ArrayRef<int64_t> shape, ShapedType type) {
  if (succeeded(verifyCompatibleShape(shape, type.getShape())))
    return llvm::Error::success();
  std::string message;
  llvm::raw_string_ostream os(message);
  llvm::interleave(shape, os << "shape ", "x");
  os << " does not fit " << type;
  return llvm::createStringError(message);
}

static llvm::Expected<HostTensor> parseScalar(StringRef text, Type type) {
  HostTensor scalar({}, type);
  unsigned width = getElementBytes(type);
  APInt bits;
  if (auto floatType = dyn_cast<FloatType>(type)) {
    APFloat value(floatType.getFloatSemantics());
    if (auto status =
            value.convertFromString(text, APFloat::rmNearestTiesToEven);
        !status)
      return status.takeError();
    bits = value.bitcastToAPInt();
  } else if (int64_t value; !text.getAsInteger(10, value)) {
    bits = APInt(64, value, /*isSigned=*/true).sextOrTrunc(8 * width);
  } else {
    return llvm::createStringError("'" + text + "' is not an integer");
  }
  llvm::StoreIntToMemory(bits, scalar.getData<uint8_t>(), width);
  return scalar;
}

static llvm::Expected<HostTensor> readInput(StringRef path, ShapedType type) {
  std::optional<ScalarType> scalar = getScalarType(type.getElementType());
  if (!scalar)
    return llvm::createStringError("files cannot hold its element type");
  auto file = readDenseTensor(path, type.getShape(), *scalar);
  if (!file)
    return file.takeError();
  HostTensor tensor(file->shape, type.getElementType());
  llvm::copy(file->bytes, tensor.getData<char>());
  return tensor;
}

llvm::Error ridge::writeOutput(const HostTensor &tensor, StringRef path) {
  std::optional<ScalarType> scalar = getScalarType(tensor.getElementType());
  if (!scalar)
    return llvm::createStringError("cannot write '" + path +
                                   "': NumPy lacks the result's element type");
  return writeNpy(path, tensor.getShape(), *scalar, tensor.getBytes());
}

static llvm::Expected<HostTensor> makeArgument(Type type, StringRef input,
                                               const ArgumentSources &sources,
                                               uint64_t seed) {
  if (llvm::Error error = checkCallable(type))
    return error;
  auto shaped = dyn_cast<ShapedType>(type);
  bool given = !input.empty() && input != "-";
  if (!shaped && given)
    return parseScalar(input, type);

  SmallVector<int64_t> shape;
  if (given) {
    auto parsed = parseShape(input);
    if (!parsed)
      return readInput(input, shaped);
    shape = *parsed;
    if (llvm::Error error = checkShape(shape, shaped))
      return error;
  } else if (shaped) {
    if (!shaped.hasStaticShape() && !sources.dynamicSize)
      return llvm::createStringError(
          "its shape is dynamic; give --input=SHAPE or --dynamic-size=N");
    for (int64_t size : shaped.getShape())
      shape.push_back(ShapedType::isDynamic(size) ? *sources.dynamicSize
                                                  : size);
  }
  HostTensor tensor(shape, getElementTypeOrSelf(type));
  fillSeeded(tensor.getBytes(), tensor.getElementType(), seed);
  return tensor;
}

llvm::Expected<std::vector<HostTensor>>
ridge::makeArguments(FunctionType type, const ArgumentSources &sources) {
  if (sources.inputs.size() > type.getNumInputs())
    return llvm::createStringError(Twine(sources.inputs.size()) +
                                   " inputs were given, but the function " +
                                   "takes " + Twine(type.getNumInputs()));
  std::vector<HostTensor> arguments;
  for (auto [position, argumentType] : llvm::enumerate(type.getInputs())) {
    StringRef input;
    if (position < sources.inputs.size())
      input = sources.inputs[position];
    auto argument = makeArgument(argumentType, input, sources,
                                 llvm::rotl(sources.seed, 32) + ~position);
    if (!argument)
      return llvm::createStringError("argument " + Twine(position) + ": " +
                                     llvm::toString(argument.takeError()));
    arguments.push_back(std::move(*argument));
  }
  return arguments;
}
