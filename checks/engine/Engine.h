// Runs one function on unknown inputs, following its calls, and logs what it
// does to memory. An lvalue evaluates to its address, and so does a struct.
//
// Its private members are grouped by the file that defines them. Calls that are
// not followed go to Models.h.
#pragma once

#include "checks/engine/Analysis.h"
#include "checks/engine/Layout.h"
#include "checks/engine/Store.h"
#include "clang/AST/ExprCXX.h"

namespace cuda_tidy {

/// A call, construction, destruction or launch, with its operands evaluated.
struct Invocation {
  struct Operand {
    /// Null for an operand that the source does not spell.
    const clang::Expr *Expr = nullptr;
    Value Is;
  };
  const clang::Stmt *At = nullptr;
  /// Null if it is not known which function runs.
  const clang::FunctionDecl *Callee = nullptr;
  /// The address of the object of a method.
  Operand Object;
  llvm::SmallVector<Operand, 4> Arguments = {};

  const clang::Expr *expr() const { return llvm::dyn_cast<clang::Expr>(At); }
  Value argument(size_t Position) const {
    return Position < Arguments.size() ? Arguments[Position].Is : Value();
  }
  /// The parameter's type, or the argument's where there is no parameter.
  clang::QualType typeAt(size_t Position) const;
};

class Engine {
public:
  Engine(Analysis &TU, Run &Entries)
      : TU(TU), AST(TU.AST), Numbers(TU.Log.Numbers), Entries(Entries),
        Heap(TU.Log, TU.Presumed, TU.Clock) {}

  void run(bool OnDevice, Analysis::Outcome &Result);

  Analysis &TU;
  clang::ASTContext &AST;
  Terms &Numbers;
  Run &Entries;
  Store Heap;

  // What follows is for the models of calls.

  const Frame &frame() const { return *Active->In; }
  Site site(const clang::Stmt *At) { return {At, Active->In, ++TU.Clock}; }
  Value valueOf(const clang::Expr *Evaluated) const;
  /// Any value of the type. Varies is as for a Term.
  Value conjure(clang::QualType Type, bool Varies);
  /// The same, for what an expression gives: an address if it is an lvalue.
  Value conjureFor(const clang::Expr *Result, bool Varies);
  Value temporary(clang::QualType Type, Contents::Filling With);
  Object &allocate(const clang::Stmt *At, Space In, Family From,
                   const Term *Size, Contents::Filling With);
  /// The pointer moved by a number of elements of this many bytes.
  Value advance(Value Pointer, const Value &Count, int64_t Size);
  const Term *termOf(const Value &Scalar);

  /// These two do not log an access.
  Value load(const Value &From, clang::QualType Type);
  void store(const Value &To, clang::QualType Type, Value Stored);

  /// Logs an access. The caller gives Pointer, By, the direction and the call.
  void touch(const clang::Stmt *At, Access Made);
  /// Logs that a call reads or writes what one of its operands points to.
  void touch(const Invocation &Call, const Invocation::Operand &Pointer,
             Agent By, bool Reads, bool Writes, const Term *Bytes = nullptr,
             const api::Function *Entry = nullptr);
  /// Logs a release. Unless it only may happen, the memory is gone afterwards.
  void release(Release Made, bool IsCertain = true,
               const Term *Status = nullptr);
  void markReleased(const Region &Gone, Released How);
  /// A graph allocates at the same address on each launch, so memory of unknown
  /// origin may be back after a library call.
  void reviveInputs();
  void pin(const Value &Pointer);
  /// Whether the path hangs on a switch that the run could not decide, so that
  /// it may never be taken with this memory; or lies in offloaded code, where
  /// neither the side that runs it nor the pointers are what they seem.
  bool isInDoubt(const Region *About) const;

  Value invoke(const Invocation &Call);
  void launch(Invocation Call, const Invocation::Operand &Stream);
  void destroy(const clang::Stmt *Trigger, const Value &Address,
               clang::QualType Type);

  /// While it is set, device accesses are queued in its stream.
  std::optional<Streams::Work> Queueing;
  /// Rounds of host loops that are under way.
  unsigned LoopDepth = 0;

private:
  /// A frame while it runs.
  struct Activation {
    Activation(const Frame *In, const FlowGraph &Graph)
        : In(In), Graph(Graph) {}

    const Frame *In;
    const FlowGraph &Graph;
    const Activation *Caller = nullptr;
    /// The running step, or the call that led here, is OpenACC's or OpenMP's.
    bool IsOffloaded = false;
    Value This;
    llvm::DenseMap<const clang::Stmt *, Value> Values;
    /// The address of each local, or what a reference is bound to.
    llvm::DenseMap<const clang::ValueDecl *, Value> Variables;
    /// Values that must be joined with the state: of `?:`, and the result.
    llvm::DenseMap<const clang::Stmt *, Value> Slots;
    struct Arrival {
      unsigned From;
      State With;
    };
    std::map<unsigned, llvm::SmallVector<Arrival, 2>> Waiting;
    llvm::DenseSet<unsigned> Visited;
    std::optional<State> Returned;
  };

