// The report as one page: the JSON report inside the template in Page/.

#include "Views.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace ridge;

/// The name and contents of each file in Page/.
static constexpr std::pair<StringLiteral, StringLiteral> kFiles[] = {
#include "ReportPage.inc"
};

/// Without a '<', no name in the data can end the element that holds it.
static void printData(void (*print)(const Diagnosis &, raw_ostream &),
                      const Diagnosis &diagnosis, raw_ostream &os) {
  std::string data;
  raw_string_ostream buffer(data);
  print(diagnosis, buffer);
  interleave(split(data, '<'), os, "\\u003c");
}

/// Prints a file, with each {{name}} replaced by the data or by another file.
static void expand(StringRef name, const Diagnosis &diagnosis,
                   raw_ostream &os) {
  if (name == "data")
    return printData(report::printJson, diagnosis, os);
  if (name == "views")
    return printData(report::printPageData, diagnosis, os);
  StringRef rest = find_if(kFiles, [&](const auto &file) {
                     return file.first == name;
                   })->second;
  while (true) {
    auto [before, after] = rest.split("{{");
    os << before;
    if (after.empty())
      return;
    std::tie(name, rest) = after.split("}}");
    expand(name, diagnosis, os);
  }
}

void report::printHtml(const Diagnosis &diagnosis, raw_ostream &os) {
  expand("page", diagnosis, os);
}
