// Prints quantities in readable units, to three significant digits.

#include "ridge/Support/Units.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

/// `value` is in units of `units.front()`; each next unit is 1000 times more.
static std::string scaled(double value, llvm::ArrayRef<const char *> units) {
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
    value /= 1000;
  bool whole = value >= 99.95 || (unit == 0 && value == std::floor(value));
  const char *format = whole            ? "{0:f0}{1}"
                       : value >= 9.995 ? "{0:f1}{1}"
                                        : "{0:f2}{1}";
  return llvm::formatv(format, value, units[unit]);
}

std::string ridge::formatSeconds(double seconds) {
  return scaled(seconds * 1e9, {" ns", " us", " ms", " s"});
}

std::string ridge::formatBytes(double bytes) {
  return scaled(bytes, {" B", " kB", " MB", " GB", " TB", " PB", " EB"});
}

std::string ridge::formatCount(double count) {
  return scaled(count, {"", " k", " M", " G", " T", " P", " E"});
}
