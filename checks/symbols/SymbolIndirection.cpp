#include "checks/edit/DeviceHeap.h"
#include "checks/edit/NewNames.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/Mentions.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Uses.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

static bool anySizeOf(const Term *Count,
                      llvm::function_ref<bool(QualType)> Test) {
  return Count && (Count->Size ? Test(Count->Size->getTypeOfArgument())
                               : anySizeOf(Count->Left, Test) ||
                                     anySizeOf(Count->Right, Test));
}

/// Whether the copy is meant for the array that a symbol of this type points
/// to.
static bool meansArray(const ASTContext &AST, const ApiCall &Event,
                       QualType Pointer) {
  QualType Element = Pointer->getPointeeType();
  auto IsElement = [&](QualType Type) {
    return AST.hasSameUnqualifiedType(Type, Element);
  };
  auto IsPointer = [&](QualType Type) {
    return Type->isPointerType() && !IsElement(Type);
  };
  QualType Buffer =
      Event.argument(dataRole(*Event.Entry))->IgnoreParenCasts()->getType();
  QualType Data = Buffer->isArrayType() ? AST.getBaseElementType(Buffer)
                                        : Buffer->getPointeeType();
  const Term *Bytes = Event.value(Role::Bytes).Amount;
  // Given a pointer to move, at most the size or the `&` is wrong.
  if (Data.isNull() || IsPointer(Data) || anySizeOf(Bytes, IsPointer))
    return false;

  int64_t Width = AST.getTypeSizeInChars(Pointer).getQuantity();
  std::optional<int64_t> Size = Event.value(Role::Bytes).known();
  if (Size > Width || Event.value(Role::Offset).known() >= Width)
    return true;
  // Bytes can hold an address.
  if (Element->isVoidType() || (Element->isCharType() && Size == Width))
    return false;
  // So can an integer such as uintptr_t, unless it is spelled like the
  // elements.
  if (Data->isIntegerType() && Size == Width &&
      AST.getTypeSizeInChars(Data).getQuantity() == Width)
    return Data.getLocalUnqualifiedType() == Element.getLocalUnqualifiedType();
  return IsElement(Data) || anySizeOf(Bytes, IsElement);
}

/// Whether the pointer is set from the first bytes of a device array, where the
/// address of that array was meant.
static bool lacksAmpersand(const ASTContext &AST, const ApiCall &Event,
                           QualType Pointer) {
  const Expr *Source = Event.argument(Role::Source);
  std::optional<int64_t> Kind = Event.value(Role::Kind).known();
  return Source && Event.value(Role::Source).space() == Space::Device &&
         Kind == llvm::to_underlying(api::CopyKind::HostToDevice) &&
         AST.hasSimilarType(Source->IgnoreParenCasts()->getType(), Pointer) &&
         anySizeOf(Event.value(Role::Bytes).Amount,
                   [&](QualType Type) {
                     return AST.hasSimilarType(Type, Pointer);
                   }) &&
         Event.value(Role::Bytes).known() ==
             AST.getTypeSizeInChars(Pointer).getQuantity();
}

/// Whether anything but a symbol copy of the array could set the pointer.
static bool mayBeSet(const Unit &Code, const VarDecl &Variable,
                     const llvm::DenseSet<const Stmt *> &ArrayCopies) {
  const Expr *Initial = Variable.getAnyInitializer();
  return (Initial && !Initial->isNullPointerConstant(
                         Code.AST, Expr::NPC_NeverValueDependent)) ||
         !allUsesInView(Code, Variable) ||
         mayHaveUnseenMentions(Code, Variable) ||
         llvm::any_of(mentionsOf(Code, Variable), [&](const Mention &Use) {
           return Use.Is != Mention::Read && Use.Is != Mention::Unevaluated &&
                  !ArrayCopies.contains(Use.By);
         });
}

static std::optional<Fix> copyThrough(const Unit &Code, const SymbolCall &Call,
                                      const VarDecl &Variable) {
  Editor Edit(Code);
  const Expr &Symbol = *Call.Symbol;
  Edit.require(Call.TakesReference && canHoist(Code, *Call.Expr) &&
               !hasSideEffects(Code, Symbol) &&
               !mayPointToDeviceHeap(Code, Symbol.getType()));
  std::string Name = freshName(Code, Variable.getName(), "pointer", Symbol);
  QualType Element = Symbol.getType()->getPointeeType();
  Edit.insertBefore(
      *Call.Expr,
      {declarePointer(Code,
                      Element.isNull() ? Code.AST.VoidTy
                                       : Element.getUnqualifiedType(),
                      Name, "void *", Symbol),
       Edit.checked(download(Edit.text(Symbol), Name, ""), *Call.Expr)});
  makePlainCopy(Edit, Call, Name);
  return Edit.finish(FixKind::CopyThroughSymbol);
}

void checkSymbolIndirection(const Unit &Code, Warnings &Out) {
  struct Finding {
    const SymbolCall &Call;
    const VarDecl &Variable;
    bool IsAlways;
  };
  std::vector<SymbolCall> Calls = symbolCalls(Code);
  std::vector<Finding> Findings;
  llvm::DenseSet<const Stmt *> ArrayCopies;
  for (const SymbolCall &Call : Calls) {
    if (Call.Entry->Does != api::Action::Copy)
      continue;
    const VarDecl *Meant = nullptr;
    bool IsAlways = true;
    for (const ApiCall *Event : Call.Events) {
      const Region *Target = Event->value(Role::Symbol).region();
      const auto *Variable = Target && Target->Is == Region::Variable
                                 ? dyn_cast_or_null<VarDecl>(Target->Decl)
                                 : nullptr;
      bool IsPointer = Variable && isSymbol(Code, *Variable) &&
                       Variable->getType()->isObjectPointerType();
      if (IsPointer && meansArray(Code.AST, *Event, Variable->getType()))
        Meant = Variable;
      else
        IsAlways = false;
      if (IsPointer && lacksAmpersand(Code.AST, *Event, Variable->getType())) {
        const Expr &Source = *Call.argument(Role::Source);
        Warning &Found = Out.emplace_back(
            Warning{Source.getSourceRange(),
                    "the pointer '" + Variable->getNameAsString() +
                        "' is set from the first bytes of the array at " +
                        quote(Code, Source) + ", and not to its address"});
        Found.Advice = "to copy the pointer, pass its address with '&'";
      }
    }
    if (Meant) {
      Findings.push_back({Call, *Meant, IsAlways});
      ArrayCopies.insert(Call.Expr);
    }
  }

  for (auto [Call, Variable, IsAlways] : Findings) {
    std::string Name = "'" + Variable.getNameAsString() + "'";
    Warning Found{Call.Symbol->getSourceRange(),
                  "'" + Call.Entry->Name.str() +
                      (isUpload(*Call.Entry) ? "' writes" : "' reads") +
                      " the pointer " + Name +
                      " itself and not the array that it points to"};
    Found.Notes.push_back(
        {Variable.getLocation(), Name + " is declared here as a pointer"});
    if (!mayBeSet(Code, Variable, ArrayCopies)) {
      Found.Advice = "nothing sets " + Name +
                     ": allocate the array, copy it with "
                     "cudaMemcpy, and copy its address to the variable";
    } else {
      Found.Advice = "fetch the pointer with cudaMemcpyFromSymbol, then copy "
                     "the array with cudaMemcpy";
      if (IsAlways)
        Found.Repair = copyThrough(Code, Call, Variable);
    }
    Out.push_back(std::move(Found));
  }
}

} // namespace cuda_tidy
