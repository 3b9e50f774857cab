#include "tool/driver/PassWatcher.h"
#include "checks/syntax/Declarations.h"
#include "checks/syntax/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy {
namespace {

StringRef wordOf(const Token &Next) {
  return Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
}

/// Follows tokens outside any function, to see whether the host has a part in
/// them.
class OuterCode {
public:
  void read(const Token &Next) {
    StringRef Word = wordOf(Next);
    if (Depth == 0) {
      IsOpen |= Next.isNot(tok::semi);
      ForDevice |= Word == "__device__" || Word == "__global__";
      HasHostPart |= Word == "__host__";
      HasParameters |= Next.is(tok::l_paren);
    }
    Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    HasHostPart |= Depth < 0;
    if (Depth == 0 && IsOpen && Next.isOneOf(tok::semi, tok::r_brace)) {
      HasHostPart |= !ForDevice || !HasParameters;
      IsOpen = ForDevice = HasParameters = false;
    }
  }

  bool isForDeviceAlone() const { return !HasHostPart && !IsOpen; }

private:
  int Depth = 0;
  bool IsOpen = false, ForDevice = false, HasParameters = false;
  bool HasHostPart = false;
};

bool isForDeviceAlone(const FunctionDecl &Function) {
  return !Declarations::isForHost(Function);
}

/// It has methods, and the host can call none of them.
bool isForDeviceAlone(const CXXRecordDecl &Class) {
  auto Written = llvm::make_filter_range(Class.decls(), [](const Decl *Member) {
    return !Member->isImplicit() && Member->getAsFunction();
  });
  return !Written.empty() && llvm::all_of(Written, [](const Decl *Member) {
    return isForDeviceAlone(*Member->getAsFunction());
  });
}

/// A header's function that the host runs only if this unit's host code names
/// it.
bool isHelperForBothSides(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Function.getIdentifier() && !isa<CXXMethodDecl>(Function) &&
         Declarations::isDeclaredForDevice(Function) &&
         !Sources.isInMainFile(Function.getLocation()) &&
         (Function.isInlined() || Function.isTemplated() ||
          Function.isStatic());
}

} // namespace

class PassWatcher::Callbacks : public PPCallbacks {
public:
  explicit Callbacks(PassWatcher &Owner)
      : Owner(Owner), PP(*Owner.PP), Sources(PP.getSourceManager()) {}

  void If(SourceLocation Place, SourceRange Condition,
          ConditionValueKind) override {
    Open.push_back(tests(Place, Condition));
  }
  void Ifdef(SourceLocation Place, const Token &Name,
             const MacroDefinition &) override {
    Open.push_back(isArchitecture(Name));
  }
  void Ifndef(SourceLocation Place, const Token &Name,
              const MacroDefinition &Macro) override {
    Ifdef(Place, Name, Macro);
  }
  void Elif(SourceLocation Place, SourceRange Condition,
            ConditionValueKind Value, SourceLocation) override {
    if (Value != CVK_NotEvaluated && tests(Place, Condition) && !Open.empty())
      Open.back() = true;
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    if (isArchitecture(Name) && !Open.empty())
      Open.back() = true;
  }
  void Elifndef(SourceLocation Place, const Token &Name,
                const MacroDefinition &Macro) override {
    Elifdef(Place, Name, Macro);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;

  void Endif(SourceLocation Place, SourceLocation Start) override {
    if (!Open.empty() && Open.pop_back_val() &&
        !Sources.isInSystemHeader(Place))
      readBranches(Start, Place);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (!isArchitecture(Name))
      return;
    SourceLocation Place = Sources.getExpansionLoc(Name.getLocation());
    if (PP.isParsingIfOrElifDirective())
      WasExpanded = true;
    else if (!Sources.isInSystemHeader(Place))
      Owner.Differences.push_back({Place, /*IsDeviceFunctions=*/false});
  }

  /// The host pass does not expand the name, and so would not report it.
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!Sources.isInSystemHeader(Name.getLocation()) &&
        llvm::any_of(Macro->getMacroInfo()->tokens(),
                     [&](const Token &Each) { return isArchitecture(Each); }))
      Owner.Macros.insert(Name.getIdentifierInfo()->getName());
  }

