// A folder of checksummed entries. Whatever goes wrong with it, the only effect
// is a miss.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>
#include <string>

namespace cuda_tidy {

class CacheStore {
public:
  /// An entry stays readable even if another run deletes it meanwhile.
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Bytes;
  };

  /// With an empty Folder, the store holds nothing. Entries written under
  /// another Build are not seen.
  CacheStore(std::string Folder, std::string Build, uint64_t MaxBytes);

  bool isWritable() const { return Writable; }

  std::optional<Entry> get(llvm::StringRef Key) const;

  /// Readers see the old entry or the new one, never a part.
  bool put(llvm::StringRef Key, llvm::StringRef Bytes) const;

  /// Deletes the entries unused for longest until the rest fit the limit.
  /// That looks at every entry, so a run that added little does it only if no
  /// run has for some minutes.
  void trim(bool HasGrownMuch) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  std::string Build;
  uint64_t MaxBytes;
  bool Writable = false;
};

} // namespace cuda_tidy
