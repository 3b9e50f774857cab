#include "tool/compile/GitIgnore.h"
#include "tool/Text.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fnmatch.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

bool matches(ArrayRef<std::string> Globs, ArrayRef<StringRef> Names) {
  // Reached[I]: the globs so far can stand for the first I names.
  SmallVector<bool, 16> Reached(Names.size() + 1, false);
  Reached[0] = true;
  for (const std::string &Glob : Globs) {
    if (Glob == "**") {
      std::fill(find(Reached, true), Reached.end(), true);
      continue;
    }
    for (size_t I = Names.size(); I > 0; --I)
      Reached[I] = Reached[I - 1] &&
                   fnmatch(Glob.c_str(), Names[I - 1].str().c_str(), 0) == 0;
    Reached[0] = false;
  }
  return Reached.back();
}

} // namespace

void GitIgnore::read(StringRef Directory) {
  auto Buffer = MemoryBuffer::getFile(joinPath(Directory, ".gitignore"));
  if (!Buffer)
    return;
  for (StringRef Line :
       split(withoutByteOrderMark((*Buffer)->getBuffer()), '\n'))
    add(Line, Directory);
}

void GitIgnore::add(StringRef Line, StringRef Directory) {
  Line.consume_back("\r");
  while (Line.ends_with(" ") && !Line.ends_with("\\ "))
    Line = Line.drop_back();
  if (Line.empty() || Line.starts_with("#"))
    return;
  Rule New{Directory.size()};
  New.Negated = Line.consume_front("!");
  New.OnlyDirectories = Line.consume_back("/");
  if (!Line.contains('/'))
    New.Globs.emplace_back("**");
  for (StringRef Glob : split(Line.ltrim('/'), '/'))
    New.Globs.push_back(Glob.str());
  // `folder/**` means what is inside, not the folder itself.
  if (New.Globs.back() == "**")
    New.Globs.emplace_back("*");
  Rules.push_back(std::move(New));
}

bool GitIgnore::ignores(StringRef Path, bool IsDirectory) const {
  SmallVector<StringRef, 16> Names;
  for (const Rule &Each : reverse(Rules)) {
    if (Each.OnlyDirectories && !IsDirectory)
      continue;
    Names.clear();
    SplitString(Path.drop_front(Each.BaseLength), Names, "/");
    if (matches(Each.Globs, Names))
      return !Each.Negated;
  }
  return false;
}

} // namespace cuda_tidy
