// Fuzzes the reader of earlier reports, and the matching that they steer.

#include "Report/Baseline.h"

using namespace ridge;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto baseline =
      llvm::expectedToOptional(report::Baseline::parse({data, size}));
  if (!baseline)
    return 0;
  Diagnosis diagnosis;
  std::vector<OpDiagnosis> &rows = diagnosis.functions.emplace_back().ops;
  for (llvm::StringRef layer : {"", "a", "a"}) {
    rows.emplace_back().layer = layer;
    rows.back().name = "op";
  }
  baseline->addTo(diagnosis);
  return 0;
}
