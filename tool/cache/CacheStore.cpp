#include "tool/cache/CacheStore.h"
#include "tool/cache/Encoding.h"
#include "tool/system/Interrupts.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy {

CacheStore::CacheStore(std::string Folder, std::string Build, uint64_t MaxBytes)
    : Folder(std::move(Folder)), Build(std::move(Build)), MaxBytes(MaxBytes) {
  Writable =
      !this->Folder.empty() && !sys::fs::create_directories(this->Folder) &&
      sys::fs::is_directory(this->Folder) && sys::fs::can_write(this->Folder);
}

// pruneCache deletes only files with this prefix. Temporary files share it, so
// those that a killed run leaves behind are deleted in their turn.
std::string CacheStore::pathOf(StringRef Key) const {
  return Folder + "/llvmcache-" + digest(encode(Build, Key));
}

std::optional<CacheStore::Entry> CacheStore::get(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() <= DigestSize)
    return std::nullopt;
  StringRef Whole = (*File)->getBuffer();
  StringRef Bytes = Whole.drop_back(DigestSize + 1);
  if (Whole.take_back(DigestSize) != digest(Bytes) || *Bytes.end())
    return std::nullopt;
  (*File)->dontNeedIfMmap();
  return Entry{std::move(*File), Bytes};
}

bool CacheStore::put(StringRef Key, StringRef Bytes) const {
  if (!Writable)
    return false;
  DeferredInterrupts UntilRenamed;
  std::string Path = pathOf(Key);
  SmallString<128> Temporary;
  int Descriptor;
  if (sys::fs::createUniqueFile(Path + ".%%%%%%%%", Descriptor, Temporary))
    return false;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  // The terminator lets Clang use the bytes in place.
  OS << Bytes << '\0' << digest(Bytes);
  OS.close();
  bool Stored = !OS.has_error() && !sys::fs::rename(Temporary, Path);
  OS.clear_error();
  if (!Stored)
    std::ignore = sys::fs::remove(Temporary);
  return Stored;
}

void CacheStore::trim(bool HasGrownMuch) const {
  if (!Writable)
    return;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::minutes(HasGrownMuch ? 0 : 10);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = MaxBytes;
  Policy.MaxSizeFiles = 20000;
  pruneCache(Folder, Policy);
}

} // namespace cuda_tidy
