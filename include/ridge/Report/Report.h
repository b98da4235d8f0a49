// Text, JSON, CSV and HTML views of a diagnosis.

#ifndef RIDGE_REPORT_REPORT_H
#define RIDGE_REPORT_REPORT_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

namespace ridge {

/// The version of the JSON report.
constexpr int64_t kReportSchema = 1;

enum class ReportFormat { Text, Json, Csv, Html };

/// Parses "text", "json", "csv" or "html", in any letter case.
llvm::Expected<ReportFormat> parseReportFormat(llvm::StringRef name);

/// `top` limits the rows of each function in the text format; 0 lists all.
void printReport(const Diagnosis &diagnosis, ReportFormat format, unsigned top,
                 llvm::raw_ostream &os);

} // namespace ridge

#endif // RIDGE_REPORT_REPORT_H
