#include "tool/driver/Help.h"
#include "tool/cache/Encoding.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {

void printVersion(raw_ostream &OS) {
  OS << "cuda-tidy " CUDA_TIDY_VERSION "\n"
     << "built on " << clang::getClangFullVersion() << '\n';
}

std::string buildIdentity() {
  static char Anchor;
  sys::fs::file_status Program;
  std::ignore =
      sys::fs::status(sys::fs::getMainExecutable("", &Anchor), Program);
  return encode(StringRef(CUDA_TIDY_VERSION), clang::getClangFullVersion(),
                Program.getSize(),
                Program.getLastModificationTime().time_since_epoch().count());
}

std::string checkPage(StringRef Check) {
  StringRef Page = StringSwitch<StringRef>(Check)
#include "CheckPages.inc"
                       .Default("");
  const CheckInfo *Info = findCheck(Check);
  if (!Page.empty() || !Info)
    return Page.str();
  return formatv("# {0}\n\n{1}.\n", Check, Info->Summary);
}

Error unknownCheck(StringRef Name, const Twine &Where) {
  const CheckInfo *Nearest =
      min_element(allChecks(), [&](const CheckInfo &A, const CheckInfo &B) {
        return A.Name.edit_distance(Name) < B.Name.edit_distance(Name);
      });
  constexpr unsigned MaxTypos = 5;
  std::string Advice = Nearest->Name.edit_distance(Name) <= MaxTypos
                           ? ("did you mean '" + Nearest->Name + "'?").str()
                           : "--list-checks --checks='*' names them all";
  return createStringError("unknown check '" + Name + "' in " + Where + "; " +
                           Advice);
}

void printChecks(ArrayRef<std::string> Names, raw_ostream &OS) {
  OS << "Enabled checks:\n";
  for (const std::string &Name : Names)
    OS << formatv("    {0,-37} {1}\n", Name, findCheck(Name)->Summary);
}

void printFixKinds(raw_ostream &OS) {
  for (const FixKindInfo &Kind : allFixKinds())
    OS << Kind.Check << '\t' << Kind.Name << '\t'
       << (Kind.Place == FixPlace::Note ? "note" : "warning") << '\t'
       << Kind.Summary << '\n';
}

} // namespace cuda_tidy
