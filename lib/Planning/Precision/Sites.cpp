// Finds the ops that read weights, with their diagnosis, pins and samples.
//
// A *site* is an op whose weights could be narrower, with all that the choice
// needs: whether memory or computing bounds it, the formats that
// `ridge.precision` pins it to, samples of its input, and its time if its
// weights were sparse.

#include "Sites.h"

#include "Analysis/Versions.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Data/TensorFile.h"
#include "ridge/Planning/Diagnosis/Diagnosis.h"
#include "ridge/Planning/Encodings/EncodingPlan.h"
#include "ridge/Planning/Precision/QuantizedAttr.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

namespace {
struct SampleFile {
  std::string path;
  int64_t depth;
  std::shared_ptr<const Samples> samples;
  bool isUsed = false;
};
} // namespace

static llvm::Expected<SampleFile> readSamples(StringRef path) {
  // The reader takes a rank, and pads a lower one only with sizes of 1.
  constexpr int kMaxRank = 4;
  llvm::Expected<DenseTensor> file = readDenseTensor(path, {-1}, ScalarType());
  for (int rank = 2; !file && rank <= kMaxRank; ++rank) {
    auto other =
        readDenseTensor(path, SmallVector<int64_t>(rank, -1), ScalarType());
    if (!other && rank > 2) {
      llvm::consumeError(other.takeError());
      continue;
    }
    llvm::consumeError(file.takeError());
    file = std::move(other);
  }
  if (!file)
    return file.takeError();
  ArrayRef<float> values(reinterpret_cast<const float *>(file->bytes.data()),
                         file->bytes.size() / sizeof(float));
  if (!llvm::all_of(values, [](float x) { return std::isfinite(x); }))
    return llvm::createStringError("'" + path + "' holds NaN or Inf");
  if (llvm::all_of(values, [](float x) { return x == 0; }))
    return llvm::createStringError("'" + path + "' holds no value but 0");
  int64_t depth = file->shape.back();
  return SampleFile{path.str(), depth,
                    std::make_shared<Samples>(values, depth)};
}

static LogicalResult findSamples(Site &site,
                                 MutableArrayRef<SampleFile> files) {
  Operation *op = site.use.op;
  int64_t depth = site.use.matrix.depth();
  auto take = [&](SampleFile &file) {
    if (!site.use.product || file.depth != depth)
      return false;
    site.samples = file.samples;
    site.sampleFile = file.path;
    return file.isUsed = true;
  };
  (void)llvm::any_of(files, take);
  Attribute attribute = op->getAttr(kSamplesAttrName);
  if (!attribute)
    return success();
  auto fail = [&] {
    return emitError(op->getLoc(), "bad ") << kSamplesAttrName << ": ";
  };
  if (!isa<StringAttr>(attribute) || !site.use.product)
    return fail() << "it must be a path, on an op that multiplies by weights";
  llvm::Expected<SampleFile> file = readSamples(cast<StringAttr>(attribute));
  if (!file)
    return fail() << llvm::toString(file.takeError());
  if (!take(*file))
    return fail() << "'" << file->path << "' has rows of " << file->depth
                  << ", but the op sums over " << depth;
  return success();
}

/// Sets the formats that `op` is pinned to, which are none for "keep". A
/// function's attribute holds for the ops that have none.
static LogicalResult
readPin(Operation *op, std::optional<SmallVector<const WeightFormat *>> &pin) {
  while (op && !op->hasAttr(kPinAttrName))
    op = op->getParentOp();
  if (!op)
    return success();
  auto fail = [&] { return emitError(op->getLoc(), "bad ") << kPinAttrName; };
  auto name = op->getAttrOfType<StringAttr>(kPinAttrName);
  if (!name)
    return fail() << ": it is not a string";
  if (name == "keep")
    pin.emplace();
  else if (llvm::Error error = selectFormats(name.str()).moveInto(pin))
    return fail() << ": " << toString(std::move(error)) << ", or keep";
  return success();
}

static void readDiagnosis(Site &site, const OpDiagnosis *row) {
  const WeightUse &use = site.use;
  if (use.product)
    site.shape = use.product->shape();
  if (!row || !row->isKnown()) {
    site.lever = row ? row->unknownReason : "the op is not priced";
    site.shape.rows = std::max<int64_t>(site.shape.rows, 1);
    return;
  }
  site.bound = row->bindingLevel ? Bound::Memory : Bound::Compute;
  site.lever = row->lever ? row->lever->name() : "none";
  site.executions = *row->executions;

  site.rooflineBytes = row->time->levelBytes;
  Baseline &baseline = site.baseline;
  baseline.seconds = row->time->seconds;
  baseline.memorySeconds = row->bindingLevel
                               ? baseline.seconds
                               : *llvm::max_element(row->time->levelSeconds);
  double weights = double(use.matrix.channels()) * use.matrix.depth();
  double width = getElementBytes(getElementTypeOrSelf(use.weights()));
  if (use.product) {
    // Each step is a multiplication and an addition.
    site.shape.rows = std::max<int64_t>(1, *row->counts.flops / (2 * weights));
  } else {
    Value result = linalg::LinalgOp(use.op).getDpsInits()[0];
    site.shape.rows = *row->counts.bytesWritten /
                      getElementBytes(getElementTypeOrSelf(result));
    weights = std::min<double>(weights, site.shape.rows);
  }
  baseline.weightBytes = weights * width;
  baseline.bytes = std::max(row->counts.bytes(), baseline.weightBytes);
}

