// Reads JSON as people save it, and writes values that every reader accepts.

#ifndef RIDGE_SUPPORT_JSON_H
#define RIDGE_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace ridge {

/// Parses UTF-8 or UTF-16 JSON, with or without a byte order mark. Repeated
/// keys, decimal commas, NaN and deep nesting are errors that name the key.
llvm::Expected<llvm::json::Value> parseJsonText(llvm::StringRef text);

/// The shortest decimal that reads back as `value`, which must be finite.
std::string shortestDecimal(double value);

/// Writes `value` in its shortest form, or null if it is not finite.
void writeJsonNumber(llvm::json::OStream &json, llvm::StringRef key,
                     double value);

/// `text`, with any bytes that are not UTF-8 replaced.
std::string jsonText(llvm::StringRef text);

/// Writes `jsonText(text)`.
void writeJsonText(llvm::json::OStream &json, llvm::StringRef key,
                   llvm::StringRef text);

} // namespace ridge

#endif // RIDGE_SUPPORT_JSON_H
