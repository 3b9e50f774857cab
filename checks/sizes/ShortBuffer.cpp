// Holds buffers to the lengths that the models of libraries give.
#include "checks/edit/Editor.h"
#include "checks/ir/Excess.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/sizes/Lengths.h"
#include "checks/sizes/Sizes.h"
#include "checks/syntax/Scope.h"
#include "checks/verdict/Wrapping.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;
using Operand = ApiCall::Operand;

const Term *sizeBehind(const Operand &Buffer) {
  const Region *Memory = Buffer.Is.region();
  return Memory ? Memory->Size : nullptr;
}

bool isShort(const Unit &Code, const Run &In, const ApiCall &Call,
             const Operand &Buffer) {
  const Term *Size = sizeBehind(Buffer);
  if (!Buffer.Needs || !Size || Size->Known == 0 || wrapsAround(*Size, {}) ||
      wrapsAround(*Buffer.Needs, {}))
    return false;
  Terms &Numbers = Code.Numbers;
  const Term *End =
      Numbers.binary(BO_Add, Buffer.Needs, Numbers.constant(Buffer.Is.Offset));
  // An index may be negative, and make up for the offset.
  if (Buffer.Is.Index)
    End = Buffer.Needs;
  if (Buffer.Needs->Known.value_or(1) <= 0)
    return false;
  // Where the allocation is at fault, that is the one mistake.
  const ApiCall *Allocation = allocationOf(In, *Buffer.Is.Target);
  return isLargerByForm(Numbers, *End, *Size) &&
         !(Allocation && sizeFault(Code, In, *Allocation)) &&
         happens(Code, In, Call.At, {Buffer.Is},
                 Numbers.binary(BO_LT, Size, End));
}

/// The count that is in bytes already, though the library multiplies it by the
/// size of an element.
const Operand *countInBytes(const ApiCall &Call, const Operand &Buffer) {
  if (!Buffer.Needs)
    return nullptr;
  const Term *Size = sizeBehind(Buffer);
  for (const Operand &Count : Call.Operands) {
    if ((Count.Role != Role::Elements && Count.Role != Role::Number) ||
        !Count.Is.Amount)
      continue;
    Product Given(*Count.Is.Amount);
    if (Given.Sizes.size() == 1 &&
        Product(*Buffer.Needs).over(Given) == Given.Sizes[0]->Known &&
        (!Size || Product(*Size).over(Given) == 1))
      return &Count;
  }
  return nullptr;
}

std::optional<Fix> countInElements(const Unit &Code, const ApiCall &Call,
                                   const Operand &Count) {
  Editor Edit(Code);
  // Only the size of the buffer shows that no more elements were meant.
  Edit.require(everyContextOf(
      Code, &Run::Calls, Call.At, [&](const Run &, const ApiCall &Same) {
        return llvm::any_of(Same.Operands, [&](const Operand &Buffer) {
          const Operand *Other = countInBytes(Same, Buffer);
          return Other && isSameText(Other->Expr, Count.Expr) &&
                 sizeBehind(Buffer) && !Buffer.Is.Offset && !Buffer.Is.Index;
        });
      }));
  const UnaryExprOrTypeTraitExpr &Size =
      *Product(*Count.Is.Amount).Sizes[0]->Size;
  const auto *Times =
      dyn_cast<BinaryOperator>(Count.Expr->IgnoreParenImpCasts());
  if (Times && Times->getOpcode() == BO_Mul)
    for (auto [Kept, Dropped] : {std::pair(Times->getLHS(), Times->getRHS()),
                                 std::pair(Times->getRHS(), Times->getLHS())})
      if (Dropped->IgnoreParenImpCasts() == &Size &&
          !isa<BinaryOperator>(Kept->IgnoreImpCasts())) {
        Edit.replace(*Count.Expr, Edit.text(*Kept));
        return Edit.finish(FixKind::CountInElements);
      }
  // In a template the type may be another in the next instance.
  Edit.require(!Call.At.In->Function->getTemplateInstantiationPattern());
  std::string Type =
      Edit.need(spellType(Code, Size.getTypeOfArgument(), *Count.Expr));
  Edit.replace(*Count.Expr,
               Edit.operand(*Count.Expr, Precedence::Multiplicative) +
                   " / sizeof(" + StringRef(Type).rtrim().str() + ")");
  return Edit.finish(FixKind::CountInElements);
}

Warning reportCount(const Unit &Code, const ApiCall &Call,
                    const Operand &Count) {
  Warning Found{
      Count.Expr->getSourceRange(),
      llvm::formatv("{0} counts bytes, but {1} needs a number of elements; it "
                    "goes over {2} times as many",
                    quote(Code, *Count.Expr), Call.Entry->Name,
                    *Product(*Count.Is.Amount).Sizes[0]->Known)};
  Found.Repair = countInElements(Code, Call, Count);
  Found.Advice = "give the number of elements";
  return Found;
}

Warning reportShort(const Unit &Code, const ApiCall &Call,
                    const Operand &Buffer) {
  std::string Sizes;
  if (Buffer.Needs->Known && sizeBehind(Buffer)->Known)
    Sizes = llvm::formatv(
        " ({0} bytes{1}, in a buffer of {2})", *Buffer.Needs->Known,
        Buffer.Is.Offset ? " from an offset" : "", *sizeBehind(Buffer)->Known);
  Warning Found{Buffer.Expr->getSourceRange(),
                llvm::formatv("{0} goes beyond the end of {1}{2}; it fails or "
                              "overruns the buffer",
                              Call.Entry->Name, quote(Code, *Buffer.Expr),
                              Sizes)};
  Found.Advice = "enlarge the buffer, or check the dimensions";
  return Found;
}

} // namespace

void findShortBuffers(const Unit &Code, const Run &In, Warnings &Found) {
  for (const ApiCall &Call : In.Calls)
    for (const Operand &Buffer : Call.Operands) {
      const Operand *Count = countInBytes(Call, Buffer);
      if (Count && !sizeBehind(Buffer) ? !happens(Code, In, Call)
                                       : !isShort(Code, In, Call, Buffer))
        continue;
      Found.push_back(Count ? reportCount(Code, Call, *Count)
                            : reportShort(Code, Call, Buffer));
      if (sizeBehind(Buffer))
        noteOrigin(Code, Buffer.Is, Call.At, Found.back());
      break;
    }
}

} // namespace cuda_tidy
