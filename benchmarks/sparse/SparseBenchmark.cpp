// Times sparse products against Eigen, OpenBLAS, MKL and the stock sparsifier.

#include "Harness.h"
#include "Peers.h"

#include "ridge/Data/TensorFile.h"
#include "ridge/Execution/SparseSamples.h"
#include "ridge/Planning/Encodings/EncodingPlan.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::bench;
namespace cl = llvm::cl;

namespace {

struct Options {
  cl::opt<std::string> folder{cl::Positional,
                              cl::desc("[folder of .mtx files]")};
  cl::opt<std::string> filter{"filter", cl::init("."),
                              cl::desc("Run the matrices that match this")};
  cl::list<int64_t> columns{"columns", cl::CommaSeparated,
                            cl::list_init<int64_t>({1, 64}),
                            cl::desc("Widths of the dense operand")};
  cl::opt<bool> linear{"linear",
                       cl::desc("Put the matrix on the right, transposed")};
  cl::opt<std::string> target{"target", cl::init("host")};
  cl::opt<unsigned> candidates{
      "candidates",
      cl::desc("Also time dense and this many of the best-rated candidates")};
  cl::opt<bool> verbose{"verbose", cl::desc("List each candidate's time")};
};

struct Contender {
  std::string name;
  std::function<void()> call;
  double predictedSeconds = 0;
};

class Benchmark {
public:
  explicit Benchmark(const Options &options)
      : options(options), target(exitOnError(loadTarget(options.target))) {}

  void run(StringRef name, function_ref<SparseEntries()> makeMatrix);
  void runFolder();
  void printSummary() const;

private:
  std::string tiling() const {
    return "ridge-select-tiles" + targetOption + ",ridge-apply-tiles" +
           targetOption;
  }
  void run(StringRef name, const ProductSample &sample);
  void addCandidates(
      const ProductSample &sample,
      function_ref<void(std::string, ModuleOp, StringRef, double)> add);

  llvm::ExitOnError exitOnError{"error: "};
  const Options &options;
  Target target;
  std::string targetOption = "{target=\"" + options.target + "\"}";
  std::unique_ptr<MLIRContext> context;
  /// Ratios by the name of their line in the summary.
  std::map<std::string, std::vector<double>> ratios;
};

} // namespace

static std::string describe(const Format &format, const SparseKernel &kernel) {
  return format.name() + ", " + kernelName(kernel.kind).str() +
         (kernel.panel ? " in panels of " + std::to_string(kernel.panel) : "");
}

/// Each contender takes several turns in a row, because the first one finds the
/// caches full of the others' matrices.
static std::vector<double> timeWarm(ArrayRef<Contender> contenders) {
  constexpr size_t kTurns = 3;
  std::vector<std::function<void()>> calls;
  for (const Contender &contender : contenders)
    calls.insert(calls.end(), kTurns, std::cref(contender.call));
  TimingOptions options;
  options.minRounds = 3;
  std::vector<double> turns = timeInterleaved(calls, options), seconds;
  for (size_t at = 0; at < turns.size(); at += kTurns)
    seconds.push_back(*llvm::min_element(ArrayRef(turns).slice(at, kTurns)));
  return seconds;
}

void Benchmark::addCandidates(
    const ProductSample &sample,
    function_ref<void(std::string, ModuleOp, StringRef, double)> add) {
  std::vector<ProductVariant> variants = sample.listVariants(*context, target);
  variants.resize(std::min<size_t>(variants.size(), options.candidates));
  for (const auto &[format, cost] : variants)
    add(describe(format, cost.kernel),
        *sample.build(*context, format, cost.kernel), "", cost.seconds);
  // Below this density, dense does a hundred times the work.
  constexpr double kHopelessDensity = 0.01;
  if (sample.matrix.size() <
      kHopelessDensity * sample.matrix.shape[0] * sample.matrix.shape[1])
    return;
  OwningOpRef<ModuleOp> module = sample.build(*context);
  EncodingPlan plan = *planEncodings(*module, target, {});
  add("dense", *module, tiling(),
      plan.ops.empty() ? 0 : plan.ops.front().denseSeconds);
}

