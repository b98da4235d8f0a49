// Compares the results of optimized code with the unoptimized lowering's.
//
// Where they disagree, the unoptimized code may be the less exact one. So the
// program is then run in f64 too, and an element counts as wrong only by as
// much as it is further from that value than the unoptimized one is. If the
// true sum is 512 and the unoptimized one 256, then 500 is no error and 200 is
// off by 56.

#include "Check.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

using namespace mlir;
using namespace ridge;

static Type getRealType(Type elementType) {
  auto complex = dyn_cast<ComplexType>(elementType);
  return complex ? complex.getElementType() : elementType;
}

/// The error that rounding in another order may cause in a whole model.
static double getRoundingTolerance(Type type) {
  if (type.isF64())
    return 1e-10;
  if (type.isF16())
    return 1e-2;
  return type.isBF16() ? 8e-2 : 1e-4;
}

static bool isClose(const RunOptions &options, const Difference &difference,
                    Type elementType) {
  double tolerance = options.tolerance.getNumOccurrences()
                         ? options.tolerance.getValue()
                         : getRoundingTolerance(getRealType(elementType)) +
                               options.getMaxError().value_or(0);
  // One wrong element of many would hide in the RMS.
  return difference.relativeRms <= tolerance &&
         difference.relativeMax <= 10 * tolerance;
}

static bool isSame(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

/// The acceptable value that is nearest to `got`. A tolerance that the user
/// gave is a promise about the distance to a reference, so it leaves no leeway.
static double getNearestAcceptable(double got, double unoptimized, double wide,
                                   bool hasLeeway) {
  if (isSame(got, wide) || (hasLeeway && isSame(got, unoptimized)))
    return got;
  if (!std::isfinite(wide))
    return unoptimized;
  if (!hasLeeway || !std::isfinite(unoptimized) || !std::isfinite(got))
    return wide;
  double leeway = std::abs(unoptimized - wide);
  return std::clamp(got, wide - leeway, wide + leeway);
}

/// The position of the value in `got` that is furthest from `want`.
static size_t findWorst(ArrayRef<double> got, ArrayRef<double> want) {
  auto distance = [&](size_t i) -> double {
    if (isSame(got[i], want[i]))
      return got[i] == 0 && std::signbit(got[i]) != std::signbit(want[i]) ? 0
                                                                          : -1;
    double difference = std::abs(got[i] - want[i]);
    return std::isnan(difference) ? INFINITY : difference;
  };
  size_t worst = 0;
  for (size_t i = 1; i < got.size(); ++i)
    if (distance(i) > distance(worst))
      worst = i;
  return worst;
}

/// The value at `position` of `tensor.toDoubles()`, with all of its digits.
static std::string formatValue(const HostTensor &tensor, size_t position) {
  Type type = getRealType(tensor.getElementType());
  if (type.isIndex() || type.isInteger(64))
    return type.isUnsignedInteger()
               ? std::to_string(tensor.getData<uint64_t>()[position])
               : std::to_string(tensor.getData<int64_t>()[position]);
  std::string text;
  llvm::raw_string_ostream(text)
      << llvm::format(type.isF64() || type.isInteger() ? "%.17g" : "%.9g",
                      tensor.toDoubles()[position]);
  return text;
}

static std::string formatList(ArrayRef<int64_t> numbers) {
  return "[" + llvm::join(llvm::map_range(numbers, llvm::itostr), ", ") + "]";
}

/// Says what the results hold at `position` of their `toDoubles()`.
static std::string describeElement(size_t position, const HostTensor &got,
                                   const HostTensor &want,
                                   const HostTensor *wide) {
  bool isComplex = isa<ComplexType>(got.getElementType());
  SmallVector<int64_t> indices(got.getShape());
  size_t rest = isComplex ? position / 2 : position;
  for (int64_t &index : llvm::reverse(indices)) {
    int64_t size = index;
    index = rest % size;
    rest /= size;
  }
  std::string text = "element " + formatList(indices);
  if (isComplex)
    text += position % 2 ? ", imaginary part," : ", real part,";
  text += " is " + formatValue(got, position) +
          ", but the unoptimized lowering gives " + formatValue(want, position);
  return wide ? text + " and f64 gives " + formatValue(*wide, position) : text;
}

/// What is wrong with `got`, which is not close to `want`; or nothing, if the
/// result in f64, which may be null, shows that it is right.
static std::string findFault(const RunOptions &options, const HostTensor &got,
                             const HostTensor &want, const HostTensor *wide) {
  if (got.getShape() != want.getShape())
    return "the shape is " + formatList(got.getShape()) +
           ", but the unoptimized lowering gives " +
           formatList(want.getShape());
  if (wide && wide->getShape() != want.getShape())
    wide = nullptr;
  std::vector<double> values = got.toDoubles(), expected = want.toDoubles();
  Type type = getRealType(got.getElementType());
  if (!isa<FloatType>(type)) {
    ArrayRef<char> bytes = got.getBytes();
    if (wide && bytes == ArrayRef<char>(wide->getBytes()))
      return "";
    // Doubles cannot tell all integers apart.
    size_t byte =
        std::mismatch(bytes.begin(), bytes.end(), want.getData<char>()).first -
        bytes.begin();
    return describeElement(byte / (bytes.size() / values.size()), got, want,
                           wide);
  }
  if (wide) {
    std::vector<double> exact = wide->toDoubles();
    for (auto [value, nearest, truth] :
         llvm::zip_equal(values, expected, exact))
      nearest = getNearestAcceptable(value, nearest, truth,
                                     !options.tolerance.getNumOccurrences());
    auto view = [&](std::vector<double> &data) {
      return HostTensor(static_cast<int64_t>(data.size()),
                        Float64Type::get(type.getContext()), nullptr,
                        data.data());
    };
    if (isClose(options, compare(view(values), view(expected)), type))
      return "";
  }
  return describeElement(findWorst(values, expected), got, want, wide);
}

bool ridge::check(const RunOptions &options, ArrayRef<HostTensor> actual,
                  ArrayRef<HostTensor> reference, WideResults getWide) {
  bool needsBits = options.strictFp && !options.getMaxError();
  bool identical = true, hasAskedForWide = false;
  double worst = 0;
  std::optional<std::vector<HostTensor>> wide;
  std::string faults;
  for (auto [position, got, want] : llvm::enumerate(actual, reference)) {
    Difference difference = compare(got, want);
    identical &= difference.identical;
    worst = std::max(worst, difference.relativeRms);
    if (needsBits ? difference.identical
                  : isClose(options, difference, want.getElementType()))
      continue;
    if (!needsBits && !std::exchange(hasAskedForWide, true))
      wide = getWide();
    std::string fault =
        findFault(options, got, want, wide ? &(*wide)[position] : nullptr);
    if (!fault.empty())
      faults += "             result " + std::to_string(position) + ": " +
                fault + "\n";
  }
  raw_ostream &os = llvm::outs();
  os << "  check      " << (faults.empty() ? "passed" : "FAILED") << ", ";
  if (identical)
    os << "identical to";
  else
    os << llvm::format("relative error %.1e against", worst);
  os << " the unoptimized lowering";
  if (faults.empty() && wide)
    os << ", but a run in f64 confirms the optimized results";
  os << '\n' << faults;
  return faults.empty();
}
