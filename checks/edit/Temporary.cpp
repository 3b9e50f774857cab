#include "checks/edit/Temporary.h"
#include "checks/edit/Checker.h"
#include "checks/edit/DeviceHeap.h"
#include "checks/edit/Loops.h"
#include "checks/edit/NewNames.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// What an expression does with an lvalue.
struct Use {
  bool Reads = false;
  /// The assignment, increment or call that changes it.
  const Expr *Change = nullptr;
  /// The right side of an assignment.
  const Expr *Operand = nullptr;
};

/// A call is given `&lvalue`, and fills just that object.
std::optional<Use> useOfAddress(const Unit &Code, const Expr &Address) {
  const Stmt *Parent = parentPastCasts(Code, Address);
  const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
  std::optional<api::Call> Known = Call ? api::match(*Call) : std::nullopt;
  if (!Known)
    return std::nullopt;
  const Expr *Slot = Known->argument(api::Role::Slot);
  if (Slot && contains(Code, *Slot, Address))
    return Use{false, Call};
  if (Known->Entry->position(api::Role::ScanFormat) &&
      !Address.getType()->getPointeeType()->isCharType())
    return Use{true, Call};
  return std::nullopt;
}

std::optional<Use> useInCall(const CallExpr &Call, const Expr &Argument) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && Operator->isAssignmentOp() && Call.getArg(0) == &Argument)
    return Use{!Method || !Method->isTrivial(), &Call, Call.getArg(1)};
  if (Operator && Operator->isAssignmentOp() && Method && Method->isTrivial())
    return Use{true};
  // The callee would follow the pointers on the host, or hand out the copy.
  if (hasPointers(Argument.getType()) && Argument.getType()->isRecordType())
    return std::nullopt;
  if (Argument.getType().isConstQualified())
    return Use{true};
  bool IsStream = Operator && Operator->getOperator() == OO_GreaterGreater;
  if (!IsStream && (Call.isGLValue() || hasPointers(Call.getType())))
    return std::nullopt;
  return Use{true, &Call};
}

std::optional<Use> useOf(const Unit &Code, const Expr &Lvalue) {
  const Stmt *Parent = Code.Index.parent(&Lvalue);
  if (!Parent)
    return std::nullopt;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Parent)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      return Use{true};
    return Cast->isGLValue() ? useOf(Code, *Cast) : std::nullopt;
  }
  if (isa<ParenExpr, ConditionalOperator>(Parent))
    return useOf(Code, *cast<Expr>(Parent));
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
    if (Binary->isAssignmentOp())
      return Use{Binary->isCompoundAssignmentOp(), Binary, Binary->getRHS()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(Parent)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return useOfAddress(Code, *Unary);
    if (Unary->isIncrementDecrementOp())
      return Use{true, Unary};
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Parent))
    if (Construct->getConstructor()->isCopyOrMoveConstructor())
      return Use{true};
  if (const auto *Member = dyn_cast<MemberExpr>(Parent))
    if (isa<CXXMethodDecl>(Member->getMemberDecl()))
      Parent = writtenParent(Code, *Member);
  const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
  if (!Call || isa<CUDAKernelCallExpr>(Call) ||
      (Lvalue.getType().isConstQualified() && Call->getType()->isPointerType()))
    return std::nullopt;
  return useInCall(*Call, Lvalue);
}

/// Whether a store to Target may move the lvalue, as in `i = d[i]++`.
bool mayLocate(const Expr &Target, const Expr &Lvalue) {
  const auto *Variable =
      dyn_cast_or_null<VarDecl>(entityOf(*Target.IgnoreParens()));
  return !Variable || Variable->getType()->isReferenceType() ||
         mentions(&Lvalue, *Variable);
}

