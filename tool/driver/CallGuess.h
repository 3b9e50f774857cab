// Guesses from their text which units call which, so that callees can be parsed
// first. A wrong guess costs only time.
#pragma once

#include "tool/compile/FileOutlines.h"
#include "tool/driver/Scope.h"

namespace cuda_tidy {

class CallGuess {
public:
  CallGuess(FileOutlines &Outlines, llvm::ArrayRef<const Target *> Definers);

  struct Call {
    /// The place of the unit among the definers.
    size_t Definer;
    llvm::StringRef Name;
    /// A header that both include declares the function, or its class.
    bool IsDeclared;
  };
  /// In the order of the definers. A call may be listed twice.
  std::vector<Call> callsOf(const Target &Caller);
  /// The definers whose own headers it includes. The inline functions there
  /// may use them, but this is the weaker sign.
  std::vector<size_t> includedBy(const Target &Caller) const;

private:
  struct Definition {
    size_t Definer;
    /// The class is empty for a free function.
    llvm::StringRef Class, Name;
  };
  using Definitions = llvm::SmallVector<Definition, 1>;
  /// What a unit's files say of one name.
  struct Mentions {
    bool IsUsed = false;
    /// In the source, or in a header that is named after it.
    bool IsNear = false;
    llvm::SmallVector<llvm::StringRef, 1> Headers;
  };
  using Uses = std::vector<std::pair<llvm::StringRef, FileWords::Count>>;

  const Uses &usesIn(llvm::StringRef Path);
  llvm::StringMap<Mentions> mentionsBy(const Target &Caller);
  std::optional<Call> guess(const Definition &Defined,
                            const llvm::StringMap<Mentions> &Seen);

  FileOutlines &Outlines;
  llvm::ArrayRef<const Target *> Definers;
  llvm::StringMap<Definitions> ByName, ByClass;
  llvm::StringMap<Uses> UsesByFile;
  /// The definers, by the header that is named after them.
  llvm::StringMap<llvm::SmallVector<size_t, 1>> Owners;
};

} // namespace cuda_tidy
