// Writes measured calls in the trace event format, which Perfetto opens.

#include "Trace.h"

#include "Report/Views.h"

#include "ridge/Support/Json.h"

using namespace mlir;
using namespace ridge;
namespace json = llvm::json;

/// A *complete* event, whose times are in microseconds.
static void writeEvent(json::OStream &json, StringRef name, StringRef category,
                       double start, double seconds,
                       function_ref<void()> writeArguments) {
  json.object([&] {
    writeJsonText(json, "name", name);
    json.attribute("cat", category);
    json.attribute("ph", "X");
    json.attribute("pid", 1);
    json.attribute("tid", 1);
    writeJsonNumber(json, "ts", 1e6 * start);
    writeJsonNumber(json, "dur", 1e6 * seconds);
    json.attributeObject("args", writeArguments);
  });
}

static void writeSpan(json::OStream &json, const Profiler::Span &span,
                      double callStart) {
  const OpDiagnosis &row = *span.row;
  std::string label = report::getLabel(row);
  writeEvent(
      json, row.layer.empty() ? label : row.layer, "kernel",
      callStart + span.start, span.seconds, [&] {
        writeJsonText(json, "op", label);
        writeJsonText(json, "shape", row.shape);
        writeJsonText(json, "loc", row.location);
        json.attribute("bound", row.bound());
        writeJsonNumber(json, "predicted_us",
                        1e6 * row.outcome->afterSeconds / *row.executions);
        writeJsonText(json, "details", report::describeDetails(row.details));
      });
}

void ridge::printTrace(ArrayRef<TracedCall> calls, raw_ostream &os) {
  json::OStream json(os, 1);
  json.object([&] {
    json.attributeArray("traceEvents", [&] {
      double start = 0;
      for (const TracedCall &call : calls) {
        writeEvent(json, "@" + call.function, "function", start, call.seconds,
                   [] {});
        for (const Profiler::Span &span : call.spans)
          writeSpan(json, span, start);
        start += call.seconds;
      }
    });
  });
  os << '\n';
}
