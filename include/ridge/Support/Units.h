// Prints quantities in readable units, to three significant digits.

#ifndef RIDGE_SUPPORT_UNITS_H
#define RIDGE_SUPPORT_UNITS_H

#include <string>

namespace ridge {

/// "21.0 us", "1.25 ms".
std::string formatSeconds(double seconds);
/// "512 B", "4.19 MB", in powers of 1000.
std::string formatBytes(double bytes);
/// "288", "3.63 G".
std::string formatCount(double count);

} // namespace ridge

#endif // RIDGE_SUPPORT_UNITS_H
