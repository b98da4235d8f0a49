// The element types of tensor data, and conversion between them.

#include "ridge/Data/ScalarType.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using llvm::APFloat;

template <typename T>
static T read(const char *element) {
  return llvm::support::endian::read<T>(element, llvm::endianness::native);
}

template <typename T>
static void write(T value, char *element) {
  llvm::support::endian::write<T>(element, value, llvm::endianness::native);
}

static uint64_t readBits(const char *element, unsigned bytes) {
  return bytes == 4   ? read<uint32_t>(element)
         : bytes == 8 ? read<uint64_t>(element)
         : bytes == 2 ? read<uint16_t>(element)
                      : read<uint8_t>(element);
}

static void writeBits(uint64_t bits, char *element, unsigned bytes) {
  if (bytes == 8)
    write<uint64_t>(bits, element);
  else if (bytes == 4)
    write<uint32_t>(bits, element);
  else if (bytes == 2)
    write<uint16_t>(bits, element);
  else
    write<uint8_t>(bits, element);
}

Number Number::fromInteger(uint64_t magnitude, bool negative) {
  double real = static_cast<double>(magnitude);
  return {negative && magnitude ? -real : real, 0, magnitude, true};
}

Number Number::operator-() const {
  return {-real, -imaginary, magnitude, isInteger};
}

Number Number::operator+(const Number &other) const {
  bool negative = real < 0;
  if (isInteger && other.isInteger) {
    if (negative != (other.real < 0))
      return magnitude >= other.magnitude
                 ? fromInteger(magnitude - other.magnitude, negative)
                 : fromInteger(other.magnitude - magnitude, !negative);
    if (magnitude + other.magnitude >= magnitude)
      return fromInteger(magnitude + other.magnitude, negative);
  }
  return {real + other.real, imaginary + other.imaginary};
}

bool ScalarType::isSupported() const {
  switch (kind) {
  case Float:
    return bits == 16 || bits == 32 || bits == 64;
  case BFloat:
    return bits == 16;
  case Complex:
    return bits == 64 || bits == 128;
  case Bool:
    return bytes() == 1;
  default:
    return bits >= 8 && bits <= 64 && llvm::isPowerOf2_32(bits);
  }
}

std::string ScalarType::name() const {
  if (kind == Bool)
    return "i1";
  if (kind == Complex)
    return "complex<f" + std::to_string(bits / 2) + ">";
  static constexpr const char *kPrefixes[] = {"f", "bf", "", "si", "ui", "i"};
  return kPrefixes[kind] + std::to_string(bits);
}

static const llvm::fltSemantics &halfSemantics(ScalarType type) {
  return type.kind == ScalarType::BFloat ? APFloat::BFloat()
                                         : APFloat::IEEEhalf();
}

Number ScalarType::load(const char *element) const {
  if (kind == Complex) {
    ScalarType part{Float, bits / 2};
    return {part.load(element).real, part.load(element + part.bytes()).real};
  }
  if (kind == Float && bits > 16)
    return {bits == 64 ? read<double>(element) : read<float>(element)};
  uint64_t raw = readBits(element, bytes());
  if (isFloating())
    return {
        APFloat(halfSemantics(*this), llvm::APInt(16, raw)).convertToDouble()};
  if (kind == Bool)
    return Number::fromInteger(raw != 0);
  if (kind == Unsigned)
    return Number::fromInteger(raw);
  int64_t value = llvm::SignExtend64(raw, bits);
  return Number::fromInteger(llvm::AbsoluteValue(value), value < 0);
}

static bool storeFloat(ScalarType type, double value, char *element) {
  if (type.bits == 64) {
    write(value, element);
    return true;
  }
  if (type.bits == 32) {
    auto rounded = static_cast<float>(value);
    write(rounded, element);
    return std::isinf(rounded) == std::isinf(value);
  }
  APFloat rounded(value);
  bool losesInfo;
  rounded.convert(halfSemantics(type), APFloat::rmNearestTiesToEven,
                  &losesInfo);
  write<uint16_t>(rounded.bitcastToAPInt().getZExtValue(), element);
  return rounded.isInfinity() == std::isinf(value);
}

static bool storeInteger(ScalarType type, const Number &value, char *element) {
  uint64_t magnitude = value.magnitude;
  if (!value.isInteger) {
    double size = std::fabs(value.real);
    if (!(size < 0x1p64) || size != std::floor(size))
      return false;
    magnitude = static_cast<uint64_t>(size);
  }
  bool negative = value.real < 0;
  unsigned bits = type.kind == ScalarType::Bool ? 1 : type.bits;
  bool hasSign =
      type.kind == ScalarType::Signed || type.kind == ScalarType::Signless;
  uint64_t limit = llvm::maxUIntN(bits - (type.kind == ScalarType::Signed));
  if (negative)
    limit = hasSign ? uint64_t{1} << (bits - 1) : 0;
  writeBits(negative ? -magnitude : magnitude, element, type.bytes());
  return magnitude <= limit;
}

bool ScalarType::store(const Number &value, char *element) const {
  if (kind == Complex) {
    ScalarType part{Float, bits / 2};
    return storeFloat(part, value.real, element) &&
           storeFloat(part, value.imaginary, element + part.bytes());
  }
  if (value.imaginary != 0)
    return false;
  return isFloating() ? storeFloat(*this, value.real, element)
                      : storeInteger(*this, value, element);
}

bool ScalarType::isZero(const char *element) const {
  if (kind == Complex)
    return load(element).isZero();
  uint64_t raw = readBits(element, bytes());
  return (isFloating() ? raw << (65 - bits) : raw) == 0;
}
