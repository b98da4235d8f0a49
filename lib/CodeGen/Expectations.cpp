// Keeps what is expected of an op while passes replace the op.
//
// An expectation is an attribute, and goes when its op does. There are two ways
// in which it lives on. When Ridge makes a kernel, the call lists the ops that
// it holds, each with what was decided for it:
//
//   call @ridge_matmul(...) {ridge.holds = [{
//       origin = {op = "linalg.add", at = loc("f.mlir":7:8)},
//       expected = {ridge.expect_fused}, fused = true, ...}]}
//
// Other people's passes keep no attributes, but they do keep locations. So a
// tracked op has its origin in its location too, and the module lists what is
// expected of each origin. That list also shows when nothing is left of an op.

#include "Expectations.h"

#include "Analysis/AttributeNames.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace ridge;

static constexpr StringLiteral kOriginAttrName = "ridge.origin";
static constexpr StringLiteral kHoldsAttrName = "ridge.holds";
static constexpr StringLiteral kListAttrName = "ridge.expectations";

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

/// The `number` tells ops apart that have one location, or none.
static DictionaryAttr getOrigin(Operation *op, int64_t number = -1) {
  if (auto origin = op->getAttrOfType<DictionaryAttr>(kOriginAttrName))
    return origin;
  Builder b(op);
  NamedAttrList origin;
  origin.set("op", op->getName().getIdentifier());
  origin.set("at", LocationAttr(op->getLoc()));
  if (number >= 0)
    origin.set("number", b.getI64IntegerAttr(number));
  return origin.getDictionary(b.getContext());
}

/// The origins of the tracked ops that `op` stems from.
static SmallVector<DictionaryAttr> getTags(Operation *op) {
  SmallVector<DictionaryAttr> origins;
  op->getLoc()->walk([&](Location part) {
    if (auto tagged = dyn_cast<FusedLocWith<DictionaryAttr>>(part))
      if (auto origin = tagged.getMetadata().getAs<DictionaryAttr>("origin"))
        origins.push_back(origin);
    return WalkResult::advance();
  });
  return origins;
}

/// Users can edit these lists, so an entry of another kind is passed over.
static SmallVector<DictionaryAttr> getList(Operation *op, StringRef name) {
  SmallVector<DictionaryAttr> entries;
  if (auto list = op->getAttrOfType<ArrayAttr>(name))
    for (Attribute element : list)
      if (auto entry = dyn_cast<DictionaryAttr>(element);
          entry && entry.getAs<DictionaryAttr>("origin") &&
          entry.getAs<DictionaryAttr>("expected"))
        entries.push_back(entry);
  return entries;
}

static void append(Operation *op, StringRef name, ArrayRef<Attribute> more) {
  auto entries = llvm::to_vector_of<Attribute>(getList(op, name));
  llvm::append_range(entries, more);
  if (!more.empty())
    op->setDiscardableAttr(name, ArrayAttr::get(op->getContext(), entries));
}

void ridge::trackExpectations(ModuleOp module) {
  Builder b(module);
  SmallVector<Attribute> entries;
  size_t listed = getList(module, kListAttrName).size();
  module.walk([&](Operation *op) {
    DictionaryAttr expected = getExpected(op);
    if (expected.empty() || op->hasAttr(kOriginAttrName))
      return;
    NamedAttribute origin("origin", getOrigin(op, listed + entries.size()));
    entries.push_back(b.getDictionaryAttr({origin, {"expected", expected}}));
    op->setDiscardableAttr(kOriginAttrName, origin.getValue());
    // Reports and the profiler follow ops by an outermost OpaqueLoc.
    if (!isa<OpaqueLoc>(op->getLoc()))
      op->setLoc(b.getFusedLoc(op->getLoc(), b.getDictionaryAttr(origin)));
  });
  append(module, kListAttrName, entries);
}

