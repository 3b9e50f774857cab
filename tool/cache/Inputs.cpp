#include "tool/cache/Inputs.h"
#include "tool/cache/Encoding.h"
#include "llvm/Support/Errc.h"
#include "llvm/Support/MemoryBuffer.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

using Question = Input::Question;

std::string typeOf(const ErrorOr<vfs::Status> &Status) {
  return Status ? encode(Status->getType()) : "";
}

std::string listingOf(const std::string &Folder) {
  std::vector<std::string> Names;
  std::error_code Error;
  for (sys::fs::directory_iterator It(Folder, Error), End; !Error && It != End;
       It.increment(Error))
    Names.push_back(It->path());
  sort(Names);
  return digest(encode(Names));
}

sys::fs::UniqueID identityOfAbsent(StringRef Path) {
  constexpr uint64_t NoDevice = UINT64_MAX - 2;
  return {NoDevice, xxh3_64bits(Path)};
}

class OpenFile : public vfs::File {
public:
  OpenFile(vfs::Status Status, std::unique_ptr<MemoryBuffer> Content)
      : Status(std::move(Status)), Content(std::move(Content)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Content->getBuffer(), Name);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::unique_ptr<MemoryBuffer> Content;
};

} // namespace

std::string stampOf(const std::string &Path) {
  constexpr time_t SettlingSeconds = 3;
  struct stat S;
  if (::stat(Path.c_str(), &S) ||
      S.st_ctime + SettlingSeconds > std::time(nullptr))
    return "";
  return encode(S.st_dev, S.st_ino, S.st_size, S.st_mtime, S.st_ctime);
}

sys::fs::UniqueID identityOf(StringRef Path) {
  sys::fs::UniqueID ID;
  return sys::fs::getUniqueID(Path, ID) ? identityOfAbsent(Path) : ID;
}

ErrorOr<std::unique_ptr<MemoryBuffer>> readSnapshot(const Twine &Path) {
  return MemoryBuffer::getFile(Path, /*IsText=*/false,
                               /*RequiresNullTerminator=*/true,
                               /*IsVolatile=*/true);
}

InputRecorder::InputRecorder(std::string WorkingFolder,
                             const EditedFiles &Edits, uint64_t MaxFileSize)
    : ProxyFileSystem(vfs::getRealFileSystem()),
      WorkingFolder(std::move(WorkingFolder)), Edits(Edits),
      MaxFileSize(MaxFileSize) {}

std::vector<Input> InputRecorder::inputs() const {
  std::vector<Input> Inputs;
  for (const auto &[Key, Seen] : Recorded)
    if (Seen.Asked != Question::Type ||
        !Recorded.count({Question::Content, Seen.Path}))
      Inputs.push_back(Seen);
  return Inputs;
}

std::string InputRecorder::digestOf(const Twine &Path) const {
  auto Read = Recorded.find({Question::Content, absolute(Path)});
  return Read == Recorded.end() ? "" : Read->second.Answer;
}

std::string InputRecorder::absolute(const Twine &Path) const {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  return std::string(Absolute);
}

void InputRecorder::record(Input Seen) {
  Recorded.try_emplace({Seen.Asked, Seen.Path}, Seen);
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  std::string Absolute = absolute(Path);
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Absolute);
  record({Question::Type, Absolute, typeOf(Status)});
  if (!Status && Edits.count(identityOfAbsent(Absolute)))
    Status = vfs::Status(Absolute, identityOfAbsent(Absolute), {}, 0, 0, 0,
                         sys::fs::file_type::regular_file, sys::fs::all_read);
  if (!Status)
    return Status;
  if (auto Edit = Edits.find(Status->getUniqueID()); Edit != Edits.end())
    Status = vfs::Status::copyWithNewSize(*Status, Edit->second.size());
  return vfs::Status::copyWithNewName(*Status, Path);
}

bool InputRecorder::exists(const Twine &Path) { return bool(status(Path)); }

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return errc::is_a_directory;
  // A pipe or a device might never end.
  if (!Status->isRegularFile())
    return errc::invalid_argument;

  Input Seen{Question::Content, absolute(Path)};
  ErrorOr<std::unique_ptr<MemoryBuffer>> Content = errc::file_too_large;
  if (auto Edit = Edits.find(Status->getUniqueID()); Edit != Edits.end()) {
    Content = MemoryBuffer::getMemBuffer(Edit->second, "", false);
  } else if (Status->getSize() <= MaxFileSize) {
    Seen.Stamp = stampOf(Seen.Path);
    Content = readSnapshot(Seen.Path);
  }
  if (Content)
    Seen.Answer = digest((*Content)->getBuffer());
  else
    Seen.Stamp.clear();
  record(std::move(Seen));
  if (!Content)
    return Content.getError();
  return std::make_unique<OpenFile>(
      vfs::Status::copyWithNewSize(*Status, (*Content)->getBufferSize()),
      std::move(*Content));
}

vfs::directory_iterator InputRecorder::dir_begin(const Twine &Path,
                                                 std::error_code &Error) {
  std::string Folder = absolute(Path);
  record({Question::Listing, Folder, listingOf(Folder)});
  return ProxyFileSystem::dir_begin(Folder, Error);
}

std::error_code InputRecorder::getRealPath(const Twine &Path,
                                           SmallVectorImpl<char> &Real) {
  std::error_code Error = ProxyFileSystem::getRealPath(absolute(Path), Real);
  record({Question::RealPath, absolute(Path),
          Error ? "" : std::string(Real.begin(), Real.end())});
  return Error;
}

bool InputChecker::stillHold(ArrayRef<Input> Inputs) {
  return all_of(Inputs, [&](const Input &Old) {
    auto [Known, IsNew] = Answers[Old.Asked].try_emplace(Old.Path);
    if (IsNew)
      Known->second = answer(Old);
    return Known->second == Old.Answer;
  });
}

std::string InputChecker::answer(const Input &Old) const {
  switch (Old.Asked) {
  case Question::Type: {
    sys::fs::file_status Status;
    return sys::fs::status(Old.Path, Status) ? "" : encode(Status.type());
  }
  case Question::Listing:
    return listingOf(Old.Path);
  case Question::RealPath: {
    SmallString<256> Real;
    return sys::fs::real_path(Old.Path, Real) ? "" : std::string(Real);
  }
  case Question::Content:
    break;
  }
  if (!Edits.empty())
    if (auto Edit = Edits.find(identityOf(Old.Path)); Edit != Edits.end())
      return digest(Edit->second);
  if (!Old.Stamp.empty() && Old.Stamp == stampOf(Old.Path))
    return Old.Answer;
  if (!sys::fs::is_regular_file(Old.Path))
    return "gone";
  auto Content = readSnapshot(Old.Path);
  return Content ? digest((*Content)->getBuffer()) : "";
}

} // namespace cuda_tidy
