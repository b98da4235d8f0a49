// Reads and writes a target as a module's DLTI attributes.

#ifndef RIDGE_ANALYSIS_TARGETDLTI_H
#define RIDGE_ANALYSIS_TARGETDLTI_H

#include "ridge/Target/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// The target that the DLTI of `module`, or of a module around it, describes.
/// Whatever it leaves out is the host's, with a remark; with no DLTI the result
/// is the host. Emits an error that names the key on failure.
mlir::FailureOr<Target> readDltiTarget(mlir::ModuleOp module);

/// The system spec of `module` with `target` as its "CPU" device. Other
/// devices, and keys that Ridge does not read, are kept. The DLTI dialect must
/// be loaded.
mlir::Attribute buildDltiSpec(mlir::ModuleOp module, const Target &target);

} // namespace ridge

#endif // RIDGE_ANALYSIS_TARGETDLTI_H
