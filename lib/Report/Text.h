// The parts of the text report.

#ifndef RIDGE_LIB_REPORT_TEXT_H
#define RIDGE_LIB_REPORT_TEXT_H

#include "Groups.h"

namespace ridge::report {

/// Prints `text` as indented lines that fit.
void printWrapped(llvm::raw_ostream &os, unsigned indent,
                  const llvm::Twine &text);

/// Shortens `text` to `width`, keeping its start or its end.
std::string clip(llvm::StringRef text, size_t width, bool keepEnd = false);

/// "4.9%" or "100%".
std::string formatShare(double part, double whole);

/// Prints at most `top` of a function's groups, or all of them with their
/// schedules if that is SIZE_MAX.
void printKernelTable(const FunctionDiagnosis &function,
                      llvm::ArrayRef<KernelGroup> groups,
                      const RooflineModel &model, size_t top,
                      llvm::raw_ostream &os);

/// The same for a before-and-after report.
void printOutcomeTable(const FunctionDiagnosis &function,
                       llvm::ArrayRef<KernelGroup> groups, size_t top,
                       llvm::raw_ostream &os);

} // namespace ridge::report

#endif // RIDGE_LIB_REPORT_TEXT_H
