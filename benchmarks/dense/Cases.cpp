// The ops that the dense benchmarks time, as MLIR text.

#include "Cases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ridge::bench;
using llvm::formatv;

static std::string tensor(llvm::ArrayRef<int> shape) {
  std::string type = "tensor<";
  for (int size : shape)
    type += std::to_string(size) + "x";
  return type + "f32>";
}

/// `body` defines %r, and may start from %e, which is empty, or %z, all zeros.
static std::string function(const std::string &arguments,
                            const std::string &result,
                            const std::string &body) {
  return formatv("func.func @main({0}) -> {1} {{\n"
                 "%c0 = arith.constant 0.0 : f32\n"
                 "%e = tensor.empty() : {1}\n"
                 "%z = linalg.fill ins(%c0 : f32) outs(%e : {1}) -> {1}\n"
                 "{2}\nreturn %r : {1}\n}",
                 arguments, result, body);
}

static std::string weights(const std::string &type) {
  return "%w = arith.constant dense_resource<__elided__> : " + type + "\n";
}

std::string Matmul::getName() const {
  return formatv("{0}x{1}x{2}{3}", m, n, k, isTransposed ? " T" : "");
}

std::string Matmul::getSource(bool hasConstantWeights) const {
  std::string a = tensor({m, k}), b = tensor({k, n}), c = tensor({m, n});
  std::string stored = isTransposed ? tensor({n, k}) : b;
  std::string body = hasConstantWeights ? weights(stored) : "";
  if (isTransposed)
    body += formatv("%be = tensor.empty() : {1}\n%b = linalg.transpose "
                    "ins(%w : {0}) outs(%be : {1}) permutation = [1, 0]\n",
                    stored, b);
  body += formatv(
      "%r = linalg.matmul ins(%a, {0} : {1}, {2}) outs(%z : {3}) -> {3}",
      isTransposed ? "%b" : "%w", a, b, c);
  return function("%a: " + a + (hasConstantWeights ? "" : ", %w: " + stored), c,
                  body);
}

llvm::ArrayRef<Matmul> ridge::bench::getMatmuls() {
  static const Matmul matmuls[] = {
      // Square.
      {32, 32, 32},
      {64, 64, 64},
      {128, 128, 128},
      {256, 256, 256},
      {512, 512, 512},
      {1000, 1000, 1000},
      {1024, 1024, 1024},
      {2048, 2048, 2048},
      // Prime.
      {31, 37, 41},
      {127, 131, 137},
      {509, 521, 523},
      {997, 1009, 1013},
      // Skinny.
      {1, 1024, 1024},
      {4, 1024, 1024},
      {12, 4096, 1024},
      {4096, 16, 1024},
      {2048, 3, 2048},
      {1024, 1024, 16},
      {64, 64, 8192},
      {3136, 64, 576},
      {49, 512, 4608},
      // BERT and ViT layers.
      {128, 384, 384, true},
      {128, 768, 768, true},
      {128, 3072, 768, true},
      {128, 768, 3072, true},
      {384, 1024, 1024, true},
      {197, 2304, 768, true},
      {128, 128, 64, true},
      {128, 64, 128},
      // Language model layers, decoding and prefilling.
      {1, 4096, 4096, true},
      {1, 3072, 768},
      {8, 4096, 4096, true},
      {16, 5632, 2048, true},
      {32, 2048, 5632, true},
      {256, 2048, 2048, true},
      {128, 2304, 768}};
  return matmuls;
}

std::string Conv::getName() const {
  return formatv("{0}>{1} @{2} {3}x{3}/{4}{5}", channels, filters, size, window,
                 stride, isDepthwise ? " dw" : "");
}

std::string Conv::getSource(bool isChannelsLast) const {
  auto image = [&](int depth, int side) {
    return isChannelsLast ? tensor({1, side, side, depth})
                          : tensor({1, depth, side, side});
  };
  int pad = window / 2;
  std::string input = image(channels, size),
              padded = image(channels, size + 2 * pad);
  std::string output = image(filters, getOutputSize());
  const char *op = isChannelsLast ? "conv_2d_nhwc_hwcf" : "conv_2d_nchw_fchw";
  std::string filter = isChannelsLast
                           ? tensor({window, window, channels, filters})
                           : tensor({filters, channels, window, window});
  if (isDepthwise) {
    op = isChannelsLast ? "depthwise_conv_2d_nhwc_hwc"
                        : "depthwise_conv_2d_nchw_chw";
    filter = isChannelsLast ? tensor({window, window, channels})
                            : tensor({channels, window, window});
  }
  std::string body = weights(filter);
  if (pad)
    body += formatv(
        "%p = tensor.pad %x low[{0}] high[{0}] {{\n"
        "^bb0(%i: index, %j: index, %k: index, %l: index):\n"
        "tensor.yield %c0 : f32\n} : {1} to {2}\n",
        formatv(isChannelsLast ? "0, {0}, {0}, 0" : "0, 0, {0}, {0}", pad),
        input, padded);
  body += formatv("%r = linalg.{0} {{strides = dense<{1}> : vector<2xi64>, "
                  "dilations = dense<1> : vector<2xi64>} "
                  "ins({2}, %w : {3}, {4}) outs(%z : {5}) -> {5}",
                  op, stride, pad ? "%p" : "%x", padded, filter, output);
  return function("%x: " + input, output, body);
}

