#include "checks/engine/SharedNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuda_tidy {
namespace {

StringRef pathOf(const SourceManager &Sources, FileID File) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return Entry ? Sources.getFileManager().getCanonicalName(*Entry) : "";
}

/// The real path of the header that declares it; empty for the main file.
StringRef headerOf(const Decl &Entity) {
  const SourceManager &Sources = Entity.getASTContext().getSourceManager();
  FileID File = Sources.getFileID(Sources.getFileLoc(Entity.getLocation()));
  return File == Sources.getMainFileID() ? "" : pathOf(Sources, File);
}

std::string fullName(const NamedDecl &Entity) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Entity.getNameForDiagnostic(OS, Entity.getASTContext().getPrintingPolicy(),
                              /*Qualified=*/true);
  return Name;
}

/// Its header. A function that source files declare by hand is looked for in
/// their folder.
std::string homeOf(const FunctionDecl &Written) {
  if (StringRef Header = headerOf(Written);
      !Header.empty() || isa<CXXMethodDecl>(Written))
    return Header.str();
  const SourceManager &Sources = Written.getASTContext().getSourceManager();
  return (llvm::sys::path::parent_path(
              pathOf(Sources, Sources.getMainFileID())) +
          "/")
      .str();
}

std::string keyOf(const FunctionDecl &Written, const FunctionDecl &Function) {
  if (homeOf(Written).empty() || !Function.isExternallyVisible() ||
      Function.isMain())
    return "";
  // C and C++ spell the same type differently, and C has no overloads.
  return llvm::formatv(
      "{0}:{1}:{2}", homeOf(Written), fullName(Function),
      Function.isExternC()
          ? ""
          : Function.getType().getCanonicalType().getAsString());
}

} // namespace

std::string sharedName(const FunctionDecl &Function) {
  const FunctionDecl *Pattern =
      Function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  const FunctionDecl &First = *(Pattern ? Pattern : &Function)->getFirstDecl();
  return First.isThisDeclarationADefinition() &&
                 (Pattern || First.isInlined() || !headerOf(First).empty())
             ? ""
             : keyOf(First, *Function.getFirstDecl());
}

std::string interfaceName(const CXXMethodDecl &Method) {
  return Method.isPureVirtual() && !isa<CXXDestructorDecl>(Method)
             ? keyOf(*Method.getFirstDecl(), *Method.getFirstDecl())
             : "";
}

std::string sharedName(const FieldDecl &Member) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Member.getParent());
  if (!Class || Class->isLambda() || Class->getTemplateInstantiationPattern() ||
      Member.getAccess() == AS_public || headerOf(Member).empty())
    return "";
  return llvm::formatv("{0}:{1}{2}", headerOf(Member), fullName(Member),
                       FrontEnd::MemberSuffix);
}

std::string sharedName(const VarDecl &Global) {
  const SourceManager &Sources = Global.getASTContext().getSourceManager();
  const auto *Function =
      dyn_cast_if_present<FunctionDecl>(Global.getParentFunctionOrMethod());
  if (!Global.isStaticLocal())
    Function = nullptr;
  const NamedDecl &Linked = Function ? *Function : cast<NamedDecl>(Global);
  return llvm::formatv("{0}:{1}:{2}",
                       Linked.isExternallyVisible()
                           ? ""
                           : pathOf(Sources, Sources.getMainFileID()),
                       Function ? fullName(*Function) : "", fullName(Global));
}

const CXXMethodDecl *interfaceOf(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  while (Method && !Method->isPureVirtual())
    Method = Method->size_overridden_methods() == 1 &&
                     Method->getParent()->getNumBases() == 1 &&
                     !Method->getParent()->getNumVBases()
                 ? *Method->begin_overridden_methods()
                 : nullptr;
  return Method;
}

FrontEnd::Declaration placeOf(const FunctionDecl &Method) {
  return {isa<CXXConstructorDecl, CXXDestructorDecl>(Method)
              ? cast<CXXMethodDecl>(Method).getParent()->getName().str()
          : Method.getIdentifier() ? Method.getName().str()
                                   : "operator",
          homeOf(*Method.getFirstDecl())};
}

} // namespace cuda_tidy
