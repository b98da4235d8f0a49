// Scans the text of a tensor file and collects its entries.

#ifndef RIDGE_LIB_DATA_ENTRYREADER_H
#define RIDGE_LIB_DATA_ENTRYREADER_H

#include "ridge/Data/SparseEntries.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// Methods that can fail return false and keep the message, with the line, for
/// `finish`. Memory is bounded by the file, never by a declared count.
class EntryReader {
public:
  EntryReader(llvm::StringRef name, llvm::StringRef text,
              llvm::ArrayRef<int64_t> wantedShape, ScalarType type);

  /// Moves to the next line that has a word, skipping comments. Returns false
  /// at the end of the file.
  bool nextLine();
  /// Skips blank lines, but no comment.
  void skipBlankLines();
  /// Whether no word is left on this line.
  bool atLineEnd();
  /// Fails if a word is left on this line.
  bool expectLineEnd();
  /// The next word of this line, which may open a comment; empty if none.
  llvm::StringRef word();
  /// How many words are left on this line.
  unsigned countWords() const;
  /// Lets commas separate words.
  void allowCommas() { commasSeparate = true; }

  /// Reads a whole number that is not negative. `what` names it in an error.
  bool readCount(int64_t &count, const char *what);
  /// Reads a coordinate of dimension `dim` that counts from `base`.
  bool readCoordinate(unsigned dim, unsigned base, uint32_t &coordinate);
  bool readNumber(Number &number);

  llvm::ArrayRef<int64_t> wantedShape() const { return wanted; }
  /// Declares the file's shape and checks it against the wanted one. A negative
  /// size grows with the coordinates.
  bool setShape(llvm::ArrayRef<int64_t> shape);
  /// Makes room for `count` entries, or as many as the rest of the file can
  /// hold.
  void expectEntries(int64_t count);
  bool add(llvm::ArrayRef<uint32_t> point, const Number &value);

  bool fail(const llvm::Twine &message);
  /// nextLine, after `found` of the `declared` things. Fails if the file ends.
  bool nextItem(int64_t found, int64_t declared,
                const char *things = "entries");
  /// Fails if anything follows the `declared` entries.
  bool expectFileEnd(int64_t declared);

  /// The canonical entries in the wanted shape, or the error.
  llvm::Expected<SparseEntries> finish();

private:
  bool isSeparator(char character) const;
  void skipSeparators();
  bool skipLine();
  bool failWord(llvm::StringRef text, const char *what);

  llvm::StringRef name;
  const char *cursor;
  const char *end;
  int64_t line = 1;
  bool commasSeparate = false;
  std::string error;

  llvm::ArrayRef<int64_t> wanted;
  /// The file's own shape, where it is known.
  llvm::SmallVector<int64_t> declared;
  SparseEntries entries;
};

} // namespace ridge

#endif // RIDGE_LIB_DATA_ENTRYREADER_H
