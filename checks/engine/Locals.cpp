#include "checks/engine/FlowGraph.h"
#include "checks/syntax/Declarations.h"

using namespace clang;

namespace cuda_tidy {
namespace {

enum class Use { Reads, Overwrites, Updates, Exposes };

const Stmt *nodeAt(const CFGBlock &Block, size_t Position) {
  return Position < Block.size() ? nodeOf(Block[Position]) : nullptr;
}

/// In a CFG, the operation on a name directly follows it.
Use useOf(const Stmt &Name, const Stmt *Next) {
  auto Is = [&](const Expr *Operand) { return unwrap(Operand) == &Name; };
  if (const auto *Cast = dyn_cast_if_present<CastExpr>(Next);
      Cast && Is(Cast->getSubExpr()) &&
      llvm::is_contained({CK_LValueToRValue, CK_ToVoid}, Cast->getCastKind()))
    return Use::Reads;
  if (const auto *Store = dyn_cast_if_present<BinaryOperator>(Next);
      Store && Store->isAssignmentOp() && Is(Store->getLHS()))
    return Store->getOpcode() == BO_Assign ? Use::Overwrites : Use::Updates;
  const auto *Step = dyn_cast_if_present<UnaryOperator>(Next);
  return Step && Step->isIncrementDecrementOp() && Is(Step->getSubExpr())
             ? Use::Updates
             : Use::Exposes;
}

/// What the block first does to the variable, if anything.
std::optional<Use> firstUse(const CFGBlock &Block, const VarDecl &Variable) {
  for (size_t Position = 0; Position < Block.size(); ++Position) {
    const Stmt *Node = nodeAt(Block, Position);
    if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Node);
        Name && Name->getDecl() == &Variable)
      return useOf(*Name, nodeAt(Block, Position + 1));
    if (const auto *Declared = dyn_cast_if_present<DeclStmt>(Node);
        Declared && llvm::is_contained(Declared->decls(), &Variable))
      return Use::Overwrites;
  }
  return std::nullopt;
}

} // namespace

bool isLiveAt(const CFGBlock *Start, const VarDecl &Variable) {
  llvm::SmallPtrSet<const CFGBlock *, 16> Seen;
  for (llvm::SmallVector<const CFGBlock *> Work{Start}; !Work.empty();) {
    const CFGBlock *Block = Work.pop_back_val();
    if (!Block || !Seen.insert(Block).second)
      continue;
    if (std::optional<Use> First = firstUse(*Block, Variable); !First)
      llvm::append_range(Work, Block->succs());
    else if (First != Use::Overwrites)
      return true;
  }
  return false;
}

void Locals::declare(const VarDecl &Variable, unsigned Block, bool IsSet) {
  QualType Type = Variable.getType();
  if (Variable.hasLocalStorage() && !Variable.isInvalidDecl() &&
      !Type.isVolatileQualified() &&
      (Type->isPointerType() || Type->isRealType()))
    Known[&Variable] = {Block, IsSet, /*IsOnlyNamed=*/true};
}

Locals::Locals(const FlowGraph &Graph, const FunctionDecl &Function) {
  // A handler can be entered from anywhere.
  if (!Graph.handlers().empty())
    return;
  for (const ParmVarDecl *Parameter : Function.parameters())
    declare(*Parameter, 0, /*IsSet=*/true);
  for (unsigned At = 0; At < Graph.size(); ++At) {
    const CFGBlock &Block = Graph.block(At);
    for (size_t Position = 0; Position < Block.size(); ++Position) {
      const Stmt *Node = nodeAt(Block, Position);
      if (const auto *Statement = dyn_cast_if_present<DeclStmt>(Node))
        for (const Decl *Each : Statement->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(Each);
              Variable && !Known.contains(Variable))
            declare(*Variable, At,
                    Variable->hasInit() &&
                        !Declarations::lostInitializer(*Variable));
      const auto *Name = dyn_cast_if_present<DeclRefExpr>(Node);
      if (!Name || !isa<VarDecl>(Name->getDecl()))
        continue;
      // One that is used before its declaration gets no second chance.
      Local &Used = Known[Name->getDecl()];
      Use How = useOf(*Name, nodeAt(Block, Position + 1));
      Used.IsOnlyNamed &= How != Use::Exposes;
      // On the way out of a loop, the values of several rounds have met.
      Used.IsFixed &=
          How == Use::Reads && Graph.isInLoopsOf(At, Used.DeclaredIn);
    }
  }
}

bool Locals::isDeadAt(const CFGBlock &Start, const Decl *Variable) const {
  if (!Known.lookup(Variable).IsOnlyNamed)
    return false;
  auto [Answer, IsNew] = Dead.try_emplace({&Start, Variable});
  if (IsNew)
    Answer->second = !isLiveAt(&Start, *cast<VarDecl>(Variable));
  return Answer->second;
}

} // namespace cuda_tidy
