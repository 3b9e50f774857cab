#include "checks/edit/Editor.h"
#include "checks/pointers/HostPointer.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// Whether a launch can take a copy of it that behaves like the original.
bool fitsInArguments(const Unit &Code, QualType Type) {
  // All the arguments of a kernel share 4 KiB.
  constexpr int64_t Limit = 2048;
  int64_t Size = sizeOf(Code.AST, Type);
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  return Size > 0 && Size <= Limit && !Type->isArrayType() &&
         Type.isTriviallyCopyableType(Code.AST) &&
         (!Record || Record->hasSimpleCopyConstructor());
}

/// Whether the code around a use of an object only reads it.
bool onlyReads(const Unit &Code, const Expr &Object) {
  const Stmt *Parent = Code.Index.parent(&Object);
  if (const auto *Member = dyn_cast_if_present<MemberExpr>(Parent)) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
    return Method ? Method->isConst() : onlyReads(Code, *Member);
  }
  if (const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Parent)) {
    QualType To =
        Cast->isGLValue() ? Cast->getType() : pointee(Cast->getType());
    return Cast->getCastKind() == CK_LValueToRValue ||
           (!To.isNull() && To.isConstQualified()) || onlyReads(Code, *Cast);
  }
  if (isa_and_present<ParenExpr, ArraySubscriptExpr>(Parent))
    return onlyReads(Code, *cast<Expr>(Parent));
  return Object.getType().isConstQualified();
}

/// Whether the host may copy the argument: it is not behind a pointer or a
/// reference, which could lead to the device.
bool isOnHost(const Unit &Code, const Expr &Argument) {
  const Expr *Object = Argument.IgnoreParenImpCasts();
  for (const MemberExpr *Member;
       (Member = dyn_cast<MemberExpr>(Object)) && !Member->isArrow();)
    Object = Member->getBase()->IgnoreParenImpCasts();
  const VarDecl *Variable = namedVariable(*Object);
  return Object->isPRValue() ||
         (Variable && !Variable->getType()->isReferenceType() &&
          Code.Declared.spaceOf(*Variable) == Space::Pageable);
}

/// The lambda through whose captured `this` the device makes the access.
const LambdaExpr *capturingLambda(const Unit &Code, const Access &Use) {
  // An access through a member pointer is no access to the object.
  auto LoadsPointer =
      implicitCastExpr(hasCastKind(CK_LValueToRValue), hasType(isAnyPointer()));
  auto InObject = stmt(hasNode(cxxThisExpr()), unless(hasNode(LoadsPointer)));
  for (const Frame *In = Use.At.In; In && In->OnDevice; In = In->Caller) {
    const LambdaExpr *Found = lambdaOf(*In->Function);
    if (!Found)
      continue;
    const Stmt *Through = seenFrom(In, Use.At).Stmt;
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Through))
      Through = Call->getImplicitObjectArgument();
    if (isMatch(InObject, Through, Code.AST))
      return Found;
  }
  return nullptr;
}

} // namespace

std::optional<Fix> passByValue(const Unit &Code, const HostUse &Use) {
  const auto *Launch =
      dyn_cast_if_present<CUDAKernelCallExpr>(Use.first().Launch.Stmt);
  const FunctionDecl *Kernel = Launch ? Launch->getDirectCallee() : nullptr;
  const Frame *Running = Use.first().At.In;
  Kernel = Kernel ? Kernel->getDefinition() : nullptr;
  if (!Kernel || Use.writes())
    return std::nullopt;
  while (Running->Caller && Running->Caller->OnDevice)
    Running = Running->Caller;
  const ParmVarDecl *Parameter = nullptr;
  for (const Handoff *Step = Use.first().Pointer.Passed; Step;
       Step = Step->Previous)
    for (auto [Each, Argument] :
         llvm::zip(Kernel->parameters(), Launch->arguments()))
      if (Step->Callee == Running && Step->Argument &&
          Step->Argument->IgnoreParenImpCasts() ==
              Argument->IgnoreParenImpCasts())
        Parameter = Each;
  if (!Parameter || !Parameter->getType()->isLValueReferenceType())
    return std::nullopt;

  Editor Edit(Code);
  Edit.require(Kernel->getTemplateSpecializationKind() == TSK_Undeclared ||
               Kernel->getTemplateSpecializationKind() ==
                   TSK_ImplicitInstantiation);
  for (const Expr *Name : Code.Index.uses(Parameter))
    Edit.require(onlyReads(Code, *Name));
  for (const Expr *Call : Edit.need(allCalls(Code, *Kernel))) {
    const Expr *Argument = argumentFor(*Call, *Parameter);
    Edit.require(Argument && (Argument->isInstantiationDependent() ||
                              (fitsInArguments(Code, Argument->getType()) &&
                               (Call == Launch || isOnHost(Code, *Argument)))));
  }
  for (const ParmVarDecl *Written : writtenDeclarations(*Parameter)) {
    auto Reference = Written->getTypeSourceInfo()
                         ->getTypeLoc()
                         .getAs<LValueReferenceTypeLoc>();
    if (!Reference || Reference.getAmpLoc().isMacroID())
      return std::nullopt;
    // `T&name` needs a blank in its place.
    SourceLocation Amp = Reference.getAmpLoc();
    const char *Text = Code.AST.getSourceManager().getCharacterData(Amp);
    bool Separates = !isWhitespace(Text[-1]) && isAsciiIdentifierStart(Text[1]);
    Edit.replace(CharSourceRange::getCharRange(Amp, Amp.getLocWithOffset(1)),
                 Separates ? " " : "");
  }
  return Edit.finish(FixKind::PassByValue);
}

std::optional<Fix> captureObject(const Unit &Code, const HostUse &Use) {
  const LambdaExpr *Lambda = capturingLambda(Code, Use.first());
  if (!Lambda || Use.writes() || !Code.AST.getLangOpts().CPlusPlus17)
    return std::nullopt;
  Editor Edit(Code);
  for (const BoundNodes &Each :
       allMatches(cxxThisExpr().bind("this"), Lambda->getBody(), Code.AST)) {
    const Expr &This = *Each.getNodeAs<Expr>("this");
    Edit.require(fitsInArguments(Code, This.getType()->getPointeeType()) &&
                 onlyReads(Code, This));
  }
  for (const LambdaCapture &Capture : Lambda->captures()) {
    if (Capture.getCaptureKind() != LCK_This)
      continue;
    if (Capture.isExplicit())
      Edit.prepend(Capture.getLocation(), "*");
    else
      Edit.append(Lambda->getCaptureDefaultLoc(), ", *this");
  }
  return Edit.finish(FixKind::CaptureObject);
}

} // namespace cuda_tidy
