// Precompiles headers.
#include "tool/compile/NvccLikeAction.h"
#include "tool/driver/FunctionIndex.h"
#include "tool/driver/KernelInstances.h"
#include "tool/driver/LibraryBodies.h"
#include "tool/driver/LibraryNames.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cuda_tidy {
namespace {

class IncludeWatcher : public PPCallbacks {
public:
  explicit IncludeWatcher(Preprocessor &PP) : PP(PP) {}

  void InclusionDirective(SourceLocation Place, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (SrcMgr::isSystem(Kind))
      SystemNames.insert(Name);
    if (File && PP.getSourceManager().isWrittenInMainFile(Place) &&
        (!SrcMgr::isSystem(Kind) || !isKnownLibrary(Name)))
      Outermost.push_back(*File);
  }

  /// Whether the unit will pass over each header when it includes it again.
  bool areGuarded() const {
    return llvm::all_of(Outermost, [&](FileEntryRef File) {
      HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(File);
      const IdentifierInfo *Guard =
          Info.getControllingMacro(PP.getExternalSource());
      return Info.isPragmaOnce || (Guard && PP.isMacroDefined(Guard));
    });
  }

  llvm::StringSet<> SystemNames;

private:
  Preprocessor &PP;
  std::vector<FileEntryRef> Outermost;
};

/// The names that only came with declarations of a lower preamble. No text that
/// was read has them, so a macro of such a name would have changed nothing.
llvm::StringSet<> unspelledNames(Preprocessor &PP) {
  llvm::StringSet<> Names;
  for (const auto &[Name, Info] : PP.getIdentifierTable())
    if (Info->isFromAST() && !Info->hadMacroDefinition())
      Names.insert(Name);
  if (Names.empty())
    return Names;
  for (const auto &[Macro, State] : PP.macros(/*IncludeExternalMacros=*/false))
    for (const MacroDirective *Each = PP.getLocalMacroDirectiveHistory(Macro);
         Each; Each = Each->getPrevious())
      if (const auto *Definition = dyn_cast<DefMacroDirective>(Each))
        for (const Token &Word : Definition->getInfo()->tokens())
          if (const IdentifierInfo *Info = Word.getIdentifierInfo())
            Names.erase(Info->getName());
  // What `##` has made is among these buffers too.
  const SourceManager &SM = PP.getSourceManager();
  auto IsWordPart = [](char C) { return isAsciiIdentifierContinue(C, true); };
  for (unsigned Index = 0; Index < SM.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
        Entry.isFile())
      for (StringRef Rest = Entry.getFile()
                                .getContentCache()
                                .getBufferDataIfLoaded()
                                .value_or("");
           !Rest.empty(); Rest = Rest.drop_until(IsWordPart)) {
        StringRef Word = Rest.take_while(IsWordPart);
        Names.erase(Word);
        Rest = Rest.drop_front(Word.size());
      }
  return Names;
}

class Writer : public PCHGenerator {
public:
  Writer(Compiler &Clang, FunctionIndex &Functions,
         std::shared_ptr<PCHBuffer> Buffer, Preamble &Made)
      : PCHGenerator(Clang.instance()->getPreprocessor(),
                     Clang.instance()->getModuleCache(), "", "",
                     std::move(Buffer), Clang.instance()->getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false),
        Clang(Clang), Made(Made), Functions(Functions) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return isUnreadLibraryBody(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    spareLibraryBody(*Function, Clang.instance()->getSema());
    Kernels.postponeIfLate(*Function);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Every user of the preamble would load all of these, only to look for
    // warnings that nobody sees.
    Sema &Semantics = Clang.instance()->getSema();
    auto &Unused = Semantics.UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    // And these, to look for deferred errors, which a preamble does not store.
    Semantics.DeclsToCheckForDeferredDiags.clear();
    std::vector<Decl *> UserCode = Clang.parsedUserCode();
    if (!UserCode.empty()) {
      std::vector<Decl *> All = Clang.precompiled(&Preamble::Declarations);
      llvm::append_range(All, UserCode);
      Functions.describe(All, Clang);
    }
    listNames();
    PCHGenerator::HandleTranslationUnit(Context);
    if (!isComplete())
      return;
    Made.Declarations = numbersOf(UserCode);
    Made.KernelInstances = numbersOf(Kernels.added());
  }

private:
  std::vector<unsigned> numbersOf(ArrayRef<Decl *> Written) {
    std::vector<unsigned> Numbers;
    for (const Decl *D : Written)
      Numbers.push_back(getWriter().getDeclID(D).getRawValue());
    return Numbers;
  }

