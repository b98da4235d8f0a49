// Reads and writes the record of a function's versions.

#include "Versions.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;

std::optional<SizeRange> SizeRange::get(FunctionOpInterface function) {
  auto record = function->getAttrOfType<DictionaryAttr>(kVersionAttrName);
  if (!record)
    return std::nullopt;
  auto arguments = record.getAs<DenseI64ArrayAttr>("arguments"),
       axes = record.getAs<DenseI64ArrayAttr>("axes"),
       sizes = record.getAs<DenseI64ArrayAttr>("range");
  auto planned = record.getAs<IntegerAttr>("planned");
  auto original = record.getAs<StringAttr>("of");
  if (!arguments || !axes || !sizes || !planned || !original || axes.empty() ||
      arguments.size() != axes.size() || sizes.empty() || sizes.size() > 2)
    return std::nullopt;
  SizeRange range{{},
                  sizes[0],
                  sizes.size() == 2 ? sizes[1] : kUnbounded,
                  int64_t(planned.getValue().getLimitedValue(INT32_MAX)),
                  original};
  for (auto [argument, axis] :
       llvm::zip_equal(arguments.asArrayRef(), axes.asArrayRef())) {
    auto type =
        argument >= 0 && argument < function.getNumArguments()
            ? dyn_cast<ShapedType>(function.getArgumentTypes()[argument])
            : nullptr;
    if (!type || !type.hasRank() || axis < 0 || axis >= type.getRank())
      return std::nullopt;
    range.axes.emplace_back(argument, axis);
  }
  return range;
}

DictionaryAttr SizeRange::toAttribute(MLIRContext *context) const {
  Builder b(context);
  SmallVector<int64_t> sizes = {least};
  if (most != kUnbounded)
    sizes.push_back(most);
  NamedAttrList record;
  record.set("of", original);
  record.set("arguments", b.getDenseI64ArrayAttr(
                              llvm::to_vector(llvm::make_first_range(axes))));
  record.set("axes", b.getDenseI64ArrayAttr(
                         llvm::to_vector(llvm::make_second_range(axes))));
  record.set("range", b.getDenseI64ArrayAttr(sizes));
  record.set("planned", b.getI64IntegerAttr(planned));
  return record.getDictionary(context);
}

std::string SizeRange::getName(Axis axis) {
  return llvm::formatv("arg{0}.dim{1}", axis.first, axis.second);
}

std::string SizeRange::describe() const {
  std::string name = getName(axes.front());
  if (most == kUnbounded)
    return llvm::formatv("{0} of {1} or more", name, least);
  if (least == most)
    return llvm::formatv("{0} of {1}", name, least);
  return llvm::formatv("{0} from {1} to {2}", name, least, most);
}

SmallVector<FunctionOpInterface, 2> ridge::getVersions(Operation *function) {
  SmallVector<FunctionOpInterface, 2> versions;
  auto names = function->getAttrOfType<ArrayAttr>(kVersionsAttrName);
  for (Attribute name : names ? names.getValue() : ArrayRef<Attribute>()) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(name);
    auto version =
        symbol ? SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(
                     function, symbol)
               : nullptr;
    if (version && version != function && !version.isExternal() &&
        SizeRange::get(version) && !llvm::is_contained(versions, version) &&
        version.getFunctionType() ==
            cast<FunctionOpInterface>(function).getFunctionType())
      versions.push_back(version);
  }
  return versions;
}
