// The command line of ridge-run.

#ifndef RIDGE_TOOLS_RUN_OPTIONS_H
#define RIDGE_TOOLS_RUN_OPTIONS_H

#include "ridge/Analysis/Cost/DynamicSizes.h"

#include "llvm/Support/CommandLine.h"

namespace ridge {

struct RunOptions {
  template <typename T>
  using Opt = llvm::cl::opt<T>;
  using Cat = llvm::cl::cat;
  using Desc = llvm::cl::desc;

  /// The sizes that `--dynamic-size` gives.
  DynamicSizes getSizes() const;
  /// The pass pipeline that the options ask for, planned for `sizes`.
  std::string getPipeline(const DynamicSizes &sizes) const;
  /// The limit on the error of each quantized op; none unless they ask for any.
  std::optional<double> getMaxError() const;

  bool profiles() const {
    return profile || !reports.empty() || !trace.empty();
  }

  llvm::cl::OptionCategory run{"Running"}, optimize{"Optimizing"};

  Opt<std::string> file{llvm::cl::Positional, Desc("<input.mlir>"),
                        llvm::cl::init("-"), Cat(run)};
  Opt<std::string> function{"function",
                            Desc("Function to run (default: every public one)"),
                            Cat(run)};
  llvm::cl::list<std::string> inputs{
      "input", Cat(run),
      Desc("Next argument: a tensor file, a shape such as 8x128, a scalar's "
           "value, or - for seeded values")};
  llvm::cl::list<std::string> outputs{"output", Cat(run),
                                      Desc("NumPy file for the next result")};
  Opt<unsigned> dynamicSize{"dynamic-size",
                            Desc("Size of every dynamic dimension"), Cat(run)};
  Opt<uint64_t> seed{"seed", Desc("Seed of inputs and weights"), Cat(run)};
  Opt<bool> fillElided{"fill-elided", Desc("Give elided weights seeded values"),
                       Cat(run)};
  Opt<bool> check{"check", llvm::cl::init(true), Cat(run),
                  Desc("Compare with the unoptimized lowering (default)")};
  Opt<bool> guard{"guard", Cat(run),
                  Desc("End all memory at a guard page, and make tensor "
                       "arguments read-only")};
  Opt<double> tolerance{
      "tolerance", Cat(run),
      Desc("Relative RMS error that the check allows (default: by type)")};
  Opt<bool> time{"time", llvm::cl::init(true), Cat(run),
                 Desc("Measure the time of a call (default)")};
  Opt<bool> profile{"profile", Cat(run),
                    Desc("Print each kernel's predicted and measured time")};
  llvm::cl::list<std::string> reports{
      "report", Cat(run),
      Desc("Write that profile to a .txt, .json, .csv or .html file")};
  Opt<std::string> trace{
      "trace", Cat(run),
      Desc(
          "Write the kernels of the fastest call to a JSON file for Perfetto")};
  Opt<unsigned> top{"top", llvm::cl::init(20), Cat(run),
                    Desc("Kernels that a profile in text lists; 0 is all")};
  Opt<std::string> emit{
      "emit", Cat(run),
      Desc("Do not run: write a .o or .so file, and a C header")};
  Opt<std::string> symbolPrefix{
      "symbol-prefix", Cat(run),
      Desc("With --emit: put this before the name of each public function")};
  Opt<std::string> lowerOptions{
      "lower-options", Cat(run),
      Desc("With --emit: options of ridge-lower-to-llvm")};
  Opt<std::string> calibrate{
      "calibrate", Cat(run),
      Desc("Write statistics for choosing precision to this file. Each --input "
           "then holds one argument of many calls, along a first axis")};
  Opt<bool> print{"print", Desc("Print the results"), Cat(run)};
  Opt<bool> explain{"explain", Desc("Print Ridge's remarks"), Cat(run)};

  Opt<std::string> target{"target", Desc("Built-in target or JSON file"),
                          Cat(optimize)};
  Opt<unsigned> threads{"threads", llvm::cl::init(1), Cat(optimize),
                        Desc("Threads to use; 0 is all cores")};
  Opt<bool> strictFp{"strict-fp", Cat(optimize),
                     Desc("Require the unoptimized lowering's bits")};
  Opt<bool> quantize{"quantize", Cat(optimize),
                     Desc("Narrow the weights of memory-bound ops")};
  Opt<double> maxError{"max-error", Cat(optimize),
                       Desc("Error limit for each op; implies --quantize")};
  Opt<std::string> options{"options", Cat(optimize),
                           Desc("Further options of ridge-optimize")};
  Opt<std::string> pipeline{"pipeline", Cat(optimize),
                            Desc("Passes to run in place of ridge-optimize")};
};

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_OPTIONS_H
