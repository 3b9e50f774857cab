// Which summaries from other files each function's result rests on. With it the
// front end can leave out the files that make no difference to a caller.
#pragma once

#include "clang/AST/DeclBase.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <set>

namespace cuda_tidy {

class Reliances {
public:
  /// The function whose run is under way.
  const clang::Decl *Running = nullptr;

  /// What is known of User follows from Used. Each is a function, a global or a
  /// member.
  void add(const clang::Decl *User, const clang::Decl *Used);
  void addImport(const clang::Decl &Imported, const std::string &Key);
  void addExport(const clang::Decl &Exported, const std::string &Key);

  /// For each exported key, the imported ones that it rests on.
  std::map<std::string, std::set<std::string>> needs() const;

private:
  using Declarations = llvm::SmallDenseSet<const clang::Decl *, 2>;

  llvm::DenseMap<const clang::Decl *, Declarations> Users;
  std::map<std::string, Declarations> Imports;
  std::multimap<const clang::Decl *, std::string> Exports;
};

} // namespace cuda_tidy
