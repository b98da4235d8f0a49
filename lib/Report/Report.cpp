// Picks a view, and words what several views show.

#include "Views.h"

#include "ridge/Support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

Expected<ReportFormat> ridge::parseReportFormat(StringRef name) {
  for (auto [known, format] : {std::pair("text", ReportFormat::Text),
                               {"json", ReportFormat::Json},
                               {"csv", ReportFormat::Csv},
                               {"html", ReportFormat::Html}})
    if (name.equals_insensitive(known))
      return format;
  return createStringError("unknown format '" + name +
                           "'; use text, json, csv or html");
}

void ridge::printReport(const Diagnosis &diagnosis, ReportFormat format,
                        unsigned top, raw_ostream &os) {
  switch (format) {
  case ReportFormat::Text:
    return report::printText(diagnosis, top, os);
  case ReportFormat::Json:
    return report::printJson(diagnosis, os);
  case ReportFormat::Csv:
    return report::printCsv(diagnosis, os);
  case ReportFormat::Html:
    return report::printHtml(diagnosis, os);
  }
}

std::string report::getLabel(const OpDiagnosis &row) {
  StringRef name = row.name;
  name.consume_front("linalg.");
  return row.body.empty() ? name.str() : (name + " " + row.body).str();
}

std::string report::formatGain(double gain) {
  return formatv(gain < 9.95 ? "{0:f1}x" : "{0:f0}x", gain);
}

std::string report::describeChange(double baselineSeconds, double seconds) {
  std::string text = "was " + formatSeconds(baselineSeconds);
  if (baselineSeconds > 0 && seconds > 0)
    text += formatv(", so {0:f2}x as fast", baselineSeconds / seconds);
  return text;
}

std::vector<std::string>
report::describeAdvice(const FunctionDiagnosis &function) {
  if (!function.advice || !(function.time.seconds > 0))
    return {};
  std::vector<std::string> sentences;
  for (const Advice &advice : *function.advice)
    sentences.push_back(
        formatv("{0} would be {1:f2}x as fast, at {2}. It {3}.", advice.option,
                advice.gain, formatSeconds(function.time.seconds / advice.gain),
                advice.effect));
  if (sentences.empty())
    return {"No more threads, narrower weights or larger batch that it allows "
            "would gain 5%."};
  return sentences;
}

bool report::isFarOff(const Outcome &outcome) {
  constexpr double kUsualFactor = 1.5, kStopwatchSeconds = 2e-6;
  if (!outcome.measuredSeconds || !(outcome.afterSeconds > 0))
    return false;
  auto [least, most] =
      std::minmax(*outcome.measuredSeconds, outcome.afterSeconds);
  return most > kUsualFactor * least + kStopwatchSeconds;
}

double report::maxSpeedup(const OpDiagnosis &row) {
  double floor = row.lever->floorSeconds;
  return floor > 0 ? std::max(1.0, row.time->seconds / floor) : HUGE_VAL;
}

std::string report::describeFormulas(const OpCounts &counts) {
  std::string text;
  ListSeparator separator("; ");
  for (const auto &[key, field] : kCountFields)
    if ((counts.*field).isFormula())
      text +=
          (StringRef(separator) + key + " = " + (counts.*field).str()).str();
  return text;
}

std::string report::describeDetails(const Details &details) {
  std::string text;
  raw_string_ostream os(text);
  ListSeparator separator("; ");
  for (const auto &[key, value] : details) {
    // Only JSON has room for nested details.
    if (value.getAsObject())
      continue;
    os << separator << key << ": ";
    if (std::optional<StringRef> string = value.getAsString())
      os << *string;
    else
      os << value;
  }
  return text;
}

std::string report::getDearestSchedule(const FunctionDiagnosis &function) {
  std::pair<double, std::string> dearest;
  for (const OpDiagnosis &row : function.ops)
    for (const auto &[key, value] : row.details)
      if (key == "schedule" && row.totalSeconds > dearest.first)
        dearest = {row.totalSeconds, value.getAsString()->str()};
  return dearest.second;
}
