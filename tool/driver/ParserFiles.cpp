#include "tool/driver/ParserFiles.h"
#include "tool/driver/Parse.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Clang's in-memory file system would hash all of it, at each parse.
class ImageFile : public vfs::File {
public:
  explicit ImageFile(const Preamble &Of) : Of(Of) {}

  ErrorOr<vfs::Status> status() override {
    constexpr uint64_t NoDevice = UINT64_MAX - 3;
    return vfs::Status(Of.imagePath(), {NoDevice, xxh3_64bits(Of.ImageKey)}, {},
                       0, 0, Of.Image->Bytes.size(),
                       sys::fs::file_type::regular_file, sys::fs::all_read);
  }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Of.Image->Bytes, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  const Preamble &Of;
};

class ParserFileSystem : public vfs::ProxyFileSystem {
public:
  ParserFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Sources,
                   const Preamble *Top)
      : ProxyFileSystem(std::move(Sources)) {
    for (; Top; Top = Top->Base)
      Images[Top->imagePath()] = Top;
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    if (const Preamble *Own = Images.lookup(Path.str()))
      return ImageFile(*Own).status();
    if (Path.str() == Preamble::Folder)
      return folderNamed(Path);
    // Asking records the name, also within a probe.
    ErrorOr<vfs::Status> Real = ProxyFileSystem::status(Path);
    if (!isProbed(Path))
      return Real;
    // Clang asks for a header only once it has found the header's folder, so
    // every name in a probe passes for one.
    return folderNamed(Path);
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (const Preamble *Own = Images.lookup(Path.str()))
      return std::make_unique<ImageFile>(*Own);
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  static vfs::Status folderNamed(const Twine &Path) {
    return vfs::Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0, 0,
                       sys::fs::file_type::directory_file, sys::fs::all_all);
  }

  bool isProbed(const Twine &Path) {
    SmallString<256> Name;
    Path.toVector(Name);
    std::ignore = makeAbsolute(Name);
    return Name.starts_with(IncludeProbe) || Name.starts_with(FolderProbe);
  }

  StringMap<const Preamble *> Images;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
withPreambles(IntrusiveRefCntPtr<vfs::FileSystem> Sources,
              const Preamble *Top) {
  return makeIntrusiveRefCnt<ParserFileSystem>(std::move(Sources), Top);
}

} // namespace cuda_tidy
