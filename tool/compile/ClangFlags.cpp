#include "tool/compile/ClangFlags.h"
#include "tool/compile/Paths.h"
#include "tool/compile/SourceScan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Clang's errors that nvcc, or GCC of any age, lets pass.
constexpr const char *LenientCxx[] = {
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-dynamic-exception-spec",
    "-Wno-reserved-user-defined-literal",
    "-Wno-non-pod-varargs",
    "-Wno-address-of-temporary",
    "-Wno-increment-bool",
    "-Wno-invalid-constexpr",
    "-Wno-elaborated-enum-base",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
};
constexpr const char *LenientC[] = {
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
};

/// Recent enough to take the `__CUDA_ARCH__` branches that most code has.
constexpr StringRef DefaultArchitecture = "sm_80";

/// The release of CUDA that the built-in headers declare.
constexpr unsigned BuiltInVersion = 13000;

std::string standardFlag(const BuildFlags &Build, SourceLanguage Language,
                         unsigned Traits) {
  if (Language == SourceLanguage::C)
    return "-std=" + (Build.CStandard.empty() ? "gnu17" : Build.CStandard);
  StringRef Standard = Build.CxxStandard;
  if (Standard.empty())
    return Traits & UsesCxx20 ? "-std=gnu++20" : "-std=gnu++17";
  // Clang's CUDA headers need C++11.
  if (Language == SourceLanguage::Cuda &&
      (Standard.ends_with("98") || Standard.ends_with("03")))
    return "-std=gnu++11";
  return ("-std=" + Standard).str();
}

/// The prelude does the work of Clang's own search for a toolkit, which knows
/// fewer layouts, and may run into a different one.
void addCudaFlags(const BuildFlags &Build, const OwnFiles &Own,
                  std::vector<std::string> &Flags) {
  StringRef Architecture =
      Build.Architecture.empty() ? DefaultArchitecture : Build.Architecture;
  Flags.insert(Flags.end(),
               {"-nocudainc", "-nocudalib", "--cuda-path=" + Own.Headers,
                ("--cuda-gpu-arch=" + Architecture).str(),
                // Selects the launch protocol that the headers declare.
                "-Xclang", "-target-sdk-version=12.0",
                // Lets kernels launch kernels.
                "-fgpu-rdc", "-iquote" + joinPath(Own.Headers, "first"),
                "-include", "cuda_tidy/prelude.h"});
  // The limits of a launch follow it, but only where the build names one.
  if (!Build.Architecture.empty())
    Flags.push_back(
        ("-D__CUDA_TIDY_CAPABILITY__=" +
         Architecture.drop_until(llvm::isDigit).take_while(llvm::isDigit))
            .str());
}

/// Builds name an installed PyTorch with -I, but its code is not the user's.
bool isPyTorchFolder(StringRef Directory) {
  Directory = Directory.rtrim('/');
  Directory.consume_back("/torch/csrc/api/include");
  return sys::fs::exists(joinPath(Directory, "ATen/core/TensorBody.h")) &&
         sys::fs::exists(joinPath(Directory, "c10/core/TensorImpl.h"));
}

void addSearchPaths(const BuildFlags &Build, const OwnFiles &Own,
                    const std::optional<Toolkit> &Cuda,
                    std::vector<std::string> &Flags) {
  auto Add = [&](StringRef Flag, StringRef Directory) {
    std::string Joined = (Flag + Directory).str();
    // Naming /usr/include would move it ahead of the C++ library's headers.
    if (Directory != "/usr/include" && !is_contained(Flags, Joined))
      Flags.push_back(Joined);
  };
  constexpr StringRef FlagOfKind[] = {"-iquote", "-I", "-isystem",
                                      "-idirafter"};
  Add("-isystem", joinPath(Own.Headers, "nvcc"));
  // The toolkit's headers must come behind ours, and count as the system's.
  std::vector<SearchPath> OtherToolkits;
  for (const SearchPath &Path : Build.SearchPaths)
    if (isToolkitHeaderFolder(Path.Directory))
      OtherToolkits.push_back(Path);
    else
      Add(isPyTorchFolder(Path.Directory) ? "-isystem" : FlagOfKind[Path.Kind],
          Path.Directory);
  if (Cuda)
    Add("-isystem", joinPath(Own.Headers, "libraries"));
  for (const std::string &Folder : cudaHeaderFolders(Own, Cuda))
    Add("-isystem", Folder);
  // Such a folder may hold other libraries too, as a conda prefix does.
  if (Cuda)
    for (const SearchPath &Path : OtherToolkits)
      if (!isSpelledWithin(realPath(Path.Directory), Cuda->Headers))
        Add("-idirafter", Path.Directory);
  Add("-idirafter", joinPath(Own.Headers, "fallback"));
}

} // namespace

std::vector<std::string> cudaHeaderFolders(const OwnFiles &Own,
                                           const std::optional<Toolkit> &Cuda) {
  if (!Cuda)
    return {joinPath(Own.Headers, "builtin")};
  std::vector<std::string> Folders = {Cuda->Headers};
  if (std::string Cccl = joinPath(Cuda->Headers, "cccl"); sys::fs::exists(Cccl))
    Folders.push_back(Cccl);
  return Folders;
}

std::vector<std::string> clangFlags(const BuildFlags &Build,
                                    SourceLanguage Language, unsigned Traits,
                                    const OwnFiles &Own,
                                    const std::optional<Toolkit> &Cuda) {
  std::vector<std::string> Flags = {Language == SourceLanguage::Cuda  ? "-xcuda"
                                    : Language == SourceLanguage::Cxx ? "-xc++"
                                                                      : "-xc",
                                    standardFlag(Build, Language, Traits),
                                    "-resource-dir=" + Own.ClangResources,
                                    "-ferror-limit=0"};
  if (Language == SourceLanguage::Cuda) {
    addCudaFlags(Build, Own, Flags);
    // Libraries take `__NVCC__` as leave to use what only nvcc has, so it is
    // defined only for projects that ask for it themselves.
    if (Traits & AsksForNvcc)
      Flags.emplace_back("-D__CUDA_TIDY_AS_NVCC");
  }
  Flags.push_back("-D__CUDA_TIDY_TOOLKIT=" +
                  std::to_string(Cuda ? Cuda->Version : BuiltInVersion));
  if (!Cuda)
    Flags.emplace_back("-D__CUDA_TIDY_NO_TOOLKIT");
  // Newer code is free to call something of its own `texture`.
  if (Traits & UsesTextureReferences)
    Flags.emplace_back("-D__CUDA_TIDY_TEXTURE_REFERENCES");
  addSearchPaths(Build, Own, Cuda, Flags);
  append_range(Flags, Build.ClangFlags);
  for (const std::string &File : Build.ForcedIncludes)
    Flags.insert(Flags.end(), {"-include", File});

  // After the project's warning flags, which would switch these back on.
  if (Language == SourceLanguage::C)
    append_range(Flags, LenientC);
  else
    append_range(Flags, LenientCxx);
  Flags.insert(Flags.end(), {"-Wno-unknown-warning-option",
                             "-Wno-unused-command-line-argument",
                             "-Wno-pragma-once-outside-header"});
  return Flags;
}

} // namespace cuda_tidy
