// Keeps what is expected of an op while passes replace the op.
//
// An expectation is an attribute, and goes when its op does. But passes keep
// locations. So tracking an op puts a record of it into its location, and any
// op that has the record later stems from it:
//
//   {origin = {op = "linalg.add", at = loc("f.mlir":7:8), number = 0},
//    expected = {ridge.expect_fused}}
//
// The module lists all records, which shows when nothing is left of an op.
//
// Ridge's own code generator adds what it decided, such as `fused = true`. A
// kernel's call also has the records of its ops as the attribute `ridge.holds`,
// since IR is usually printed without locations.

#include "Expectations.h"

#include "Analysis/AttributeNames.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;

static constexpr StringLiteral kOriginAttrName = "ridge.origin";
static constexpr StringLiteral kHoldsAttrName = "ridge.holds";
static constexpr StringLiteral kListAttrName = "ridge.expectations";

using Records = SmallVector<DictionaryAttr>;

std::string ridge::getStorageFormat(Operation *op) {
  if (auto record =
          op->getAttrOfType<DictionaryAttr>(quantization::kQuantizedAttrName))
    if (auto format = record.getAs<StringAttr>("format"))
      return format.str();
  for (Type type : op->getOperandTypes())
    if (isEncoded(type)) {
      std::optional<Format> format = getFormat(type);
      return format ? format->name() : "sparse";
    }
  return "dense";
}

static DictionaryAttr getExpected(Operation *op) {
  NamedAttrList expected;
  if (!isa<FunctionOpInterface, ModuleOp>(op))
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      if (StringRef name = attribute.getName();
          isOpExpectation(name) || isBudget(name) || isMisspelt(name))
        expected.push_back(attribute);
  return expected.getDictionary(op->getContext());
}

/// Users can edit records, so anything of another form is passed over.
static void addRecord(Attribute attribute, Records &records) {
  if (auto record = dyn_cast_or_null<DictionaryAttr>(attribute);
      record && record.getAs<DictionaryAttr>("origin") &&
      record.getAs<DictionaryAttr>("expected"))
    records.push_back(record);
}

static Records getList(Operation *op, StringRef name) {
  Records records;
  if (auto list = op->getAttrOfType<ArrayAttr>(name))
    for (Attribute element : list)
      addRecord(element, records);
  return records;
}

static void setList(Operation *op, StringRef name, const Records &records) {
  op->setDiscardableAttr(
      name, Builder(op).getArrayAttr(llvm::to_vector_of<Attribute>(records)));
}

/// The latest record comes first.
static void addRecords(Location location, Records &records) {
  location->walk([&](Location part) {
    if (auto fused = dyn_cast<FusedLoc>(part))
      addRecord(fused.getMetadata(), records);
    return WalkResult::advance();
  });
}

static void markLocation(Operation *op, DictionaryAttr record) {
  // Reports and the profiler follow ops by an outermost OpaqueLoc.
  if (!isa<OpaqueLoc>(op->getLoc()))
    op->setLoc(FusedLoc::get(op->getContext(), op->getLoc(), record));
}

static DictionaryAttr makeRecord(Attribute origin, DictionaryAttr expected) {
  return DictionaryAttr::get(origin.getContext(),
                             {{"origin", origin}, {"expected", expected}});
}

/// Returns false if `op` is tracked already, or nothing is expected of it.
static bool track(Operation *op) {
  DictionaryAttr expected = getExpected(op);
  if (expected.empty() || op->hasAttr(kOriginAttrName))
    return false;
  Builder b(op);
  auto module = op->getParentOfType<ModuleOp>();
  Records listed = getList(module, kListAttrName);
  // The number tells ops apart that have one location, or none.
  DictionaryAttr origin =
      b.getDictionaryAttr({{"op", op->getName().getIdentifier()},
                           {"at", LocationAttr(op->getLoc())},
                           {"number", b.getI64IntegerAttr(listed.size())}});
  listed.push_back(makeRecord(origin, expected));
  setList(module, kListAttrName, listed);
  op->setDiscardableAttr(kOriginAttrName, origin);
  if (isa<linalg::LinalgOp>(op))
    op->walk([&](Operation *part) { markLocation(part, listed.back()); });
  else
    markLocation(op, listed.back());
  return true;
}

bool ridge::trackExpectations(ModuleOp module) {
  bool isAnyNew = false;
  module.walk([&](Operation *op) { isAnyNew |= track(op); });
  if (!isAnyNew)
    return false;
  // The body of a named op has no locations. With them, it shows whose
  // arithmetic another op has been fused with.
  module.walk([](linalg::LinalgOp op) {
    for (Operation &scalar : *op.getBlock())
      if (isa<UnknownLoc>(scalar.getLoc()))
        scalar.setLoc(op.getLoc());
  });
  return true;
}

/// Whether `code` holds arithmetic that is known not to stem from `origin`.
static bool holdsOtherWork(Operation *code, Attribute origin) {
  auto findOther = [&](Operation *op) {
    if (!op->hasTrait<OpTrait::Elementwise>() || !op->getNumOperands() ||
        getElementTypeOrSelf(op->getOperand(0)).isIndex() ||
        isa<UnknownLoc>(op->getLoc()))
      return WalkResult::advance();
    Records records;
    addRecords(op->getLoc(), records);
    return llvm::any_of(records,
                        [&](DictionaryAttr record) {
                          return record.get("origin") == origin;
                        })
               ? WalkResult::advance()
               : WalkResult::interrupt();
  };
  return code->walk(findOther).wasInterrupted();
}

