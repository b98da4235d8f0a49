// The views of a diagnosis, and what they share.

#ifndef RIDGE_LIB_REPORT_VIEWS_H
#define RIDGE_LIB_REPORT_VIEWS_H

#include "ridge/Report/Report.h"

namespace ridge::report {

void printText(const Diagnosis &diagnosis, unsigned top, llvm::raw_ostream &os);
void printJson(const Diagnosis &diagnosis, llvm::raw_ostream &os);
void printCsv(const Diagnosis &diagnosis, llvm::raw_ostream &os);
void printHtml(const Diagnosis &diagnosis, llvm::raw_ostream &os);
void printPageData(const Diagnosis &diagnosis, llvm::raw_ostream &os);

/// "matmul", or "generic erf".
std::string getLabel(const OpDiagnosis &row);

/// "1.5x", or "12x".
std::string formatGain(double gain);

/// "was 3.00 ms, so 1.50x as fast".
std::string describeChange(double baselineSeconds, double seconds);

/// A sentence for each piece of advice, or one that says that there is none.
std::vector<std::string> describeAdvice(const FunctionDiagnosis &function);

/// Whether a measured time is further from its prediction than the model's
/// usual error and the stopwatch explain.
bool isFarOff(const Outcome &outcome);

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
