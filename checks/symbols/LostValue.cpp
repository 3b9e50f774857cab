#include "checks/symbols/LostValue.h"
#include "checks/symbols/Misallocation.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The mentions of a local or parameter, by what they do with its value.
struct Flow {
  std::vector<Mention> Writes, Reads;
  /// Something may read it without naming it.
  bool Escapes = false;

  Flow(const Unit &Code, const Hiding &Found) {
    std::vector<Mention> All = mentionsOf(Code, Found.Inner);
    for (const Mention &Use : All) {
      Escapes |= Use.Is == Mention::Escape || Use.In != &Found.In;
      // An atomic function on a thread's own variable is pointless either way.
      if ((Use.Is == Mention::Write || Use.Is == Mention::Update) &&
          (isDiscarded(Code, *cast<Expr>(Use.By)) ||
           (Use.Is == Mention::Update && isa<CallExpr>(Use.By) &&
            !isShared(Found.Inner))))
        Writes.push_back(Use);
      else if (Use.Is != Mention::Unevaluated)
        Reads.push_back(Use);
    }
    llvm::erase_if(Reads, [&](const Mention &Read) {
      return llvm::any_of(Writes, [&](const Mention &Write) {
        return contains(Code, *Write.By, *Read.Name) &&
               llvm::none_of(Write.By->children(), [&](const Stmt *Operand) {
                 return hasSideEffects(Code, *Operand) &&
                        contains(Code, *Operand, *Read.Name);
               });
      });
    });
  }

  static bool isShared(const VarDecl &Local) {
    return Local.hasAttr<CUDASharedAttr>() || !Local.hasLocalStorage();
  }
};

bool mayFollow(const Unit &Code, const Hiding &Found, const Mention &Read,
               const Mention &Write) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  if (Flow::isShared(Found.Inner) ||
      Sources.isBeforeInTranslationUnit(Write.By->getBeginLoc(),
                                        Read.Name->getBeginLoc()))
    return true;
  for (const Stmt *Loop = enclosingLoop(Code, *Write.By); Loop;
       Loop = enclosingLoop(Code, *Loop))
    if (contains(Code, *Loop, *Read.Name))
      return true;
  return false;
}

/// Whether the body spells the name where no expression shows it: in a type, a
/// discarded branch, or an argument that a macro drops.
bool isAlsoSpelled(const Unit &Code, const Hiding &Found) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::DenseSet<SourceLocation> Shown;
  forEachNode(Found.In.getBody(), [&](const Stmt &Node) {
    if (isa<DeclRefExpr, MemberExpr>(Node))
      Shown.insert(Sources.getSpellingLoc(cast<Expr>(Node).getExprLoc()));
    else if (const auto *Declared = dyn_cast<DeclStmt>(&Node))
      for (const Decl *Each : Declared->decls())
        Shown.insert(Sources.getSpellingLoc(Each->getLocation()));
  });
  bool AfterScope = false;
  return anyRawToken(
      Code.PP, Sources.getExpansionRange(Found.In.getBody()->getSourceRange()),
      [&](const Token &Word) {
        return !std::exchange(AfterScope, Word.is(tok::coloncolon)) &&
               Word.is(tok::raw_identifier) &&
               Word.getRawIdentifier() == Found.Inner.getName() &&
               !Shown.contains(Word.getLocation());
      });
}

/// A place where the program wants the value of the device variable.
const Expr *findRead(const Unit &Code, const VarDecl &Global) {
  for (const Mention &Use : mentionsOf(Code, Global))
    if (Use.Is == Mention::AsSymbol
            ? !isUpload(*api::match(*Use.By)->Entry)
            : Use.Is != Mention::Unevaluated && Use.Is != Mention::Write)
      return Use.Name;
  for (const SymbolCall &Call : symbolCalls(Code))
    if (const auto *Name = dyn_cast<StringLiteral>(Call.Symbol);
        Name && Name->getBytes() == Global.getName() && !isUpload(*Call.Entry))
      return Name;
  return nullptr;
}

