// Tests the tensor file readers and the NumPy writer.

#include "ridge/Data/TensorFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"

#include <cmath>
#include <fstream>
#include <sstream>

using namespace ridge;
using namespace std::string_literals;
using Values = std::vector<double>;

static constexpr ScalarType kF64{ScalarType::Float, 64};
static constexpr ScalarType kComplex{ScalarType::Complex, 128};
static const std::string kGeneral =
    "%%MatrixMarket matrix coordinate real general\n";

/// Row-major values; real and imaginary parts in turn for a complex type.
static Values parse(const char *name, const std::string &text,
                    llvm::ArrayRef<int64_t> shape, ScalarType type = kF64) {
  auto contents = parseTensorFile({text, name}, shape, type);
  if (!contents) {
    ADD_FAILURE() << llvm::toString(contents.takeError());
    return {};
  }
  auto *entries = std::get_if<SparseEntries>(&*contents);
  std::vector<char> bytes =
      entries ? entries->toDense() : std::get<DenseTensor>(*contents).bytes;
  Values values;
  for (size_t at = 0; at < bytes.size(); at += type.bytes()) {
    values.push_back(type.load(&bytes[at]).real);
    if (type.kind == ScalarType::Complex)
      values.push_back(type.load(&bytes[at]).imaginary);
  }
  return values;
}

static void expectError(const char *name, const std::string &text,
                        llvm::ArrayRef<int64_t> shape, const char *start,
                        ScalarType type = kF64) {
  std::string message =
      llvm::toString(parseTensorFile({text, name}, shape, type).takeError());
  EXPECT_EQ(message.substr(0, strlen(start)), start) << message;
}

static std::string npy(const std::string &header, const std::string &data) {
  return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' +
         header + data;
}

TEST(MatrixMarket, ExpandsEverySymmetry) {
  std::string banner = "%%MatrixMarket matrix ";
  EXPECT_EQ(parse("a.mtx",
                  banner + "coordinate real symmetric\n2 2 2\n1 1 1\n2 1 2\n",
                  {2, 2}),
            (Values{1, 2, 2, 0}));
  EXPECT_EQ(
      parse("a.mtx", banner + "array integer skew-symmetric\n2 2\n5\n", {2, 2}),
      (Values{0, -5, 5, 0}));
  EXPECT_EQ(parse("a.mtx",
                  banner + "coordinate complex hermitian\n2 2 1\n2 1 3 4\n",
                  {2, 2}, kComplex),
            (Values{0, 0, 3, -4, 3, 4, 0, 0}));
  EXPECT_EQ(
      parse("a.mtx", banner + "array real general\n2 2\n1\n2\n3\n4", {2, 2}),
      (Values{1, 3, 2, 4}));
}

TEST(MatrixMarket, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(
      parse("A.MTX",
            "\xef\xbb\xbf%%matrixmarket MATRIX Coordinate REAL General\r\n"
            "\r\n% note\r\n1\t4\t4\r\n1\t1\t1.5D+01\r\n\r\n1 2 +2.5d-1\r"
            "1 3 1.0+002 % note\n1.0 4 -.5E0 \n\n",
            {1, 4}),
      (Values{15, 0.25, 100, -0.5}));
  std::string wide = "\xff\xfe";
  for (char character : kGeneral + "1 1 1\n1 1 7\n")
    wide += {character, '\0'};
  EXPECT_EQ(parse("a.mtx", wide, {1, 1}), Values{7});
}

TEST(MatrixMarket, AddsDuplicatesAndDropsZeros) {
  std::string text = kGeneral + "2 2 5\n2 2 1\n1 1 0\n2 2 2\n1 2 4\n1 2 -4\n";
  auto entries = std::get<SparseEntries>(
      llvm::cantFail(parseTensorFile({text, "a.mtx"}, {-1, -1}, kF64)));
  ASSERT_EQ(entries.size(), 1u);
  EXPECT_EQ(kF64.load(entries.value(0)).real, 3);
}