private:
  bool isArchitecture(const Token &Name) const {
    return Name.is(tok::identifier) &&
           Owner.Macros.contains(Name.getIdentifierInfo()->getName());
  }

  bool tests(SourceLocation Place, SourceRange Condition) {
    bool Expanded = std::exchange(WasExpanded, false);
    if (Expanded || Sources.isInSystemHeader(Place))
      return Expanded;
    bool IsOver = false;
    SourceLocation End = Sources.getLocForEndOfFile(Sources.getFileID(Place));
    return anyRawToken(PP, CharSourceRange::getCharRange(Place, End),
                       [&, IsFirst = true](const Token &Next) mutable {
                         IsOver = !std::exchange(IsFirst, false) &&
                                  Next.isAtStartOfLine();
                         return IsOver || Owner.Macros.contains(wordOf(Next));
                       }) &&
           !IsOver;
  }

  /// Reads every branch of a conditional on the architecture, taken or not.
  void readBranches(SourceLocation Start, SourceLocation End) {
    OuterCode Code;
    bool InDirective = true, IncludesOwnCode = false;
    StringRef Before;
    anyRawToken(PP, CharSourceRange::getCharRange(Start, End),
                [&](const Token &Next) {
                  if (Next.isAtStartOfLine() && Next.getLocation() != Start)
                    InDirective = Next.is(tok::hash);
                  if (!InDirective)
                    Code.read(Next);
                  else if (Before == "define" || Before == "undef")
                    Owner.Macros.insert(wordOf(Next));
                  else if (Before == "include")
                    IncludesOwnCode |= Next.isNot(tok::less);
                  Before = wordOf(Next);
                  return false;
                });
    Owner.Macros.erase("");
    Owner.Differences.push_back(
        {Start, !IncludesOwnCode && Code.isForDeviceAlone()});
  }

  PassWatcher &Owner;
  Preprocessor &PP;
  const SourceManager &Sources;
  /// For each open conditional, whether it tests the architecture.
  llvm::SmallVector<bool> Open;
  bool WasExpanded = false;
};

std::unique_ptr<PPCallbacks> PassWatcher::watch(Preprocessor &Running,
                                                const Preamble *Over) {
  PP = &Running;
  Macros.insert("__CUDA_ARCH__");
  if (PP->getLangOpts().CUDAIsDevice)
    Macros.insert_range(ArrayRef<StringRef>{"NV_IF_TARGET", "NV_IF_ELSE_TARGET",
                                            "NV_DISPATCH_TARGET"});
  if (Over) {
    Macros.insert_range(Over->ArchitectureMacros);
    Helpers.insert_range(Over->ArchitectureHelpers);
    IsKnownToDiffer = Over->DependsOnPass;
  }
  return std::make_unique<Callbacks>(*this);
}

void PassWatcher::excuseDeviceCode(ArrayRef<const FunctionDecl *> Functions) {
  if (!PP || !PP->getLangOpts().CUDAIsDevice)
    return;
  const SourceManager &Sources = PP->getSourceManager();
  struct Stretch {
    SourceRange Range;
    /// Null for a class of the device's.
    const FunctionDecl *Function;
  };
  std::vector<Stretch> Stretches;
  llvm::SmallPtrSet<const Decl *, 16> Classes;
  auto Add = [&](const Decl &Whole, const FunctionDecl *Function) {
    SourceRange Range =
        Sources.getExpansionRange(Whole.getSourceRange()).getAsRange();
    if (Range.isValid() &&
        Sources.isWrittenInSameFile(Range.getBegin(), Range.getEnd()))
      Stretches.push_back({Range, Function});
  };
  for (const FunctionDecl *Each :
       Differences.empty() ? ArrayRef<const FunctionDecl *>() : Functions) {
    const Decl *Template = Each->getDescribedFunctionTemplate();
    Add(Template ? *Template : *Each, Each);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Each->getDeclContext());
        Class && Classes.insert(Class).second && isForDeviceAlone(*Class))
      Add(*Class, nullptr);
  }
  size_t OfPreambles = Helpers.size();
  llvm::erase_if(Differences, [&](const Difference &Each) {
    // Locations within one file are ordered as their numbers are.
    auto Around = llvm::find_if(Stretches, [&](const Stretch &Code) {
      return Code.Range.fullyContains(Each.Place);
    });
    if (Around == Stretches.end())
      return Each.IsDeviceFunctions;
    if (!Around->Function || isForDeviceAlone(*Around->Function))
      return true;
    if (!isHelperForBothSides(*Around->Function))
      return false;
    Helpers.insert(Around->Function->getName());
    return true;
  });
  if (IsKnownToDiffer || Helpers.empty())
    return;
  IsKnownToDiffer = llvm::any_of(Functions, [&](const FunctionDecl *Each) {
    // A preamble has looked for its own helpers.
    return (Helpers.size() > OfPreambles || !Each->isFromASTFile()) &&
           !isForDeviceAlone(*Each) && callsHelper(*Each);
  });
}

bool PassWatcher::callsHelper(const FunctionDecl &Caller) const {
  return anyIdentifier(
      *PP, Caller.getSourceRange(), [&](StringRef Name, const MacroInfo *) {
        return Helpers.contains(Name) && Name != Caller.getNameAsString();
      });
}

void PassWatcher::describe(Preamble &Made) const {
  Made.ArchitectureMacros.assign(Macros.keys().begin(), Macros.keys().end());
  Made.ArchitectureHelpers.assign(Helpers.keys().begin(), Helpers.keys().end());
  Made.DependsOnPass = needsOtherPass();
}

} // namespace cuda_tidy
