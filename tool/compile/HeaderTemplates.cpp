#include "tool/compile/HeaderTemplates.h"
#include "tool/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr StringRef FolderEnding = ".cuda-tidy-configured";

class Configurer {
public:
  std::string run(StringRef Text) {
    // Autoconf's templates name each switch in an #undef, and have no other.
    UndefIsSwitch = !Text.contains("#cmakedefine") && !Variable.match(Text);
    std::string Header;
    for (StringRef Line : split(withoutByteOrderMark(Text), '\n'))
      Header += configureLine(Line) + "\n";
    return Header + "\n" + Defaults;
  }

private:
  std::string configureLine(StringRef Line) {
    SmallVector<StringRef> Parts;
    if (!Switch.match(Line, &Parts) || (Parts[1] == "undef" && !UndefIsSwitch))
      // A variable on a line of its own stands for whole lines.
      return Variable.match(Line, &Parts) && Parts[0] == Line.trim()
                 ? ""
                 : substitute(Line);
    StringRef Name = Parts[2], Value = Parts[3].trim();
    if (TurnsCudaOn.match(Name))
      return ("#define " + Name + " 1").str();
    if (Value.starts_with("\""))
      return ("#define " + Name + " " + substitute(Value)).str();
    if (Parts[1] == "cmakedefine01")
      Defaults += formatv("#ifndef {0}\n#define {0} 0\n#endif\n", Name);
    // A comment may go on in the next line.
    return Value.substr(Value.find("/*")).str();
  }

  std::string substitute(StringRef Rest) {
    std::string Done;
    for (SmallVector<StringRef> Parts; Variable.match(Rest, &Parts);) {
      Done.append(Rest.begin(), Parts[0].begin());
      Rest = Rest.substr(Parts[0].end() - Rest.begin());
      Done += valueOf(Parts[0].trim("@${}"), count(Done, '"') % 2 == 1);
    }
    return Done + Rest.str();
  }

  std::string valueOf(StringRef Name, bool IsInString) {
    if (IsInString)
      return "";
    // These must often be constants, and are the size of nothing.
    if (Name.contains_insensitive("version") || TurnsCudaOn.match(Name))
      return "1";
    std::string Unknown = ("CONFIGURED_" + Name).str();
    Defaults +=
        formatv("#ifndef {0}\n#define {0} {0}\nextern const int {0};\n#endif\n",
                Unknown);
    return Unknown;
  }

  const Regex Switch{"^[ \t]*#[ \t]*(cmakedefine01|cmakedefine|mesondefine|"
                     "undef)[ \t]+([[:alnum:]_]+)(.*)"};
  const Regex Variable{"@[[:alnum:]_]+@|[$][{][[:alnum:]_]+[}]"};
  const Regex TurnsCudaOn{
      "(USE|WITH|HAVE|HAS|ENABLE)_CUDA$|CUDA_(FOUND|ENABLED)$"};
  bool UndefIsSwitch = false;
  /// Follows the template's own lines, which so keep their numbers.
  std::string Defaults;
};

/// The part of an include's name that the template's own path must end in.
StringRef withoutClimbing(StringRef Name) {
  while (Name.consume_front("/") || Name.consume_front("./") ||
         Name.consume_front("../"))
    ;
  return Name == "." || Name == ".." ? "" : Name;
}

class TemplateFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return holderOf(Path.str()).status(Path);
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return holderOf(Path.str()).openFileForRead(Path);
  }

private:
  /// Makes what Path names in a template's folder when it is first asked for.
  vfs::FileSystem &holderOf(StringRef Path) {
    StringRef Template = sourceOfHeader(Path);
    if (Template == Path)
      return getUnderlyingFS();
    StringRef Name = withoutClimbing(Path.split(FolderEnding).second);
    if (Configured.exists(Path))
      return Configured;
    if (any_of(TemplateSuffixes, [&](StringRef Suffix) {
          return Template.ends_with(("/" + Name + Suffix).str());
        })) {
      if (auto Text = getUnderlyingFS().getBufferForFile(Template))
        Configured.addFile(Path, 0,
                           MemoryBuffer::getMemBufferCopy(
                               configureTemplate((*Text)->getBuffer())));
    } else if (Name.empty() || Template.contains(("/" + Name + "/").str())) {
      // Clang looks for a header's folder before the header.
      Configured.addFile(Path, 0, MemoryBuffer::getMemBuffer(""), {}, {},
                         sys::fs::file_type::directory_file);
    }
    return Configured;
  }

  vfs::InMemoryFileSystem Configured{/*UseNormalizedPaths=*/false};
};

} // namespace

std::string configureTemplate(StringRef Text) { return Configurer().run(Text); }

std::string folderOfTemplate(StringRef Template) {
  return (Template + FolderEnding).str();
}

StringRef sourceOfHeader(StringRef Path) {
  return Path.split(FolderEnding).first;
}

IntrusiveRefCntPtr<vfs::FileSystem>
withHeaderTemplates(IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<TemplateFileSystem>(std::move(Base));
}

} // namespace cuda_tidy