/// Whether the rest of the statement can do without the new value in memory.
bool canUploadAfter(const Unit &Code, const Expr &Lvalue, const Expr &Change,
                    const Statement &Holder) {
  const auto *Whole = dyn_cast<Expr>(Holder.Node);
  if (Whole && Whole->IgnoreParenCasts() == &Change)
    return true;
  const auto *Call = dyn_cast<CallExpr>(&Change);
  if (Call && checkerOf(Code, *Call))
    return true;
  const auto *Declaration = dyn_cast<DeclStmt>(Holder.Node);
  const auto *Assignment = dyn_cast<BinaryOperator>(Holder.Node);
  return writtenParent(Code, Change) == Holder.Node &&
         ((Declaration && Declaration->isSingleDecl()) ||
          (Assignment && Assignment->isAssignmentOp() &&
           !mayLocate(*Assignment->getLHS(), Lvalue)));
}

class Rewriter {
public:
  Rewriter(Editor &Edit, const Expr &Lvalue, const Remote &Value, Use How)
      : Edit(Edit), Code(Edit.Code), Lvalue(Lvalue), Value(Value), How(How),
        Host(freshName(Code, Value.Stem, "host", Lvalue)),
        Location(Value.Location) {
    Declaration = declare(Edit.typeOf(Lvalue), Host);
  }

  void withStatements(const Statement &Holder) {
    const auto *Assignment = dyn_cast_or_null<BinaryOperator>(How.Change);
    if (Assignment == Holder.Node && !How.Reads &&
        Assignment->getLHS() == &Lvalue && Lvalue.getBeginLoc().isFileID()) {
      Edit.replace(Lvalue, Declaration);
    } else {
      Edit.insertBefore(Lvalue, fetch());
      Edit.replace(Lvalue, Host);
    }
    if (How.Change)
      Edit.insertAfter(Lvalue, {copy(Value.Upload)});
  }

  void withLambda() {
    IsInLambda = true;
    // The place may depend on what the statement declares, such as a counter.
    std::string Parameter;
    if (!How.Change &&
        hasMatch(names(varDecl(hasLocalStorage(), hasType(isInteger()))),
                 &Lvalue, Code.AST) &&
        !Location.empty()) {
      Location = freshName(Code, Value.Stem, "place", Lvalue);
      Parameter = declare(Value.LocationType.empty() ? "const void *"
                                                     : Value.LocationType,
                          Location);
    }
    Lines Body;
    std::string Change, Result = Host;
    if (How.Operand) {
      // The right side of an assignment is evaluated first.
      std::string Operand = Edit.text(*How.Operand);
      if (hasSideEffects(Code, *How.Operand)) {
        std::string Name = freshName(Code, Value.Stem, "operand", Lvalue);
        Body.push_back("auto " + Name + " = " + Operand + ";");
        Operand = Name;
      }
      Change = Host + " " + operatorOf(*How.Change).str() + " " + Operand;
    } else if (How.Change) {
      Change = changeOfTemporary();
      Result.clear();
      if (!How.Change->getType()->isVoidType()) {
        Result = freshName(Code, Value.Stem, "result", Lvalue);
        Change.insert(0, "auto " + Result + " = ");
      }
    }
    llvm::append_range(Body, fetch());
    if (How.Change) {
      // A later change of the result would reach only the temporary.
      auto Next = useOf(Code, *How.Change);
      Edit.require(!How.Change->isGLValue() || isDiscarded(Code, *How.Change) ||
                   (Next && !Next->Change));
      Edit.require(!isa<CallExpr>(How.Change) || How.Operand ||
                   !How.Change->isGLValue());
      Body.push_back(Change + ";");
      Body.push_back(copy(Value.Upload));
    }
    if (!Result.empty())
      Body.push_back("return " + Result + ";");

    const Expr &Old = How.Change ? *How.Change : Lvalue;
    std::string Name = Edit.defer(Value.Stem, How.Change ? "update" : "read",
                                  Parameter, Body, Old);
    for (const Expr *Each : expansions(Code, Lvalue)) {
      auto Other = useOf(Code, *Each);
      Edit.require(Other && !Other->Change == !How.Change);
    }
    Edit.replace(Old.getSourceRange(),
                 Name + "(" + (Parameter.empty() ? "" : Value.Location) + ")");
  }

private:
  static StringRef operatorOf(const Expr &Assignment) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Assignment))
      return Binary->getOpcodeStr();
    return getOperatorSpelling(
        cast<CXXOperatorCallExpr>(Assignment).getOperator());
  }

  std::string changeOfTemporary() {
    auto Whole = fileRange(Code, How.Change->getSourceRange());
    auto Part = fileRange(Code, Lvalue.getSourceRange());
    if (!Whole || !Part) {
      Edit.spoil();
      return {};
    }
    auto Between = [&](SourceLocation From, SourceLocation To) {
      return characters(Code, CharSourceRange::getCharRange(From, To)).str();
    };
    return Between(Whole->getBegin(), Part->getBegin()) + Host +
           Between(Part->getEnd(), Whole->getEnd());
  }

  std::string copy(const Remote::Copy &Spell) {
    std::string Call = Spell(Host, Location);
    return IsInLambda ? Edit.checkedInLambda(Call, Lvalue)
                      : Edit.checked(Call, Lvalue);
  }

  /// Declares the temporary, with the present value if that is needed.
  Lines fetch() {
    Lines Steps;
    // A call that changes the value may also change what locates it.
    if (How.Change && How.Reads &&
        (hasSideEffects(Code, Lvalue) ||
         (isa<CallExpr>(How.Change) && !How.Operand &&
          !llvm::all_of(Location, llvm::isAlnum)))) {
      Location = freshName(Code, Value.Stem, "place", Lvalue);
      Steps.push_back("auto " + Location + " = " + Value.Location + ";");
    }
    Steps.push_back(Declaration + ";");
    if (How.Reads)
      Steps.push_back(copy(Value.Download));
    return Steps;
  }

  Editor &Edit;
  const Unit &Code;
  const Expr &Lvalue;
  const Remote &Value;
  Use How;
  std::string Host, Location, Declaration;
  bool IsInLambda = false;
};

