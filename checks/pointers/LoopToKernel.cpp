// loop-to-kernel: a counted loop with independent rounds becomes a kernel.
#include "checks/edit/Checker.h"
#include "checks/edit/Directives.h"
#include "checks/edit/NewNames.h"
#include "checks/edit/Temporary.h"
#include "checks/pointers/HostLoop.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the loop's names and macros mean the same just above the function.
bool canMoveOut(const Unit &Code, const FunctionDecl &Function,
                const Stmt &Loop) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  auto Text = fileRange(Code, {Function.getBeginLoc(), Loop.getEndLoc()});
  if (!Text || !Code.AST.getLangOpts().CUDA)
    return false;
  // Other headers may be included by files that nvcc does not compile.
  StringRef File = Sources.getFilename(Text->getBegin());
  return (File.ends_with(".cu") || File.ends_with(".cuh")) &&
         !Function.isTemplateInstantiation() &&
         !Function.getParentFunctionOrMethod() &&
         Function.getEnclosingNamespaceContext()->Equals(
             Function.getLexicalDeclContext()
                 ->getEnclosingNamespaceContext()) &&
         llvm::none_of(rawTokens(Code, *Text), [](const Token &Each) {
           return Each.is(tok::raw_identifier) &&
                  llvm::is_contained({"using", "define", "undef"},
                                     Each.getRawIdentifier());
         });
}

/// Whether OpenMP, or a test of the architecture, has a say in the loop.
bool dependsOnWhereItRuns(const Unit &Code, const Stmt &Loop) {
  return !directivesAround(Code, Loop).empty() ||
         anyNode(&Loop,
                 [&](const Stmt &Node) {
                   return !directivesAbove(Code, Node).empty();
                 }) ||
         anyIdentifier(Code.PP, Loop.getSourceRange(),
                       [](StringRef Name, const MacroInfo *) {
                         return Name == "__CUDA_ARCH__";
                       });
}

/// Whether a function that is declared for both sides does the same on each.
bool behavesAlikeOnDevice(const Unit &Code, const FunctionDecl &Function) {
  auto Differs = [&](const FunctionDecl &Callee) {
    if (Callee.getBuiltinID() || Callee.isTrivial())
      return false;
    const FunctionDecl *Definition = Callee.getDefinition();
    return !Definition || !Declarations::isDeclaredForDevice(Callee) ||
           Code.Declared.differsBetweenPasses(*Definition);
  };
  return Function.hasBody() && !Differs(Function) &&
         !anyReachable(Code, *Function.getBody(), [&](const Stmt &Node) {
           const ValueDecl *Named = entityOf(Node);
           if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
             Named = Construct->getConstructor();
           if (const auto *Callee = dyn_cast_or_null<FunctionDecl>(Named))
             return Differs(*Callee);
           const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
           return Variable && Variable->hasGlobalStorage() &&
                  !(Variable->getType()->isScalarType() &&
                    Variable->isUsableInConstantExpressions(Code.AST));
         });
}

/// Whether the value that the loop leaves in its counter is never read.
bool isCounterPrivate(const Unit &Code, const CountedLoop &Loop) {
  return llvm::all_of(Code.Index.uses(Loop.Counter), [&](const Expr *Use) {
    for (const Stmt *Node = Use; Node; Node = Code.Index.parent(Node)) {
      const auto *For = dyn_cast<ForStmt>(Node);
      const Expr *First =
          For ? countingOf(Code, *For, *Loop.Counter).First : nullptr;
      if (For == Loop.For || (First && !mentions(First, *Loop.Counter) &&
                              !contains(Code, *For, *Loop.For)))
        return true;
    }
    return false;
  });
}

/// A kernel cannot run on host memory, so no caller may be unaccounted for.
bool isAlwaysOnDevice(const Unit &Code, const AccessGroup &Group) {
  if (Group.isCertain())
    return true;
  auto Calls = allCalls(Code, *Code.Index.function(Group.Within));
  return Calls && llvm::all_of(*Calls, [&](const Expr *Call) {
           return llvm::all_of(Group.All, [&](const Access *Each) {
             return llvm::any_of(Group.All, [&](const Access *Other) {
               const Frame *In = Other->At.In;
               return Other->At.Stmt == Each->At.Stmt && In->Call == Call &&
                      !In->Caller->Caller;
             });
           });
         });
}

/// Checks that the loop's code can run on the device, and finds what it needs
/// from the function around it.
class Extractor {
public:
  Extractor(Editor &Edit, const CountedLoop &Loop, ArrayRef<LoopBuffer> Buffers)
      : Edit(Edit), Code(Edit.Code), Loop(Loop), Buffers(Buffers) {}

