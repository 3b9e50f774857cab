#include "tool/report/Portable.h"
#include "tool/report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

using namespace llvm;

namespace cuda_tidy {

std::string relativePath(StringRef File, StringRef Base) {
  return std::filesystem::path(realPath(File))
      .lexically_relative(realPath(Base))
      .generic_string();
}

bool isWithin(StringRef File, StringRef Base) {
  return StringRef(relativePath(File, Base)).split('/').first != "..";
}

std::string reportPath(StringRef File, StringRef Root) {
  return isWithin(File, Root) ? relativePath(File, Root) : File.str();
}

std::string findProjectRoot() {
  std::string Current = realPath(".");
  for (StringRef Folder = Current; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return Current;
}

std::string withoutSpacing(StringRef Line) {
  std::string Text = asUtf8(withoutByteOrderMark(Line));
  erase_if(Text, isSpace);
  return Text;
}

std::vector<std::string> fingerprints(ArrayRef<Finding> Findings,
                                      StringRef Root) {
  std::vector<std::string> Result;
  StringMap<unsigned> Occurrences;
  for (const Finding &F : Findings) {
    std::string Identity =
        join_items('\0', reportPath(F.Where.File, Root), F.Check,
                   withoutSpacing(F.Where.LineText));
    Result.push_back(formatv("{0:x-16}:{1}", xxh3_64bits(Identity),
                             ++Occurrences[Identity]));
  }
  return Result;
}

std::string messageWithNotes(const Finding &F, StringRef Root) {
  std::string Text = F.Message;
  for (const Note &N : F.Notes) {
    Text += '\n';
    if (!N.Where.File.empty())
      Text +=
          formatv("{0}:{1}: ", reportPath(N.Where.File, Root), N.Where.Line);
    Text += "note: " + N.Message;
  }
  return asUtf8(Text);
}

} // namespace cuda_tidy