/// The `p[i]`, `*p` or `p->x` through which the host uses the pointer at once.
const Expr *followedAt(const Unit &Code, const Expr &Pointer) {
  const auto *User = dyn_cast_or_null<Expr>(writtenParent(Code, Pointer));
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  const auto *Member = dyn_cast_or_null<MemberExpr>(User);
  if (!Pointer.getType()->isPointerType() ||
      !(isa_and_nonnull<ArraySubscriptExpr>(User) ||
        (Unary && Unary->getOpcode() == UO_Deref) ||
        (Member && isa<FieldDecl>(Member->getMemberDecl()))))
    return nullptr;
  const Expr &Part = accessedPart(Code, *User);
  // `&p[i]` touches nothing.
  return useOf(Code, Part) ? &Part : nullptr;
}

/// Whether the log shows that the host can reach the lvalue.
bool isReachable(const Unit &Code, const Expr &Lvalue) {
  return llvm::any_of(runsThrough(Code, Lvalue), [&](const Run *Each) {
    return llvm::any_of(Each->Accesses, [&](const Access &Logged) {
      Space In = Logged.Pointer.space();
      return isSameText(Logged.At.Stmt, &Lvalue) &&
             (In == Space::Pageable || In == Space::Pinned ||
              In == Space::Managed);
    });
  });
}

/// A pointer that lies on the device mostly leads there too. Fetching it alone
/// would leave a crash that no check can see any more.
void followThroughTemporary(Editor &Edit, const Expr &Pointer,
                            const Remote &Value, const Expr &Target) {
  const Unit &Code = Edit.Code;
  std::string Name = freshName(Code, Value.Stem, "pointer", Pointer);
  Edit.require(canHoist(Code, Pointer));
  Edit.insertBefore(
      Pointer, {declare(Edit.typeOf(Pointer), Name) + ";",
                Edit.checked(Value.Download(Name, Value.Location), Pointer)});
  std::string Address = Edit.addressOf(Target), Old = Edit.text(Pointer);
  size_t Position = Address.find(Old);
  if (Position == std::string::npos)
    return Edit.spoil();
  Address.replace(Position, Old.size(), Name);
  useThroughTemporary(
      Edit, Target,
      remoteAt(Value.Stem, Address, "cudaMemcpyDefault", "cudaMemcpyDefault"));
}

} // namespace

