// A dense row-major tensor in this process's memory.

#include "ridge/Execution/HostTensor.h"

#include "ridge/Analysis/ConstantView.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MemAlloc.h"

#include <cmath>
#include <cstring>
#include <random>

using namespace mlir;
using namespace ridge;

static constexpr size_t kLineBytes = 64;

static Type getScalarType(Type elementType) {
  auto complex = dyn_cast<ComplexType>(elementType);
  return complex ? complex.getElementType() : elementType;
}

HostTensor::HostTensor(ArrayRef<int64_t> shape, Type elementType,
                       void *allocation, void *data, void (*release)(void *))
    : shape(shape), elementType(elementType), allocation(allocation, release),
      data(data) {}

HostTensor::HostTensor(ArrayRef<int64_t> shape, Type elementType)
    : HostTensor(shape, elementType, nullptr, nullptr) {
  size_t size = getNumElements() * getElementBytes(elementType);
  allocation.reset(llvm::safe_calloc(size + kLineBytes, 1));
  data = static_cast<char *>(allocation.get()) +
         llvm::offsetToAlignedAddr(allocation.get(), llvm::Align(kLineBytes));
}

int64_t HostTensor::getNumElements() const {
  return ShapedType::getNumElements(shape);
}

MutableArrayRef<char> HostTensor::getBytes() const {
  return {getData<char>(),
          static_cast<size_t>(getNumElements() * getElementBytes(elementType))};
}

HostTensor HostTensor::clone() const {
  HostTensor copy(shape, elementType);
  llvm::copy(getBytes(), copy.getData<char>());
  return copy;
}

std::vector<double> HostTensor::toDoubles() const {
  Type type = getScalarType(elementType);
  size_t width = getElementBytes(type);
  std::vector<double> values(getBytes().size() / width);
  auto floatType = dyn_cast<FloatType>(type);
  if (type.isF32()) {
    std::copy_n(getData<float>(), values.size(), values.begin());
    return values;
  }
  for (auto [position, value] : llvm::enumerate(values)) {
    APInt bits(8 * width, 0);
    llvm::LoadIntFromMemory(bits, getData<uint8_t>() + position * width, width);
    if (type.isInteger(1))
      value = bits[0];
    else if (floatType)
      value = APFloat(floatType.getFloatSemantics(), bits).convertToDouble();
    else
      value = bits.roundToDouble(!type.isUnsignedInteger());
  }
  return values;
}

void ridge::fillSeeded(MutableArrayRef<char> bytes, Type elementType,
                       uint64_t seed, double mean, double deviation) {
  Type type = getScalarType(elementType);
  size_t width = getElementBytes(type);
  auto floatType = dyn_cast<FloatType>(type);
  bool isF32 = type.isF32();
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal(mean, deviation);
  for (size_t at = 0; at < bytes.size(); at += width) {
    if (isF32) {
      auto value = static_cast<float>(normal(random));
      std::memcpy(&bytes[at], &value, width);
      continue;
    }
    APInt bits;
    if (floatType) {
      APFloat value(normal(random));
      bool inexact;
      value.convert(floatType.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                    &inexact);
      bits = value.bitcastToAPInt();
    } else {
      uint64_t range = type.isInteger(1) ? 2 : width == 8 ? 8 : 256;
      bits = APInt(8, random() % range).sext(8 * width);
    }
    llvm::StoreIntToMemory(bits, reinterpret_cast<uint8_t *>(&bytes[at]),
                           width);
  }
}

Difference ridge::compare(const HostTensor &actual,
                          const HostTensor &reference) {
  const Difference mismatch{false, INFINITY, INFINITY};
  if (actual.getShape() != reference.getShape() ||
      actual.getElementType() != reference.getElementType())
    return mismatch;
  if (ArrayRef<char>(actual.getBytes()) == ArrayRef<char>(reference.getBytes()))
    return {};
  Type type = getScalarType(reference.getElementType());
  if (!isa<FloatType>(type) && !type.isInteger(1))
    return mismatch;

  std::vector<double> got = actual.toDoubles(), want = reference.toDoubles();
  double errorSquares = 0, squares = 0, largestError = 0, largest = 0;
  bool identical = true;
  for (auto [a, b] : llvm::zip_equal(got, want)) {
    // The bits of a NaN are not specified.
    if ((std::isnan(a) && std::isnan(b)) || (std::isinf(b) && a == b))
      continue;
    if (!std::isfinite(a) || !std::isfinite(b) || (a != b && type.isInteger()))
      return mismatch;
    identical &= a == b && std::signbit(a) == std::signbit(b);
    largestError = std::max(largestError, std::abs(a - b));
    largest = std::max(largest, std::abs(b));
  }
  if (largestError == 0)
    return {identical, 0, 0};
  if (largest == 0)
    return mismatch;
  // Scaled, because the squares of large or tiny doubles are out of range.
  for (auto [a, b] : llvm::zip_equal(got, want))
    if (std::isfinite(b)) {
      double error = (a - b) / largest, value = b / largest;
      errorSquares += error * error;
      squares += value * value;
    }
  return {false, std::sqrt(errorSquares / squares), largestError / largest};
}