TEST(MatrixMarket, ReadsAColumnAsAVector) {
  EXPECT_EQ(parse("a.mtx", kGeneral + "3 1 1\n2 1 5\n", {-1}),
            (Values{0, 5, 0}));
  expectError("a.mtx", kGeneral + "3 1 0\n", {1, 3}, "a.mtx:2: wrong shape");
}

TEST(MatrixMarket, KeepsEveryBitOfAnInteger) {
  std::string text = kGeneral + "1 1 1\n1 1 -9007199254740993\n";
  ScalarType i64{ScalarType::Signless, 64};
  auto entries = std::get<SparseEntries>(
      llvm::cantFail(parseTensorFile({text, "a.mtx"}, {1, 1}, i64)));
  EXPECT_EQ(i64.load(entries.value(0)).magnitude, 9007199254740993u);
}

TEST(MatrixMarket, NamesTheLineOfEachFault) {
  auto expect = [](const char *body, const char *start,
                   ScalarType type = kF64) {
    expectError("a.mtx", kGeneral + body, {2, 2}, start, type);
  };
  expect("", "a.mtx:1: the file is truncated");
  expect("2 2 999999999999999\n1 1 1\n", "a.mtx:3: the file is truncated");
  expect("2 2 1\n1 1", "a.mtx:3: expected a number, but the line ends");
  expect("2 2 1\r\n\r\n3 1 1\r\n", "a.mtx:4: index 3 is out of range");
  expect("2 2 1\n1 0 1\n", "a.mtx:3: index 0 is out of range");
  expect("2 2 1\n1 -1 1\n", "a.mtx:3: expected an index, found '-1'");
  expect("2 3 0\n", "a.mtx:2: wrong shape: the file holds 2x3, but 2x2");
  expect("2 2 1\n1 1 1\n2 2 1\n", "a.mtx:4: the file has more than the 1");
  expect("2 2 1\n1 1 1 2\n", "a.mtx:3: expected the end of the line");
  expect("2 2 1\n1 1 1,5\n",
         "a.mtx:3: expected a number, found '1,5'; write a decimal point");
  expect("2 2 1\n1 1 1e60\n", "a.mtx:3: the value does not fit",
         {ScalarType::Float, 32});
  expect("2 2 1\n1 1 0.5\n", "a.mtx:3: the value does not fit",
         {ScalarType::Signless, 32});
  expect("2 2 2\n1 1 100\n1 1 100\n", "a.mtx: a sum of duplicate entries",
         {ScalarType::Signed, 8});
  expectError("a.mtx", "2 2 0\n", {2, 2}, "a.mtx:1: expected a banner");
  expectError("a.mtx",
              "%%MatrixMarket matrix array real general\n"
              "4000000000 4000000000\n1\n",
              {-1, -1}, "a.mtx:3: the file is truncated");
  expectError("a.mtx", kGeneral + "5000000000 1 0\n", {-1, -1},
              "a.mtx:2: size 5000000000 is above the limit");
}

TEST(MatrixMarket, GivesTheIndexedAnswerForEachPublicVariant) {
  std::string folder = RIDGE_DATA_DIR "/mtx-variants/";
  std::ifstream index(folder + "INDEX.tsv");
  if (!index)
    GTEST_SKIP() << "RIDGE_DATA_DIR is not set";
  std::string line, file, variant, sum;
  std::getline(index, line);
  unsigned files = 0;
  for (; std::getline(index, line); ++files) {
    std::istringstream fields(line);
    std::getline(std::getline(fields, file, '\t'), variant, '\t');
    int64_t rows, columns;
    size_t nonzeros;
    fields >> rows >> columns >> nonzeros >> sum;
    auto entries = readSparseTensor(folder + file, {rows, columns}, kComplex);
    ASSERT_TRUE(bool(entries)) << llvm::toString(entries.takeError());
    EXPECT_EQ(entries->size(), nonzeros) << file;
    Number total;
    for (size_t entry = 0; entry < entries->size(); ++entry)
      total = total + kComplex.load(entries->value(entry));
    double expected = std::stod(sum);
    if (std::isnan(expected))
      EXPECT_TRUE(std::isnan(total.real)) << file;
    else
      EXPECT_NEAR(total.real, expected, 1e-9 * (1 + expected)) << file;
    EXPECT_EQ(total.imaginary, 0) << file;
  }
  EXPECT_GT(files, 0u);
}