bool canCallRuntime(const FunctionDecl &Function) {
  // Clang marks every lambda as device code too, implicitly.
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  const auto *Outer =
      cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
  return (!Device || Device->isImplicit()) &&
         !Function.hasAttr<CUDAGlobalAttr>() &&
         (!Function.isConstexpr() || isLambdaCallOperator(&Function)) &&
         (!Outer || canCallRuntime(*Outer));
}

bool canBeTemporary(const Unit &Code, QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return !Type->isArrayType() &&
         Type.getUnqualifiedType().isTriviallyCopyableType(Code.AST) &&
         (!Class ||
          (Class->hasDefaultConstructor() &&
           (Class->hasUserProvidedDefaultConstructor() ||
            llvm::none_of(Class->fields(), [](const FieldDecl *Field) {
              return Field->getType().isConstQualified();
            }))));
}

const Expr &accessedPart(const Unit &Code, const Expr &Lvalue) {
  const Stmt *Parent = writtenParent(Code, Lvalue);
  const Expr *Base = nullptr;
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(Parent))
    if (isa<FieldDecl>(Member->getMemberDecl()) &&
        (!Member->isArrow() || Lvalue.getType()->isArrayType()))
      Base = Member->getBase();
  if (Lvalue.getType()->isArrayType()) {
    if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Parent))
      Base = Element->getBase();
    const auto *Star = dyn_cast_or_null<UnaryOperator>(Parent);
    if (Star && Star->getOpcode() == UO_Deref)
      Base = Star->getSubExpr();
  }
  return Base && contains(Code, *Base, Lvalue)
             ? accessedPart(Code, *cast<Expr>(Parent))
             : Lvalue;
}

Remote remoteAt(std::string Stem, std::string Address,
                const std::string &DownloadKind,
                const std::string &UploadKind) {
  auto Copy = [](const Twine &To, const Twine &From, StringRef Host,
                 StringRef Kind) {
    return ("cudaMemcpy(" + To + ", " + From + ", sizeof " + Host + ", " +
            Kind + ")")
        .str();
  };
  return {std::move(Stem), std::move(Address),
          [=](StringRef Host, StringRef Place) {
            return Copy("&" + Host, Place, Host, DownloadKind);
          },
          [=](StringRef Host, StringRef Place) {
            return Copy(Place, "&" + Host, Host, UploadKind);
          }};
}

void useThroughTemporary(Editor &Edit, const Expr &Lvalue,
                         const Remote &Value) {
  const Unit &Code = Edit.Code;
  const FunctionDecl *Function = Code.Index.function(&Lvalue);
  auto How = useOf(Code, Lvalue);
  // A range-based `for` reads through variables that the user cannot name.
  Edit.require(!hasMatch(names(varDecl(isImplicit())), &Lvalue, Code.AST));
  if (!How || !Function || !canCallRuntime(*Function) ||
      Lvalue.refersToBitField() || !canBeTemporary(Code, Lvalue.getType()) ||
      (How->Change &&
       isa_and_nonnull<ConditionalOperator>(writtenParent(Code, Lvalue))))
    return Edit.spoil();

  Edit.require(!isTooOftenToCopy(Code, Lvalue));
  // The host could do nothing with such a pointer but fail later.
  Edit.require(!How->Reads || !mayPointToDeviceHeap(Code, Lvalue.getType()));
  if (const Expr *Target = followedAt(Code, Lvalue);
      Target && !isReachable(Code, *Target))
    return followThroughTemporary(Edit, Lvalue, Value, *Target);

  auto Holder = statementOf(Code, Lvalue);
  // Braces around a long `else if` would need its lines indented anew.
  bool HasRoom = Holder && (isa<CompoundStmt>(Holder->Parent) ||
                            !isa<IfStmt>(Holder->Node));
  bool IsPlainStore = How->Operand && !How->Reads;
  Rewriter Rewrite(Edit, Lvalue, Value, *How);
  if (HasRoom && canHoist(Code, IsPlainStore ? *How->Change : Lvalue) &&
      (!How->Change || canUploadAfter(Code, Lvalue, *How->Change, *Holder)))
    Rewrite.withStatements(*Holder);
  else
    Rewrite.withLambda();
}

} // namespace cuda_tidy
