// What was worked out from the text of single files, for as long as they are
// unchanged. It spares the lint of one file from reading its whole project.
#pragma once

#include "tool/cache/CacheStore.h"
#include "tool/cache/Encoding.h"

namespace cuda_tidy {

class FileMemo {
public:
  /// Without a store, it reads each file that it is asked about.
  explicit FileMemo(const CacheStore *Cache = nullptr) : Cache(Cache) {}

  /// What Derive, which Kind names, makes of the file's text. A NUL follows the
  /// text. A file that cannot be read has empty facts.
  template <class Facts>
  Facts get(llvm::StringRef Kind, llvm::StringRef Path,
            Facts (*Derive)(llvm::StringRef)) {
    Facts Found;
    Record *Kept = find(Kind, Path);
    if (Kept && !Kept->Facts.empty() && decode(Kept->Facts, Found))
      return Found;
    std::unique_ptr<llvm::MemoryBuffer> Text = read(Path);
    Found = Text ? Derive(Text->getBuffer()) : Facts();
    if (Kept && Text)
      Kept->Facts = encode(Found);
    return Found;
  }

  /// Stores what is new.
  void save();

  /// Null unless it is a regular file that can be read.
  static std::unique_ptr<llvm::MemoryBuffer> read(llvm::StringRef Path);

private:
  struct Record {
    std::string Stamp, Facts;

    template <class Visitor> void members(Visitor &Visit) {
      Visit(Stamp, Facts);
    }
  };
  /// One entry of the cache: the facts of one kind about one folder's files.
  struct Folder {
    std::string Path;
    llvm::StringMap<Record> Files;
    bool HasChanged = false;
  };

  /// Its facts are empty if the file has changed. Null if none can be kept.
  Record *find(llvm::StringRef Kind, llvm::StringRef Path);

  const CacheStore *Cache;
  /// By their keys.
  llvm::StringMap<Folder> Folders;
};

} // namespace cuda_tidy