  void visit(const Stmt *Node) {
    if (!Node)
      return;
    if (const auto *Value = dyn_cast<Expr>(Node))
      if (takeAsParameter(*Value))
        return;
    Edit.require(canRunOnDevice(*Node));
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      for (const Expr *Argument : Call->arguments())
        visit(Argument);
    else
      for (const Stmt *Child : Node->children())
        visit(Child);
  }

  /// The text of a visited part, with the parameters' names.
  std::string textOf(CharSourceRange Range) const {
    std::string Text;
    SourceLocation Done = Range.getBegin();
    auto CopyUpTo = [&](SourceLocation End) {
      Text += characters(Code, CharSourceRange::getCharRange(Done, End));
    };
    for (const auto &[Start, Renaming] : Renamed)
      if (!(Start < Done) && Start < Range.getEnd()) {
        CopyUpTo(Start);
        Text += Renaming.second;
        Done = Renaming.first;
      }
    CopyUpTo(Range.getEnd());
    return Text;
  }

  std::string declare(QualType Type, StringRef Name) {
    Edit.require(
        isPlain(Type->isPointerType() ? Type->getPointeeType() : Type));
    return cuda_tidy::declare(Edit.need(spellType(Code, Type, *Loop.For)),
                              Name);
  }

  Lines Parameters, Arguments;
  /// The size of the arguments.
  int64_t Bytes = 0;

private:
  static bool isAtFileScope(const Decl &Entity) {
    return Entity.getDeclContext()->getRedeclContext()->isFileContext();
  }

  /// Whether it is data without pointers that a kernel can name.
  bool isPlain(QualType Type) const {
    const auto *Alias = Type->getAs<TypedefType>();
    const TagDecl *Tag = Type->getAsTagDecl();
    return (!Alias || isAtFileScope(*Alias->getDecl())) &&
           (!Tag || isAtFileScope(*Tag)) && !hasPointers(Type) &&
           !Type->isSpecificBuiltinType(BuiltinType::LongDouble) &&
           canBeTemporary(Code, Type);
  }

  bool isOwn(const ValueDecl *Entity) const {
    return Entity == Loop.Counter || Locals.contains(Entity);
  }

  bool isElement(const Expr &Node) const {
    return llvm::any_of(Buffers, [&](const LoopBuffer &Each) {
      return llvm::is_contained(
          llvm::map_range(Each.Elements, std::mem_fn(&Element::Whole)), &Node);
    });
  }

  bool isBufferPointer(const Expr &Node) const {
    return llvm::any_of(Buffers, [&](const LoopBuffer &Each) {
      return llvm::is_contained(
          llvm::map_range(Each.Elements, std::mem_fn(&Element::Base)), &Node);
    });
  }

  /// Whether it is an outside variable or a field of one or of `*this`.
  bool isOutsideValue(const Expr &Node) const {
    if (const auto *Member = dyn_cast<MemberExpr>(&Node)) {
      const Expr *Base = Member->getBase()->IgnoreParenImpCasts();
      return isa<FieldDecl>(Member->getMemberDecl()) &&
             (isa<CXXThisExpr>(Base) ||
              (!Member->isArrow() && isOutsideValue(*Base)));
    }
    const auto *Variable = dyn_cast_or_null<VarDecl>(entityOf(Node));
    return Variable && !isOwn(Variable);
  }

  bool takeAsParameter(const Expr &Node) {
    if (!isBufferPointer(Node) && !isOutsideValue(Node))
      return false;
    Edit.require(isInvariant(Code, Node, *Loop.For) &&
                 (isBufferPointer(Node) || !Node.getType()->isPointerType()));
    const Expr &Bare = *Node.IgnoreImpCasts();
    const auto *Variable = dyn_cast_or_null<VarDecl>(entityOf(Bare));
    Edit.require(!Variable ||
                 Code.Declared.spaceOf(*Variable) != Space::Symbol);
    std::string Name = stemOf(Bare);
    auto Range = fileRange(Code, Bare.getSourceRange());
    // In a macro's body, only a name that needs no change will do.
    Edit.require(Range || (Variable && isa<DeclRefExpr>(Bare) &&
                           !cast<DeclRefExpr>(Bare).hasQualifier()));
    std::string Written = Range ? characters(Code, *Range).str() : Name;
    if (Written != Name)
      Renamed[Range->getBegin()] = {Range->getEnd(), Name};
    auto [Known, IsNew] = Passed.try_emplace(Name, &Bare);
    Edit.require(isSameValue(Code, *Known->second, Bare) &&
                 Name != Loop.Counter->getName() && isFree(Name) &&
                 llvm::none_of(Locals, [&](const ValueDecl *Local) {
                   return Local->getName() == Name;
                 }));
    if (IsNew) {
      Parameters.push_back(declare(Node.getType().getUnqualifiedType(), Name));
      Arguments.push_back(Written);
      Bytes += sizeOf(Code.AST, Node.getType());
    }
    return true;
  }

