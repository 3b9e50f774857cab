#include "checks/lifetimes/Releases.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {

Mismatch mismatchOf(const Release &Freed) {
  const Value &Pointer = Freed.Pointer;
  Family From = Pointer.family();
  if (Pointer.Is != Value::Pointer || Pointer.space() == Space::Symbol ||
      Freed.As == Family::Unknown ||
      (!isCudaFamily(Freed.As) && !isCudaFamily(From)))
    return Mismatch::None;
  // The first field or element of an allocation shares its address.
  if (From == Freed.As && !Pointer.isInterior())
    return Mismatch::None;
  if (Pointer.AddressOf && Pointer.space() != Space::Device) {
    const Expr *Object = Pointer.AddressOf->getSubExpr()->IgnoreParens();
    if (Object->getType()->isPointerType() &&
        (From != Family::Unknown || isa<DeclRefExpr, MemberExpr>(Object)))
      return Mismatch::PointerAddress;
  }
  if (From == Family::Unknown)
    return Mismatch::None;
  return From == Freed.As ? Mismatch::Interior : Mismatch::WrongFamily;
}

StringRef matchingRelease(const Region &Memory) {
  if (const api::Function *Entry = api::deallocator(Memory.From))
    return Entry->Name;
  if (Memory.From != Family::New)
    return "";
  const auto *New = dyn_cast_if_present<CXXNewExpr>(Memory.Origin.Stmt);
  return New && New->isArray() ? "delete[]" : "delete";
}

} // namespace cuda_tidy
