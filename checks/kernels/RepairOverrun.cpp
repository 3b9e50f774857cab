#include "checks/kernels/RepairOverrun.h"
#include "checks/edit/Editor.h"
#include "checks/ir/Polynomial.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Types.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Change makes the question about an overrun what it would be after an edit.
bool ends(const Overruns &Found,
          llvm::function_ref<void(const Overrun &, Question &)> Change) {
  return llvm::none_of(Found.All, [&](const Overrun &Each) {
    // Other rounds and calls of the statement must be mended too.
    return llvm::any_of(Found.Through.Accesses, [&](const Access *Use) {
      if (Use->At.Stmt != Each.Use->At.Stmt ||
          Use->Pointer.region() != Each.Use->Pointer.region())
        return false;
      Question Asked = leaves(Found.Code, *Use, Each.Size);
      Change({Use, Each.Size, Each.IsSizeImplied, {}}, Asked);
      return Found.Inputs.withAnySizes(Asked, Each.Size).has_value();
    });
  });
}

/// Stricter gives the condition that a branch at the statement would have.
bool endsWithStricter(const Overruns &Found, const Stmt *At,
                      llvm::function_ref<const Term *(const Term &)> Stricter) {
  return ends(Found, [&](const Overrun &Each, Question &Asked) {
    for (const BranchCondition &Taken : Found.Through.inKernel(Each.Use->At))
      if (const Term *New = Taken.At == At && Taken.Condition
                                ? Stricter(*Taken.Condition)
                                : nullptr)
        Asked.Given.push_back(New);
  });
}

bool isNegation(const Term &Condition) {
  return Condition.is(BO_EQ) && Condition.Right->Known == 0;
}

std::optional<Fix> excludeLimit(const Overruns &Found,
                                const BranchCondition &Taken) {
  const auto *Test = dyn_cast_if_present<BinaryOperator>(testOf(Taken));
  auto Strict = [&](const Term &Condition) -> const Term * {
    return isNegation(Condition) && Condition.Left->is(BO_LT)
               ? Found.Code.Numbers.binary(BO_LT, Condition.Left->Right,
                                           Condition.Left->Left)
               : nullptr;
  };
  // `i >= 0` is no limit of the buffer's.
  if (!Test || !Test->isRelationalOp() || !Strict(*Taken.Condition) ||
      evaluate(*offsetOf(Found.Code.Numbers, Found.first().Use->Pointer),
               Found.first().Values) < 0 ||
      !endsWithStricter(Found, Taken.At, Strict))
    return std::nullopt;
  Editor Edit(Found.Code);
  BinaryOperatorKind Old = Test->getOpcode();
  Edit.replace(SourceRange(Test->getOperatorLoc()), Old == BO_LE   ? "<"
                                                    : Old == BO_LT ? "<="
                                                    : Old == BO_GE ? ">"
                                                                   : ">=");
  return Edit.finish(FixKind::ExcludeLimit);
}

std::optional<Fix> requireBothBounds(const Overruns &Found,
                                     const BranchCondition &Taken) {
  const auto *Logical = dyn_cast_if_present<BinaryOperator>(Taken.At);
  // The paths that have met are `a`, and `!a && b`.
  auto Both = [&](const Term &Either) -> const Term * {
    if (!Either.is(BO_LOr) ||
        Either.Left->is(BO_LAnd) == Either.Right->is(BO_LAnd))
      return nullptr;
    bool IsFirst = Either.Right->is(BO_LAnd);
    return Found.Code.Numbers.both(
        IsFirst ? Either.Left : Either.Right,
        (IsFirst ? Either.Right : Either.Left)->Right);
  };
  if (!Logical || !Both(*Taken.Condition) ||
      !endsWithStricter(Found, Logical, Both))
    return std::nullopt;
  Editor Edit(Found.Code);
  Edit.replace(SourceRange(Logical->getOperatorLoc()),
               Logical->getOpcode() == BO_LOr ? "&&" : "||");
  return Edit.finish(FixKind::RequireBothBounds);
}

/// The index, if the access is to the element that a term chooses.
const Term *elementOf(const Access &Use) {
  const Term *Index = Use.Pointer.Index;
  return Index && Index->is(BO_Mul) &&
                 Index->Right->Known == Use.Pointer.Stride &&
                 Use.Pointer.Offset >= 0 &&
                 Use.Pointer.Offset < Use.Pointer.Stride
             ? Index->Left
             : nullptr;
}

/// The kernel's own variable that indexes the access.
const VarDecl *indexVariable(const Overruns &Found, const Access &Use) {
  const Stmt *Written = Use.At.Stmt;
  for (const Handoff *Step = Use.Pointer.Passed;
       Step && Step->Callee->Caller->OnDevice; Step = Step->Previous)
    Written = Step->Argument->IgnoreParenImpCasts();
  while (const auto *Member = dyn_cast<MemberExpr>(Written))
    Written = Member->getBase()->IgnoreParenImpCasts();
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Written);
  const VarDecl *Variable =
      Element ? namedVariable(*Element->getIdx()) : nullptr;
  const DeclStmt *Declaration = Variable ? declarationOf(*Variable) : nullptr;
  return Declaration &&
                 Found.Code.Index.parent(Declaration) ==
                     Found.Through.kernel().getBody() &&
                 isStable(Found.Code, *Variable)
             ? Variable
             : nullptr;
}

