#include "tool/driver/Compiler.h"
#include "checks/syntax/Declarations.h"
#include "tool/Text.h"
#include "tool/compile/HeaderTemplates.h"
#include "tool/compile/LaunchSpelling.h"
#include "tool/driver/ParserFiles.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Linting writes nothing and loads nothing, whatever the flags ask for.
void keepToParsing(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.DisableFree = true;
  // The consumer says which.
  Frontend.SkipFunctionBodies = true;
  Frontend.Plugins.clear();
  Frontend.AddPluginActions.clear();
  Frontend.StatsFile.clear();
  Frontend.TimeTracePath.clear();
  Invocation.getLangOpts().ImplicitModules = false;
  // Searching all names for a likely one is slow, and its guesses would be
  // analysed as if the user had written them.
  Invocation.getLangOpts().SpellChecking = false;

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.ErrorLimit = 0;
  Diagnostics.ShowCarets = false;
}

/// A quarter of the prelude implements texture fetches, for the bodies of
/// library functions, which are not read.
void skipTextureIntrinsics(PreprocessorOptions &Options) {
  Options.addMacroDef("__CLANG_CUDA_TEXTURE_INTRINSICS_H__");
  Options.addMacroDef("__nv_tex_surf_handler(...)=(void)0");
}

bool isDefinedByLibrary(Preprocessor &PP, StringRef Macro) {
  const SourceManager &SM = PP.getSourceManager();
  for (const MacroDirective *Each =
           PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Macro));
       Each; Each = Each->getPrevious())
    if (SourceLocation Place = Each->getLocation();
        isa<DefMacroDirective>(Each) &&
        (Place.isInvalid() || SM.isInSystemHeader(Place) ||
         SM.isInPredefinedFile(Place)))
      return true;
  return false;
}

void usePreamble(PreprocessorOptions &Options, const Preamble &Over) {
  Options.ImplicitPCHInclude = Over.imagePath();
  // Its inputs were checked by content, which is stricter than Clang's test.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Options.Macros.clear();
  Options.Includes.clear();
  Options.MacroIncludes.clear();
}

} // namespace

class Compiler::FileWatcher : public PPCallbacks {
public:
  explicit FileWatcher(Compiler &Owner) : Owner(Owner) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      Owner.EnteredFiles.push_back(File);
  }

  bool FileNotFound(StringRef Name) override {
    Owner.Result.MissingIncludes.push_back(Name.str());
    return false;
  }

private:
  Compiler &Owner;
};

Compiler::Compiler(const ParseRequest &Request)
    : Request(Request),
      Disk(llvm::makeIntrusiveRefCnt<InputRecorder>(
          Request.Source.Directory, Request.Edits, Request.MaxFileSize)) {
  noteBottomOfStack();
  auto Files = withPreambles(
      withClosedLaunchBrackets(withHeaderTemplates(Disk)), Request.Over);

  std::vector<std::string> Command = Request.Source.commandLine(Request.Pass);
  std::vector<const char *> Words;
  Words.reserve(Command.size());
  for (const std::string &Word : Command)
    Words.push_back(Word.c_str());
  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Setup;
  Setup.Diags = CompilerInstance::createDiagnostics(*Files, DriverOptions, this,
                                                    /*ShouldOwnClient=*/false);
  Setup.VFS = Files;
  Setup.RecoverOnError = true;
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Words, Setup);
  if (!Invocation || Invocation->getFrontendOpts().Inputs.size() != 1) {
    Result.Failure = "Clang rejects its compile command";
    if (!Result.Problems.empty())
      Result.Failure += ": " + Result.Problems.front().Message;
    return;
  }
  keepToParsing(*Invocation);
  if (Request.Over)
    usePreamble(Invocation->getPreprocessorOpts(), *Request.Over);
  else if (Invocation->getLangOpts().CUDA)
    skipTextureIntrinsics(Invocation->getPreprocessorOpts());

  Instance = new CompilerInstance(std::move(Invocation));
  Instance->createVirtualFileSystem(Files, this);
  Instance->createDiagnostics(this, /*ShouldOwnClient=*/false);
  // After a fatal error, such as a missing header, Clang would instantiate no
  // more templates.
  Instance->getDiagnostics().setFatalsAsError(true);
}

void Compiler::run(FrontendAction &Action) {
  bool Ran =
      Instance->createTarget() &&
      Action.BeginSourceFile(*Instance, Instance->getFrontendOpts().Inputs[0]);
  if (Ran) {
    Instance->getPreprocessor().addPPCallbacks(
        std::make_unique<FileWatcher>(*this));
    if (Instance->getLangOpts().CUDA)
      Instance->getPreprocessor().addPPCallbacks(
          Passes.watch(Instance->getPreprocessor(), Request.Over));
    Ran = !llvm::errorToBool(Action.Execute());
    listUserFiles();
    Result.DependsOnPass = Passes.needsOtherPass();
    Result.BeliesPresumption =
        llvm::any_of(Request.Presumed, [&](StringRef Macro) {
          return isDefinedByLibrary(Instance->getPreprocessor(), Macro);
        });
  }
  if (!Ran)
    Result.Failure = Result.Problems.empty() ? "Clang could not parse it"
                                             : Result.Problems.front().Message;
  Result.Inputs = Disk->inputs();
}