void ridge::handOverExpectations(Operation *op, Operation *call, bool isFused,
                                 bool isVectorized) {
  Builder b(op);
  DictionaryAttr expected = getExpected(op);
  SmallVector<DictionaryAttr> origins = getTags(op);
  if (!expected.empty())
    origins = {getOrigin(op)};
  append(call, kHoldsAttrName,
         llvm::map_to_vector(origins, [&](DictionaryAttr origin) -> Attribute {
           return b.getDictionaryAttr(
               {{"origin", origin},
                {"expected", expected},
                {"fused", b.getBoolAttr(isFused)},
                {"vectorized", b.getBoolAttr(isVectorized)},
                {"format", b.getStringAttr(getStorageFormat(op))}});
         }));
}

void ridge::handOverExpectations(ArrayRef<tiling::PlannedKernel> kernels,
                                 Operation *function) {
  auto callsKernel = [&](Operation *op) {
    auto call = dyn_cast<func::CallOp>(op);
    return call && call.getCallee() == SymbolTable::getSymbolName(function);
  };
  Operation *call = kernels.back().kernel.last;
  do {
    call = call->getPrevNode();
    assert(call && "a kernel is called just before its last op");
  } while (!callsKernel(call));
  for (const tiling::PlannedKernel &planned : kernels) {
    const tiling::Kernel &kernel = planned.kernel;
    bool isVectorized = planned.choice.schedule.vectorLoop >= 0;
    // A fill or a view of the weights does not make the root a fused op.
    handOverExpectations(
        kernel.root, call,
        kernels.size() > 1 || !describeFusedWork(kernel).empty(), isVectorized);
    for (Operation *op :
         llvm::SetVector<Operation *>(llvm::from_range, kernel.fused))
      handOverExpectations(op, call, /*isFused=*/true, isVectorized);
  }
}

/// An entry of either list, which `holder` has.
static Expectation readEntry(DictionaryAttr entry, Operation *holder) {
  auto origin = entry.getAs<DictionaryAttr>("origin");
  auto name = origin.getAs<StringAttr>("op");
  auto at = origin.getAs<LocationAttr>("at");
  Expectation result{name ? name.strref() : "an op",
                     at ? Location(at) : holder->getLoc(),
                     entry.getAs<DictionaryAttr>("expected")};
  if (isa<ModuleOp>(holder))
    return result;
  result.op = holder;
  auto isSet = [&](StringRef key) {
    auto flag = entry.getAs<BoolAttr>(key);
    return flag && flag.getValue();
  };
  if (auto format = entry.getAs<StringAttr>("format"))
    result.decisions = {isSet("fused"), isSet("vectorized"), format.str()};
  return result;
}

std::vector<Expectation> ridge::findExpectations(ModuleOp module) {
  Builder b(module);
  std::vector<Expectation> found;
  // The tracked ops, until each turns up with its attributes.
  llvm::MapVector<Attribute, Expectation> missing;
  DenseSet<Attribute> present;
  auto findMissing = [&](Attribute origin) {
    auto *entry = missing.find(origin);
    return entry == missing.end() ? nullptr : &entry->second;
  };
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (DictionaryAttr entry : getList(op, kListAttrName))
      missing.insert({entry.get("origin"), readEntry(entry, op)});
    // Equal ops share a kernel, so only its calls say whose it is.
    if (op->hasAttr(kKernelAttrName))
      return WalkResult::skip();
    SmallVector<DictionaryAttr> entries = getList(op, kHoldsAttrName);
    if (DictionaryAttr expected = getExpected(op); !expected.empty())
      entries.push_back(b.getDictionaryAttr(
          {{"origin", getOrigin(op)}, {"expected", expected}}));
    present.insert(op->getDiscardableAttr(kOriginAttrName));
    for (DictionaryAttr entry : entries) {
      Expectation held = readEntry(entry, op);
      if (!held.attributes.empty()) {
        present.insert(entry.get("origin"));
        found.push_back(std::move(held));
      } else if (Expectation *tracked = findMissing(entry.get("origin"))) {
        tracked->op = op;
        tracked->decisions = held.decisions;
      }
    }
    if (!missing.empty())
      for (DictionaryAttr origin : getTags(op))
        if (Expectation *tracked = findMissing(origin))
          tracked->remains.insert(op);
    return WalkResult::advance();
  });
  for (auto &[origin, tracked] : missing)
    if (!present.contains(origin))
      found.push_back(std::move(tracked));
  return found;
}