std::optional<Fix> addGuard(const Overruns &Found) {
  const Pass &Through = Found.Through;
  const Term *Element = elementOf(*Found.first().Use);
  const VarDecl *Index = indexVariable(Found, *Found.first().Use);
  std::optional<size_t> Position = elementCount(Found);
  // A thread that returns would skip a barrier, or work that it has elsewhere.
  if (!Element || !Index || !Position || !Through.Barriers.empty() ||
      llvm::any_of(Through.Accesses, [&](const Access *Use) {
        return Use->Writes && Use->Pointer.Target &&
               (Use->Pointer.Target->Is != Region::Variable ||
                isShared(*Use->Pointer.Target)) &&
               llvm::none_of(Found.All,
                             [&](const Overrun &Each) {
                               return Each.Use->At.Stmt == Use->At.Stmt;
                             }) &&
               Use->Bound !=
                   &Through.Started->Arguments[*Position].Amount->bare();
      }))
    return std::nullopt;
  const Term *IsInside = Found.Code.Numbers.binary(
      BO_LT, Element, Through.Started->Arguments[*Position].Amount);
  if (!ends(Found, [&](const Overrun &, Question &Asked) {
        Asked.Given.push_back(IsInside);
      }))
    return std::nullopt;
  const ParmVarDecl &Count =
      *Through.kernel().getDefinition()->getParamDecl(*Position);
  Editor Edit(Found.Code);
  Edit.require(Count.getIdentifier() && isStable(Found.Code, Count));
  Edit.insertAfter(*declarationOf(*Index),
                   {"if (" + Index->getNameAsString() +
                    " >= " + Count.getNameAsString() + ") return;"});
  return Edit.finish(FixKind::AddGuard);
}

/// The position of the one argument that is the first buffer's size, once it is
/// multiplied by this.
std::optional<size_t> argumentTimes(const Overruns &Found, int64_t Factor) {
  Terms &Numbers = Found.Code.Numbers;
  std::optional<size_t> Only;
  const FunctionDecl &Kernel = Found.Through.kernel();
  for (auto [Position, Given] :
       llvm::enumerate(Found.Through.Started->Arguments))
    if (Given.Amount && Position < Kernel.getNumParams() &&
        Kernel.getParamDecl(Position)->getType()->isIntegerType() &&
        Polynomial(
            *Numbers.binary(BO_Mul, Given.Amount, Numbers.constant(Factor))) ==
            Polynomial(*Found.first().Size) &&
        std::exchange(Only, Position))
      return std::nullopt;
  return Only;
}

} // namespace

std::optional<size_t> elementCount(const Overruns &Found) {
  return argumentTimes(Found, Found.first().elementSize());
}

std::optional<size_t> byteCountAsBound(const Overruns &Found) {
  std::optional<size_t> Position = argumentTimes(Found, 1);
  return Position && Found.first().elementSize() > 1 &&
                 Found.first().Use->Bound ==
                     &Found.Through.Started->Arguments[*Position].Amount->bare()
             ? Position
             : std::nullopt;
}

std::optional<Fix> sharedSizeInBytes(const Overruns &Found) {
  const Overrun &First = Found.first();
  Site Given = configuration(*Found.Through.Started, api::Role::SharedBytes);
  QualType Element = pointee(First.Use->Pointer.Target->Decl->getType());
  Terms &Numbers = Found.Code.Numbers;
  const Term *Scaled = Numbers.binary(
      BO_Mul, First.Size, Numbers.constant(sizeOf(Found.Code.AST, Element)));
  if (!Given || First.Size->any([](const Term &Part) {
        return Part.Is == Term::SizeOf;
      }) ||
      !ends(Found, [&](const Overrun &Each, Question &Asked) {
        if (Each.Size == First.Size)
          Asked = leaves(Found.Code, *Each.Use, Scaled);
      }))
    return std::nullopt;
  Editor Edit(Found.Code);
  Edit.replace(expression(Given),
               Edit.operand(expression(Given), Precedence::Multiplicative) +
                   " * sizeof(" +
                   Edit.need(spellType(Found.Code, Element.getUnqualifiedType(),
                                       *Given.Stmt)) +
                   ")");
  return Edit.finish(FixKind::SharedSizeInBytes);
}

std::optional<Fix> boundInElements(const Overruns &Found, size_t Position) {
  const Launch &Started = *Found.Through.Started;
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt);
  const Overrun &First = Found.first();
  const auto *Buffer =
      llvm::find_if(Started.Arguments, [&](const Value &Given) {
        return Given.region() == First.Use->Pointer.region();
      });
  if (!Call || Buffer == Started.Arguments.end())
    return std::nullopt;
  Terms &Numbers = Found.Code.Numbers;
  const Term *Count =
      Numbers.binary(BO_Div, First.Size, Numbers.constant(First.elementSize()));
  const Expr &Pointer = *Call->getArg(Buffer - Started.Arguments.begin()),
             &Bound = *Call->getArg(Position);
  Editor Edit(Found.Code);
  Edit.require(sizeOf(Found.Code.AST, pointee(Pointer.getType())) ==
                   First.elementSize() &&
               ends(Found, [&](const Overrun &Each, Question &Asked) {
                 if (const Term *Element = elementOf(*Each.Use);
                     Element && Each.Use->Bound == First.Use->Bound)
                   Asked.Given.push_back(Numbers.binary(BO_LT, Element, Count));
               }));
  Edit.replace(Bound, Edit.operand(Bound, Precedence::Multiplicative) +
                          " / sizeof(" + Edit.pointeeTypeOf(Pointer) + ")");
  return Edit.finish(FixKind::BoundInElements);
}

std::optional<Fix> repairGuard(const Overruns &Found) {
  for (const BranchCondition &Taken :
       Found.Through.inKernel(Found.first().Use->At))
    for (auto *Repair : {excludeLimit, requireBothBounds})
      if (std::optional<Fix> Made =
              Taken.Condition ? Repair(Found, Taken) : std::nullopt)
        return Made;
  return addGuard(Found);
}

} // namespace cuda_tidy
