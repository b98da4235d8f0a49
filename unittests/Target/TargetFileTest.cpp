#include "ridge/Target/TargetFile.h"

#include "gtest/gtest.h"

using namespace ridge;

static std::string print(const Target &target) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printTargetFile(target, os);
  return text;
}

/// The target as it would be written back, or the error.
static std::string reread(llvm::StringRef text) {
  llvm::Expected<Target> target = parseTargetFile(text, "my.json");
  return target ? print(*target) : toString(target.takeError());
}

TEST(TargetFile, BuiltInTargetsSurviveWriting) {
  for (const std::string &name : builtinTargetNames()) {
    Target target = cantFail(loadTarget(name));
    EXPECT_EQ(target.name, name);
    EXPECT_FALSE(target.source.empty()) << name;
    target.sparseCoefficients["compressed"] = {0, 1.5e-9};
    EXPECT_EQ(reread(print(target)), print(target));
  }
}

TEST(TargetFile, RatesOnlyProfilesKeepTheirFigures) {
  for (auto [name, peak, bandwidth] :
       {std::tuple("onnx", 100e9, 50e9), std::tuple("tflite", 50e9, 25e9),
        std::tuple("arm-ethos", 4e9, 16e9)}) {
    Target target = cantFail(loadTarget(name));
    EXPECT_TRUE(target.hasOnlyRates());
    EXPECT_EQ(target.peak(ElementKind::F64), peak);
    EXPECT_EQ(target.memory.bytesPerSecond(4), bandwidth);
  }
}

TEST(TargetFile, TheHostIsAnEstimateThatDoesNotVary) {
  Target host = detectHost();
  EXPECT_TRUE(host.ratesAreEstimates);
  EXPECT_FALSE(host.caches.empty());
  EXPECT_GE(host.vectorBits, 128u);
  EXPECT_EQ(print(host), print(detectHost()));
}

TEST(TargetFile, IsReadAsPeopleSaveIt) {
  std::string plain = R"({"peak_gflops": 8, "bandwidth_gbs": 2})";
  std::string utf16 = "\xFF\xFE";
  for (char c : plain)
    utf16 += {c, '\0'};
  std::string clean = reread(plain);
  EXPECT_NE(clean.find("\"f32\": 8"), std::string::npos);
  EXPECT_EQ(reread(utf16), clean);
  EXPECT_EQ(reread("\xEF\xBB\xBF\r\n{\r\n\"Peak_GFLOPS\": 8.0,\r\n\r\n"
                   "\"BANDWIDTH_GBS\": 2e0}\r\n"),
            clean);
}

TEST(TargetFile, ErrorsNameTheFileAndTheKey) {
  std::string rates = R"("peak_gflops": 8, "bandwidth_gbs": 2, )";
  for (const auto &[members, cause] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {R"("peak_gflops": 8)", "key 'bandwidth_gbs' is missing"},
           {R"("peak_gflops": -1)", "key 'peak_gflops' must be a positive"},
           {R"("peak_gflops": 1e999)", "key 'peak_gflops' must be a positive"},
           {R"("peak_gflops": "8")", "key 'peak_gflops' must be a positive"},
           {R"("peak_gflops": NaN)", "key 'peak_gflops' must be a finite"},
           {R"("peak_gflops": 12,5)", "key 'peak_gflops' has a comma"},
           {R"("peak_gflops": {"f8": 1})", "key 'peak_gflops.f8' is unknown"},
           {R"("peak_gflops" 8)", "malformed JSON at [1:"},
           {rates + R"("peak_gflops": 9)", "key 'peak_gflops' is given twice"},
           {rates + R"("core": 2)", "key 'core' is unknown"},
           {rates + R"("cores": 1.5)", "key 'cores' must be a whole number"},
           {rates + R"("schema": 2)", "key 'schema' is newer than 1"},
           {rates + R"("vector": {"bits": 100})", "key 'vector.bits' must be"},
           {rates + R"("caches": [{"size_bytes": 4096, "bandwidth_gbs": 0}])",
            "key 'caches[0].bandwidth_gbs' must be a positive"},
           {rates + R"("sparse": {"dense": [1, -1]})", "key 'sparse.dense[1]'"},
           {"\"a\": " + std::string(100000, '['), "values nest more than"}}) {
    std::string expected = "target file 'my.json': " + cause;
    EXPECT_EQ(reread("{" + members + "}").substr(0, expected.size()), expected);
  }
}
