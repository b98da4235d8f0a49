// Times Ridge's dense kernels beside OpenBLAS and oneDNN, and checks its model.

#include "OneDnn.h"
#include "Suites.h"

#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <malloc.h>

using namespace mlir;
using namespace ridge;
using namespace ridge::bench;
namespace cl = llvm::cl;

tiling::KernelPlan Setup::plan(ModuleOp module, unsigned threads) const {
  tiling::PlanOptions options;
  options.threads = threads;
  auto plan = tiling::KernelPlanner(target, options)
                  .plan(*module.getOps<FunctionOpInterface>().begin());
  if (failed(plan))
    std::exit(1);
  return std::move(*plan);
}

Setup::Optimized Setup::optimize(StringRef source, unsigned threads) const {
  OwningOpRef<ModuleOp> module = parse(context, source);
  if (!schedule.empty())
    plan(*module).kernels.back().kernel.root->setAttr(
        tiling::kScheduleAttrName, parseAttribute(schedule, &context));
  tiling::KernelPlan planned = plan(*module, threads);
  double seconds = 0;
  for (const tiling::PlannedKernel &kernel : planned.kernels)
    seconds += kernel.choice.cost.seconds;
  const tiling::SearchResult &last = planned.kernels.back().choice;
  Case code = compile(
      *module, llvm::formatv("ridge-optimize{{target=\"{0}\" threads={1}}",
                             targetName, threads)
                   .str());
  return {std::move(module), std::move(code), seconds,
          last.schedule.describe() + "; " + last.cost.describe()};
}

void Setup::finishRow(const Optimized &optimized, double seconds) {
  predictionErrors.push_back(
      std::abs(optimized.predictedSeconds / seconds - 1));
  llvm::outs() << llvm::formatv(" {0,9:f2}  {1}\n",
                                optimized.predictedSeconds / seconds,
                                isVerbose ? optimized.schedule : "");
  llvm::outs().flush();
}

void bench::summarize(StringRef title, ArrayRef<double> ratios) {
  if (!ratios.empty())
    llvm::outs() << llvm::formatv(
        "{0}: geomean {1:f2}, least {2:f2}, most {3:f2}\n", title,
        geomean(ratios), *llvm::min_element(ratios),
        *llvm::max_element(ratios));
}

int main(int argc, char **argv) {
  const std::pair<StringRef, void (*)(Setup &)> suites[] = {
      {"matmul", [](Setup &setup) { runMatmuls(setup, false); }},
      {"weights", [](Setup &setup) { runMatmuls(setup, true); }},
      {"nchw", [](Setup &setup) { runConvs(setup, false); }},
      {"nhwc", [](Setup &setup) { runConvs(setup, true); }},
      {"feed-forward", runFeedForward},
      {"streaming", runStreaming},
      {"threads", runThreads},
      {"search", runSearch},
      {"schedules", runMeasuredSchedules}};
  cl::OptionCategory category("Benchmark");
  cl::list<std::string> names(cl::Positional, cl::cat(category),
                              cl::desc("[matmul weights nchw nhwc feed-forward "
                                       "streaming threads search schedules]"));
  cl::opt<std::string> target("target", cl::init("host"), cl::cat(category),
                              cl::desc("Target file from ridge-calibrate"));
  cl::opt<std::string> only(
      "only", cl::init("."), cl::cat(category),
      cl::desc("Regular expression for the cases to run"));
  cl::opt<std::string> schedule("schedule", cl::cat(category),
                                cl::desc("A ridge.schedule to try"));
  cl::opt<double> seconds("seconds", cl::init(0.3), cl::cat(category),
                          cl::desc("Least time to spend on a case"));
  cl::opt<bool> verbose("v", cl::cat(category),
                        cl::desc("Print the schedules"));
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv);
  for (const std::string &name : names)
    if (!llvm::is_contained(llvm::make_first_range(suites), name)) {
      llvm::errs() << "error: unknown suite '" << name << "'\n";
      return 1;
    }

  // The peers write to memory that is already mapped. Keep freed results
  // mapped too, or the time of a large op is the kernel's page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  setUpOpenBlas();
  llvm::outs() << setUpOneDnn() << '\n';
  std::unique_ptr<MLIRContext> context = createContext();
  context->disableMultithreading();
  Setup setup{*context,
              target,
              llvm::ExitOnError("error: ")(loadTarget(target)),
              llvm::Regex(only),
              schedule,
              verbose};
  setup.timing.minSeconds = seconds;
  for (auto [name, run] : suites) {
    if (!names.empty() && !llvm::is_contained(names, name))
      continue;
    llvm::outs() << "\n== " << name << '\n';
    run(setup);
  }
  if (std::vector<double> &errors = setup.predictionErrors; !errors.empty()) {
    llvm::sort(errors);
    llvm::outs() << llvm::formatv(
        "\nprediction error over {0} cases: median {1:p1}, "
        "90th percentile {2:p1}\n",
        errors.size(), errors[errors.size() / 2],
        errors[errors.size() * 9 / 10]);
  }
}
