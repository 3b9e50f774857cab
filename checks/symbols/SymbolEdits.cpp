#include "checks/symbols/SymbolEdits.h"
#include "checks/edit/NewNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cuda_tidy {

using api::Role;

std::string offsetOf(Editor &Edit, const Path &Part) {
  if (Part.isAtStart())
    return {};
  const ASTContext &AST = Edit.Code.AST;
  llvm::SmallVector<std::string> Terms;
  // The path so far with every index 0, and its tail from the first field on.
  std::string Zero = Edit.text(*Part.Root), Designator;
  std::optional<std::string> Record;
  QualType Current = Part.Root->getType();
  bool IsReinterpreted = false;
  for (const Path::Step &Each : Part.Steps) {
    Edit.require(!IsReinterpreted || Each.IsArithmetic);
    if (Each.Field) {
      Edit.require(!Each.Field->isBitField());
      if (!Record) {
        Record = spellType(Edit.Code, Current.getUnqualifiedType(), *Part.Root);
        // A comma would split the macro's argument.
        if (!Record || StringRef(*Record).contains(',')) {
          Edit.require(&Each == Part.Steps.begin());
          Record = "decltype(" + Zero + ")";
        }
      }
    }
    std::string Selector =
        Each.Field ? "." + Each.Field->getNameAsString() : "[0]";
    if (!Each.IsArithmetic && Selector != ".") {
      Zero += Selector;
      Designator += Record ? Selector : "";
    }
    IsReinterpreted |=
        Each.IsArithmetic && !AST.hasSameUnqualifiedType(Each.Type, Current);
    Current = Each.Type;
    if (!Each.Index || constantValue(AST, *Each.Index) == 0)
      continue;
    std::string Term = Edit.operand(*Each.Index, Precedence::Multiplicative);
    if (!IsReinterpreted)
      Term += " * sizeof(" + Zero + ")";
    else if (!Each.Type->isCharType())
      Term += " * sizeof(" +
              Edit.need(spellType(Edit.Code, Each.Type, *Part.Root)) + ")";
    Terms.push_back(Term);
  }
  if (!Designator.empty())
    Terms.push_back(
        formatv("offsetof({0}, {1})", *Record, Designator.substr(1)));
  return llvm::join(Terms, " + ");
}

std::string declarePointer(const Unit &Code, QualType Pointee, StringRef Name,
                           StringRef Fallback, const Stmt &At) {
  std::optional<std::string> Type = spellType(Code, Pointee, At);
  if (!Type || Pointee->isArrayType())
    return formatv("{0} {1};", Fallback, Name);
  return declare(*Type, ("*" + Name).str()) + ";";
}

static std::string sizeAndOffset(StringRef Host, StringRef Offset) {
  return formatv("sizeof({0}){1}{2}", Host, Offset.empty() ? "" : ", ", Offset);
}

std::string upload(StringRef Symbol, StringRef Host, StringRef Offset) {
  return formatv("cudaMemcpyToSymbol({0}, &{1}, {2})", Symbol, Host,
                 sizeAndOffset(Host, Offset));
}

std::string download(StringRef Symbol, StringRef Host, StringRef Offset) {
  return formatv("cudaMemcpyFromSymbol(&{1}, {0}, {2})", Symbol, Host,
                 sizeAndOffset(Host, Offset));
}

SourceLocation inMacroBody(const Unit &Code, const SymbolCall &Call,
                           SourceLocation Token, ArrayRef<SymbolCall> All) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation End = Call.Expr->getRParenLoc();
  // Step out of the arguments of a checking macro.
  for (SourceLocation *Each : {&Token, &End})
    while (Sources.isMacroArgExpansion(*Each))
      *Each = Sources.getImmediateSpellingLoc(*Each);
  const auto *First = llvm::find_if(All, [&](const SymbolCall &Other) {
    return Sources.getSpellingLoc(Other.Expr->getRParenLoc()) ==
           Sources.getSpellingLoc(End);
  });
  if (!Token.isMacroID() ||
      Sources.getFileID(Token) != Sources.getFileID(End) ||
      Sources.isInSystemMacro(Token) ||
      First->Expr->getRParenLoc() != Call.Expr->getRParenLoc())
    return {};
  return Sources.getSpellingLoc(Token);
}

