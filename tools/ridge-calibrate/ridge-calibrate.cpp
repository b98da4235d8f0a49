// Measures this machine and writes a target file.

#include "Calibration.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Support/Version.h"
#include "ridge/Target/TargetFile.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace ridge;

static Error run(StringRef output, double secondsPerRate) {
  if (!(secondsPerRate >= 0 && secondsPerRate <= 60))
    return createStringError("--seconds must lie between 0 and 60");
  if (Error error = checkWritable(output))
    return error;
  Expected<Target> target = calibrate::measureHost(secondsPerRate, errs());
  if (!target)
    return target.takeError();
  return writeFileAtomically(
      output, [&](raw_ostream &os) { printTargetFile(*target, os); });
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  cl::OptionCategory category("Calibration options");
  cl::opt<std::string> output(
      "o", cl::desc("Target file to write (default: standard output)"),
      cl::value_desc("FILE"), cl::init("-"), cl::cat(category));
  cl::opt<double> seconds(
      "seconds",
      cl::desc("Time to spend on each rate; 0 is a rough pass without sparse "
               "kernels (default: 0.75)"),
      cl::init(0.75), cl::cat(category));
  cl::SetVersionPrinter(ridge::printVersion);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Measures this machine and writes a target file\n");
  if (Error error = run(output, seconds)) {
    WithColor::error(errs(), "ridge-calibrate")
        << toString(std::move(error)) << '\n';
    return 1;
  }
  return 0;
}
