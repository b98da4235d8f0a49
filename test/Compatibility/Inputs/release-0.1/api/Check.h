// A small test harness, so that the program needs nothing but Ridge.
//
// The tests assert what the released headers promise. They assert no predicted
// time, chosen tile or chosen format, since a better model may change those.

#ifndef RELEASED_API_CHECK_H
#define RELEASED_API_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <string>
#include <vector>

namespace ridge {}
using namespace ridge;

namespace pin {
using llvm::ArrayRef;
using llvm::cantFail;
using llvm::SmallVector;
using llvm::StringRef;

bool addTest(const char *name, void (*body)());
bool check(bool holds, const char *condition, const char *file, int line);

#define TEST(name)                                                             \
  static void test##name();                                                    \
  static const bool added##name = addTest(#name, test##name);                  \
  static void test##name()
#define CHECK(...) check(bool(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
/// Ends the test if the condition is false.
#define REQUIRE(...)                                                           \
  if (!CHECK(__VA_ARGS__))                                                     \
  return

/// A path in the folder that the program may write to.
std::string scratchPath(StringRef name);
std::string readFile(StringRef path);

/// Whether there is an error, and its message holds `part`.
bool fails(llvm::Error error, StringRef part = "");
template <typename T>
bool fails(llvm::Expected<T> value, StringRef part = "") {
  return fails(value.takeError(), part);
}
/// Prints the error, if there is one.
bool works(llvm::Error error);
/// Ends the program with the error, if there is one.
template <typename T>
T take(llvm::Expected<T> value) {
  return llvm::ExitOnError("unexpected error: ")(std::move(value));
}

inline bool near(double a, double b, double tolerance = 1e-9) {
  return std::abs(a - b) <= tolerance * std::abs(b);
}
inline bool isTime(double seconds) {
  return std::isfinite(seconds) && seconds > 0;
}
inline bool isTimeOrZero(double seconds) {
  return seconds == 0 || isTime(seconds);
}
inline bool holds(StringRef text, StringRef part) {
  return text.contains(part);
}
template <typename Range>
bool same(const Range &range, std::initializer_list<double> expected) {
  return llvm::equal(range, expected);
}
template <typename T>
ArrayRef<char> bytesOf(const std::vector<T> &values) {
  return {reinterpret_cast<const char *>(values.data()),
          values.size() * sizeof(T)};
}
template <typename T>
ArrayRef<T> valuesOf(ArrayRef<char> bytes) {
  return {reinterpret_cast<const T *>(bytes.data()), bytes.size() / sizeof(T)};
}
template <typename Print>
std::string printed(Print print) {
  std::string text;
  llvm::raw_string_ostream os(text);
  print(os);
  return text;
}
/// Irregular numbers between -1 and 1.
inline std::vector<float> wave(size_t count) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = std::sin(1 + 0.7 * i * i);
  return values;
}

/// A target with caches and vectors that names no instruction set.
constexpr llvm::StringLiteral kMachine = R"({
  "schema": 1, "name": "pinned", "source": "made up", "cores": 4,
  "vector": {"bits": 256, "registers": 16, "fmas_in_flight": 8},
  "peak_gflops": {"f32": 100, "f64": 50},
  "division_cost": 10, "transcendental_cost": 40, "fork_join_seconds": 3e-6,
  "caches": [
    {"size_bytes": 32768, "bandwidth_gbs": 200},
    {"size_bytes": 524288, "bandwidth_gbs": 100},
    {"size_bytes": 8388608, "ways": 16, "shared_by_cores": 4,
     "bandwidth_gbs": {"one_core": 50, "all_cores": 160}}],
  "bandwidth_gbs": {"one_core": 20, "all_cores": 50}})";
} // namespace pin

#endif