/// Notes in `sites` what ridge-select-encodings would make of their ops.
static LogicalResult priceSparse(ModuleOp module, const Target &target,
                                 const PrecisionOptions &settings,
                                 tiling::KernelPlanner &kernels,
                                 MutableArrayRef<Site> sites) {
  EncodingOptions options;
  options.threads = settings.threads;
  options.getDynamicSize = makeSizeLookup(settings.sizes);
  for (auto [valueBytes, seconds] :
       {std::pair(0, &Site::sparseSeconds),
        std::pair(2, &Site::narrowSparseSeconds)}) {
    options.constantValueBytes = valueBytes;
    FailureOr<EncodingPlan> plan =
        planEncodings(module, target, options, kernels);
    if (failed(plan))
      return failure();
    if (plan->ops.empty())
      break;
    DenseMap<Operation *, const PlannedOp *> planned;
    for (const PlannedOp &op : plan->ops)
      planned[op.described.op] = &op;
    for (Site &site : sites)
      if (const PlannedOp *op = planned.lookup(site.use.op);
          op && op->kernel && site.use.product && site.pin.empty())
        site.*seconds = op->seconds();
  }
  return success();
}

FailureOr<std::vector<Site>>
quantization::findSites(ModuleOp module, const Target &target,
                        const PrecisionOptions &options,
                        tiling::KernelPlanner &kernels, PrecisionPlan &plan) {
  std::vector<SampleFile> files;
  for (const std::string &path : options.sampleFiles) {
    llvm::Expected<SampleFile> file = readSamples(path);
    if (!file)
      return emitError(module.getLoc(), "bad samples: ")
             << llvm::toString(file.takeError());
    files.push_back(std::move(*file));
  }
  // This is for counts and rooflines. With no vectors, it plans no kernels.
  Target rates = target;
  rates.vectorBits = 0;
  llvm::Expected<Diagnosis> diagnosis =
      diagnose(module, rates, options.threads, options.sizes);
  if (!diagnosis)
    return emitError(module.getLoc(), llvm::toString(diagnosis.takeError()));
  DenseMap<Operation *, const OpDiagnosis *> rows;
  auto addRows = [&](const FunctionDiagnosis &function) {
    for (const OpDiagnosis &row : function.ops)
      rows[row.op] = &row;
  };
  for (const FunctionDiagnosis &function : diagnosis->functions) {
    addRows(function);
    llvm::for_each(function.versions, addRows);
  }

  SmallVector<linalg::LinalgOp> ops;
  module.walk([&](linalg::LinalgOp op) { ops.push_back(op); });
  std::vector<Site> sites;
  for (linalg::LinalgOp op : ops) {
    auto decline = [&](const Twine &reason) {
      plan.declined.emplace_back(op, reason.str());
    };
    std::optional<SmallVector<const WeightFormat *>> pin;
    if (failed(readPin(op, pin)))
      return failure();
    if (op->hasAttr(kQuantizedAttrName)) {
      decline("its weights are already quantized");
      continue;
    }
    llvm::Expected<std::optional<WeightUse>> use = findWeightUse(op);
    if (!use)
      decline(llvm::toString(use.takeError()));
    else if (!*use && op->hasAttr(kPinAttrName))
      decline("it reads no constant weights");
    if (!use || !*use)
      continue;

    Site site{**use};
    if (!options.readsWeights && site.use.origin == WeightUse::Constant)
      site.use.origin = WeightUse::Elided;
    site.opName = op->getName().getStringRef();
    site.location = op.getLoc();
    site.function = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    readDiagnosis(site, rows.lookup(op));
    // With no sizes of its own, it must still read the weights of its versions.
    if (site.bound == Bound::Unknown &&
        site.function->hasAttr(kVersionsAttrName)) {
      site.bound = Bound::Compute;
      site.shape.rows = tiling::kDefaultDynamicExtent;
      site.baseline.bytes = site.baseline.weightBytes = 1;
    }
    if (failed(findSamples(site, files)))
      return failure();
    if (pin)
      site.pin = *pin;
    if (pin && site.pin.empty())
      decline("ridge.precision says to keep it");
    else if (site.bound == Bound::Unknown && !pin)
      decline("no diagnosis: " + site.lever);
    else if (op->hasAttr("ridge.schedule") && !pin)
      decline("it has a ridge.schedule, which is for its present weights");
    else
      sites.push_back(std::move(site));
  }
  for (const SampleFile &file : files)
    if (!file.isUsed)
      return emitError(module.getLoc(), "bad samples: '")
             << file.path << "' has rows of " << file.depth
             << ", and no op that needs samples sums over that many weights";
  if (options.allowsSparse &&
      failed(priceSparse(module, target, options, kernels, sites)))
    return failure();
  return sites;
}
