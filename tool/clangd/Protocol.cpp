#include "tool/clangd/Protocol.h"
#include "tool/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy {

/// A character's whole width is counted at its first byte.
static size_t widthOfByte(unsigned char Byte, Encoding Columns) {
  if (Columns == Encoding::Utf8)
    return 1;
  if ((Byte & 0xC0) == 0x80)
    return 0;
  return Columns == Encoding::Utf16 && Byte >= 0xF0 ? 2 : 1;
}

size_t widthOf(StringRef Text, Encoding Columns) {
  size_t Width = 0;
  for (char Byte : Text)
    Width += widthOfByte(Byte, Columns);
  return Width;
}

json::Object positionAt(size_t Line, size_t Character) {
  return json::Object{{"line", Line}, {"character", Character}};
}

Positions::Positions(StringRef Text, Encoding Columns)
    : Text(Text), Columns(Columns), LineStarts{0} {
  for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos;)
    LineStarts.push_back(++At);
}

size_t Positions::offsetOf(size_t Line, size_t Column) const {
  if (Line - 1 >= LineStarts.size())
    return Text.size();
  return std::min(LineStarts[Line - 1] + Column - 1, Text.size());
}

size_t Positions::offsetOf(const json::Object *Position) const {
  if (!Position)
    return Text.size();
  size_t At = offsetOf(Position->getInteger("line").value_or(0) + 1, 1);
  for (int64_t Left = Position->getInteger("character").value_or(0);
       At < Text.size() && Text[At] != '\n' &&
       (Left > 0 || widthOfByte(Text[At], Columns) == 0);
       ++At)
    Left -= widthOfByte(Text[At], Columns);
  return At;
}

Extent Positions::extentOf(const json::Object *Range) const {
  size_t Begin = offsetOf(objectAt(Range, {"start"}));
  return {Begin, std::max(Begin, offsetOf(objectAt(Range, {"end"})))};
}

json::Object Positions::positionOf(size_t Offset) const {
  size_t Line = upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
  return positionAt(Line,
                    widthOf(Text.slice(LineStarts[Line], Offset), Columns));
}

json::Object Positions::rangeOf(Extent Bytes) const {
  return json::Object{{"start", positionOf(Bytes.Begin)},
                      {"end", positionOf(Bytes.End)}};
}

std::string pathOfUri(StringRef Uri) {
  std::string Path;
  if (!Uri.consume_front("file:"))
    return Path;
  Uri.consume_front("//");
  while (!Uri.empty()) {
    uint8_t Byte = Uri.front();
    bool IsEscaped = Byte == '%' && Uri.size() > 2 &&
                     tryGetHexFromNibbles(Uri[1], Uri[2], Byte);
    Path += Byte;
    Uri = Uri.drop_front(IsEscaped ? 3 : 1);
  }
  return Path;
}

std::string uriOfPath(StringRef Path) { return "file://" + uriPath(Path); }

const json::Object *objectAt(const json::Object *From,
                             std::initializer_list<StringRef> Keys) {
  for (StringRef Key : Keys)
    From = From ? From->getObject(Key) : nullptr;
  return From;
}

} // namespace cuda_tidy