  // Control.cpp
  /// Returns false if no path reaches the end of the function.
  bool runBody();
  void runHandlers();
  void runBlocks(llvm::ArrayRef<unsigned> Blocks);
  void runLoop(const FlowGraph::Loop &Loop);
  bool runRound(const FlowGraph::Loop &Loop);
  bool gather(unsigned Block);
  void keepOpenSwitch(unsigned Block, llvm::ArrayRef<const Turn *> Paths);
  void runBlock(unsigned Block);
  void runElement(const clang::CFGElement &Element);
  void leave(unsigned Block);
  void leaveSwitch(unsigned Block, const clang::SwitchStmt &Switch);
  void turn(State &Path, Turn Taken);
  void send(unsigned From, const clang::CFGBlock *To, State With);

  // Expressions.cpp
  void execute(const clang::Stmt &Step);
  Value evaluate(const clang::Expr &Node);
  /// Evaluates an expression that is no part of the CFG.
  Value evaluateTree(const clang::Expr *Node);
  Value evaluateCast(const clang::CastExpr &Cast);
  Value evaluateMember(const clang::MemberExpr &Member);
  Value evaluateUnknown(const clang::Expr &Node);
  Value slot(const clang::Stmt *For);

  // Storage.cpp
  Value addressOf(const clang::ValueDecl &Named);
  Value read(const clang::Expr &Place);
  void assign(const clang::Expr &Place, const Value &Stored, bool AlsoReads);
  std::optional<Value> constantIn(const Value &Address);
  bool isOwnMember(const Value &Address) const;
  void inherit(Value &Held, const Value &Holder);
  Value asSomeThreadSeesIt(const Value &Chosen) const;

  // Arithmetic.cpp
  Value evaluateUnary(const clang::UnaryOperator &Operation);
  Value evaluateBinary(const clang::BinaryOperator &Operation);
  Value compute(clang::BinaryOperatorKind Operator, const Value &Left,
                clang::QualType LeftType, const Value &Right,
                clang::QualType RightType);
  Value compare(clang::BinaryOperatorKind Operator, const Value &Left,
                const Value &Right, clang::QualType Type);
  Value convert(const clang::CastExpr &Cast, Value Operand);
  const Term *conditionOf(const clang::Expr *Test);
  const Term *offsetOf(const Value &Pointer);

  // Objects.cpp
  Value variable(const clang::VarDecl &Declared, Contents::Filling With);
  void describeVariable(Object &Storage, const clang::VarDecl &Declared);
  void declare(const clang::DeclStmt &Statement,
               const clang::VarDecl &Declared);
  void initialize(const Value &Address, clang::QualType Type,
                  const clang::Expr *Initial);
  void initializeMember(const clang::CXXCtorInitializer &Member);
  void returnValue(const clang::Expr &Returned);
  Value evaluateList(const clang::InitListExpr &List);
  Value evaluateLambda(const clang::LambdaExpr &Lambda);
  Value materialize(const clang::MaterializeTemporaryExpr &Temporary);
  Value construct(const clang::CXXConstructExpr &Construction);
  Value evaluateNew(const clang::CXXNewExpr &New);
  void evaluateDelete(const clang::CXXDeleteExpr &Delete);
  void runDestructor(const clang::CFGImplicitDtor &Element);

  // Invocations.cpp
  Value evaluateCall(const clang::CallExpr &Call);
  Value callUserCode(const Invocation &Call, bool OnDevice);
  Value follow(const Invocation &Call, const clang::FunctionDecl &Definition,
               bool OnDevice);
  void bindCaptures(const clang::FunctionDecl &Definition);
  void bind(const clang::ParmVarDecl &Parameter, const Value &Given);
  Value handOver(const Invocation::Operand &Given, const Frame &To,
                 bool IsObject);
  Value input(clang::QualType Type, int Position,
              const clang::ValueDecl *Holder);

  // Accesses.cpp
  std::optional<Released> releaseOf(const Region &Target) const;
  bool hangsOnSwitch(const Region *About, bool EvenInRoot) const;

  // Effects.cpp
  void noteEffect(const Region &Target, Effect Made);
  void confirmByReleases();
  void summarize(const Value &Result);
  void findLeaks(const Value &Result);

  Activation *Active = nullptr;
  /// A call has not returned, or the budget is spent.
  bool IsPathOver = false;
  unsigned Steps = 0, Forks = 0;
  Summary Effects;
  std::vector<const Region *> ReleasedInputs;
  Site Launching;
  /// What the running kernel does on any of its paths, since some thread may
  /// take each.
  llvm::SmallVector<Streams::Work, 0> KernelWork;
  /// The by-value copy whose destructor is running.
  const clang::Expr *DyingCopy = nullptr;
  llvm::DenseMap<const clang::Decl *, Value> Globals, Constants;
  /// Stand for any floating value, and for any element of an array.
  const Term *AnyReal = Numbers.symbol(/*Varies=*/true);
  const Term *AnyIndex = Numbers.symbol(/*Varies=*/true);
};

} // namespace cuda_tidy
