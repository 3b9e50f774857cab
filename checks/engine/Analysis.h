// Runs every host function of a translation unit, and keeps what the runs
// share.
#pragma once

#include "checks/engine/FlowGraph.h"
#include "checks/engine/Instances.h"
#include "checks/engine/Invariants.h"
#include "checks/engine/Widening.h"
#include "checks/ir/Settings.h"
#include "checks/ir/Summary.h"
#include "checks/syntax/Declarations.h"
#include <map>
#include <set>

namespace cuda_tidy {

/// Costs are counted in steps: one for each element of a CFG that is run.
namespace budget {
/// A function that costs more is not followed; its summary stands in.
constexpr unsigned FollowedOnHost = 20'000, FollowedOnDevice = 60'000;
/// A run that has cost more follows no further calls.
constexpr unsigned Following = 300'000;
/// One that becomes too costly to follow before it calls CUDA follows only such
/// calls as have to do with CUDA, or cost no more than this.
constexpr unsigned Accessor = 100;
/// One that names no such call does so from this cost on.
constexpr unsigned WithoutCuda = 1'000;
/// A run that costs more is given up, and its function reported as skipped.
constexpr unsigned Run = 3'000'000;
/// Once a file's log has more bytes, only the first instance of a template
/// runs.
constexpr size_t LogBytes = size_t{1} << 30;
/// A pass through a loop that costs more, and is taken back, leaves a lesson.
constexpr unsigned WrongGuess = 2'000;
constexpr unsigned CallDepth = 12, CallDepthOnDevice = 48;
} // namespace budget

class Analysis {
public:
  Analysis(clang::ASTContext &AST, clang::Preprocessor &PP,
           const Settings &Options, Syntax &Index, const Declarations &Declared,
           Facts &Log)
      : AST(AST), PP(PP), Options(Options), Index(Index), Declared(Declared),
        Log(Log) {}

  /// Fills the log, and trades summaries with the front end.
  void run();
  /// Fills it for these functions and their callees, and exports nothing.
  void runOnly(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

  struct Outcome {
    unsigned Cost = 0;
    Summary Effects;
    bool IsFinished = false;
    bool IsOverBudget = false;
    /// For a kernel: some of its calls were too costly to follow.
    bool IsCutShort = false;
    /// It makes no call of CUDA, and meets no memory or handle of CUDA's.
    bool IsPlain = false;
    Run *Logged = nullptr;
    HolderUses HoldersRead;
  };
  /// What running a definition on its own gave. Null while it is under way.
  const Outcome *outcomeOf(const clang::FunctionDecl &Definition,
                           bool OnDevice);
  /// The body that this side runs for a call, if it is in view; else null.
  const clang::FunctionDecl *definitionToRun(const clang::FunctionDecl &Callee,
                                             bool OnDevice);
  /// As Syntax tells it, remembered.
  bool isUserCode(const clang::FunctionDecl &Callee);
  const FlowGraph *graphOf(const clang::FunctionDecl &Definition);
  /// Whether it names a function of CUDA, or one in view that is not plain.
  bool mayCallCuda(const FlowGraph &Graph);
  /// The summary of a function that another file defines, or null.
  const Summary *imported(const clang::FunctionDecl &Declaration);
  /// The one implementation of a pure virtual method of this file, or null.
  const clang::FunctionDecl *onlyOverride(const clang::CXXMethodDecl &Method);
  /// The entry of a call: in the table, or made from the user's options.
  const api::Function *entryOf(const clang::FunctionDecl &Callee);

  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  const Settings &Options;
  Syntax &Index;
  const Declarations &Declared;
  Facts &Log;
  Instances Templated;
  Reliances RestsOn;
  Invariants Presumed{RestsOn};
  /// For the loops in which a wrong guess was dear, by their place in the text.
  std::map<clang::SourceLocation, Widening::Lessons> Learnt;
  unsigned Clock = 0;
  /// The program has its own global operator new.
  bool ReplacesNew = false;
  /// It pins memory somewhere; or memory whose origin is out of sight.
  bool Pins = false, PinsUnknown = false;

private:
  void runEach(llvm::ArrayRef<const clang::FunctionDecl *> Functions);
  void runCalleesFirst(const clang::FunctionDecl &Top, bool OnDevice);
  bool mayRun(const clang::FunctionDecl &Definition);
  void runPostponed();
  void runAgainWithInvariants();
  void doubtWhatMayBePinned();
  void tradeInvariants();
  void exportSummaries();
  void tellFrontEnd();

  using Key = std::pair<const clang::FunctionDecl *, bool>;
  std::map<Key, Outcome> Outcomes;
  /// In the order that their runs ended, so callees come first.
  std::vector<Key> Finished;
  unsigned Nesting = 0;
  size_t Accesses = 0;
  std::set<Key> Scheduled;
  /// Functions that a caller needed when the stack was full.
  llvm::SmallPtrSet<const clang::FunctionDecl *, 2> Unreached;
  std::vector<Object *> Pageable;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<FlowGraph>>
      Graphs;
  llvm::DenseMap<const clang::Stmt *, Offloading> Offloaded;
  llvm::DenseMap<const clang::FunctionDecl *, bool> UserCode;
  std::map<const clang::FunctionDecl *, std::optional<Summary>> Imports;
  llvm::DenseMap<const clang::FunctionDecl *, const clang::FunctionDecl *>
      Overrides;
  llvm::DenseMap<const clang::FunctionDecl *, const api::Function *> Entries;
};

} // namespace cuda_tidy
