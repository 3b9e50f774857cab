#include "checks/engine/Invariants.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Types.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isPlainMember(const FieldDecl &Member) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Member.getParent());
  return Class && !Class->isUnion() && !Class->isLambda();
}

bool isInMainFile(const Decl &Declared) {
  return Declared.getASTContext().getSourceManager().isInMainFile(
      Declared.getLocation());
}

/// Whether only code in this translation unit can assign to the member.
bool isInView(const FieldDecl &Member) {
  const auto *Class = cast<CXXRecordDecl>(Member.getParent());
  if (isInMainFile(Member))
    return true;
  return Member.getAccess() == AS_private &&
         llvm::all_of(Class->methods(), [](const CXXMethodDecl *Method) {
           const FunctionDecl *Pattern =
               Method->getTemplateInstantiationPattern();
           return !Method->isUserProvided() || Method->isConst() ||
                  (Pattern ? Pattern : Method)->isDefined();
         });
}

bool isNull(const Expr *Initial, ASTContext &AST) {
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Initial))
    return llvm::all_of(List->inits(),
                        [&](const Expr *Part) { return isNull(Part, AST); });
  if (const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(Initial))
    return isNull(Default->getExpr(), AST);
  return !Initial || Initial->isValueDependent() ||
         isa<ImplicitValueInitExpr>(Initial) ||
         Initial->IgnoreParenCasts()->isNullPointerConstant(
             AST, Expr::NPC_ValueDependentIsNull);
}

/// Whether the runs have met every assignment to the member: none is lost to a
/// compile error, is its default, or goes through an address that was kept.
bool isSetOnlyByName(const Syntax &Index, const FieldDecl &Member) {
  ASTContext &AST = Member.getASTContext();
  return !AST.getDiagnostics().hasErrorOccurred() &&
         isNull(Member.getInClassInitializer(), AST) &&
         llvm::none_of(Index.uses(&Member), [&](const Expr *Use) {
           const Stmt *Taker = Index.parent(Use);
           while (isa_and_present<ParenExpr>(Taker))
             Taker = Index.parent(Taker);
           const auto *Address = dyn_cast_if_present<UnaryOperator>(Taker);
           if (!Address || Address->getOpcode() != UO_AddrOf)
             return false;
           while (Taker == Address ||
                  isa_and_present<ParenExpr, CastExpr>(Taker))
             Taker = Index.parent(Taker);
           return !isa_and_present<CallExpr>(Taker);
         });
}

} // namespace

bool Invariants::canHave(const ValueDecl *Holder) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Holder);
  return (Variable ? Variable->hasGlobalStorage()
                   : isa_and_nonnull<FieldDecl>(Holder)) &&
         Holder->getType()->getBaseElementTypeUnsafe()->isPointerType();
}

bool Invariants::Assignments::add(const Region *Assigned) {
  if (Disagree || (Assigned && Example && Assigned->In == Example->In &&
                   Assigned->From == Example->From))
    return false;
  Disagree = Example || !Assigned || Assigned->In == Space::Unknown;
  Example = Disagree ? nullptr : Assigned;
  return true;
}

void Invariants::record(const ValueDecl *Holder, const Value &Stored,
                        bool IsOwn) {
  if (IsSolved || !canHave(Holder) || Stored.Is == Value::Null)
    return;
  Assignments &Seen = ByHolder[Holder->getCanonicalDecl()];
  RestsOn.add(Holder, RestsOn.Running);
  const Region *Target = Stored.Target;
  if (!Target || Target->Decl != Holder || Target->Is != Region::Input)
    Seen.IsSetFromOutside |= isa<FieldDecl>(Holder) && !IsOwn;
  if (Target && Target->Is == Region::Input && canHave(Target->Decl))
    Seen.Sources.insert(Target->Decl->getCanonicalDecl());
  else
    Seen.add(Target);
}

void Invariants::recordUnseen(const FunctionDecl &Callee) {
  llvm::SmallVector<QualType> Work{Callee.getReturnType()};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && Method->isInstance())
    Work.push_back(Method->getFunctionObjectParameterType());
  for (const ParmVarDecl *Parameter : Callee.parameters())
    Work.push_back(Parameter->getType());
  while (!Work.empty()) {
    QualType Type = Work.pop_back_val();
    if (QualType Inner = pointee(Type); !Inner.isNull()) {
      Work.push_back(Inner);
    } else if (const auto *Class =
                   Type.getNonReferenceType()->getAsCXXRecordDecl();
               Class && Class->hasDefinition() &&
               Shared.insert(Class->getCanonicalDecl()).second) {
      for (const FieldDecl *Member : Class->fields())
        Work.push_back(Member->getType());
      for (const CXXBaseSpecifier &Base : Class->bases())
        Work.push_back(Base.getType());
    }
  }
}

