// Replaces the estimated rates of the host by measured ones.

#ifndef RIDGE_TOOLS_CALIBRATE_CALIBRATION_H
#define RIDGE_TOOLS_CALIBRATE_CALIBRATION_H

#include "ridge/Target/Target.h"

namespace ridge::calibrate {

/// Times each rate for about `secondsPerRate`, and prints it to `progress`.
llvm::Expected<Target> measureHost(double secondsPerRate,
                                   llvm::raw_ostream &progress);

} // namespace ridge::calibrate

#endif // RIDGE_TOOLS_CALIBRATE_CALIBRATION_H
