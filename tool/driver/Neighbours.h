// Finds, without parsing them, the project's units that may share a function
// with one that was parsed.
#pragma once

#include "tool/compile/Definitions.h"
#include "tool/driver/CallGuess.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy {

using TargetSet = llvm::SetVector<const Target *>;

class Neighbours {
public:
  explicit Neighbours(Scope &Files) : Files(Files), Outlines(Files.memo()) {}

  /// Whether the project has no other unit.
  bool isAll(const TargetSet &Some) {
    return Files.isWholeProject() && Some.size() == Files.projectUnits().size();
  }

  /// The units outside Except that may define one of the caller's Calls.
  TargetSet mayDefine(const Target &Caller, const UnitResult &Parsed,
                      llvm::ArrayRef<SharedFunction> Calls,
                      const TargetSet &Except);

  CallGuess guessCallsOf(llvm::ArrayRef<const Target *> Definers) {
    return {Outlines, Definers};
  }
  llvm::ArrayRef<const Target *> all() { return Files.projectUnits(); }

  /// The units outside Except that may call what these define.
  TargetSet mayCall(llvm::ArrayRef<Outcome> Definers, const TargetSet &Except);

  /// Whether no name in the project has one of these parts, which spaces
  /// separate.
  bool lacksWords(llvm::StringRef Parts);

  /// A file that may define a called function could not be analysed.
  void noteFailure(const std::string &File, llvm::StringRef Cause) {
    Failures.try_emplace(File, Cause);
  }
  const std::map<std::string, std::string> &failures() const {
    return Failures;
  }

private:
  const Definitions &definitions();
  bool mayInclude(const Target &T, llvm::StringRef Header);
  llvm::ArrayRef<const FileWords *> wordsIn(const Target &T);
  bool mayCall(const Target &T, const SharedFunction &F);
  void noteBrokenDefiners(const SharedFunction &F);

  Scope &Files;
  FileOutlines Outlines;
  /// The macros that the flags of any unit define.
  FileOutline CommandLines;
  std::optional<Definitions> Defined;
  /// The places in the project of the units that may read each file.
  llvm::StringMap<std::vector<size_t>> Readers;
  std::map<std::pair<const Target *, std::string>, bool> Includes;
  struct UnitWords {
    FileWords OfFlags;
    /// Those, and the words of each of its files.
    std::vector<const FileWords *> All;
  };
  std::map<const Target *, UnitWords> Words;
  std::map<std::string, std::string> Failures;
  llvm::StringMap<bool> Lacks;
};

} // namespace cuda_tidy