/// No run evaluates the initializer of a global, so what it sets is unknown.
void Invariants::recordInitializer(const VarDecl &Global) {
  forEachNode(Global.getInit(), [&](const Stmt &Node) {
    const auto *List = dyn_cast<InitListExpr>(&Node);
    const CXXRecordDecl *Class = List && !List->getType().isNull()
                                     ? List->getType()->getAsCXXRecordDecl()
                                     : nullptr;
    if (!Class || !Class->hasDefinition() ||
        List->getNumInits() < Class->getNumBases())
      return;
    ArrayRef<Expr *> Rest = List->inits().drop_front(Class->getNumBases());
    for (const FieldDecl *Member : Class->fields())
      if (!Member->isUnnamedBitField() && !Rest.empty() &&
          !isNull(Rest.consume_front(), Global.getASTContext()))
        record(Member, Value());
  });
}

void Invariants::solve(const Syntax &Index) {
  for (const VarDecl *Global : Index.globals())
    recordInitializer(*Global);
  // Which structs other files deal in is judged for each by itself.
  bool HasMain =
      llvm::any_of(Index.functions(), std::mem_fn(&FunctionDecl::isMain));
  for (auto &[Holder, Seen] : ByHolder) {
    ASTContext &AST = Holder->getASTContext();
    const auto *Global = dyn_cast<VarDecl>(Holder);
    const auto *Member = dyn_cast<FieldDecl>(Holder);
    if (!Index.isUserCode(*Holder) ||
        (Global ? !Global->isStaticLocal() &&
                      !isNull(Global->getAnyInitializer(), AST)
                : !isPlainMember(*Member))) {
      Seen.add(nullptr);
    } else if (Member) {
      Seen.IsOpen = !isInView(*Member);
      if (HasMain && isInMainFile(*Member) && isSetOnlyByName(Index, *Member) &&
          !Shared.contains(Member->getParent()->getCanonicalDecl()))
        Seen.IsSetFromOutside = false;
    }
  }
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (auto &[Holder, Seen] : ByHolder) {
      for (const Decl *Source : Seen.Sources) {
        const auto *From = ByHolder.find(Source);
        if (From == ByHolder.end() || From->second.Disagree ||
            ((From->second.IsSetFromOutside || From->second.IsOpen) &&
             Source != Holder))
          Changed |= Seen.add(nullptr);
        else if (From->second.Example)
          Changed |= Seen.add(From->second.Example);
      }
    }
  }
  IsSolved = true;
}

const Region *Invariants::of(const ValueDecl *Holder, bool InGlobal) const {
  const Region *Example = inThisFile(Holder);
  if (!Example)
    return nullptr;
  const Assignments &Seen = ByHolder.find(Holder->getCanonicalDecl())->second;
  return Seen.IsOpen || (Seen.IsSetFromOutside && !InGlobal) ? nullptr
                                                             : Example;
}

bool Invariants::mayChange(const HolderUses &Read) const {
  return llvm::any_of(Read.ByHolder, [&](const auto &Each) {
    const auto &[Holder, Use] = Each;
    return Use.IsReleased ? inThisFile(Holder) : of(Holder, Use.IsInGlobal);
  });
}

void Invariants::forEachMember(
    llvm::function_ref<void(const FieldDecl &, const Region *)> Visit) const {
  for (const auto &[Holder, Seen] : ByHolder)
    if (const auto *Member = dyn_cast<FieldDecl>(Holder);
        Member && (Seen.Example || Seen.Disagree))
      Visit(*Member, Seen.Example);
}

void Invariants::adopt(const FieldDecl &Member, const Region &Example) {
  Assignments &Seen = ByHolder[Member.getCanonicalDecl()];
  Seen.add(&Example);
  Seen.IsOpen = Seen.IsSetFromOutside = false;
}

const Region *Invariants::inThisFile(const ValueDecl *Holder) const {
  if (!IsSolved || !Holder)
    return nullptr;
  const auto *Found = ByHolder.find(Holder->getCanonicalDecl());
  return Found == ByHolder.end() ? nullptr : Found->second.Example;
}

} // namespace cuda_tidy