void Benchmark::run(StringRef name, const ProductSample &sample) {
  // A context keeps every constant that it has seen.
  context = createContext();
  OwningOpRef<ModuleOp> module = sample.build(*context);
  std::string choice = "dense";
  EncodingPlan plan = *planEncodings(*module, target, {});
  if (!plan.ops.empty() && plan.ops.front().kernel)
    choice = describe(plan.tensors.front().format(),
                      plan.ops.front().kernel->kernel);
  plan = {};

  Case ridge = compile(*module, "ridge-select-encodings" + targetOption + "," +
                                    tiling());
  HostTensor result = std::move(ridge().front()), peerResult = result.clone();
  Product product{sample.matrix, sample.columns, sample.matrixOnRight,
                  ridge.arguments[0].getData<float>(),
                  peerResult.getData<float>()};
  std::vector<Contender> contenders = {{"Ridge", [&] { ridge(); }}};
  for (auto [peer, prepare] : {std::pair("Eigen", &prepareEigen),
                               {"OpenBLAS", prepareOpenBlas},
                               {"MKL", prepareMkl}}) {
    if (std::function<void()> call = prepare(product)) {
      call();
      check((name + " against " + peer).str(), result, peerResult);
      contenders.push_back({peer, std::move(call)});
    }
  }
  auto addCompiled = [&](std::string label, ModuleOp source, StringRef passes,
                         double predicted) {
    auto other = std::make_shared<Case>(compile(source, passes));
    other->arguments.clear();
    check(label, other->function(ridge.arguments).front(), result);
    contenders.push_back({label,
                          [other, &ridge] { other->function(ridge.arguments); },
                          predicted});
  };
  addCompiled("stock", *sample.build(*context, Format::fromRows({})), "", 0);
  size_t firstCandidate = contenders.size();
  if (options.candidates)
    addCandidates(sample, addCompiled);

  std::vector<double> seconds = timeWarm(contenders);
  std::map<std::string, double> times;
  for (auto [contender, time] : llvm::zip(contenders, seconds))
    times.emplace(contender.name, time);
  auto gainOn = [&](const char *peer) {
    return times.count(peer) ? times[peer] / seconds[0] : INFINITY;
  };
  double gain = std::min(gainOn("Eigen"), gainOn("OpenBLAS"));
  llvm::outs() << llvm::formatv("{0,-20} {1,3} {2,9:f1}", name, sample.columns,
                                1e6 * seconds[0]);
  for (const char *peer : {"Eigen", "OpenBLAS", "MKL", "stock"})
    llvm::outs() << (times.count(peer)
                         ? llvm::formatv(" {0,8:f2}", gainOn(peer)).str()
                         : "        -");
  llvm::outs() << "  " << choice;
  ratios["the faster of Eigen and OpenBLAS"].push_back(gain);
  ratios[llvm::formatv("the same, {0} columns", sample.columns)].push_back(
      gain);
  if (times.count("MKL"))
    ratios["MKL"].push_back(gainOn("MKL"));
  if (sample.columns == 1 &&
      (name.starts_with("blocks") || name.starts_with("hyper")))
    ratios["stock CSR, block and hypersparse vectors"].push_back(
        gainOn("stock"));

  if (firstCandidate < seconds.size()) {
    size_t best =
        std::min_element(seconds.begin() + firstCandidate, seconds.end()) -
        seconds.begin();
    double share =
        seconds[best] / (times.count(choice) ? times[choice] : seconds[0]);
    ratios["the best candidate"].push_back(std::min(share, 1.0));
    if (share < 1)
      llvm::outs() << llvm::formatv("; {0:f2} of {1}", share,
                                    contenders[best].name);
  }
  llvm::outs() << "\n";
  for (size_t at = firstCandidate; options.verbose && at < seconds.size(); ++at)
    llvm::outs() << llvm::formatv(
        "{0,34:f1}  predicted {1,9:f1}  {2}\n", 1e6 * seconds[at],
        1e6 * contenders[at].predictedSeconds, contenders[at].name);
  llvm::outs().flush();
}

void Benchmark::run(StringRef name, function_ref<SparseEntries()> makeMatrix) {
  if (!llvm::Regex(options.filter).match(name))
    return;
  SparseEntries matrix = makeMatrix();
  for (int64_t columns : options.columns)
    run(name, ProductSample{matrix, columns, options.linear});
}

void Benchmark::runFolder() {
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator file(options.folder, error), end;
       !error && file != end; file.increment(error))
    if (StringRef(file->path()).ends_with(".mtx"))
      paths.push_back(file->path());
  if (error)
    exitOnError(llvm::createFileError(options.folder, error));
  llvm::sort(paths);
  for (const std::string &path : paths)
    run(llvm::sys::path::stem(path), [&] {
      return exitOnError(readSparseTensor(path, {-1, -1}, ScalarType()));
    });
}

void Benchmark::printSummary() const {
  llvm::outs() << "\nSpeed against:\n";
  for (const auto &[name, values] : ratios)
    llvm::outs() << llvm::formatv("  {0,-42} geomean {1:f2}x, worst {2:f2}x\n",
                                  name, geomean(values),
                                  *llvm::min_element(values));
}

int main(int argc, char **argv) {
  Options options;
  cl::ParseCommandLineOptions(argc, argv, "Sparse products, on one thread\n");
  setUpOpenBlas();
  llvm::outs()
      << "matrix           columns        us   xEigen    xBLAS     xMKL"
         "   xstock  choice\n";
  Benchmark benchmark(options);
  if (!options.folder.empty())
    benchmark.runFolder();
  static constexpr std::pair<const char *, MatrixRecipe> kGenerated[] = {
      {"uniform-1%", {4096, 4096, 167'772}},
      {"uniform-10%", {4096, 4096, 1'677'722}},
      {"blocks-4x4", {4096, 4096, 1'677'722, 4}},
      {"blocks-3x3", {6144, 6144, 360'000, 3}},
      {"blocks-8x8", {4096, 4096, 838'861, 8}},
      {"hypersparse-64k", {65'536, 65'536, 5292}},
      {"hypersparse-256k", {262'144, 262'144, 20'000}},
      {"beyond-cache", {200'000, 200'000, 8'000'000}},
      {"beyond-cache-banded", {400'000, 400'000, 8'000'000, 1, 1000}}};
  for (const auto &generated : kGenerated)
    benchmark.run(generated.first,
                  [&] { return generateMatrix(generated.second, /*seed=*/7); });
  benchmark.printSummary();
}
