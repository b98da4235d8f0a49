// Reads and writes the file of calibration statistics.
//
// It is one line of JSON, and then little-endian f32 numbers: for each input in
// turn, its squares, its products, its peak and its rows. docs/precision.md
// gives the keys.

#include "ridge/Data/Quantization/Statistics.h"

#include "ridge/Support/AtomicFile.h"
#include "ridge/Support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <cstring>

using namespace llvm;
using namespace ridge;
using namespace ridge::quantization;

static constexpr StringLiteral kFormatName = "ridge-statistics";
// Far more than the entries of any model's weights take.
static constexpr size_t kMaxHeaderBytes = 16 << 20;

namespace {
struct InputHeader {
  uint64_t depth = 0;
  bool hasProducts = false;
};

bool fromJSON(const json::Value &value, InputHeader &input, json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("depth", input.depth) &&
         keys.map("products", input.hasProducts);
}
} // namespace

namespace ridge::quantization {
static json::Value toJSON(const WeightStatistics &weights) {
  return json::Object{{"inputs", weights.inputs},
                      {"product_sensitivity", weights.productSensitivity},
                      {"lookup_sensitivity", weights.lookupSensitivity}};
}

static bool fromJSON(const json::Value &value, WeightStatistics &weights,
                     json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("inputs", weights.inputs) &&
         keys.map("product_sensitivity", weights.productSensitivity) &&
         keys.map("lookup_sensitivity", weights.lookupSensitivity);
}
} // namespace ridge::quantization

Error Statistics::write(StringRef path) const {
  json::Array headers;
  std::vector<float> numbers;
  for (const InputMoments &input : inputs) {
    headers.push_back(json::Object{{"depth", input.depth()},
                                   {"products", !input.products.empty()}});
    append_range(numbers, input.squares);
    append_range(numbers, input.products);
    numbers.insert(numbers.end(), {input.peak, input.rows});
  }
  StringRef data(reinterpret_cast<const char *>(numbers.data()),
                 numbers.size() * sizeof(float));
  json::Object entries;
  for (const auto &[fingerprint, own] : weights)
    entries[fingerprint] = own;
  json::Value header = json::Object{{"format", kFormatName},
                                    {"version", kStatisticsFormat},
                                    {"inputs", std::move(headers)},
                                    {"weights", std::move(entries)},
                                    {"checksum", utohexstr(xxh3_64bits(data))}};
  return writeFileAtomically(path, [&](raw_ostream &os) {
    os << header << '\n' << data;
  });
}

static Error damaged(const Twine &how) {
  return createStringError("the file is damaged: " + how);
}

static Expected<InputMoments> takeMoments(InputHeader header, StringRef &data) {
  uint64_t depth = header.depth;
  if (depth == 0 || depth > data.size() ||
      (header.hasProducts && depth > kMaxCorrelatedDepth))
    return damaged("an input has a depth of " + Twine(depth));
  uint64_t pairs = header.hasProducts ? depth * (depth - 1) / 2 : 0;
  std::vector<float> numbers(depth + pairs + 2);
  if (data.size() < numbers.size() * sizeof(float))
    return damaged("it has fewer numbers than its inputs need");
  std::memcpy(numbers.data(), data.data(), numbers.size() * sizeof(float));
  data = data.drop_front(numbers.size() * sizeof(float));
  InputMoments moments{ArrayRef(numbers).take_front(depth),
                       ArrayRef(numbers).slice(depth, pairs), numbers.end()[-2],
                       numbers.back()};
  if (!all_of(numbers, [](float x) { return std::isfinite(x); }) ||
      std::min({*min_element(moments.squares), moments.peak, moments.rows}) < 0)
    return damaged("a moment is NaN or infinite, or a square is negative");
  return moments;
}

Expected<Statistics> Statistics::parse(StringRef bytes) {
  size_t end = bytes.take_front(kMaxHeaderBytes).find('\n');
  std::optional<json::Value> header = expectedToOptional(
      parseJsonText(bytes.take_front(std::min(end, kMaxHeaderBytes))));
  const json::Object *object = header ? header->getAsObject() : nullptr;
  if (!object || object->getString("format") != kFormatName)
    return createStringError("these are not statistics that Ridge wrote; "
                             "ridge-run --calibrate makes them");
  if (int64_t version = object->getInteger("version").value_or(0);
      version < 1 || version > kStatisticsFormat)
    return createStringError("the file has format version " + Twine(version) +
                             ", and this Ridge reads versions 1 to " +
                             Twine(kStatisticsFormat));

  Statistics statistics;
  std::vector<InputHeader> inputs;
  json::Path::Root root("its header");
  json::ObjectMapper keys(*header, root);
  if (!keys.map("inputs", inputs) || !keys.map("weights", statistics.weights))
    return damaged(toString(root.getError()));
  StringRef data = bytes.substr(end).substr(1);
  if (object->getString("checksum") != utohexstr(xxh3_64bits(data)))
    return damaged("its numbers do not match their checksum; it is binary, and "
                   "must not be edited or converted as text");
  for (InputHeader input : inputs)
    if (Error error =
            takeMoments(input, data).moveInto(statistics.inputs.emplace_back()))
      return error;
  for (const auto &[fingerprint, weights] : statistics.weights)
    if (any_of(weights.inputs,
               [&](uint64_t i) { return i >= inputs.size(); }) ||
        std::min(weights.productSensitivity.value_or(0),
                 weights.lookupSensitivity.value_or(0)) < 0)
      return damaged("the weights " + fingerprint +
                     " have an unknown input or a negative sensitivity");
  return statistics;
}

Expected<Statistics> Statistics::read(StringRef path) {
  auto file = MemoryBuffer::getFile(path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file)
    return createFileError(path, file.getError());
  Expected<Statistics> statistics = parse((*file)->getBuffer());
  if (!statistics)
    return createFileError(path, statistics.takeError());
  return statistics;
}
