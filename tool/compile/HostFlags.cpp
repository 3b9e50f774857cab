#include "tool/compile/HostFlags.h"
#include "tool/compile/Paths.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;
using namespace clang::options;

namespace cuda_tidy {
namespace {

bool isAnyOf(const opt::Option &Option, std::initializer_list<ID> Kinds) {
  return any_of(Kinds, [&](ID Kind) { return Option.matches(Kind); });
}

/// Flags that choose x86 instruction sets define macros such as `__AVX2__`.
/// Clang stops on those of another processor, or on a name that it lacks.
bool isUsableProcessorFlag(const opt::Arg &Flag) {
  if (!Triple(sys::getDefaultTargetTriple()).isX86())
    return false;
  if (!Flag.getOption().matches(OPT_march_EQ))
    return Flag.getOption().matches(OPT_m_x86_Features_Group);
  StringRef Name = Flag.getValue();
  return Name == "native" ||
         X86::parseArchX86(Name, /*Only64Bit=*/true) != X86::CK_None;
}

/// Warnings are for the editor. Making them errors would spoil the analysis,
/// and `-Wp,`, `-Wa,` and `-Wl,` hand anything on to another program.
bool isPlainWarning(const opt::Arg &Flag, StringRef Spelling) {
  return Flag.getOption().matches(OPT_W_Group) &&
         !Spelling.starts_with("-Werror") && !Spelling.contains(',') &&
         Spelling != "-Wfatal-errors";
}

bool bearsOnParsing(const opt::Arg &Flag, StringRef Spelling) {
  return isAnyOf(Flag.getOption(), {OPT_D,
                                    OPT_U,
                                    OPT_w,
                                    OPT_pthread,
                                    OPT_stdlib_EQ,
                                    OPT_nostdinc,
                                    OPT_nostdincxx,
                                    OPT_no_system_header_prefix,
                                    OPT_fexceptions,
                                    OPT_fno_exceptions,
                                    OPT_frtti,
                                    OPT_fno_rtti,
                                    OPT_fsigned_char,
                                    OPT_funsigned_char,
                                    OPT_fshort_enums,
                                    OPT_fshort_wchar,
                                    OPT_fchar8__t,
                                    OPT_fno_char8__t,
                                    OPT_fms_extensions,
                                    OPT_fgnu89_inline,
                                    OPT_fno_operator_names,
                                    OPT_ftemplate_depth_EQ,
                                    OPT_fconstexpr_depth_EQ,
                                    OPT_fconstexpr_steps_EQ,
                                    OPT_fbracket_depth_EQ}) ||
         isPlainWarning(Flag, Spelling) || isUsableProcessorFlag(Flag);
}

/// Flags that choose what is produced, which is never up to the project here.
bool choosesOutput(const opt::Option &Option) {
  return isAnyOf(Option, {OPT_INPUT, OPT__DASH_DASH, OPT_Action_Group,
                          OPT_M_Group, OPT_Link_Group, OPT_offload_host_only,
                          OPT_offload_device_only});
}

/// Takes in a flag that BuildFlags has a field for.
bool readKnownField(const opt::Arg &Flag, StringRef Directory,
                    BuildFlags &Flags) {
  auto AddPath = [&](enum SearchPath::Kind Kind) {
    Flags.SearchPaths.push_back(
        {Kind, absolutePath(Flag.getValue(), Directory)});
  };
  switch (Flag.getOption().getID()) {
  case OPT_iquote:
    AddPath(SearchPath::Quoted);
    return true;
  case OPT_I:
    AddPath(SearchPath::User);
    return true;
  case OPT_isystem:
    AddPath(SearchPath::System);
    return true;
  case OPT_idirafter:
    AddPath(SearchPath::Last);
    return true;
  case OPT_include:
  case OPT_imacros:
    Flags.addForcedInclude(Flag.getValue(), Directory);
    return true;
  case OPT__sysroot_EQ:
    Flags.ClangFlags.push_back("--sysroot=" +
                               absolutePath(Flag.getValue(), Directory));
    return true;
  case OPT_std_EQ:
    Flags.setStandard(Flag.getValue());
    return true;
  case OPT_x:
    Flags.setLanguage(Flag.getValue());
    return true;
  case OPT_offload_arch_EQ:
    for (StringRef Name : Flag.getValues())
      Flags.addArchitectures(Name);
    return true;
  case OPT_o:
    Flags.Output = Flag.getValue();
    return true;
  default:
    return false;
  }
}

} // namespace

size_t readHostFlag(ArrayRef<std::string> Arguments, bool KeepAll,
                    StringRef Directory, BuildFlags &Flags) {
  // How CMake gives Clang the header behind a precompiled one.
  if (Arguments.size() >= 4 && Arguments[0] == "-Xclang" &&
      Arguments[1] == "-include" && Arguments[2] == "-Xclang") {
    Flags.addForcedInclude(Arguments[3], Directory);
    return 4;
  }

  constexpr size_t MostWordsInFlag = 4;
  SmallVector<const char *, MostWordsInFlag> Words;
  for (const std::string &Word : Arguments.take_front(MostWordsInFlag))
    Words.push_back(Word.c_str());
  if (*Words.front() == '\0')
    return 1;
  opt::InputArgList List(Words.begin(), Words.end());
  unsigned Used = 0;
  std::unique_ptr<opt::Arg> Flag = clang::getDriverOptTable().ParseOneArg(
      List, Used, opt::Visibility(ClangOption));
  if (!Flag || Flag->getOption().matches(OPT_UNKNOWN) ||
      Flag->getOption().hasFlag(Unsupported)) {
    Flags.Unknown.push_back(Arguments.front());
    return 1;
  }

  const opt::Option &Option = Flag->getOption();
  if (readKnownField(*Flag, Directory, Flags) || choosesOutput(Option))
    return Used;
  if (isAnyOf(Option, {OPT_D, OPT_U})) {
    Flags.ClangFlags.push_back((Flag->getSpelling() + Flag->getValue()).str());
  } else if (isAnyOf(Option, {OPT_fopenmp, OPT_fopenmp_EQ}) && !KeepAll) {
    // The pragmas would wrap loops in nodes that hide their control flow.
    Flags.ClangFlags.emplace_back("-D_OPENMP=201511");
  } else if (KeepAll || bearsOnParsing(*Flag, Arguments.front())) {
    append_range(Flags.ClangFlags, Arguments.take_front(Used));
  }
  return Used;
}

} // namespace cuda_tidy