  void listNames() {
    std::vector<StringRef> Mentioned, Defined;
    llvm::StringSet<> Unspelled = unspelledNames(getPreprocessor());
    for (const auto &[Name, Info] : getPreprocessor().getIdentifierTable()) {
      if (!Unspelled.contains(Name))
        Mentioned.push_back(Name);
      if (!Info->hasMacroDefinition())
        continue;
      if (const MacroInfo *Macro = getPreprocessor().getMacroInfo(Info);
          Macro && !Macro->isBuiltinMacro() &&
          isFromHeader(Macro->getDefinitionLoc()))
        Defined.push_back(Name);
    }
    Made.Mentioned = NameSet(Mentioned);
    Made.Defined = NameSet(Defined);
  }

  bool isFromHeader(SourceLocation Place) {
    const SourceManager &SM = getPreprocessor().getSourceManager();
    return SM.isLocalSourceLocation(Place) &&
           SM.getFileID(Place) != getPreprocessor().getPredefinesFileID();
  }

  Compiler &Clang;
  Preamble &Made;
  FunctionIndex &Functions;
  KernelInstances Kernels{Clang};
};

/// Lets the index listen beside the writer.
class Indexer : public ASTConsumer {
public:
  ASTMutationListener *GetASTMutationListener() override { return &Functions; }

  FunctionIndex Functions;
};

class PrecompileAction : public NvccLikeAction {
public:
  PrecompileAction(Compiler &Clang, Preamble &Made)
      : Clang(Clang), Made(Made) {}

  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  const IncludeWatcher *Includes = nullptr;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    auto Watcher = std::make_unique<IncludeWatcher>(CI.getPreprocessor());
    Includes = Watcher.get();
    CI.getPreprocessor().addPPCallbacks(std::move(Watcher));
    auto Index = std::make_unique<Indexer>();
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(
        std::make_unique<Writer>(Clang, Index->Functions, Buffer, Made));
    Both.push_back(std::move(Index));
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  Compiler &Clang;
  Preamble &Made;
};

} // namespace

StringRef precompile(const ParseRequest &Request, Preamble &Made) {
  Compiler Clang(Request);
  CompilerInstance *CI = Clang.instance();
  if (!CI)
    return "";
  std::string Text;
  for (const std::string &Name : Made.Headers)
    Text += "#include " + Name + "\n";
  CI->getPreprocessorOpts().addRemappedFile(
      Request.Source.Path,
      llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  CI->getLangOpts().CompilingPCH = true;
  CI->getLangOpts().PCHInstantiateTemplates = true;

  auto *Action = new PrecompileAction(Clang, Made);
  Clang.run(*Action);
  UnitResult &Result = Clang.Result;
  Made.Inputs = std::move(Result.Inputs);
  if (!Result.Failure.empty() || !Result.Problems.empty() ||
      !Action->Buffer->IsComplete || !Action->Includes->areGuarded())
    return "";
  Made.Included =
      NameSet(llvm::to_vector(Action->Includes->SystemNames.keys()));
  llvm::copy_if(Result.Files, std::back_inserter(Made.Files),
                [&](const auto &File) {
                  return !StringRef(File.first).starts_with("/cuda-tidy/");
                });
  Made.Called = std::move(Result.Called);
  Clang.Passes.describe(Made);
  return {Action->Buffer->Data.data(), Action->Buffer->Data.size()};
}

} // namespace cuda_tidy
