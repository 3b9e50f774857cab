// use-cuda-memcpy and use-cuda-memset: the runtime does what the C or C++
// library was asked to do.
#include "checks/edit/Checker.h"
#include "checks/pointers/HostLoop.h"
#include "checks/syntax/Scope.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The `v` of `v.begin()` or `v.end()`, if it is a std::vector or std::array.
const Expr *containerOf(const Expr &Iterator, StringRef Method) {
  const auto *Call =
      dyn_cast<CXXMemberCallExpr>(Iterator.IgnoreUnlessSpelledInSource());
  const CXXMethodDecl *Callee = Call ? Call->getMethodDecl() : nullptr;
  if (!Callee || !Callee->getIdentifier() ||
      !Callee->getName().ends_with(Method) || Callee->getName().contains('r') ||
      !Callee->getParent()->isInStdNamespace() ||
      !llvm::is_contained({"vector", "array"}, Callee->getParent()->getName()))
    return nullptr;
  const Expr *Object = Call->getImplicitObjectArgument();
  return Object->getType()->isPointerType() ? nullptr : Object;
}

/// The type of the elements, if they lie side by side.
QualType elementType(const Expr &Iterator) {
  if (Iterator.getType()->isPointerType())
    return Iterator.getType()->getPointeeType();
  const Expr *Container = containerOf(Iterator, "begin");
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Container ? Container->getType()->getAsCXXRecordDecl() : nullptr);
  QualType Type = Class ? Class->getTemplateArgs()[0].getAsType() : QualType();
  return Type.isNull() || Type->isBooleanType() ? QualType() : Type;
}

class Replacer {
public:
  Replacer(const Unit &Code, const AccessGroup &Group, const CallExpr &Call)
      : Code(Code), Edit(Code), Group(Group), Call(Call) {}

  std::optional<Fix> fromC(const api::Function &Entry) {
    api::Call Known{&Call, &Entry};
    const Expr &To = *Known.argument(api::Role::Destination);
    std::string Bytes = Edit.text(*Known.argument(api::Role::Bytes));
    if (Entry.Does == api::Action::Fill)
      return fill(To, Edit.text(*Known.argument(api::Role::Value)), Bytes);
    const Expr &From = *Known.argument(api::Role::Source);
    return copy(To, From, Bytes, Entry.Name == "memmove");
  }

  std::optional<Fix> fromStringCopy() {
    const Expr &From = *Call.getArg(1);
    // Only the host's own text can be measured.
    Edit.require(spaceOf(From) != Space::Device &&
                 !hasSideEffects(Code, From) &&
                 !lookupAt(Code, "strlen", Call).empty());
    return copy(*Call.getArg(0), From, "strlen(" + Edit.text(From) + ") + 1",
                false);
  }

  std::optional<Fix> fromAlgorithm(StringRef Name) {
    bool IsCounted = Name.consume_back("_n");
    if (Call.getNumArgs() != 3 || (Name != "copy" && Name != "fill"))
      return std::nullopt;
    const Expr &First = *Call.getArg(0), &Third = *Call.getArg(2);
    QualType Type = elementType(First);
    if (Type.isNull() || !Type.isTriviallyCopyableType(Code.AST))
      return std::nullopt;
    std::string Count =
        IsCounted ? Edit.operand(*Call.getArg(1), Precedence::Multiplicative)
                  : distance(First, *Call.getArg(1));
    const Expr &Pointer = First.getType()->isPointerType() ? First : Third;
    if (!Pointer.getType()->isPointerType())
      return std::nullopt;
    std::string Bytes =
        Count + " * sizeof(" + Edit.pointeeTypeOf(Pointer) + ")";
    if (Name == "fill")
      return Type->isArithmeticType() && isZero(Third) ? fill(First, "0", Bytes)
                                                       : std::nullopt;
    QualType Target = elementType(Third);
    if (Target.isNull() || !ASTContext::hasSameUnqualifiedType(Type, Target))
      return std::nullopt;
    return copy(Third, First, Bytes, true);
  }

private:
  bool isZero(const Expr &Value) const {
    const Expr *Bare = Value.IgnoreImplicit();
    llvm::APFloat Real(0.0);
    return Bare->getType()->isRealFloatingType()
               ? Bare->EvaluateAsFloat(Real, Code.AST) && Real.isPosZero()
               : constantValue(Code.AST, *Bare) == 0;
  }

