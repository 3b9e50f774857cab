#include "tool/compile/BuildFlags.h"
#include "tool/compile/HostFlags.h"
#include "tool/compile/NvccFlags.h"
#include "tool/compile/OptionsFile.h"
#include "tool/compile/Paths.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy {

void BuildFlags::addArchitectures(StringRef Specification) {
  SmallVector<StringRef> Words;
  SplitString(Specification, Words, "=,[]\" ");
  for (StringRef Word : Words) {
    if (!Word.consume_front("sm_") && !Word.consume_front("compute_") &&
        !Word.consume_front("lto_"))
      continue;
    // Clang knows no families, whose `__CUDA_ARCH__` is their first member's.
    Word.consume_back("f");
    std::string Name = ("sm_" + Word).str();
    clang::OffloadArch Known = clang::StringToOffloadArch(Name);
    if (clang::IsNVIDIAOffloadArch(Known) &&
        (Architecture.empty() ||
         Known > clang::StringToOffloadArch(Architecture)))
      Architecture = Name;
  }
}

void BuildFlags::addForcedInclude(StringRef File, StringRef Directory) {
  std::string Beside = absolutePath(File, Directory);
  ForcedIncludes.push_back(sys::fs::exists(Beside) ? Beside : File.str());
}

void BuildFlags::setLanguage(StringRef Name) {
  Name.consume_back("-header");
  if (Name == "cu" || Name == "cuda")
    Language = SourceLanguage::Cuda;
  else if (Name == "c++")
    Language = SourceLanguage::Cxx;
  else if (Name == "c")
    Language = SourceLanguage::C;
}

void BuildFlags::setStandard(StringRef Name) {
  const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
  if (Standard && Standard->getLanguage() == clang::Language::CXX)
    CxxStandard = Name;
  else if (Standard && Standard->getLanguage() == clang::Language::C)
    CStandard = Name;
  else
    Unknown.push_back(("-std=" + Name).str());
}

Error readFlags(ArrayRef<std::string> Arguments, FlagDialect Dialect,
                StringRef Directory, BuildFlags &Flags) {
  auto Expanded = expandOptionsFiles(Arguments, Directory);
  if (!Expanded)
    return Expanded.takeError();
  for (ArrayRef<std::string> Rest = *Expanded; !Rest.empty();) {
    size_t Used =
        Dialect == FlagDialect::Host ? 0 : readNvccFlag(Rest, Directory, Flags);
    if (Used == 0)
      Used =
          readHostFlag(Rest, Dialect == FlagDialect::Typed, Directory, Flags);
    Rest = Rest.drop_front(Used);
  }
  return Error::success();
}

} // namespace cuda_tidy
