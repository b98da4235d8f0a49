// Validates the JSON form of a target.

#include "ridge/Support/Json.h"
#include "ridge/Target/TargetFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

// Limits far beyond any machine, which keep the model's arithmetic finite.
static constexpr double kSmallestRate = 1e-12;
static constexpr double kLargestRate = 1e12;
static constexpr int64_t kLargestCache = int64_t(1) << 40;
static constexpr int64_t kLargestCount = 1 << 20;

namespace {
/// A value, or its absence, with the path that names it in errors. Only the
/// first error is kept, so readers carry on without checking.
class Field {
public:
  Field(const json::Value *value, std::string path, std::string &error)
      : value(value), path(std::move(path)), error(error) {}

  explicit operator bool() const { return value; }
  bool isObject() const { return value && value->getAsObject(); }

  void fail(const Twine &cause) const {
    if (error.empty())
      error =
          ((path.empty() ? "the target" : "key '" + path + "'") + " " + cause)
              .str();
  }

  Field required() const {
    if (!value)
      fail("is missing");
    return *this;
  }

  /// The member `key`, in any letter case.
  Field operator[](StringRef key) const {
    const json::Value *member = nullptr;
    if (isObject())
      for (const auto &entry : *value->getAsObject())
        if (key.equals_insensitive(entry.first))
          member = &entry.second;
    return {member, (path + (path.empty() ? "" : ".") + key).str(), error};
  }

  /// The keys of an object, sorted.
  std::vector<std::string> keys() const {
    std::vector<std::string> result;
    if (isObject())
      for (const auto &entry : *value->getAsObject())
        result.push_back(entry.first.str());
    else if (value)
      fail("must be an object");
    sort(result);
    return result;
  }

  void allowKeys(ArrayRef<StringRef> allowed) const {
    for (const std::string &key : keys())
      if (!is_contained(allowed, StringRef(key).lower()))
        (*this)[key].fail("is unknown; the keys here are " +
                          join(allowed, ", "));
  }

  std::vector<Field> elements() const {
    std::vector<Field> result;
    if (const json::Array *array = value ? value->getAsArray() : nullptr)
      for (const json::Value &element : *array)
        result.emplace_back(&element, path + "[" + utostr(result.size()) + "]",
                            error);
    else if (value)
      fail("must be an array");
    return result;
  }

  std::string text() const {
    if (value && !value->getAsString())
      fail("must be a string");
    return value ? value->getAsString().value_or("").str() : "";
  }

  bool flag() const {
    if (value && !value->getAsBoolean())
      fail("must be true or false");
    return value && value->getAsBoolean().value_or(false);
  }

  int64_t integer(int64_t fallback, int64_t most = kLargestCount) const {
    if (!value)
      return fallback;
    double number = value->getAsNumber().value_or(0);
    if (number >= 1 && number <= most && number == std::floor(number))
      return number;
    fail("must be a whole number from 1 to " + Twine(most));
    return fallback;
  }

  int64_t powerOfTwo(int64_t fallback, int64_t least, int64_t most) const {
    int64_t number = integer(fallback);
    if (value && (number < least || number > most || !isPowerOf2_64(number)))
      fail("must be a power of two from " + Twine(least) + " to " +
           Twine(most));
    return number;
  }

  /// A positive number, times `unit`.
  double positive(double fallback, double unit = 1) const {
    if (!value)
      return fallback;
    double number = value->getAsNumber().value_or(0);
    if (!(number > 0) || !std::isfinite(number))
      fail("must be a positive, finite number");
    else if (number < kSmallestRate || number > kLargestRate)
      fail("must lie between 1e-12 and 1e12");
    return number * unit;
  }

  double nonNegative() const {
    double number = value->getAsNumber().value_or(-1);
    if (!(number >= 0) || !std::isfinite(number))
      fail("must be a finite number that is not negative");
    return number;
  }

private:
  const json::Value *value;
  std::string path;
  std::string &error;
};
} // namespace

/// A plain number is the rate of one core, which `instances` copies multiply.
static Bandwidth readBandwidth(const Field &field, int64_t instances) {
  if (!field.required().isObject()) {
    double rate = field.positive(0, 1e9);
    return {rate, rate * instances};
  }
  field.allowKeys({"one_core", "all_cores"});
  Bandwidth bandwidth{field["one_core"].required().positive(0, 1e9),
                      field["all_cores"].required().positive(0, 1e9)};
  if (bandwidth.allCoresBytesPerSecond < bandwidth.oneCoreBytesPerSecond)
    field["all_cores"].fail("must be at least one_core");
  return bandwidth;
}

