// The views of a diagnosis, and what they share.

#ifndef RIDGE_LIB_REPORT_VIEWS_H
#define RIDGE_LIB_REPORT_VIEWS_H

#include "ridge/Report/Report.h"

namespace ridge::report {

void printText(const Diagnosis &diagnosis, unsigned top, llvm::raw_ostream &os);
void printJson(const Diagnosis &diagnosis, llvm::raw_ostream &os);
void printCsv(const Diagnosis &diagnosis, llvm::raw_ostream &os);
void printHtml(const Diagnosis &diagnosis, llvm::raw_ostream &os);

/// The most that the row's lever could speed it up by. Infinite if nothing else
/// would limit the op. The row must have a lever.
double maxSpeedup(const OpDiagnosis &row);

/// The counts that are formulas, as "flops = 64*n; bytes_read = 32*n".
std::string describeFormulas(const OpCounts &counts);

/// The schedule of the dearest op that has one; empty if none has.
std::string getDearestSchedule(const FunctionDiagnosis &function);

/// The details as "key: value; key: value".
std::string describeDetails(const Details &details);

} // namespace ridge::report

#endif // RIDGE_LIB_REPORT_VIEWS_H
