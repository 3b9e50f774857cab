// Everything that a parse learned from the file system, and whether it still
// holds. Failed look-ups count too: that is how a new header that shadows an
// old one is noticed.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <string>
#include <vector>

namespace cuda_tidy {

/// Text that stands in for files on disk.
using EditedFiles = std::map<llvm::sys::fs::UniqueID, llvm::StringRef>;

/// The identity of the file at an absolute path. One that is not on the disk
/// gets an identity too, so that text can stand in for it.
llvm::sys::fs::UniqueID identityOf(llvm::StringRef Path);

/// Changes whenever the file does. Unlike the time of modification, the time
/// of the last status change cannot be set back. It is coarse, though, so a
/// file that has only just changed gets no stamp.
std::string stampOf(const std::string &Path);

/// One question put to the file system, and its answer.
struct Input {
  enum class Question { Type, Content, Listing, RealPath };

  Question Asked = Question::Type;
  /// Absolute.
  std::string Path;
  std::string Answer;
  /// For Content: while the file has this stamp it need not be read again.
  std::string Stamp;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Asked, Path, Answer, Stamp);
  }
};

/// The real file system with edits laid over it, noting all that is asked.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  /// The working folder need not exist.
  InputRecorder(std::string WorkingFolder, const EditedFiles &Edits,
                uint64_t MaxFileSize);

  std::vector<Input> inputs() const;

  /// The digest of what was read under this name.
  std::string digestOf(const llvm::Twine &Path) const;

  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return WorkingFolder;
  }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine &Path) override {
    WorkingFolder = absolute(Path);
    return {};
  }
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &Error) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Real) override;

private:
  std::string absolute(const llvm::Twine &Path) const;
  void record(Input Seen);

  std::string WorkingFolder;
  const EditedFiles &Edits;
  uint64_t MaxFileSize;
  std::map<std::pair<Input::Question, std::string>, Input> Recorded;
};

/// Asks each question again, once however many entries depend on it.
class InputChecker {
public:
  explicit InputChecker(const EditedFiles &Edits) : Edits(Edits) {}

  bool stillHold(llvm::ArrayRef<Input> Inputs);

private:
  std::string answer(const Input &Old) const;

  const EditedFiles &Edits;
  std::map<Input::Question, llvm::StringMap<std::string>> Answers;
};

/// Reads a copy of a file, which later changes on disk cannot affect.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
readSnapshot(const llvm::Twine &Path);

} // namespace cuda_tidy
