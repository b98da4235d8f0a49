// Reads JSON as people save it, and writes values that every reader accepts.

#include "ridge/Support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"

#include <charconv>
#include <cmath>

using namespace llvm;

// LLVM's parser recurses once per level, so depth must be bounded before it
// runs.
static constexpr size_t kMaxNesting = 32;

/// The length of the string literal that `text` starts with.
static size_t literalLength(StringRef text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

/// Finds the mistakes that the parser would accept, or report without the key.
static Error checkTokens(StringRef text) {
  struct Scope {
    bool isObject;
    StringSet<> keys;
  };
  std::vector<Scope> scopes;
  StringRef key;
  auto fail = [&](const Twine &cause) {
    return createStringError("key '" + key + "' " + cause);
  };
  for (size_t i = 0; i < text.size(); ++i) {
    StringRef rest = text.drop_front(i);
    bool inObject = !scopes.empty() && scopes.back().isObject;
    if (rest[0] == '"') {
      size_t length = literalLength(rest);
      i += length - 1;
      if (!inObject || !rest.drop_front(length).ltrim().starts_with(":"))
        continue;
      key = rest.slice(1, length - 1);
      if (!scopes.back().keys.insert(key.lower()).second)
        return fail("is given twice");
    } else if (rest[0] == '{' || rest[0] == '[') {
      scopes.push_back({rest[0] == '{', {}});
      if (scopes.size() > kMaxNesting)
        return createStringError("values nest more than " + Twine(kMaxNesting) +
                                 " deep");
    } else if ((rest[0] == '}' || rest[0] == ']') && !scopes.empty()) {
      scopes.pop_back();
    } else if (inObject && rest.size() > 2 && isDigit(rest[0]) &&
               rest[1] == ',' && isDigit(rest[2])) {
      return fail("has a comma in its number; write 1234.5, with a decimal "
                  "point and no separators");
    } else if (!key.empty() && (rest.starts_with_insensitive("nan") ||
                                rest.starts_with_insensitive("inf"))) {
      return fail("must be a finite number");
    }
  }
  return Error::success();
}

Expected<json::Value> ridge::parseJsonText(StringRef text) {
  std::string converted;
  ArrayRef<char> bytes(text.data(), text.size());
  if (hasUTF16ByteOrderMark(bytes)) {
    if (bytes.size() % 2 || !convertUTF16ToUTF8String(bytes, converted))
      return createStringError("malformed UTF-16; save the file as UTF-8");
    text = converted;
  }
  text.consume_front("\xEF\xBB\xBF");
  if (Error error = checkTokens(text))
    return error;
  Expected<json::Value> value = json::parse(text);
  if (!value)
    return createStringError("malformed JSON at " +
                             toString(value.takeError()));
  return value;
}

std::string ridge::shortestDecimal(double value) {
  // Whole numbers are counts more often than not, and 1e+05 is no way to count.
  if (value == std::trunc(value) && std::abs(value) < 0x1p53)
    return std::to_string(int64_t(value));
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value).ptr};
}

void ridge::writeJsonNumber(json::OStream &json, StringRef key, double value) {
  json.attributeBegin(key);
  json.rawValue(std::isfinite(value) ? shortestDecimal(value) : "null");
  json.attributeEnd();
}

std::string ridge::jsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

void ridge::writeJsonText(json::OStream &json, StringRef key, StringRef text) {
  json.attribute(key, jsonText(text));
}