static void readPeaks(const Field &field, Target &target) {
  if (!field.required().isObject()) {
    target.peakOpsPerSecond.fill(field.positive(0, 1e9));
    return;
  }
  SmallVector<StringRef> names;
  for (unsigned kind = 0; kind < kNumElementKinds; ++kind)
    names.push_back(elementKindName(ElementKind(kind)));
  field.allowKeys(names);
  double f32 = field["f32"].required().positive(0, 1e9);
  for (auto [name, peak] : zip(names, target.peakOpsPerSecond)) {
    // A vector holds half as many 64-bit elements.
    peak = field[name].positive(name.ends_with("64") ? f32 / 2 : f32, 1e9);
  }
}

static Cache readCache(const Field &field, unsigned cores) {
  field.allowKeys({"size_bytes", "line_bytes", "ways", "shared_by_cores",
                   "bandwidth_gbs", "usable_bytes", "write_cost"});
  Cache cache;
  cache.capacityBytes =
      field["size_bytes"].required().integer(1, kLargestCache);
  cache.usableBytes = field["usable_bytes"].integer(0, kLargestCache);
  cache.writeCost = field["write_cost"].positive(cache.writeCost);
  cache.lineBytes = field["line_bytes"].powerOfTwo(cache.lineBytes, 4, 4096);
  cache.ways = field["ways"].integer(cache.ways);
  cache.sharedByCores = field["shared_by_cores"].integer(cache.sharedByCores);
  if (cache.capacityBytes < cache.lineBytes)
    field["size_bytes"].fail("must be at least one line of " +
                             Twine(cache.lineBytes) + " bytes");
  cache.bandwidth = readBandwidth(field["bandwidth_gbs"],
                                  divideCeil(cores, cache.sharedByCores));
  return cache;
}

static void readVector(const Field &field, Target &target) {
  if (!field)
    return;
  field.allowKeys({"bits", "registers", "fmas_in_flight"});
  target.vectorBits = field["bits"].required().powerOfTwo(0, 64, 4096);
  target.vectorRegisters = field["registers"].required().integer(0, 256);
  target.fmasInFlight =
      field["fmas_in_flight"].integer(target.fmasInFlight, 256);
}

Expected<Target> ridge::targetFromJson(const json::Value &value) {
  std::string error;
  Field root(&value, "", error);
  if (root["schema"].integer(kTargetSchema) > kTargetSchema)
    root["schema"].fail("is newer than " + Twine(kTargetSchema) +
                        ", the last version that this release reads");
  root.allowKeys({"schema", "name", "source", "estimates", "triple", "cpu",
                  "features", "cores", "vector", "peak_gflops", "division_cost",
                  "transcendental_cost", "caches", "bandwidth_gbs",
                  "fork_join_seconds", "fresh_memory_gbs", "addition_latency",
                  "sparse"});

  Target target;
  target.name = root["name"].text();
  target.source = root["source"].text();
  target.ratesAreEstimates = root["estimates"].flag();
  target.triple = root["triple"].text();
  target.cpu = root["cpu"].text();
  target.features = root["features"].text();
  target.cores = root["cores"].integer(target.cores);
  readVector(root["vector"], target);
  readPeaks(root["peak_gflops"], target);
  target.divisionCost = root["division_cost"].positive(target.divisionCost);
  target.transcendentalCost =
      root["transcendental_cost"].positive(target.transcendentalCost);
  for (const Field &cache : root["caches"].elements())
    target.caches.push_back(readCache(cache, target.cores));
  if (target.caches.size() > kMaxCaches)
    root["caches"].fail("has more than " + Twine(kMaxCaches) + " levels");
  target.memory = readBandwidth(root["bandwidth_gbs"], /*instances=*/1);
  target.forkJoinSeconds =
      root["fork_join_seconds"].positive(target.forkJoinSeconds);
  target.additionLatency =
      root["addition_latency"].positive(target.additionLatency);
  if (Field fresh = root["fresh_memory_gbs"])
    target.freshMemory = readBandwidth(fresh, /*instances=*/1);
  for (const std::string &kind : root["sparse"].keys()) {
    std::vector<double> &coefficients = target.sparseCoefficients[kind];
    for (const Field &coefficient : root["sparse"][kind].elements())
      coefficients.push_back(coefficient.nonNegative());
  }
  if (!error.empty())
    return createStringError(error);
  return target;
}

Expected<Target> ridge::parseTargetFile(StringRef contents,
                                        StringRef fileName) {
  Expected<json::Value> value = parseJsonText(contents);
  Expected<Target> target =
      value ? targetFromJson(*value) : Expected<Target>(value.takeError());
  if (!target)
    return createStringError("target file '" + fileName +
                             "': " + toString(target.takeError()));
  if (target->name.empty())
    target->name = sys::path::stem(fileName).str();
  return target;
}