bool Expectation::sharesCode(Operation *code) const {
  return !op && holdsOtherWork(code, origin);
}

static std::optional<Decisions> readDecisions(DictionaryAttr record) {
  auto fused = record.getAs<BoolAttr>("fused");
  auto vectorized = record.getAs<BoolAttr>("vectorized");
  auto format = record.getAs<StringAttr>("format");
  if (!fused || !vectorized || !format)
    return std::nullopt;
  return Decisions{fused.getValue(), vectorized.getValue(), format.str()};
}

/// The records of `op` itself, and of the ops that it stems from.
static Records findRecords(Operation *op) {
  Records records;
  if (Attribute origin = op->getDiscardableAttr(kOriginAttrName))
    addRecord(makeRecord(origin, getExpected(op)), records);
  llvm::append_range(records, getList(op, kHoldsAttrName));
  addRecords(op->getLoc(), records);
  return records;
}

/// The records of all ops of `kernels`, with what was decided for each.
static Records recordDecisions(ArrayRef<tiling::PlannedKernel> kernels) {
  Records decided;
  DenseSet<Attribute> seen;
  auto add = [&](Operation *op, const tiling::PlannedKernel &planned) {
    track(op);
    Records records;
    op->walk<WalkOrder::PreOrder>(
        [&](Operation *part) { records.append(findRecords(part)); });
    const tiling::Kernel &kernel = planned.kernel;
    for (DictionaryAttr record : records) {
      Attribute origin = record.get("origin");
      if (!seen.insert(origin).second)
        continue;
      Decisions earlier = readDecisions(record).value_or(
          Decisions{holdsOtherWork(op, origin) && !op->hasAttr(kOriginAttrName),
                    false, getStorageFormat(op)});
      // A fill or a view of the weights does not make the root a fused op.
      bool isFused = earlier.isFused || op != kernel.root ||
                     kernels.size() > 1 || !describeFusedWork(kernel).empty();
      bool isVectorized =
          kernel.sparse || planned.choice.schedule.vectorLoop >= 0;
      Builder b(op);
      NamedAttrList fields(record);
      fields.set("fused", b.getBoolAttr(isFused));
      fields.set("vectorized", b.getBoolAttr(isVectorized));
      fields.set("format", b.getStringAttr(earlier.format));
      decided.push_back(fields.getDictionary(b.getContext()));
    }
  };
  // Of several ops with one origin, a root speaks for all.
  for (const tiling::PlannedKernel &planned : kernels)
    add(planned.kernel.root, planned);
  for (const tiling::PlannedKernel &planned : kernels)
    for (Operation *op : planned.kernel.fused)
      add(op, planned);
  return decided;
}

void ridge::handOverExpectations(ArrayRef<tiling::PlannedKernel> kernels,
                                 Operation *call) {
  Records records = recordDecisions(kernels);
  for (DictionaryAttr record : records)
    markLocation(call, record);
  if (!records.empty())
    setList(call, kHoldsAttrName, records);
}

void ridge::handOverExpectationsToLoops(const tiling::PlannedKernel &kernel) {
  for (DictionaryAttr record : recordDecisions(kernel))
    markLocation(kernel.kernel.root, record);
}

std::vector<Expectation> ridge::findExpectations(ModuleOp module) {
  std::vector<Expectation> found;
  DenseMap<Attribute, size_t> indexOf;
  auto lookUp = [&](DictionaryAttr record, Operation *holder) -> Expectation & {
    auto origin = record.getAs<DictionaryAttr>("origin");
    auto [entry, isNew] = indexOf.try_emplace(origin, found.size());
    auto name = origin.getAs<StringAttr>("op");
    auto at = origin.getAs<LocationAttr>("at");
    if (isNew)
      found.push_back({name ? name.strref() : "an op",
                       at ? Location(at) : holder->getLoc(), origin,
                       record.getAs<DictionaryAttr>("expected")});
    return found[entry->second];
  };
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (DictionaryAttr record : getList(op, kListAttrName))
      lookUp(record, op);
    // Equal ops share a kernel, so only its calls say whose it is.
    if (op->hasAttr(kKernelAttrName))
      return WalkResult::skip();
    for (DictionaryAttr record : findRecords(op)) {
      Expectation &expected = lookUp(record, op);
      expected.remains.insert({op, readDecisions(record)});
      // What the op itself says may have been edited since it was listed.
      if (op->getDiscardableAttr(kOriginAttrName) == expected.origin) {
        expected.op = op;
        expected.attributes = getExpected(op);
      }
    }
    if (DictionaryAttr own = getExpected(op);
        !own.empty() && !op->getAttrOfType<DictionaryAttr>(kOriginAttrName)) {
      found.push_back(
          {op->getName().getStringRef(), op->getLoc(), {}, own, op});
      found.back().remains.insert({op, std::nullopt});
    }
    return WalkResult::advance();
  });
  // Kernels are made, and so their ops listed, from last to first.
  auto getLine = [](const Expectation &expected) {
    auto at = expected.location->findInstanceOf<FileLineColRange>();
    return at ? at.getStartLine() : 0;
  };
  llvm::stable_sort(found, [&](const Expectation &a, const Expectation &b) {
    return getLine(a) < getLine(b);
  });
  return found;
}
