// The outlines and the words of files, by their real paths. Each is made once,
// and is empty if the file cannot be read.
#pragma once

#include "tool/cache/FileMemo.h"
#include "tool/compile/Outline.h"

namespace cuda_tidy {

class FileOutlines {
public:
  explicit FileOutlines(FileMemo &Memo) : Memo(Memo) {}

  const FileOutline &outline(llvm::StringRef Path) {
    auto [Slot, IsNew] = Outlines.try_emplace(Path);
    if (IsNew)
      Slot->second = Memo.get("outline", Path, outlineOf);
    return Slot->second;
  }

  const FileWords &words(llvm::StringRef Path) {
    auto [Slot, IsNew] = Words.try_emplace(Path);
    // They are nearly as large as the text, so the cache would save little.
    if (IsNew)
      if (auto Text = FileMemo::read(Path))
        Slot->second = wordsOf(Text->getBuffer());
    return Slot->second;
  }

private:
  FileMemo &Memo;
  llvm::StringMap<FileOutline> Outlines;
  llvm::StringMap<FileWords> Words;
};

} // namespace cuda_tidy
