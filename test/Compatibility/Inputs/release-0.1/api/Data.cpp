// Tensor data: scalars, entries, files, packing and quantizers.

#include "Check.h"

#include "ridge/Data/ExactSparsity.h"
#include "ridge/Data/LevelStorage.h"
#include "ridge/Data/Quantization/Formats.h"
#include "ridge/Data/Quantization/NarrowFloats.h"
#include "ridge/Data/Quantization/Panels.h"
#include "ridge/Data/Quantization/Quality.h"
#include "ridge/Data/Quantization/QuantizedMatrix.h"
#include "ridge/Data/RowPacking.h"
#include "ridge/Data/ScalarType.h"
#include "ridge/Data/SparseEntries.h"
#include "ridge/Data/TensorFile.h"

namespace pin {
static const std::vector<float> kDense = {0, 1, 0, 2, 0, 0, 0, 0, 3, 0, 0, 0};
static SparseEntries threeEntries() {
  return SparseEntries::fromDense({3, 4}, ScalarType(), bytesOf(kDense));
}

TEST(Scalars) {
  Number sum = Number::fromInteger(5) + -Number::fromInteger(7);
  CHECK(sum.isInteger && sum.magnitude == 2 && sum.real == -2 &&
        sum.imaginary == 0 && !sum.isZero());
  for (auto [type, name] : {std::pair(ScalarType{ScalarType::Float, 32}, "f32"),
                            {{ScalarType::BFloat, 16}, "bf16"},
                            {{ScalarType::Complex, 128}, "complex<f64>"},
                            {{ScalarType::Signed, 16}, "si16"},
                            {{ScalarType::Unsigned, 8}, "ui8"},
                            {{ScalarType::Signless, 64}, "i64"},
                            {{ScalarType::Bool, 1}, "i1"}}) {
    alignas(16) char element[16] = {};
    CHECK(type.name() == name && type.isSupported() && type.isZero(element));
    CHECK(type.store(Number::fromInteger(1), element) &&
          type.load(element).real == 1);
  }
  ScalarType byte{ScalarType::Unsigned, 8};
  char element;
  CHECK(byte.kind == ScalarType::Unsigned && byte.bits == 8 &&
        byte.bytes() == 1);
  CHECK(!byte.isFloating() && !(byte == ScalarType()) &&
        !byte.store(sum, &element));

  CHECK(quant::toBFloat(1.5F) == 0x3fc0 && quant::fromBFloat(0x3fc0) == 1.5F);
  CHECK(quant::toHalf(1.5F) == 0x3e00 && quant::fromHalf(0x3e00) == 1.5F);
  CHECK(quant::roundSmall(2.5F) == 2);
}

TEST(Entries) {
  static_assert(kMaxSparseExtent >= UINT32_MAX);
  SparseEntries entries = threeEntries();
  CHECK(entries.rank() == 2 && entries.size() == 3 &&
        same(entries.shape, {3, 4}));
  CHECK(same(entries.coordinates[1], {1, 3, 0}) &&
        same(valuesOf<float>(entries.values), {1, 2, 3}));
  CHECK(bytesOf(kDense).equals(entries.toDense()) &&
        countNonzeros(entries.type, bytesOf(kDense)) == 3);
  CoordinateKey key{1, 2, 2};
  CHECK(key.dim == 1 && key.divisor == 2 && key.modulus == 2 && key.of(7) == 1);
  CHECK(same(entries.sortedOrder({CoordinateKey{1}}), {2, 0, 1}));
  for (auto [rule, value] : {std::pair(SparseEntries::Duplicates::Add, 3.0),
                             {SparseEntries::Duplicates::KeepFirst, 1.0}}) {
    SparseEntries twice({3, 4}, ScalarType());
    twice.reserve(2);
    twice.append({1, 1}, entries.value(0));
    twice.append({1, 1}, entries.value(1));
    CHECK(twice.canonicalize(rule) &&
          same(valuesOf<float>(twice.values), {value}));
  }

  ExactSparsity exact(entries);
  CHECK(exact.getEntries().size() == 3 && exact.nonzeros() == 3 &&
        exact.nonemptyRows(0) == 2);
  CHECK(exact.rowLengths(0).longest == 2 && exact.fitsTwoOfFour(1));
  CHECK(exact.windowSteps(0, 4).value_or(2) >= 2);

  Format csr = Format::fromRows({});
  std::optional<LevelStorage> storage = assembleLevels(entries, csr);
  REQUIRE(storage);
  const LevelStorage::Arrays &columns = storage->levels[1];
  CHECK(same(columns.positions, {0, 2, 2, 3}) &&
        same(columns.coordinates, {1, 3, 0}));
  CHECK(storage->values == entries.values);
  CHECK(disassembleLevels(*storage, csr, {3, 4}, entries.type)->toDense() ==
        entries.toDense());
  CHECK(!disassembleLevels(*storage, csr, {3, 2}, entries.type));
}

TEST(RowPacking) {
  SparseEntries entries = threeEntries();
  MatrixRows matrix(entries, 0);
  CHECK(matrix.rows() == 3 && matrix.columns() == 4 &&
        matrix.valueBytes() == 4);
  CHECK(matrix.start(2) == 2 && matrix.column(1) == 3 &&
        matrix.value(2) == entries.value(2));
  // Unpacking as the header describes gives the matrix back.
  for (bool isSlices : {true, false}) {
    PackedRows packed = isSlices ? packSlices(matrix, 4, 0, true, 1)
                                 : packWindows(matrix, 4, 1);
    CHECK(packed.threadStarts.size() == 2 && (isSlices || !packed.splitsRows));
    std::vector<float> dense(16);
    for (size_t group = 0; group + 1 < packed.groupStarts.size(); ++group)
      for (size_t slot = 4 * packed.groupStarts[group];
           slot < 4 * packed.groupStarts[group + 1]; ++slot) {
        size_t lane = 4 * group + slot % 4,
               row = isSlices ? packed.rows[lane] : lane;
        size_t column = packed.bases[isSlices ? group : slot / 4] +
                        packed.coordinates[slot];
        dense.at(4 * row + column) += valuesOf<float>(packed.values)[slot];
      }
    CHECK(llvm::equal(ArrayRef(dense).take_front(12), kDense));
    CHECK(isSlices || countWindowSteps(matrix, 4, 100) ==
                          double(packed.groupStarts.back()));
  }
  CHECK(!countWindowSteps(matrix, 4, 0.5));
  CHECK(same(splitEvenly({0, 10, 20, 30, 40}, 2), {0, 2, 4}));
}

TEST(TensorFiles) {
  static_assert(kMaxTensorFileRank >= 32 && kMaxTensorFileBytes > 0 &&
                kMaxDenseTensorBytes > 0);
  ScalarType f32;
  std::string path = scratchPath("matrix.npy");
  REQUIRE(works(writeNpy(path, {3, 4}, f32, bytesOf(kDense))));
  DenseTensor dense = take(readDenseTensor(path, {-1, 4}, f32));
  CHECK(same(dense.shape, {3, 4}) && dense.type == f32 &&
        bytesOf(kDense).equals(dense.bytes));
  CHECK(take(readSparseTensor(path, {3, 4}, f32)).values ==
        threeEntries().values);
  CHECK(std::holds_alternative<DenseTensor>(
      take(readTensorFile(path, {3, 4}, f32))));
  CHECK(fails(readTensorFile(path, {5, 4}, f32), "matrix.npy"));
  TensorContents contents =
      take(parseTensorFile({"%%MatrixMarket matrix coordinate real general\n3 "
                            "4 3\n3 1 3\n1 2 1\n1 4 2\n",
                            "m.mtx"},
                           {3, 4}, f32));
  CHECK(std::get<SparseEntries>(contents).toDense() == dense.bytes);
}

namespace {
/// A user's own format, whose codes stand for quarters.
struct Quarters : quant::WeightFormat {
  Quarters()
      : WeightFormat("quarters", "own", {quant::WeightLayout::Integer, 8, 32}) {
  }
  quant::Grid fit(ArrayRef<float>) const override { return {0.25F, 128}; }
};
} // namespace

TEST(WeightFormats) {
  for (StringRef name : {"f16", "bf16", "int8-g32", "int8-channel", "int6-g32",
                         "int4-g32", "int4-g32-zp", "int4-g128-zp"}) {
    const quant::WeightFormat *format = quant::findFormat(name);
    CHECK(format && format->name == name &&
          llvm::is_contained(quant::allFormats(), format));
  }
  CHECK(!quant::findFormat("int4") &&
        fails(quant::selectFormats({"nonsense"})));
  CHECK(take(quant::selectFormats({})).size() == quant::allFormats().size());
  for (const quant::WeightFormat *format : take(quant::selectFormats({"int4"})))
    CHECK(format->family == "int4" && format->layout.bits == 4);
  CHECK(quant::findFormat("bf16")->layout.kind == quant::WeightLayout::BFloat);
  const quant::WeightFormat &zeroPoints = *quant::findFormat("int4-g32-zp");
  CHECK(zeroPoints.layout.groupSize == 32 && zeroPoints.layout.hasZeroPoints);
  quant::Grid grid = zeroPoints.fit(wave(32));
  CHECK(near(std::abs(grid.scale), 2.0 / 15, 0.3) && grid.zero >= 0 &&
        grid.zero < 16);
  auto parts = quant::getParts(zeroPoints.layout, 64);
  REQUIRE(parts.size() == 3);
  CHECK(parts[0].kind == quant::Part::Plane && parts[0].bits == 4 &&
        parts[0].channelBytes == 32);
  CHECK(parts[1].kind == quant::Part::Scales &&
        parts[2].kind == quant::Part::Zeros);

  Quarters quarters;
  quant::QuantizedMatrix matrix(quarters, 1, 32);
  std::vector<float> weights(32, 0.8F), restored(32);
  matrix.setChannel(0, weights, restored);
  CHECK(matrix.format.name == "quarters" && matrix.channels == 1 &&
        matrix.depth == 32);
  CHECK(matrix.parts.size() == 2 && matrix.data[0][0] == 3 &&
        restored[31] == 0.75F);

  // A block of 16-bit floats has a vector for each step.
  quant::QuantizedMatrix halves(*quant::findFormat("f16"), 1, 32);
  weights = wave(32);
  halves.setChannel(0, weights, restored);
  std::vector<uint16_t> panel(4 * 32);
  quant::packPanel(halves.format.layout, 32, {ArrayRef<char>(halves.data[0])},
                   0, 1, 4, reinterpret_cast<char *>(panel.data()));
  CHECK(panel[4 * 5] == quant::toHalf(weights[5]) && panel[4 * 5 + 1] == 0);
}

TEST(Quality) {
  quant::Samples samples(wave(60), 20);
  REQUIRE(samples.exact.size() == 3 && samples.rounded.size() == 3);
  CHECK(samples.exact[0].size() == 32 &&
        std::abs(samples.rounded[0][0] - samples.exact[0][0]) < 0.01);
  std::vector<float> weights(32, 1), restored(32, 1.125F);
  for (const quant::Samples *inputs :
       {&samples, static_cast<quant::Samples *>(nullptr)}) {
    quant::ErrorSums channel, sums;
    channel.addChannel(weights, restored, inputs);
    sums.add(channel);
    CHECK(near(sums.error(false), 0.125, 1e-4) &&
          near(sums.error(true), 0.125, 0.3));
  }
  CHECK(!quant::drownsSteadyInput(wave(2048), wave(2048), 32));
}
} // namespace pin