TEST(Frostt, ReadsWithAndWithoutAHeader) {
  Values expected{0, 2, 0, 0, 0, 0, 3, 0};
  EXPECT_EQ(parse("a.tns", "# note\n2 2 1 3\n1 1 2 2\n", {2, -1, -1}),
            expected);
  EXPECT_EQ(parse("a.tns", "3 2\n2 2 2\n2 2 1 3\n1 1 2 2\n", {2, 2, 2}),
            expected);
  EXPECT_EQ(parse("a.tns", "1 5\n3 6\n", {3}), (Values{5, 0, 6}));
  EXPECT_EQ(parse("a.tns", "1 1\n3\n2 6\n", {3}), (Values{0, 6, 0}));
  expectError("a.tns", "1 1 1 1\n", {2, 2}, "a.tns:1: wrong shape");
  expectError("a.tns", "1 1 1\n1 3 1\n", {2, 2}, "a.tns:2: index 3 is out");
  expectError("a.tns", "1 1 1\n1 2", {2, 2}, "a.tns:2: expected a number");
  expectError("a.tns", "2 2\n2 2\n1 1 1\n", {2, 2},
              "a.tns:3: the file is trun");
}

TEST(Dlmc, ReadsAPattern) {
  EXPECT_EQ(parse("a.smtx", "2, 3, 3\n0 1 3 \n2 0 1 \n", {2, 3}),
            (Values{0, 0, 1, 1, 1, 0}));
  expectError("a.smtx", "2, 3, 3\n0 4 3\n", {2, 3}, "a.smtx:2: row offset 4");
  expectError("a.smtx", "2, 3, 3\n0 1 3\n2 0\n", {2, 3},
              "a.smtx:3: the file is truncated");
  expectError("a.smtx", "1, 3, 1\n0 1\n3\n", {1, 3},
              "a.smtx:3: index 3 is out");
}

TEST(Npy, ConvertsOrderAndType) {
  std::string header =
      "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }";
  std::string data = "\0\1\0\2\0\3\0\4\0\5\xff\xfa"s;
  EXPECT_EQ(parse("a.npy", npy(header, data), {2, 3}),
            (Values{1, 3, 5, 2, 4, -6}));
  expectError("a.npy", npy(header, "\1"), {2, 3}, "a.npy: the file is trunc");
  expectError("a.npy", npy(header, data), {3, 2}, "a.npy: wrong shape");
  expectError("a.npy", npy(header, data), {2, 3}, "a.npy: element 5",
              {ScalarType::Unsigned, 8});
  expectError("a.npy", npy("{'descr': '|O', 'shape': ()}", ""), {},
              "a.npy: the dtype is not supported");
  expectError("a.npy", "\x93NUMPY\x01", {}, "a.npy: the file is truncated");
}

TEST(Npy, ReadsWhatItWrites) {
  llvm::SmallString<64> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("é a", "npy", path));
  llvm::FileRemover remover(path);
  for (ScalarType type : {kF64, kComplex, ScalarType{ScalarType::BFloat, 16},
                          ScalarType{ScalarType::Signless, 8}}) {
    std::vector<char> bytes(3 * type.bytes());
    ASSERT_TRUE(type.store({-3}, &bytes[type.bytes()]));
    ASSERT_FALSE(bool(writeNpy(path, {3}, type, bytes)));
    EXPECT_EQ(llvm::cantFail(readDenseTensor(path, {3}, type)).bytes, bytes);
    EXPECT_EQ(llvm::cantFail(readSparseTensor(path, {3}, type)).size(), 1u);
  }
  EXPECT_NE(llvm::toString(writeNpy((path + "/a.npy").str(), {0}, kF64, {})),
            "");
}
