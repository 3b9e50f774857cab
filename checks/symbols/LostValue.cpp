#include "checks/symbols/LostValue.h"
#include "checks/symbols/Misallocation.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/Attr.h"
#include "clang/Analysis/Analyses/LiveVariables.h"
#include "clang/Analysis/AnalysisDeclContext.h"

using namespace clang;
using namespace clang::ast_matchers;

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

/// The writes after which no path leads to one of the reads.
std::vector<Mention> deadWrites(const Unit &Code, const Hiding &Found,
                                const Flow &Uses) {
  if (Uses.Reads.empty() || Uses.Writes.empty())
    return Uses.Writes;
  if (Flow::isShared(Found.Inner))
    return {};
  AnalysisDeclContext Function(nullptr, &Found.In);
  Function.getCFGBuildOptions().AddInitializers = true;
  // Another configuration may take the branch that a constant rules out here.
  Function.getCFGBuildOptions().PruneTriviallyFalseEdges = false;
  // Liveness counts each name that is an element of the CFG. Leaving out all
  // but the real reads keeps `sum += x` in a loop from making itself live.
  for (const Mention &Read : Uses.Reads)
    Function.registerForcedBlockExpression(Read.Name);
  for (const Mention &Write : Uses.Writes)
    Function.registerForcedBlockExpression(Write.By);
  // Relaxed, because a value that is overwritten and then read is not lost to
  // the hiding.
  LiveVariables *Live = Function.getAnalysis<RelaxedLiveVariables>();
  std::vector<Mention> Dead;
  for (const Mention &Write : Uses.Writes)
    if (Live && !Live->isLive(Write.By, &Found.Inner) &&
        llvm::none_of(Uses.Reads, [&](const Mention &Read) {
          return contains(Code, *Write.By, *Read.Name);
        }))
      Dead.push_back(Write);
  return Dead;
}

/// Whether the body spells the name where no expression shows it: in a type, a
/// discarded branch, or an argument that a macro drops.
bool isAlsoSpelled(const Unit &Code, const Hiding &Found) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::DenseSet<SourceLocation> Shown;
  auto Name = expr(names(valueDecl())).bind("name");
  auto Declaration = declStmt().bind("declaration");
  for (const BoundNodes &Each :
       allMatches(stmt(anyOf(Name, Declaration)), Found.In.getBody(), Code.AST))
    if (const auto *Named = Each.getNodeAs<Expr>("name"))
      Shown.insert(Sources.getSpellingLoc(Named->getExprLoc()));
    else
      for (const Decl *Declared :
           Each.getNodeAs<DeclStmt>("declaration")->decls())
        Shown.insert(Sources.getSpellingLoc(Declared->getLocation()));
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

/// A place where the program wants the value of the device variable. Intent: a
/// total in shared memory may stand beside a global one on purpose, so it takes
/// more than another update to show that its value is missed.
const Expr *findRead(const Unit &Code, const VarDecl &Global,
                     bool IsHiddenByShared) {
  auto OnlyUpdates = [&](const Mention &Use) {
    return IsHiddenByShared && Use.Is == Mention::Update &&
           isDiscarded(Code, *cast<Expr>(Use.By));
  };
  for (const Mention &Use : mentionsOf(Code, Global))
    if (Use.Is == Mention::AsSymbol
            ? !isUpload(*api::match(*Use.By)->Entry)
            : Use.Is != Mention::Unevaluated && Use.Is != Mention::Write &&
                  !OnlyUpdates(Use))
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
      hasMatch(stmt(anyOf(labelStmt(), asmStmt())), Found.In.getBody(),
               Code.AST))
    return std::nullopt;
  std::vector<Mention> Dead = deadWrites(Code, Found, Uses);
  const Expr *Initial = isa<ParmVarDecl>(Inner) ? nullptr : Inner.getInit();
  bool LosesInitial =
      Initial && Uses.Reads.empty() && !mentions(Initial, Global) &&
      Initial->getSourceRange() != SourceRange(Inner.getLocation());
  // Code that also names the device variable tells the two apart.
  if ((Dead.empty() && !LosesInitial) || mentions(Found.In.getBody(), Global) ||
      isAlsoSpelled(Code, Found))
    return std::nullopt;
  if (const Expr *Read = findRead(Code, Global, Flow::isShared(Inner)))
    return LostValue{LostValue::DeadWrite, Read, Dead};
  return std::nullopt;
}

/// Whether each call gives the parameter a constant, and so not what was
/// uploaded.
bool getsOnlyConstants(const Unit &Code, const Hiding &Found,
                       const Expr &Data) {
  auto Uploaded = expr(isAddressOf(declRefExpr(to(decl().bind("source")))));
  const auto *Source = selectNode<Decl>("source", Uploaded, &Data, Code.AST);
  auto Constant =
      expr(isEvaluatable(), unless(hasNode(names(isEntity(Source)))));
  auto IsCalled = hasWrittenParent(
      &Code, callExpr(callee(functionDecl(isEntity(&Found.In)))).bind("call"));
  ArrayRef<const Expr *> Names = Code.Index.uses(&Found.In);
  return !Names.empty() && llvm::all_of(Names, [&](const Expr *Name) {
    const auto *Call = selectNode<Expr>("call", IsCalled, Name, Code.AST);
    return Call &&
           isMatch(Constant, argumentFor(*Call, cast<ParmVarDecl>(Found.Inner)),
                   Code.AST);
  });
}

/// Whether the local is only ever read, and holds zeros or nothing. That is
/// useless even if another file reads the device variable.
bool isBlank(const Unit &Code, const VarDecl &Local) {
  auto Zero = expr(anyOf(integerLiteral(equals(0)), floatLiteral(equals(0.0)),
                         implicitValueInitExpr()));
  auto Wrapper = expr(anyOf(
      initListExpr(), implicitCastExpr(),
      cxxConstructExpr(hasDeclaration(functionDecl(isTrivialFunction())))));
  return Local.isLocalVarDecl() && !Local.hasAttr<CUDASharedAttr>() &&
         !Local.isConstexpr() && !Local.getType().isConstant(Code.AST) &&
         llvm::all_of(mentionsOf(Code, Local),
                      [](const Mention &Use) {
                        return Use.Is == Mention::Read ||
                               Use.Is == Mention::Unevaluated;
                      }) &&
         !hasMatch(stmt(unless(anyOf(Zero, Wrapper))), Local.getInit(),
                   Code.AST);
}

std::optional<LostValue> unreadUpload(const Unit &Code, const Hiding &Found) {
  if (Code.Index.uses(&Found.Inner).empty())
    return std::nullopt;
  auto Helper = callExpr(callee(functionDecl(hasAnyBody(stmt()))),
                         unless(cudaKernelCallExpr()));
  for (const Mention &Use : mentionsOf(Code, Found.Global)) {
    bool IsForwarded = isMatch(Helper, Use.By, Code.AST);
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
  auto Launch = cudaKernelCallExpr(callee(functionDecl(isEntity(&Found.In))))
                    .bind("launch");
  for (const Mention &Use : mentionsOf(Code, Found.Global)) {
    const auto *Started = selectNode<Expr>("launch", isPassedTo(&Code, Launch),
                                           Use.Part, Code.AST);
    if (Started && !Use.isForDevice())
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