void makePlainCopy(Editor &Edit, const SymbolCall &Call, StringRef Pointer) {
  const api::Function *Plain = api::plainForm(*Call.Entry);
  if (!Plain)
    return Edit.spoil();
  Edit.replaceCallee(*Call.Expr, Plain->Name);
  const Expr *Offset = written(Call, Role::Offset);
  // That mistake is repaired first.
  Edit.require(!Offset || !api::isCopyKind(*Offset));
  if (Offset && constantValue(Edit.Code.AST, *Offset) != 0)
    Edit.replace(*Call.Symbol,
                 formatv("(char *){0} + {1}",
                         Pointer.empty()
                             ? Edit.operand(*Call.Symbol, Precedence::Unary)
                             : Pointer.str(),
                         Edit.operand(*Offset, Precedence::Multiplicative))
                     .str());
  else if (!Pointer.empty())
    Edit.replace(*Call.Symbol, Pointer);

  unsigned Position = *Call.Entry->position(Role::Offset);
  StringRef Kind =
      api::spell(isUpload(*Call.Entry) ? api::CopyKind::HostToDevice
                                       : api::CopyKind::DeviceToHost);
  if (written(Call, Role::Kind))
    Edit.removeArgument(*Call.Expr, Position);
  else if (Offset)
    Edit.replace(*Offset, Kind);
  else
    Edit.insertArgument(*Call.Expr, Position, Kind);
}

void makeSymbolCopy(Editor &Edit, const api::Call &Call, Role Replaced,
                    const Path &Part) {
  const api::Function *Form = api::symbolForm(*Call.Entry, Replaced);
  if (!Form)
    return Edit.spoil();
  Edit.replaceCallee(*Call.Expr, Form->Name);
  Edit.replace(*Call.argument(Replaced), Edit.text(*Part.Root));
  std::string Offset = offsetOf(Edit, Part);
  // memcpy returns a pointer, and has no kind.
  Edit.require(Call.Entry->IsCuda || isDiscarded(Edit.Code, *Call.Expr));
  if (Call.Entry->IsCuda || !Offset.empty())
    Edit.insertArgument(*Call.Expr, *Form->position(Role::Offset),
                        Offset.empty() ? "0" : Offset);
}

void useDeviceAddress(Editor &Edit, const Path &Part) {
  const Unit &Code = Edit.Code;
  const Expr &Root = *Part.Root;
  std::string Symbol = Edit.text(Root);
  std::string Name = freshName(Code, Part.variable().getName(), "device", Root);
  const Stmt *User = writtenParent(Code, Root);
  const auto *Member = dyn_cast_or_null<MemberExpr>(User);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(User);
  QualType Pointee = Root.getType();
  std::string Example = "&" + Symbol;
  if (Address && Address->getOpcode() == UO_AddrOf) {
    Edit.replace(*Address, Name);
  } else if (const ArrayType *Array = Code.AST.getAsArrayType(Pointee)) {
    Pointee = Array->getElementType();
    Example += "[0]";
    Edit.replace(Root, Name);
  } else if (Member && Member->getBase() == &Root &&
             Member->getOperatorLoc().isFileID()) {
    Edit.replace(SourceRange(Root.getBeginLoc(), Member->getOperatorLoc()),
                 Name + "->");
  } else {
    Edit.replace(Root, "(*" + Name + ")");
  }
  std::string Get =
      formatv("cudaGetSymbolAddress((void **)&{0}, {1})", Name, Symbol);
  Edit.insertBefore(Root, {declarePointer(Code, Pointee, Name,
                                          "decltype(" + Example + ")", Root),
                           Edit.checked(Get, Root)});
}

} // namespace cuda_tidy
