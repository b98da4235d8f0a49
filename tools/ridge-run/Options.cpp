// The command line of ridge-run.

#include "Options.h"

#include "ridge/Pipelines/Pipelines.h"

#include "llvm/Support/Format.h"

std::string ridge::RunOptions::getPipeline() const {
  if (pipeline.getNumOccurrences())
    return pipeline;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "ridge-optimize{threads=" << threads;
  if (!target.empty())
    os << " target=\"" << target << '"';
  if (dynamicSize)
    os << " dynamic-size=" << dynamicSize;
  if (strictFp)
    os << " strict-fp=true";
  if (quantize)
    os << " quantize=true";
  if (maxError.getNumOccurrences())
    os << " max-error=" << llvm::format("%.17g", maxError.getValue());
  os << (options.empty() ? "" : " ") << options << '}';
  return text;
}

std::optional<double> ridge::RunOptions::getMaxError() const {
  OptimizeOptions further;
  if (!pipeline.getNumOccurrences())
    (void)further.parseFromString(options, llvm::nulls());
  if (further.maxError.hasValue())
    return further.maxError.getValue();
  if (maxError.getNumOccurrences())
    return maxError.getValue();
  if (quantize || further.quantize)
    return further.maxError.getValue();
  return std::nullopt;
}
