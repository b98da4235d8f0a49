// The command line of ridge-run.

#include "Options.h"

#include "ridge/Pipelines/Pipelines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

ridge::DynamicSizes ridge::RunOptions::getSizes() const {
  DynamicSizes sizes;
  if (dynamicSize.getNumOccurrences())
    sizes.others = dynamicSize;
  return sizes;
}

std::string ridge::RunOptions::getPipeline(const DynamicSizes &sizes) const {
  if (pipeline.getNumOccurrences())
    return pipeline;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "ridge-optimize{threads=" << threads;
  if (!target.empty())
    os << " target=\"" << target << '"';
  // Nothing can be planned for a size of 0.
  if (sizes.others.value_or(0) || !sizes.named.empty())
    os << " dynamic-size=" << llvm::join(sizes.getEntries(), ",");
  if (strictFp)
    os << " strict-fp=true";
  // A profile is of the function's own kernels.
  if (profiles())
    os << " versions=never";
  if (quantize)
    os << " quantize=true";
  if (maxError.getNumOccurrences())
    os << " max-error=" << llvm::format("%.17g", maxError.getValue());
  os << (options.empty() ? "" : " ") << options << '}';
  return text;
}

std::optional<double> ridge::RunOptions::getMaxError() const {
  // Options may come from several flags, and the last limit wins.
  std::string text = getPipeline({});
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " \t\n,{}()");
  std::optional<double> limit;
  if (maxError.getNumOccurrences())
    limit = maxError;
  bool quantizes = quantize;
  for (llvm::StringRef word : words) {
    quantizes |= llvm::is_contained(
        {"ridge-quantize", "quantize", "quantize=true", "quantize=1"}, word);
    // Nothing is known of single ops, so the check allows for the whole limit.
    if (double value;
        word.consume_front("max-model-error=") && !word.getAsDouble(value))
      limit = std::max(value, limit.value_or(0));
    if (double value;
        word.consume_front("max-error=") && !word.getAsDouble(value))
      limit = value;
  }
  if (quantizes && !limit)
    return OptimizeOptions().maxError.getValue();
  return limit;
}
