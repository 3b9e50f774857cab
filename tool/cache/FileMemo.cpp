#include "tool/cache/FileMemo.h"
#include "tool/cache/Inputs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

std::unique_ptr<MemoryBuffer> FileMemo::read(StringRef Path) {
  if (sys::fs::is_regular_file(Path))
    if (auto Text = MemoryBuffer::getFile(Path))
      return std::move(*Text);
  return nullptr;
}

FileMemo::Record *FileMemo::find(StringRef Kind, StringRef Path) {
  std::string Stamp = Cache && Cache->isWritable() ? stampOf(Path.str()) : "";
  if (Stamp.empty())
    return nullptr;
  StringRef Parent = sys::path::parent_path(Path);
  auto [Slot, IsNew] = Folders.try_emplace(encode(Kind, Parent));
  Folder &Around = Slot->second;
  if (IsNew) {
    Around.Path = Parent;
    if (auto Entry = Cache->get(Slot->first());
        Entry && !decode(Entry->Bytes, Around.Files))
      Around.Files.clear();
  }
  Record &Kept = Around.Files[sys::path::filename(Path)];
  if (Kept.Stamp != Stamp) {
    Kept = {std::move(Stamp)};
    Around.HasChanged = true;
  }
  return &Kept;
}

void FileMemo::save() {
  for (auto &[Key, Each] : Folders) {
    if (!std::exchange(Each.HasChanged, false))
      continue;
    for (auto &File : make_early_inc_range(Each.Files))
      if (!sys::fs::exists(Each.Path + "/" + File.first()))
        Each.Files.erase(File.first());
    Cache->put(Key, encode(Each.Files));
  }
}

} // namespace cuda_tidy