llvm::ArrayRef<Conv> ridge::bench::getConvs() {
  static const Conv convs[] = {// ResNet-50.
                               {3, 64, 224, 7, 2},
                               {64, 64, 56, 1, 1},
                               {64, 64, 56, 3, 1},
                               {64, 256, 56, 1, 1},
                               {256, 64, 56, 1, 1},
                               {256, 128, 56, 1, 1},
                               {128, 128, 56, 3, 2},
                               {128, 512, 28, 1, 1},
                               {256, 512, 56, 1, 2},
                               {512, 128, 28, 1, 1},
                               {128, 128, 28, 3, 1},
                               {512, 256, 28, 1, 1},
                               {256, 256, 28, 3, 2},
                               {256, 1024, 14, 1, 1},
                               {512, 1024, 28, 1, 2},
                               {1024, 256, 14, 1, 1},
                               {256, 256, 14, 3, 1},
                               {1024, 512, 14, 1, 1},
                               {512, 512, 14, 3, 2},
                               {512, 2048, 7, 1, 1},
                               {1024, 2048, 14, 1, 2},
                               {2048, 512, 7, 1, 1},
                               {512, 512, 7, 3, 1},
                               // MobileNetV2.
                               {3, 32, 224, 3, 2},
                               {32, 32, 112, 3, 1, true},
                               {32, 16, 112, 1, 1},
                               {16, 96, 112, 1, 1},
                               {96, 96, 112, 3, 2, true},
                               {96, 24, 56, 1, 1},
                               {24, 144, 56, 1, 1},
                               {144, 144, 56, 3, 1, true},
                               {144, 24, 56, 1, 1},
                               {144, 144, 56, 3, 2, true},
                               {144, 32, 28, 1, 1},
                               {32, 192, 28, 1, 1},
                               {192, 192, 28, 3, 1, true},
                               {192, 32, 28, 1, 1},
                               {192, 192, 28, 3, 2, true},
                               {192, 64, 14, 1, 1},
                               {64, 384, 14, 1, 1},
                               {384, 384, 14, 3, 1, true},
                               {384, 64, 14, 1, 1},
                               {384, 96, 14, 1, 1},
                               {96, 576, 14, 1, 1},
                               {576, 576, 14, 3, 1, true},
                               {576, 96, 14, 1, 1},
                               {576, 576, 14, 3, 2, true},
                               {576, 160, 7, 1, 1},
                               {160, 960, 7, 1, 1},
                               {960, 960, 7, 3, 1, true},
                               {960, 160, 7, 1, 1},
                               {960, 320, 7, 1, 1},
                               {320, 1280, 7, 1, 1}};
  return convs;
}

std::vector<Streaming> ridge::bench::getStreamingOps(int rows, int columns) {
  struct Operand {
    const char *map;
    std::vector<int> shape;
  };
  const Operand matrix{"i, j", {rows, columns}}, row{"j", {columns}},
      column{"i", {rows}}, flipped{"j, i", {columns, rows}}, scalar{"", {}};
  auto getBytes = [](const Operand &operand) {
    return sizeof(float) * double(llvm::product_of(operand.shape));
  };
  std::vector<Streaming> ops;
  auto add = [&](const char *name, llvm::ArrayRef<Operand> inputs,
                 const Operand &output, const char *body) {
    std::vector<std::string> arguments, names, types, maps, elements, kinds;
    double bytes = 0;
    for (auto [i, input] : llvm::enumerate(inputs)) {
      names.push_back(formatv("%t{0}", i));
      types.push_back(tensor(input.shape));
      arguments.push_back(names.back() + ": " + types.back());
      maps.push_back(formatv("affine_map<(i, j) -> ({0})>", input.map));
      elements.push_back(formatv("%x{0}: f32", i));
      bytes += getBytes(input);
    }
    for (char loop : {'i', 'j'})
      kinds.emplace_back(llvm::StringRef(output.map).contains(loop)
                             ? "\"parallel\""
                             : "\"reduction\"");
    auto list = [](const auto &items) { return llvm::join(items, ", "); };
    std::string op =
        formatv("%r = linalg.generic {{indexing_maps = [{0}, affine_map<(i, j) "
                "-> ({1})>], "
                "iterator_types = [{2}]} ins({3} : {4}) outs(%z : {5}) {{\n"
                "^bb0({6}, %o: f32):\n{7}\nlinalg.yield %y : f32\n} -> {5}",
                list(maps), output.map, list(kinds), list(names), list(types),
                tensor(output.shape), list(elements), body);
    ops.push_back({name, bytes, getBytes(output),
                   function(list(arguments), tensor(output.shape), op)});
  };
  const char *sum = "%y = arith.addf %x0, %o : f32";
  add("add", {matrix, matrix}, matrix, "%y = arith.addf %x0, %x1 : f32");
  add("bias and relu", {matrix, row}, matrix,
      "%s = arith.addf %x0, %x1 : f32\n%y = arith.maximumf %s, %c0 : f32");
  add("scale rows", {matrix, column}, matrix, "%y = arith.mulf %x0, %x1 : f32");
  add("exp", {matrix}, matrix, "%y = math.exp %x0 : f32");
  add("tanh", {matrix}, matrix, "%y = math.tanh %x0 : f32");
  add("erf", {matrix}, matrix, "%y = math.erf %x0 : f32");
  add("transpose", {matrix}, flipped, "%y = arith.negf %x0 : f32");
  add("row sums", {matrix}, column, sum);
  add("column sums", {matrix}, row, sum);
  add("row maxima", {matrix}, column, "%y = arith.maximumf %x0, %o : f32");
  add("dot product", {matrix, matrix}, scalar,
      "%p = arith.mulf %x0, %x1 : f32\n%y = arith.addf %p, %o : f32");
  return ops;
}
