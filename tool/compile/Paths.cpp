#include "tool/compile/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Spelled(Path);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Spelled);
  // Without a working directory the path stays relative, and fails to open.
  if (sys::fs::make_absolute(Spelled))
    return Path.str();
  SmallString<256> Plain(Spelled);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  if (Spelled.str().contains("/..") && sys::fs::exists(Spelled) &&
      !sys::fs::equivalent(Spelled, Plain))
    return realPath(Spelled);
  return Plain.str().str();
}

std::string joinPath(StringRef Directory, StringRef Name) {
  SmallString<256> Joined(Directory);
  sys::path::append(Joined, Name);
  return Joined.str().str();
}

bool isSpelledWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

} // namespace cuda_tidy
