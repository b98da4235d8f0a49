// Targets and their files.

#include "Check.h"

#include "ridge/Target/Target.h"
#include "ridge/Target/TargetFile.h"

namespace pin {
TEST(TargetFile) {
  static_assert(kTargetSchema == 1 && kMaxCaches >= 4 && kNumElementKinds >= 8);
  Target first = take(parseTargetFile(kMachine, "pinned.json"));
  std::string text = printed([&](auto &os) { printTargetFile(first, os); });
  Target again = take(targetFromJson(take(llvm::json::parse(text))));
  for (const Target &target : {first, again}) {
    CHECK(target.name == "pinned" && target.source == "made up");
    CHECK(target.triple.empty() && target.cpu.empty() &&
          target.features.empty());
    CHECK(target.cores == 4 && target.vectorBits == 256);
    CHECK(target.vectorRegisters == 16 && target.fmasInFlight == 8);
    CHECK(target.peak(ElementKind::F32) == 100e9);
    CHECK(target.peakOpsPerSecond[unsigned(ElementKind::F64)] == 50e9);
    CHECK(target.divisionCost == 10 && target.transcendentalCost == 40);
    CHECK(target.forkJoinSeconds == 3e-6 && !target.ratesAreEstimates);
    CHECK(target.sparseCoefficients.empty() && !target.hasOnlyRates());
    CHECK(target.resolveThreads(0) == 4 && target.resolveThreads(2) == 2);
    CHECK(target.numLevels() == 4 &&
          target.secondCache().capacityBytes == 524288);
    CHECK(target.levelName(0) == "L1" && target.levelName(3) == "DRAM");
    const Cache &last = target.caches.back();
    CHECK(last.lineBytes == 64 && last.ways == 16 && last.sharedByCores == 4);
    CHECK(last.bandwidth.oneCoreBytesPerSecond == 50e9);
    CHECK(target.memory.allCoresBytesPerSecond == 50e9);
    const Bandwidth &memory = target.levelBandwidth(3);
    CHECK(memory.bytesPerSecond(1) == 20e9 &&
          near(memory.bytesPerSecond(4), 50e9));
  }
  StringRef bad = R"({"peak_gflops": -1, "bandwidth_gbs": 1})";
  CHECK(fails(parseTargetFile(bad, "bad.json"), "bad.json"));
  CHECK(fails(targetFromJson(take(llvm::json::parse(bad))), "peak_gflops"));
}

TEST(BuiltinTargets) {
  std::vector<std::string> names = builtinTargetNames();
  CHECK(names.front() == "host");
  for (StringRef name : {"onnx", "tflite", "arm-ethos", "avx2-server",
                         "avx512-server", "neoverse-n1", "a100"})
    CHECK(llvm::is_contained(names, name) &&
          take(loadTarget(name)).name == name);
  CHECK(take(loadTarget("onnx")).hasOnlyRates());
  CHECK(fails(loadTarget("pentium"), "pentium"));
  Target host = detectHost();
  CHECK(host.cores >= 1 && !host.triple.empty() && !host.hasOnlyRates());

  std::string kinds;
  for (ElementKind kind :
       {ElementKind::F64, ElementKind::F32, ElementKind::F16, ElementKind::BF16,
        ElementKind::I64, ElementKind::I32, ElementKind::I16, ElementKind::I8})
    kinds += elementKindName(kind).str() + " ";
  CHECK(kinds == "f64 f32 f16 bf16 i64 i32 i16 i8 ");
}
} // namespace pin
