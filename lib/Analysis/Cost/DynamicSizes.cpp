// The values that the `dynamic-size` option gives to dynamic dimensions.

#include "ridge/Analysis/Cost/DynamicSizes.h"

using namespace llvm;
using namespace ridge;

Expected<DynamicSizes> DynamicSizes::parse(ArrayRef<std::string> entries) {
  DynamicSizes sizes;
  for (StringRef entry : entries) {
    size_t equals = entry.rfind('=');
    bool isNamed = equals != StringRef::npos;
    StringRef name = isNamed ? entry.take_front(equals).trim() : "";
    StringRef number = isNamed ? entry.drop_front(equals + 1) : entry;
    int64_t size;
    if (number.trim().getAsInteger(10, size) || size < 0 ||
        (isNamed && name.empty()))
      return createStringError("dynamic-size entry '" + entry +
                               "' is not SIZE or NAME=SIZE with a whole number "
                               "that is not negative");
    if (isNamed ? !sizes.named.emplace(name, size).second
                : std::exchange(sizes.others, size).has_value())
      return createStringError(
          "dynamic-size gives " +
          (isNamed ? "'" + name.str() + "'" : "a bare size") + " twice");
  }
  return sizes;
}
