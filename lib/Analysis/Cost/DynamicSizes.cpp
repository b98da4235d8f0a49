// The `dynamic-size` option, and the sizes that it implies for a module's
// values.

#include "SizeEvaluator.h"

#include "ridge/Analysis/Cost/SizeLookup.h"

using namespace mlir;
using namespace ridge;

llvm::Expected<DynamicSizes>
DynamicSizes::parse(ArrayRef<std::string> entries) {
  DynamicSizes sizes;
  for (StringRef entry : entries) {
    size_t equals = entry.rfind('=');
    bool isNamed = equals != StringRef::npos;
    StringRef name = isNamed ? entry.take_front(equals).trim() : "";
    StringRef number = isNamed ? entry.drop_front(equals + 1) : entry;
    int64_t size;
    if (number.trim().getAsInteger(10, size) || size < 0 ||
        (isNamed && name.empty()))
      return llvm::createStringError(
          "dynamic-size entry '" + entry +
          "' is not SIZE or NAME=SIZE with a whole number "
          "that is not negative");
    if (isNamed ? !sizes.named.emplace(name, size).second
                : std::exchange(sizes.others, size).has_value())
      return llvm::createStringError(
          "dynamic-size gives " +
          (isNamed ? "'" + name.str() + "'" : "a bare size") + " twice");
  }
  return sizes;
}

std::vector<std::string> DynamicSizes::getEntries() const {
  std::vector<std::string> entries;
  if (others)
    entries.push_back(std::to_string(*others));
  for (const auto &[name, size] : named)
    entries.push_back(name + "=" + std::to_string(size));
  return entries;
}

std::function<std::optional<int64_t>(Value, unsigned)>
ridge::makeSizeLookup(DynamicSizes sizes) {
  auto option = std::make_shared<DynamicSizes>(std::move(sizes));
  auto evaluators =
      std::make_shared<std::map<Operation *, cost::SizeEvaluator>>();
  return [option, evaluators](Value value, unsigned axis) {
    auto function =
        value.getParentRegion()->getParentOfType<FunctionOpInterface>();
    auto entry = evaluators->try_emplace(function, function, *option, nullptr);
    Count size = entry.first->second.size(value, axis);
    return size.isNumber() ? std::optional(*size) : std::nullopt;
  };
}
