// The output that people read.
#pragma once

#include "tool/driver/Fixer.h"
#include "tool/report/Report.h"

namespace cuda_tidy {

class TextReport {
public:
  explicit TextReport(const Options &CommandLine);

  /// A real path as the user spelled it, or else from the working folder.
  std::string nameOf(const std::string &File) const;

  void printFinding(const Finding &F, llvm::raw_ostream &OS) const;
  /// How many findings each check has, the most first.
  static void printStatistics(llvm::ArrayRef<Finding> Findings,
                              llvm::raw_ostream &OS);
  void printNotice(const Note &N, llvm::raw_ostream &OS) const;
  void printApplied(const AppliedFix &Applied, llvm::raw_ostream &OS) const;

  /// What kept a unit from being wholly analysed, and what to do about it.
  std::optional<Gap> gapIn(const Outcome &O) const;
  void printGap(const Gap &G, llvm::raw_ostream &OS) const;

private:
  void printMessage(const Span &Where, llvm::StringRef Level,
                    const llvm::Twine &Text, llvm::raw_ostream &OS) const;
  std::string describe(const Problem &P) const;

  bool AllowPartial, IsConcise;
  /// Real, and as the shell spells it.
  std::string WorkingFolders[2];
  std::map<std::string, std::string> Spellings;
};

/// "1 file", "2 files".
std::string countOf(size_t Count, llvm::StringRef One, llvm::StringRef Many);

} // namespace cuda_tidy