std::optional<LostValue> deadWrite(const Unit &Code, const Hiding &Found) {
  const VarDecl &Inner = Found.Inner, &Global = Found.Global;
  bool IsReadOnly =
      Global.getType().isConstant(Code.AST) ||
      llvm::any_of(Global.specific_attrs<CUDAConstantAttr>(),
                   [](const Attr *Each) { return !Each->isImplicit(); });
  Flow Uses(Code, Found);
  if (IsReadOnly || Uses.Escapes || Inner.hasAttr<UnusedAttr>() ||
      Inner.isConstexpr() || Inner.isCXXForRangeDecl() ||
      !Inner.getType().isTriviallyCopyableType(Code.AST) ||
      anyNode(Found.In.getBody(), llvm::IsaPred<LabelStmt, AsmStmt>))
    return std::nullopt;
  std::vector<Mention> Dead;
  for (const Mention &Write : Uses.Writes)
    if (llvm::none_of(Uses.Reads, [&](const Mention &Read) {
          return mayFollow(Code, Found, Read, Write);
        }))
      Dead.push_back(Write);
  const Expr *Initial = isa<ParmVarDecl>(Inner) ? nullptr : Inner.getInit();
  bool LosesInitial =
      Initial && Uses.Reads.empty() && !mentions(Initial, Global) &&
      Initial->getSourceRange() != SourceRange(Inner.getLocation());
  // Code that also names the device variable tells the two apart.
  if ((Dead.empty() && !LosesInitial) || mentions(Found.In.getBody(), Global) ||
      isAlsoSpelled(Code, Found))
    return std::nullopt;
  if (const Expr *Read = findRead(Code, Global))
    return LostValue{LostValue::DeadWrite, Read, Dead};
  return std::nullopt;
}

/// Whether each call gives the parameter a constant, and so not what was
/// uploaded.
bool getsOnlyConstants(const Unit &Code, const Hiding &Found,
                       const Expr &Data) {
  const auto *Source = dyn_cast_or_null<DeclRefExpr>(addressed(Data));
  ArrayRef<const Expr *> Names = Code.Index.uses(&Found.In);
  return !Names.empty() && llvm::all_of(Names, [&](const Expr *Name) {
    const auto *Call = dyn_cast_or_null<CallExpr>(writtenParent(Code, *Name));
    const Expr *Argument =
        Call && declaresSameEntity(Call->getDirectCallee(), &Found.In)
            ? argumentFor(*Call, cast<ParmVarDecl>(Found.Inner))
            : nullptr;
    return Argument && !Argument->isValueDependent() &&
           Argument->isEvaluatable(Code.AST) &&
           !(Source && mentions(Argument, *Source->getDecl()));
  });
}

/// Whether the local is only ever read, and holds zeros or nothing. That is
/// useless even if another file reads the device variable.
bool isBlank(const Unit &Code, const VarDecl &Local) {
  const Expr *Initial = Local.getInit();
  return Local.isLocalVarDecl() && !Local.hasAttr<CUDASharedAttr>() &&
         !Local.isConstexpr() && !Local.getType().isConstant(Code.AST) &&
         llvm::all_of(mentionsOf(Code, Local),
                      [](const Mention &Use) {
                        return Use.Is == Mention::Read ||
                               Use.Is == Mention::Unevaluated;
                      }) &&
         !anyNode(Initial, [&](const Stmt &Node) {
           if (const auto *Whole = dyn_cast<IntegerLiteral>(&Node))
             return !Whole->getValue().isZero();
           if (const auto *Real = dyn_cast<FloatingLiteral>(&Node))
             return !Real->getValue().isZero();
           const auto *Made = dyn_cast<CXXConstructExpr>(&Node);
           return Made ? !Made->getConstructor()->isTrivial()
                       : !isa<InitListExpr, ImplicitValueInitExpr,
                              ImplicitCastExpr>(Node);
         });
}

