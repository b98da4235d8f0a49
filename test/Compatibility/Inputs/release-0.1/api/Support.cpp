// Files, JSON, units and the version.

#include "Check.h"

#include "ridge/Support/AtomicFile.h"
#include "ridge/Support/Json.h"
#include "ridge/Support/Units.h"
#include "ridge/Support/Version.h"

namespace pin {
TEST(AtomicFile) {
  std::string path = scratchPath("file.txt"), bad = scratchPath("absent/file");
  CHECK(works(checkWritable(path)));
  for (StringRef text : {"a longer text", "short"}) {
    CHECK(works(writeFileAtomically(path, [&](auto &os) { os << text; })));
    CHECK(readFile(path) == text);
  }
  CHECK(fails(checkWritable(bad)));
  CHECK(fails(writeFileAtomically(bad, [](auto &os) { os << "x"; }), bad));
}

TEST(Json) {
  CHECK(take(parseJsonText("\xef\xbb\xbf[1, 2]")).getAsArray()->size() == 2);
  CHECK(fails(parseJsonText(R"({"twice": 1, "twice": 2})"), "twice"));
  CHECK(shortestDecimal(0.1) == "0.1");
  CHECK(jsonText("plain") == "plain" && llvm::json::isUTF8(jsonText("a\xff")));
  CHECK(printed([](auto &os) {
          llvm::json::OStream json(os);
          json.object([&] {
            writeJsonNumber(json, "a", 0.25);
            writeJsonNumber(json, "b", INFINITY);
            writeJsonText(json, "c", "text");
          });
        }) == R"({"a":0.25,"b":null,"c":"text"})");
}

TEST(UnitsAndVersion) {
  CHECK(formatSeconds(21e-6) == "21.0 us" &&
        formatSeconds(1.25e-3) == "1.25 ms");
  CHECK(formatBytes(512) == "512 B" && formatBytes(4194304) == "4.19 MB");
  CHECK(formatCount(288) == "288" && formatCount(3.63e9) == "3.63 G");
  CHECK(StringRef(getVersion()).count('.') == 2);
  CHECK(holds(printed([](auto &os) { printVersion(os); }), getVersion()));
}
} // namespace pin