  static bool isFree(StringRef Name) {
    return !llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"},
                               Name);
  }

  bool canCall(const CallExpr &Call) const {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee)
      return false;
    if (isa<CXXMethodDecl>(Callee))
      return Callee->isTrivial() && isa<CXXOperatorCallExpr>(Call);
    // <math.h> has device versions, but nvcc picks others for whole numbers.
    if (unsigned Id = Callee->getBuiltinID())
      return Code.AST.BuiltinInfo.isConstWithoutErrnoAndExceptions(Id) &&
             llvm::all_of(Call.arguments(), [](const Expr *Argument) {
               return Argument->IgnoreParenImpCasts()
                   ->getType()
                   ->isRealFloatingType();
             });
    const auto *Device = Callee->getAttr<CUDADeviceAttr>();
    return Device && !Device->isImplicit() &&
           !Callee->isTemplateInstantiation() && !hasSideEffects(Code, Call) &&
           behavesAlikeOnDevice(Code, *Callee);
  }

  bool canRunOnDevice(const Stmt &Node) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
      return llvm::all_of(Declaration->decls(), [&](const Decl *Each) {
        const auto *Local = dyn_cast<VarDecl>(Each);
        return Local && Local->getIdentifier() && Local->hasLocalStorage() &&
               isPlain(Local->getType()) &&
               !Passed.contains(Local->getName()) &&
               Locals.insert(Local).second;
      });
    const auto *Value = dyn_cast<Expr>(&Node);
    if (!Value)
      return isa<CompoundStmt, IfStmt, ForStmt, WhileStmt, NullStmt,
                 ContinueStmt>(Node);
    if (isElement(*Value))
      return true;
    if (const auto *Call = dyn_cast<CallExpr>(Value))
      return canCall(*Call) && isPlain(Call->getType());
    if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
      return isOwn(Name->getDecl()) ||
             (isa<EnumConstantDecl>(Name->getDecl()) &&
              isPlain(Name->getType()));
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(Value))
      return Construct->getConstructor()->isTrivial() &&
             isPlain(Value->getType());
    if (const auto *Member = dyn_cast<MemberExpr>(Value))
      return !Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl());
    if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Value))
      return Subscript->getBase()->IgnoreImpCasts()->getType()->isArrayType();
    if (const auto *Unary = dyn_cast<UnaryOperator>(Value))
      return Unary->getOpcode() != UO_Deref && Unary->getOpcode() != UO_AddrOf;
    if (isa<ExplicitCastExpr, InitListExpr, FloatingLiteral>(Value))
      return isPlain(Value->getType());
    return isa<BinaryOperator, ConditionalOperator, ParenExpr, ImplicitCastExpr,
               IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, FullExpr,
               MaterializeTemporaryExpr, ImplicitValueInitExpr>(Value);
  }

  Editor &Edit;
  const Unit &Code;
  const CountedLoop &Loop;
  ArrayRef<LoopBuffer> Buffers;
  llvm::SmallPtrSet<const ValueDecl *, 4> Locals;
  llvm::StringMap<const Expr *> Passed;
  /// From the start of an expression to its end and its new name.
  std::map<SourceLocation, std::pair<SourceLocation, std::string>> Renamed;
};

/// Whether each round has the elements that it writes to itself.
bool areRoundsIndependent(const CountedLoop &Loop,
                          ArrayRef<LoopBuffer> Buffers) {
  return llvm::all_of(Buffers, [&](const LoopBuffer &Each) {
    return !Each.IsWritten ||
           llvm::all_of(Each.Elements, [&](const Element &Used) {
             return Used.Index && namedVariable(*Used.Index) == Loop.Counter;
           });
  });
}