std::optional<LostValue> unreadUpload(const Unit &Code, const Hiding &Found) {
  if (Code.Index.uses(&Found.Inner).empty())
    return std::nullopt;
  for (const Mention &Use : mentionsOf(Code, Found.Global)) {
    const auto *Call = dyn_cast_or_null<CallExpr>(Use.By);
    bool IsForwarded = Call && Call->getDirectCallee() &&
                       Call->getDirectCallee()->hasBody() &&
                       !isa<CUDAKernelCallExpr>(Call);
    if (Use.Is != Mention::Unevaluated &&
        (Use.isForDevice() || (Use.Is != Mention::AsSymbol && !IsForwarded)))
      return std::nullopt;
  }
  const ApiCall *Upload = nullptr;
  bool IsFetched = false;
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Made : Each.Calls)
      if (symbolAt(Made.value(api::Role::Symbol)) == &Found.Global) {
        const api::Function &Entry = *Made.Entry;
        if (Entry.Does == api::Action::MapPointer)
          return std::nullopt;
        if (!Upload && isUpload(Entry))
          Upload = &Made;
        IsFetched |= Entry.Does == api::Action::Copy && !isUpload(Entry);
      }
  if (!Upload || mayHaveUnseenMentions(Code, Found.Global))
    return std::nullopt;

  // A local that is computed or filled has its own purpose, unless the host
  // expects a result in a variable that no device code can change.
  const Expr *Initial = Found.Inner.getInit();
  bool Replaces = false;
  if (!allUsesInView(Code, Found.Global))
    Replaces =
        isDeclaredOnlyHere(Code, Found.Global) && isBlank(Code, Found.Inner);
  else if (isa<ParmVarDecl>(Found.Inner))
    Replaces =
        getsOnlyConstants(Code, Found, *Upload->argument(api::Role::Source));
  else
    Replaces = (IsFetched || !isWritten(Code, Found.Inner)) &&
               (!Initial || Initial->isConstantInitializer(Code.AST, false));
  if (!Replaces)
    return std::nullopt;
  return LostValue{LostValue::UnreadUpload, Upload->Expr};
}

std::optional<LostValue> passedAtLaunch(const Unit &Code, const Hiding &Found) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Found.Inner);
  if (!Parameter || Code.Declared.spaceOf(Found.Global) != Space::Symbol ||
      Found.Global.getType().isConstant(Code.AST))
    return std::nullopt;
  for (const Mention &Use : mentionsOf(Code, Found.Global)) {
    const Stmt *User = isa_and_nonnull<CXXConstructExpr>(Use.By)
                           ? writtenParent(Code, *Use.By)
                           : Use.By;
    const auto *Started = dyn_cast_or_null<CUDAKernelCallExpr>(User);
    if (Started && !Use.isForDevice() &&
        declaresSameEntity(Started->getDirectCallee(), &Found.In))
      if (const Expr *Argument = argumentFor(*Started, *Parameter);
          Argument && isVariable(*Argument, Found.Global))
        return LostValue{LostValue::PassedAtLaunch, Argument};
  }
  return std::nullopt;
}

} // namespace

bool isWritten(const Unit &Code, const VarDecl &Local) {
  return llvm::any_of(mentionsOf(Code, Local), [](const Mention &Use) {
    return Use.Is == Mention::Write || Use.Is == Mention::Update;
  });
}

bool isReallyRead(const Unit &Code, const Hiding &Found) {
  return !Flow(Code, Found).Reads.empty();
}

std::optional<LostValue> lostValue(const Unit &Code, const Hiding &Found) {
  if (Found.In.isDependentContext() ||
      Found.Inner.getType()->isReferenceType() ||
      !Code.Declared.runsOnDevice(Found.In) ||
      Code.Declared.isDamaged(Found.In) ||
      isStagedInPlaceholder(Code, Found.Global))
    return std::nullopt;
  // The host keeps its pointer in the placeholder, and passes that on.
  bool IsHostPointer =
      llvm::any_of(misallocations(Code), [&](const Misallocation &Each) {
        return Each.Variable == &Found.Global && Each.holdsPointer();
      });
  if (IsHostPointer)
    return std::nullopt;
  for (auto Evidence : {deadWrite, unreadUpload, passedAtLaunch})
    if (std::optional<LostValue> Lost = Evidence(Code, Found))
      return Lost;
  return std::nullopt;
}

} // namespace cuda_tidy
