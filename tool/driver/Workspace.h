// The user's files as this run sees them. Fixes edit copies in memory, and
// nothing reaches the disk until save().
#pragma once

#include "tool/cache/Inputs.h"
#include "tool/report/Finding.h"

namespace cuda_tidy {

class SourceFile {
public:
  SourceFile(llvm::sys::fs::UniqueID ID, std::string Text)
      : ID(ID), Versions{{std::move(Text), {}}} {}

  llvm::sys::fs::UniqueID id() const { return ID; }
  const std::string &original() const { return Versions.front().Text; }
  const std::string &text() const { return Versions.back().Text; }
  bool isEdited() const { return Versions.size() > 1 && text() != original(); }

  /// Edits are sorted, and do not overlap.
  void apply(std::vector<Edit> Edits);
  void undo() { Versions.pop_back(); }

  /// Where a span of text() starts.
  unsigned offsetOf(const Span &Where) const;

  /// The line of the original that a place in text() comes from.
  unsigned originalLine(unsigned Offset) const;

private:
  struct Version {
    std::string Text;
    /// What turned the version before into this one.
    std::vector<Edit> Edits;
  };
  llvm::sys::fs::UniqueID ID;
  std::vector<Version> Versions;
};

/// Paths are real paths, so a link is followed and stays a link.
class Workspace {
public:
  explicit Workspace(uint64_t MaxFileSize) : MaxFileSize(MaxFileSize) {}

  /// Takes Text, which must outlive the workspace, in place of what the disk
  /// holds, if anything. Such a workspace must not be saved.
  void substitute(const std::string &Path, llvm::StringRef Text) {
    Unsaved[Path] = Text;
  }
  const std::map<std::string, llvm::StringRef> &unsaved() const {
    return Unsaved;
  }

  /// Reads a file on first use. Refuses what cannot be source code.
  llvm::Expected<SourceFile &> open(const std::string &Path);

  /// A file that is open, or null.
  const SourceFile *find(const std::string &Path) const;

  std::vector<std::string> editedPaths() const;

  /// Valid until the next edit.
  EditedFiles edits() const;

  /// Replaces each edited file atomically, once all are known to be writable
  /// and unchanged on disk.
  llvm::Error save() const;

private:
  llvm::Error checkSize(uint64_t Size) const;
  llvm::Expected<SourceFile &> add(const std::string &Path,
                                   llvm::StringRef Text);

  uint64_t MaxFileSize;
  std::map<std::string, SourceFile> Files;
  std::map<std::string, llvm::StringRef> Unsaved;
};

} // namespace cuda_tidy
