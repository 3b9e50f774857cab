#include "tool/driver/Workspace.h"
#include "tool/Text.h"
#include "tool/system/Interrupts.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

Error checkIsText(StringRef Bytes) {
  if (hasUTF16ByteOrderMark(ArrayRef(Bytes.data(), Bytes.size())))
    return createStringError("it is UTF-16 text; save it as UTF-8");
  if (looksBinary(Bytes))
    return createStringError("it is a binary file, not source code");
  return Error::success();
}

/// Writes Text beside Path, with the same owner and mode.
std::error_code writeBeside(const std::string &Path, StringRef Text,
                            SmallVectorImpl<char> &Temporary) {
  sys::fs::file_status Old;
  if (std::error_code Error = sys::fs::status(Path, Old))
    return Error;
  // A rename would succeed even so, but the user has said no.
  if (!sys::fs::can_write(Path))
    return std::make_error_code(std::errc::permission_denied);

  // Only the last part of the path may be taken for a pattern.
  SmallString<32> Name;
  sys::fs::createUniquePath(".cuda-tidy-%%%%%%%%%%%%", Name, false);
  std::string New = (sys::path::parent_path(Path) + "/" + Name).str();
  int Descriptor;
  if (std::error_code Error = sys::fs::openFileForWrite(
          New, Descriptor, sys::fs::CD_CreateNew, sys::fs::OF_None, 0600))
    return Error;
  Temporary.assign(New.begin(), New.end());

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  OS << Text;
  // Only root may give a file away; for others, keep at least the group.
  if (sys::fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup()))
    std::ignore = sys::fs::changeFileOwnership(Descriptor, -1, Old.getGroup());
  std::error_code Error =
      sys::fs::setPermissions(Descriptor, Old.permissions());
  if (fsync(Descriptor))
    Error = errnoAsErrorCode();
  OS.close();
  if (OS.has_error())
    Error = OS.error();
  OS.clear_error();
  return Error;
}

} // namespace

void SourceFile::apply(std::vector<Edit> Edits) {
  std::string New;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    New.append(text(), Copied, E.Offset - Copied);
    New += E.Text;
    Copied = E.Offset + E.Length;
  }
  New.append(text(), Copied);
  Versions.push_back({std::move(New), std::move(Edits)});
}

unsigned SourceFile::offsetOf(const Span &Where) const {
  size_t Start = 0;
  for (unsigned Line = 1; Line < Where.Line; ++Line)
    Start = text().find('\n', Start) + 1;
  return Start + Where.Column - 1;
}

unsigned SourceFile::originalLine(unsigned Offset) const {
  for (const Version &V : reverse(Versions))
    for (const Edit &E : V.Edits) {
      if (Offset < E.Offset)
        break;
      // Inserted text counts as the place where it was inserted.
      if (Offset < E.Offset + E.Text.size()) {
        Offset = E.Offset;
        break;
      }
      Offset = Offset - E.Text.size() + E.Length;
    }
  return 1 + StringRef(original()).take_front(Offset).count('\n');
}

Expected<SourceFile &> Workspace::open(const std::string &Path) {
  if (auto Known = Files.find(Path); Known != Files.end())
    return Known->second;
  if (auto Given = Unsaved.find(Path); Given != Unsaved.end())
    return add(Path, Given->second);
  sys::fs::file_status Status;
  if (std::error_code Error = sys::fs::status(Path, Status))
    return errorCodeToError(Error);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (Error E = checkSize(Status.getSize()))
    return E;
  auto Content = readSnapshot(Path);
  if (!Content)
    return errorCodeToError(Content.getError());
  return add(Path, (*Content)->getBuffer());
}

Error Workspace::checkSize(uint64_t Size) const {
  if (Size <= MaxFileSize)
    return Error::success();
  return createStringError("it is larger than the limit of " +
                           Twine(MaxFileSize >> 20) +
                           " MiB; --max-file-size raises the limit");
}

Expected<SourceFile &> Workspace::add(const std::string &Path, StringRef Text) {
  if (Error E = checkSize(Text.size()))
    return E;
  if (Error E = checkIsText(Text))
    return E;
  return Files.try_emplace(Path, identityOf(Path), Text.str()).first->second;
}

const SourceFile *Workspace::find(const std::string &Path) const {
  auto Found = Files.find(Path);
  return Found == Files.end() ? nullptr : &Found->second;
}

std::vector<std::string> Workspace::editedPaths() const {
  std::vector<std::string> Paths;
  for (const auto &[Path, File] : Files)
    if (File.isEdited())
      Paths.push_back(Path);
  return Paths;
}

EditedFiles Workspace::edits() const {
  EditedFiles Edits;
  for (const auto &[Path, Text] : Unsaved)
    Edits[identityOf(Path)] = Text;
  for (const auto &[Path, File] : Files)
    if (File.isEdited())
      Edits[File.id()] = File.text();
  return Edits;
}

Error Workspace::save() const {
  DeferredInterrupts UntilAllOrNoneAreReplaced;
  std::map<std::string, SmallString<0>> Temporaries;
  scope_exit RemoveLeftovers([&] {
    for (const auto &[Path, Temporary] : Temporaries)
      std::ignore = sys::fs::remove(Temporary);
  });
  auto Refuse = [](const Twine &Why) {
    return createStringError("no file was changed: " + Why);
  };

  for (const std::string &Path : editedPaths())
    if (std::error_code Error =
            writeBeside(Path, Files.at(Path).text(), Temporaries[Path]))
      return Refuse("cannot write " + Path + ": " + Error.message());
  for (const auto &[Path, Temporary] : Temporaries) {
    auto Now = readSnapshot(Path);
    if (!Now || (*Now)->getBuffer() != Files.at(Path).original())
      return Refuse(Path + " changed on disk during the run");
  }
  std::string Written;
  for (const auto &[Path, Temporary] : Temporaries) {
    if (std::error_code Error = sys::fs::rename(Temporary, Path))
      return createStringError(
          "cannot replace " + Path + ": " + Error.message() +
          "; files already fixed:" + (Written.empty() ? " none" : Written));
    Written += " " + Path;
  }
  return Error::success();
}

} // namespace cuda_tidy
