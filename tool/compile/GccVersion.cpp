#include "tool/compile/GccVersion.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr StringRef ClangsRelease = "4";
/// For C, and where the library is not GCC's.
constexpr StringRef UsualRelease = "12";

/// GCC keeps its library's headers in include/c++/RELEASE.
StringRef releaseOfLibrary(const HeaderSearchOptions &Search) {
  for (const HeaderSearchOptions::Entry &Folder : Search.UserEntries) {
    StringRef Release = StringRef(Folder.Path)
                            .split("/include/c++/")
                            .second.take_while(llvm::isDigit);
    if (!Release.empty())
      return Release;
  }
  return UsualRelease;
}

class VersionSwitch : public PPCallbacks {
public:
  explicit VersionSwitch(Preprocessor &PP)
      : PP(PP), Name(PP.getIdentifierInfo("__GNUC__")) {}

  void FileChanged(SourceLocation Place, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    MacroInfo *Now = PP.getMacroInfo(Name);
    if (!ForSystem && Now && Now->getNumTokens() == 1 &&
        PP.getSpelling(Now->getReplacementToken(0)) == ClangsRelease) {
      ForSystem = Now;
      Token Release = Now->getReplacementToken(0);
      PP.CreateString(
          releaseOfLibrary(PP.getHeaderSearchInfo().getHeaderSearchOpts()),
          Release);
      ForProject = PP.AllocateMacroInfo(Now->getDefinitionLoc());
      ForProject->setTokens(Release, PP.getPreprocessorAllocator());
    }
    // A preamble must end with the macro as its users expect to find it.
    bool IsSystem = SrcMgr::isSystem(Kind) ||
                    (PP.TUKind == TU_Prefix &&
                     PP.getSourceManager().isWrittenInMainFile(Place));
    if (Now && Now == (IsSystem ? ForProject : ForSystem))
      PP.appendDefMacroDirective(Name, IsSystem ? ForSystem : ForProject,
                                 Place);
  }

private:
  Preprocessor &PP;
  IdentifierInfo *Name;
  MacroInfo *ForSystem = nullptr, *ForProject = nullptr;
};

} // namespace

void showGccVersionToProject(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<VersionSwitch>(PP));
}

} // namespace cuda_tidy
