#include "checks/queries/PathNotes.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxQuoted = 48;

/// The handoffs that are still under way at Use, outermost first.
llvm::SmallVector<const Handoff *> unfinished(const Value &Misused,
                                              const Site &Use) {
  llvm::SmallVector<const Handoff *> Chain;
  for (const Handoff *Each = Misused.Passed; Each; Each = Each->Previous) {
    // A method that launches a kernel on its own object is itself at fault.
    bool IsLauncher =
        Each->IsObject && Use.In->OnDevice && !Each->Callee->OnDevice;
    if (Use.In->isWithin(Each->Callee) && !IsLauncher)
      Chain.push_back(Each);
  }
  llvm::sort(Chain, [](const Handoff *A, const Handoff *B) {
    return A->Callee->Depth < B->Callee->Depth;
  });
  return Chain;
}

std::string nameOf(const Frame &Called) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Called.Function);
  return Method && Method->getParent()->isLambda()
             ? "the lambda"
             : "'" + Called.Function->getNameAsString() + "'";
}

/// The place where a call happens. A destructor runs where its trigger ends.
SourceLocation placeOf(const Frame &Called) {
  return isa<CXXDestructorDecl>(Called.Function) && !isa<Expr>(Called.Call)
             ? Called.Call->getEndLoc()
             : Called.Call->getBeginLoc();
}

} // namespace

Site blame(const Value &Misused, const Site &Use) {
  llvm::SmallVector<const Handoff *> Chain = unfinished(Misused, Use);
  if (!Chain.empty())
    return {Chain.front()->Argument, Chain.front()->Callee->Caller, Use.Order};
  // A kernel that finds the pointer in a device variable: blame its launch.
  Site Blamed = Use;
  while (Blamed.In->OnDevice && Blamed.In->Caller)
    Blamed = {Blamed.In->Call, Blamed.In->Caller, Use.Order};
  return Blamed;
}

std::string quote(const Unit &Code, const Stmt &Written) {
  llvm::StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Written.getSourceRange()),
      Code.AST.getSourceManager(), Code.AST.getLangOpts());
  if (const auto *Value = dyn_cast<Expr>(&Written); Value && Text.empty())
    if (const auto *Name = dyn_cast<DeclRefExpr>(Value->IgnoreParenCasts()))
      return "'" + Name->getDecl()->getNameAsString() + "'";
  if (Text.empty() || Text.size() > MaxQuoted ||
      Text.find_first_of("\r\n") != Text.npos)
    return "this expression";
  return ("'" + Text + "'").str();
}

llvm::StringRef describe(Space In) {
  switch (In) {
  case Space::Pageable:
    return "pageable host memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Managed:
    return "managed memory";
  case Space::Device:
  case Space::Symbol:
    return "device memory";
  case Space::Unknown:
    break;
  }
  return "memory";
}

void noteOrigin(const Unit &Code, const Value &Pointer, const Site &Use,
                Warning &To) {
  const Region *Target = Pointer.Target;
  if (!Target)
    return;
  if (Target->Is == Region::Variable ||
      (!Target->Origin && Target->Decl &&
       Code.Index.isUserCode(*Target->Decl))) {
    To.Notes.push_back(
        {Target->Decl->getLocation(),
         "'" + Target->Decl->getNameAsString() + "' is declared here"});
    return;
  }
  if (!Target->Origin || Target->Is == Region::Literal)
    return;
  To.Notes.push_back(
      {Target->Origin.Stmt->getBeginLoc(),
       Target->From == Family::NotAllocated && !Target->Allocator
           ? "the object is created here"
           : (describe(Target->In) + " is allocated here").str()});
  if (&Target->Origin.In->root() != &Use.In->root())
    return;
  for (const Frame *Inner = Target->Origin.In; !Use.In->isWithin(Inner);
       Inner = Inner->Caller)
    To.Notes.push_back(
        {placeOf(*Inner), "it comes from this call of " + nameOf(*Inner)});
}

void notePath(const Unit &, const Value &Misused, const Site &Use,
              llvm::StringRef UseText, Warning &To) {
  Site Blamed = blame(Misused, Use);
  llvm::SmallVector<const Frame *> Inward;
  for (const Frame *Inner = Use.In; Inner != Blamed.In; Inner = Inner->Caller)
    Inward.push_back(Inner);
  // The outermost call is where the warning stands.
  for (const Frame *Inner :
       llvm::drop_begin(llvm::reverse(Inward), !Inward.empty()))
    To.Notes.push_back(
        {placeOf(*Inner), "it is passed to " + nameOf(*Inner) + " here"});
  if (Blamed.Stmt != Use.Stmt && !UseText.empty())
    To.Notes.push_back({Use.Stmt->getBeginLoc(), UseText.str()});

  const Frame *Origin = Misused.Target ? Misused.Target->Origin.In : nullptr;
  if (!Origin || &Origin->root() != &Use.In->root())
    return;
  for (const Frame *Inner = Blamed.In; !Origin->isWithin(Inner);
       Inner = Inner->Caller)
    To.Notes.push_back(
        {placeOf(*Inner), nameOf(*Inner) + " is called with it here"});
}

} // namespace cuda_tidy