std::vector<Decl *>
Compiler::precompiled(std::vector<unsigned> Preamble::*Numbers) {
  std::vector<Decl *> Found;
  for (const Preamble *P : chainOf(Request.Over)) {
    ASTReader &Reader = *Instance->getASTReader();
    serialization::ModuleFile &Image =
        *Reader.getModuleManager().lookupByFileName(P->imagePath());
    for (unsigned Number : P->*Numbers)
      Found.push_back(
          Reader.GetLocalDecl(Image, LocalDeclID::get(Reader, Image, Number)));
  }
  return Found;
}

std::vector<Decl *> Compiler::parsedUserCode() {
  std::vector<Decl *> Found;
  const SourceManager &SM = Instance->getSourceManager();
  for (Decl *D :
       Instance->getASTContext().getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !SM.isInSystemHeader(D->getLocation()))
      Found.push_back(D);
  return Found;
}

void Compiler::listUserFiles() {
  const SourceManager &SM = Instance->getSourceManager();
  std::map<std::string, std::string> Digests;
  for (FileID File : EnteredFiles) {
    OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    // A pragma can make the rest of a file a system header.
    if (!Entry || (File != SM.getMainFileID() &&
                   SM.isInSystemHeader(SM.getLocForEndOfFile(File))))
      continue;
    Digests[realPath(Entry->getName())] = Disk->digestOf(Entry->getName());
    if (!Result.Problems.empty() && looksBinary(SM.getBufferData(File)))
      Result.Failure = "a header cannot be read: '" + Entry->getName().str() +
                       "' is binary or UTF-16; save it as UTF-8";
  }
  for (const Preamble *P : chainOf(Request.Over))
    Digests.insert(P->Files.begin(), P->Files.end());
  Result.Files.assign(Digests.begin(), Digests.end());
}

const std::string &Compiler::realPath(StringRef Name) {
  auto [Known, IsNew] = RealPaths.try_emplace(Name);
  if (SmallString<256> Real; IsNew && !Name.empty())
    Known->second =
        Disk->getRealPath(sourceOfHeader(Name), Real) ? Name : Real.str();
  return Known->second;
}

Problem Compiler::problemAt(SourceLocation Place, Problem::Cause Why,
                            StringRef Message) {
  Problem P;
  P.Why = Why;
  P.Message = Message;
  if (Place.isInvalid() || !Instance || !Instance->hasSourceManager())
    return P;
  const SourceManager &SM = Instance->getSourceManager();
  Place = SM.getFileLoc(Place);
  P.File = realPath(SM.getFilename(Place));
  P.Offset = SM.getFileOffset(Place);
  P.Line = SM.getSpellingLineNumber(Place);
  P.Column = SM.getSpellingColumnNumber(Place);
  return P;
}

void Compiler::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level < DiagnosticsEngine::Error)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Result.Problems.push_back(
      problemAt(Info.getLocation(),
                Info.getID() == diag::err_pp_file_not_found
                    ? Problem::Cause::MissingHeader
                    : Problem::Cause::CompileError,
                Message));
  Result.Problems.back().DiagnosticID = Info.getID();
  Result.Problems.back().IsUndeclaredName =
      Info.getLocation().isFileID() &&
      llvm::is_contained<unsigned>(
          {diag::err_undeclared_var_use, diag::err_unknown_typename,
           diag::err_no_member, diag::err_typename_nested_not_found},
          Info.getID());
  if (Instance && Instance->hasSema() && Instance->getSema().CurContext)
    if (const FunctionDecl *Around = Instance->getSema().getCurFunctionDecl())
      Result.Problems.back().IsInDeviceCode = !Declarations::isForHost(*Around);
  if (!Result.Failure.empty() ||
      !llvm::is_contained<unsigned>({diag::err_cannot_open_file,
                                     diag::err_pp_error_opening_file,
                                     diag::err_unsupported_bom},
                                    Info.getID()))
    return;
  Result.Failure = ("a header cannot be read: " + Message).str();
  if (Message.ends_with(make_error_code(std::errc::file_too_large).message()))
    Result.Failure += "; --max-file-size raises the limit";
}

UnitResult scanIncludes(const ParseRequest &Request) {
  Compiler Clang(Request);
  if (Clang.instance())
    Clang.run(*new PreprocessOnlyAction);
  return std::move(Clang.Result);
}

} // namespace cuda_tidy
