#include "checks/ir/Polynomial.h"
#include "checks/kernels/Expected.h"
#include "checks/kernels/Wording.h"
#include "checks/queries/PathNotes.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The widest load or store that a thread makes, in bytes. Allocations and the
/// launch's shared memory start at a multiple of it.
constexpr int64_t WidestAccess = 16;

/// The type that a load or store moves; null for the arguments of most calls.
QualType typeMoved(const Access &Use) {
  const auto *Place = dyn_cast<Expr>(Use.At.Stmt);
  if (!Place || !Use.Bytes)
    return {};
  return Place->isGLValue() ? Place->getType()
                            : Place->getType()->getPointeeType();
}

int64_t alignmentOf(const ASTContext &AST, const Access &Use, QualType Type) {
  int64_t Needed =
      std::min(AST.getTypeAlignInChars(Type).getQuantity(), WidestAccess);
  // A member of a packed struct needs no more than the struct.
  for (const auto *Member = dyn_cast<MemberExpr>(Use.At.Stmt); Member;
       Member = dyn_cast<MemberExpr>(Member->getBase()->IgnoreParenImpCasts()))
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      Needed = std::min(Needed, AST.getDeclAlign(Field).getQuantity());
  return Needed;
}

/// What the start of the memory is known to be a multiple of.
int64_t alignmentOfStart(const ASTContext &AST, const Region &Memory) {
  if (isDynamicShared(Memory) ||
      (Memory.Is == Region::Allocation && Memory.Allocator &&
       isCudaFamily(Memory.From)))
    return WidestAccess;
  // A local may live in registers, where it has no address.
  const auto *Variable = dyn_cast_if_present<VarDecl>(Memory.Decl);
  return Memory.Is == Region::Variable && Variable &&
                 Variable->hasGlobalStorage()
             ? AST.getDeclAlign(Variable).getQuantity()
             : 1;
}

/// Intent: code that looks at an address has chosen the way that suits it.
bool testsAddress(const Access &Use) {
  return llvm::any_of(branches(Use.At.Path), [](const BranchCondition &Taken) {
    return Taken.Condition && Taken.Condition->any([](const Term &Part) {
      return Part.Is == Term::Symbol && Part.has(Origin::Address) &&
             Part.Range.Lo < 0;
    });
  });
}

Warning report(const Unit &Code, const Pass &Through, const Access &Use,
               int64_t Alignment, const Witness &Values) {
  Warning Report{Use.At.Stmt->getSourceRange()};
  Wording Words(Through, Values, Report);
  // The launch is at fault if the pointer that it passes is misaligned already.
  if (const auto *Call = dyn_cast<CUDAKernelCallExpr>(Through.Started->At.Stmt))
    for (auto [Given, Argument] :
         llvm::zip(Through.Started->Arguments, Call->arguments()))
      if (Given.region() == Use.Pointer.region() &&
          evaluate(*offsetOf(Code.Numbers, Given), Values).value_or(0) %
                  Alignment !=
              0)
        Report = {Argument->getSourceRange(),
                  "",
                  {{Use.At.Stmt->getBeginLoc(), "accessed here"}}};
  Report.Text = Words.arguments();
  Report.Text += Words.threadInGrid();
  Report.Text += llvm::formatv(
      " {0} a '{1}' at byte {2} of its buffer", Use.Writes ? "writes" : "reads",
      typeMoved(Use).getUnqualifiedType().getAsString(
          Code.AST.getPrintingPolicy()),
      Words.number(
          "offset",
          evaluate(*offsetOf(Code.Numbers, Use.Pointer), Values).value_or(0)));
  Report.Text += ", which is no multiple of " +
                 Words.number("alignment", Alignment) +
                 "; the kernel stops with a misaligned address";
  noteOrigin(Code, Use.Pointer, Use.At, Report);
  Words.noteLaunch();
  Report.Advice = "round the offset up to a multiple of the alignment, or use "
                  "a narrower type";
  return Report;
}

} // namespace

void checkMisalignedAccess(const Unit &Code, Warnings &Found) {
  Terms &Numbers = Code.Numbers;
  for (const Pass &Through : passesOf(Code)) {
    std::optional<Expected> Inputs;
    for (const Access *Use : Through.Accesses) {
      const Region *Memory = Use->Pointer.region();
      QualType Type = typeMoved(*Use);
      if (!Memory || Type.isNull() || Type->isIncompleteType() ||
          !Through.hasLaunch())
        continue;
      int64_t Alignment = std::min(alignmentOf(Code.AST, *Use, Type),
                                   alignmentOfStart(Code.AST, *Memory));
      // Most pointers move by whole elements.
      if (const Value &At = Use->Pointer;
          At.Stride && At.Stride % Alignment == 0 && At.Offset % Alignment == 0)
        continue;
      const Term *Offset = offsetOf(Code.Numbers, Use->Pointer);
      if (Polynomial(*Offset).commonFactor() % Alignment == 0 ||
          Offset->has(Origin::Address) || testsAddress(*Use))
        continue;
      Question Asked{Use->At.Path,
                     Numbers.truth(Numbers.binary(
                         BO_Rem, Offset, Numbers.constant(Alignment)))};
      if (Use->Guard)
        Asked.Given.push_back(Use->Guard);
      if (!Inputs)
        Inputs.emplace(Code, Through);
      if (std::optional<Witness> Values =
              Inputs->withAnySizes(Asked, nullptr)) {
        Found.push_back(report(Code, Through, *Use, Alignment, *Values));
        break;
      }
    }
  }
}

} // namespace cuda_tidy
