// The clock that times running code.

#ifndef RIDGE_LIB_EXECUTION_CLOCK_H
#define RIDGE_LIB_EXECUTION_CLOCK_H

#include <chrono>

namespace ridge {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_CLOCK_H
