// clangd has no interface for extensions, so the linker's --wrap puts these
// functions in front of some of clangd's. Most of those are private to clangd:
// test/clangd notices when one is no longer called.
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/clangd/CheckSelection.h"
#include "tool/clangd/EditorCommands.h"
#include "tool/clangd/Relay.h"
#include "tool/compile/LaunchSpelling.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace clang {
class PrecompiledPreamble;
} // namespace clang

/// Declares real##Name, which is clangd's function, and wrap##Name, which
/// clangd calls instead. CMakeLists.txt collects the symbols from this file.
#define HOOK(Name, Symbol, Result, Parameters)                                 \
  Result real##Name Parameters asm("__real_" Symbol);                          \
  Result wrap##Name Parameters asm("__wrap_" Symbol)

namespace cuda_tidy {

using Database = std::unique_ptr<tooling::CompilationDatabase>;
using TidyProvider =
    llvm::function_ref<void(tidy::ClangTidyOptions &, StringRef)>;

// clang-format off
HOOK(IsFastTidyCheck,
     "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE",
     std::optional<bool>, (StringRef));
HOOK(GetTidyOptionsForFile,
     "_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_",
     tidy::ClangTidyOptions, (TidyProvider, StringRef));
HOOK(InferMissingCompileCommands,
     "_ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE",
     Database, (Database));
HOOK(MangleCommand,
     "_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE",
     void, (const void *, tooling::CompileCommand &, StringRef));
HOOK(PrepareCompilerInstance,
     "_ZN5clang6clangd23prepareCompilerInstanceESt10unique_ptrINS_18CompilerInvocationESt14default_deleteIS2_EEPKNS_19PrecompiledPreambleES1_IN4llvm12MemoryBufferES3_ISA_EENS9_18IntrusiveRefCntPtrINS9_3vfs10FileSystemEEERNS_18DiagnosticConsumerE",
     std::unique_ptr<CompilerInstance>,
     (std::unique_ptr<CompilerInvocation>, const PrecompiledPreamble *,
      std::unique_ptr<llvm::MemoryBuffer>, IntrusiveRefCntPtr<llvm::vfs::FileSystem>,
      DiagnosticConsumer &));
HOOK(ShouldSuppress,
     "_ZN5clang4tidy16ClangTidyContext24shouldSuppressDiagnosticENS_17DiagnosticsEngine5LevelERKNS_10DiagnosticERN4llvm15SmallVectorImplINS_7tooling10DiagnosticEEEbb",
     bool, (tidy::ClangTidyContext *, DiagnosticsEngine::Level, const Diagnostic &,
            SmallVectorImpl<tooling::Diagnostic> &, bool, bool));
HOOK(ConstructServer,
     "_ZN5clang6clangd15ClangdLSPServerC1ERNS0_9TransportERKNS0_12ThreadsafeFSERKNS1_7OptionsE",
     void, (void *, Transport &, const void *, const void *));
// clang-format on

void wrapConstructServer(void *Server, Transport &ToEditor, const void *Files,
                         const void *Options) {
  Relay::current()->connect(ToEditor);
  realConstructServer(Server, *Relay::current(), Files, Options);
}

/// A NOLINT on the first line must not silence the stand-in for a check.
bool wrapShouldSuppress(tidy::ClangTidyContext *Context,
                        DiagnosticsEngine::Level Level, const Diagnostic &Info,
                        SmallVectorImpl<tooling::Diagnostic> &Errors,
                        bool AllowIO, bool EnableBlocks) {
  return !namesCudaChecks(Context->getCheckName(Info.getID())) &&
         realShouldSuppress(Context, Level, Info, Errors, AllowIO,
                            EnableBlocks);
}

/// clangd silently drops the checks that its makers have not timed.
std::optional<bool> wrapIsFastTidyCheck(StringRef Check) {
  return namesCudaChecks(Check) ? true : realIsFastTidyCheck(Check);
}

/// Runs after .clang-tidy and .clangd have had their say.
tidy::ClangTidyOptions wrapGetTidyOptionsForFile(TidyProvider Provider,
                                                 StringRef File) {
  tidy::ClangTidyOptions Options = realGetTidyOptionsForFile(Provider, File);
  // There is no provider under --clang-tidy=false.
  if (Provider)
    Options.Checks = withCudaChecks(Options.Checks.value_or(""));
  Relay::current()->updateSettings(File, [&](FileSettings &Settings) {
    Settings.CheckOptions.clear();
    for (const auto &[Name, Option] : Options.CheckOptions)
      if (namesCudaChecks(Name))
        Settings.CheckOptions.emplace_back(Name, Option.Value);
    llvm::sort(Settings.CheckOptions);
  });
  return Options;
}

/// A header borrows the command of a neighbour through Clang's flag parser,
/// which garbles nvcc's flags unless they are translated first.
Database wrapInferMissingCompileCommands(Database Inner) {
  return realInferMissingCompileCommands(adaptDatabase(std::move(Inner)));
}

/// Sees every command, whatever its source, before .clangd edits it.
void wrapMangleCommand(const void *Mangler, tooling::CompileCommand &Command,
                       StringRef File) {
  adaptCommand(Command);
  realMangleCommand(Mangler, Command, File);
  Relay::current()->updateSettings(
      File, [&](FileSettings &Settings) { Settings.Command = Command; });
}

std::unique_ptr<CompilerInstance>
wrapPrepareCompilerInstance(std::unique_ptr<CompilerInvocation> Invocation,
                            const PrecompiledPreamble *Preamble,
                            std::unique_ptr<llvm::MemoryBuffer> MainFile,
                            IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                            DiagnosticConsumer &Consumer) {
  if (Invocation->getLangOpts().CUDA)
    if (std::optional<std::string> Closed =
            closeLaunchBrackets(MainFile->getBuffer()))
      MainFile = llvm::MemoryBuffer::getMemBufferCopy(
          *Closed, MainFile->getBufferIdentifier());
  std::unique_ptr<CompilerInstance> Compiler = realPrepareCompilerInstance(
      std::move(Invocation), Preamble, std::move(MainFile), std::move(Files),
      Consumer);
  // A fatal error, such as a missing header, would silence all that follows,
  // the stand-ins too.
  if (Compiler)
    Compiler->getDiagnostics().setFatalsAsError(true);
  return Compiler;
}

} // namespace cuda_tidy
