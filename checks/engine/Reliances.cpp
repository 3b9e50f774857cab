#include "checks/engine/Reliances.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cuda_tidy {

void Reliances::add(const Decl *User, const Decl *Used) {
  if (User && Used)
    Users[Used->getCanonicalDecl()].insert(User->getCanonicalDecl());
}

void Reliances::addImport(const Decl &Imported, const std::string &Key) {
  if (!Key.empty())
    Imports[Key].insert(Imported.getCanonicalDecl());
}

void Reliances::addExport(const Decl &Exported, const std::string &Key) {
  Exports.emplace(Exported.getCanonicalDecl(), Key);
}

std::map<std::string, std::set<std::string>> Reliances::needs() const {
  std::map<std::string, std::set<std::string>> Needs;
  for (const auto &[Imported, Sources] : Imports) {
    llvm::SetVector<const Decl *> Reached(Sources.begin(), Sources.end());
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      for (const auto &Each :
           llvm::make_range(Exports.equal_range(Reached[Next])))
        Needs[Each.second].insert(Imported);
      if (auto Found = Users.find(Reached[Next]); Found != Users.end())
        Reached.insert_range(Found->second);
    }
  }
  return Needs;
}

} // namespace cuda_tidy
