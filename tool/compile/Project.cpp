#include "tool/compile/Project.h"
#include "tool/compile/Paths.h"
#include "tool/compile/UnitBuilder.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

Expected<Unit> commandOf(Expected<PlannedUnit> Plan) {
  if (!Plan)
    return Plan.takeError();
  return std::move(Plan->Command);
}

} // namespace

struct Project::State : CompileSettings {};

Project::Project(std::unique_ptr<State> S) : S(std::move(S)) {}
Project::~Project() = default;

Expected<std::unique_ptr<Project>> Project::create(CompileOptions Options) {
  auto S = std::make_unique<State>();
  if (Error Failure = OwnFiles::find().moveInto(S->Own))
    return std::move(Failure);
  if (!Options.BuildPath.empty() && !sys::fs::exists(Options.BuildPath))
    return createStringError("-p: there is no build folder or database '" +
                             Options.BuildPath + "'");
  if (!Options.CudaPath.empty()) {
    if (Options.NoToolkit)
      return createStringError("--cuda-path contradicts --no-toolkit");
    S->Cuda = Toolkit::at(Options.CudaPath);
    if (!S->Cuda)
      return createStringError(
          "--cuda-path: no CUDA Toolkit at '" + Options.CudaPath +
          "', which would hold include/cuda_runtime_api.h and include/crt");
  } else if (!Options.NoToolkit) {
    S->Cuda = Toolkit::find();
  }
  S->Options = std::move(Options);
  return std::unique_ptr<Project>(new Project(std::move(S)));
}

const CompileSettings &Project::settings() const { return *S; }

Expected<Unit> Project::unitForFile(StringRef Path) {
  FileMemo Afresh;
  return commandOf(UnitBuilder(*S, Afresh).planFile(absolutePath(Path)));
}

Expected<Unit> Project::unitForCommand(StringRef Directory, StringRef File,
                                       ArrayRef<std::string> CommandLine) {
  if (CommandLine.empty())
    return createStringError("the command for '" + File + "' is empty");
  FileMemo Afresh;
  return commandOf(
      UnitBuilder(*S, Afresh)
          .planEntry({absolutePath(Directory), absolutePath(File, Directory),
                      CommandLine.vec()}));
}

StringRef Project::toolkitPath() const {
  return S->Cuda ? StringRef(S->Cuda->Root) : StringRef();
}

StringRef Project::resourceDirectory() const { return S->Own.ClangResources; }

} // namespace cuda_tidy