/// Appends the body to the last line, indented for its place in the kernel.
void appendBody(const Unit &Code, const CountedLoop &Loop, StringRef Body,
                const std::string &Step, Lines &Kernel) {
  StringRef Old = indentation(Code, Loop.For->getBeginLoc());
  bool IsFirst = true;
  for (StringRef Line : llvm::split(Body, '\n')) {
    Line = Line.rtrim();
    if (std::exchange(IsFirst, false))
      Kernel.back() += Line;
    else if (Line.consume_front(Old))
      Kernel.push_back(Line.empty() ? "" : Step + Line.str());
    else
      Kernel.push_back(Line.str());
  }
}

} // namespace

std::optional<Fix> loopToKernel(const Unit &Code, const AccessGroup &Group) {
  auto Loop = asFixedLoop(Code, *Group.Within);
  auto Buffers = Loop ? buffersOf(Code, Group) : std::nullopt;
  auto Holder = statementOf(Code, *Group.Within);
  if (!Buffers || !Holder || Holder->Node != Loop->For || Loop->Step != 1 ||
      Loop->For->getBeginLoc().isMacroID() ||
      llvm::none_of(*Buffers, std::mem_fn(&LoopBuffer::IsWritten)) ||
      !areRoundsIndependent(*Loop, *Buffers) ||
      !isCounterPrivate(Code, *Loop) ||
      dependsOnWhereItRuns(Code, *Loop->For) ||
      !canMoveOut(Code, *Code.Index.function(Loop->For), *Loop->For) ||
      !isAlwaysOnDevice(Code, Group))
    return std::nullopt;

  Editor Edit(Code);
  Extractor Parts(Edit, *Loop, *Buffers);
  const ForStmt &For = *Loop->For;
  Parts.visit(For.getBody());
  Parts.visit(Loop->First);
  Parts.visit(For.getCond());
  // A launch has 4 KiB for its arguments, and a reader has less patience.
  constexpr int64_t MaxBytes = 2048;
  constexpr size_t MaxParameters = 12;
  Edit.require(Parts.Bytes <= MaxBytes &&
               Parts.Parameters.size() <= MaxParameters);
  auto First = fileRange(Code, Loop->First->getSourceRange());
  auto Condition = fileRange(Code, For.getCond()->getSourceRange());
  if (!First || !Condition || For.getRParenLoc().isMacroID())
    return std::nullopt;

  std::string Counter = Loop->Counter->getName().str();
  std::string Start = "blockIdx.x * blockDim.x + threadIdx.x";
  if (constantValue(Code.AST, *Loop->First) != 0) {
    std::string Offset = Parts.textOf(*First);
    Start =
        (precedenceOf(*Loop->First) < Precedence::Additive ? "(" + Offset + ")"
                                                           : Offset) +
        " + int(" + Start + ")";
  }
  const LoopBuffer &Written =
      *llvm::find_if(*Buffers, std::mem_fn(&LoopBuffer::IsWritten));
  std::string Name =
      freshGlobalName(Code, stemOf(Written.pointer()), "kernel", For);
  std::string Step = indentationStep(Code, For);
  Lines Kernel{"static __global__ void " + Name + "(" +
                   llvm::join(Parts.Parameters, ", ") + ") {",
               Step + "for (" +
                   Parts.declare(Loop->Counter->getType(), Counter) + " = " +
                   Start + "; " + Parts.textOf(*Condition) + "; " + Counter +
                   " += gridDim.x * blockDim.x)"};
  appendBody(
      Code, *Loop,
      Parts.textOf(CharSourceRange::getCharRange(
          For.getRParenLoc().getLocWithOffset(1), Holder->Range.getEnd())),
      Step, Kernel);
  Kernel.push_back("}");
  Edit.insertBeforeFunction(For, Kernel);

  // The threads stride over the range, so one grid suits every length. The loop
  // had finished when the next statement ran, in whatever stream that works.
  Lines Launch{Name + "<<<256, 256>>>(" + llvm::join(Parts.Arguments, ", ") +
               ");"};
  if (checkerAt(Code, For))
    Launch.push_back(Edit.checked("cudaGetLastError()", For));
  Launch.push_back(Edit.checked("cudaDeviceSynchronize()", For));
  Edit.replaceStatement(For, Launch);
  const DeclStmt *Declared = declarationOf(*Loop->Counter);
  if (Declared && Declared != For.getInit() && Declared->isSingleDecl() &&
      !Loop->Counter->hasInit() && Declared->getBeginLoc().isFileID() &&
      llvm::all_of(Code.Index.uses(Loop->Counter),
                   [&](const Expr *Use) { return contains(Code, For, *Use); }))
    Edit.deleteVariable(*Loop->Counter);
  return Edit.finish(FixKind::LoopToKernel);
}

} // namespace cuda_tidy