  std::string distance(const Expr &First, const Expr &Last) {
    Edit.require(!hasSideEffects(Code, First) && !hasSideEffects(Code, Last));
    const auto *Sum = dyn_cast<BinaryOperator>(Last.IgnoreParenImpCasts());
    if (Sum && Sum->getOpcode() == BO_Add &&
        isSameValue(Code, *Sum->getLHS(), First))
      return Edit.operand(*Sum->getRHS(), Precedence::Multiplicative);
    const Expr *Begun = containerOf(First, "begin");
    const Expr *Ended = containerOf(Last, "end");
    if (Begun && Ended && isSameValue(Code, *Begun, *Ended))
      return Edit.operand(*Begun, Precedence::Postfix) + ".size()";
    return "(" + Edit.operand(Last, Precedence::Additive) + " - " +
           Edit.operand(First, Precedence::Multiplicative) + ")";
  }

  std::string address(const Expr &Iterator) {
    const Expr *Container = containerOf(Iterator, "begin");
    return Container ? Edit.operand(*Container, Precedence::Postfix) + ".data()"
                     : Edit.text(Iterator);
  }

  /// The space of an argument, if all calling contexts agree.
  Space spaceOf(const Expr &Argument) {
    if (containerOf(Argument, "begin") ||
        isa<StringLiteral>(Argument.IgnoreParenImpCasts()))
      return Space::Pageable;
    llvm::SmallSet<Space, 2> Spaces;
    for (const Run &Each : Code.Log.Runs)
      for (const Access &Logged : Each.Accesses)
        if (Logged.Call == &Call && contains(Code, Argument, *Logged.At.Stmt))
          Spaces.insert(Logged.Pointer.space());
    Edit.require(!Spaces.contains(Space::Symbol));
    return Spaces.size() == 1 ? *Spaces.begin() : Space::Unknown;
  }

  std::optional<Fix> copy(const Expr &To, const Expr &From,
                          const std::string &Bytes, bool MayOverlap) {
    Space Target = spaceOf(To), Source = spaceOf(From);
    auto IsHost = [](Space In) {
      return In == Space::Pageable || In == Space::Pinned;
    };
    // cudaMemcpy allows no overlap.
    if (MayOverlap && Target == Source && mayShareRegion())
      return std::nullopt;
    StringRef Kind = IsHost(Source)   ? "cudaMemcpyHostToDevice"
                     : IsHost(Target) ? "cudaMemcpyDeviceToHost"
                     : Target == Source && Target == Space::Device
                         ? "cudaMemcpyDeviceToDevice"
                         : "cudaMemcpyDefault";
    return finish("cudaMemcpy(" + address(To) + ", " + address(From) + ", " +
                      Bytes + ", " + Group.kind(Kind) + ")",
                  FixKind::UseCudaMemcpy);
  }

  bool mayShareRegion() const {
    for (const Access *Read : Group.All)
      for (const Access *Write : Group.All)
        if (Read->Call == &Call && Write->Call == &Call && Write->Writes &&
            Read->At.Stmt != Write->At.Stmt &&
            (!Read->Pointer.region() || !Write->Pointer.region() ||
             Read->Pointer.region() == Write->Pointer.region()))
          return true;
    return false;
  }

  std::optional<Fix> fill(const Expr &To, const std::string &Value,
                          const std::string &Bytes) {
    return finish("cudaMemset(" + Edit.text(To) + ", " + Value + ", " + Bytes +
                      ")",
                  FixKind::UseCudaMemset);
  }

  std::optional<Fix> finish(const std::string &New, FixKind Kind) {
    Edit.require(isDiscarded(Code, Call));
    auto Holder = statementOf(Code, Call);
    const auto *Whole = Holder ? dyn_cast<Expr>(Holder->Node) : nullptr;
    if (Whole && Whole->IgnoreParenCasts() == &Call &&
        Call.getBeginLoc().isFileID() && checkerAt(Code, Call))
      Edit.replaceStatement(Call, {Edit.checked(New, Call)});
    else
      Edit.replace(Call, New);
    return Edit.finish(Kind);
  }

  const Unit &Code;
  Editor Edit;
  const AccessGroup &Group;
  const CallExpr &Call;
};

} // namespace

std::optional<Fix> useRuntimeCall(const Unit &Code, const AccessGroup &Group,
                                  const Access &Logged) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Logged.Call);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->getIdentifier())
    return std::nullopt;
  Replacer Replace(Code, Group, *Call);
  const api::Function *Entry = Logged.Entry;
  if (Entry && !Entry->IsCuda &&
      (Entry->Does == api::Action::Copy || Entry->Does == api::Action::Fill))
    return Replace.fromC(*Entry);
  if (Entry && Entry->Name == "strcpy")
    return Replace.fromStringCopy();
  if (Callee->isInStdNamespace())
    return Replace.fromAlgorithm(Callee->getName());
  return std::nullopt;
}

} // namespace cuda_tidy
