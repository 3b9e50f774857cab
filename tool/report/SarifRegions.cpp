#include "tool/report/SarifRegions.h"
#include "tool/report/Portable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cuda_tidy {

static size_t utf16Column(StringRef Line, unsigned ByteColumn) {
  StringRef Before = withoutByteOrderMark(Line.take_front(ByteColumn - 1));
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(asUtf8(Before), Units);
  return Units.size() + 1;
}

void SarifRegions::substitute(StringRef File, StringRef Text) {
  Buffers[File] =
      Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
}

unsigned SarifRegions::load(StringRef File) {
  auto [Entry, IsNew] = Buffers.try_emplace(File, 0);
  if (IsNew)
    if (auto Buffer = MemoryBuffer::getFile(File))
      Entry->second = Sources.AddNewSourceBuffer(std::move(*Buffer), SMLoc());
  return Entry->second;
}

/// The text from the start of a line to the end of its file.
StringRef SarifRegions::lineText(StringRef File, unsigned Line) {
  unsigned Buffer = load(File);
  SMLoc Start =
      Buffer ? Sources.FindLocForLineAndColumn(Buffer, Line, 1) : SMLoc();
  if (!Start.isValid())
    return {};
  const char *End = Sources.getMemoryBuffer(Buffer)->getBufferEnd();
  return {Start.getPointer(), static_cast<size_t>(End - Start.getPointer())};
}

json::Object SarifRegions::region(const Span &Where) {
  StringRef First = Where.LineText;
  unsigned EndLine = Where.EndLine, EndColumn = Where.EndColumn;
  if (!EndLine) {
    StringRef Word = First.substr(Where.Column - 1).take_while([](char C) {
      return isAlnum(C) || C == '_';
    });
    EndLine = Where.Line;
    EndColumn = Where.Column + std::max<size_t>(Word.size(), 1);
  }
  StringRef Last =
      EndLine == Where.Line ? First : lineText(Where.File, EndLine);
  return json::Object{{"startLine", Where.Line},
                      {"startColumn", utf16Column(First, Where.Column)},
                      {"endLine", EndLine},
                      {"endColumn", utf16Column(Last, EndColumn)}};
}

std::optional<json::Object> SarifRegions::region(const Edit &E) {
  unsigned Buffer = load(E.File);
  if (!Buffer)
    return std::nullopt;
  StringRef Text = Sources.getMemoryBuffer(Buffer)->getBuffer();
  if (size_t(E.Offset) + E.Length > Text.size())
    return std::nullopt;
  auto Position = [&](size_t Offset) {
    return Sources.getLineAndColumn(SMLoc::getFromPointer(Text.data() + Offset),
                                    Buffer);
  };
  auto [Line, Column] = Position(E.Offset);
  auto [EndLine, EndColumn] = Position(size_t(E.Offset) + E.Length);
  return region(
      Span{E.File, Line, Column, EndLine, EndColumn,
           lineText(E.File, Line).take_front(Column + E.Length).str()});
}

} // namespace cuda_tidy
