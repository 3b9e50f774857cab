// The editor's rules for the CUDA calls that a fix adds. Every fix passes here.
#include "checks/edit/Checker.h"
#include "checks/edit/Editor.h"
#include "checks/edit/Landing.h"
#include "checks/models/Table.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Source.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// A fill, and a copy that ends on the device, may return before they are done.
constexpr StringRef WaitForDefaultStream = "cudaStreamSynchronize(0)";

/// Whether the copy ends on the host. Where its kind is left to the runtime, it
/// does if it takes its size from its destination, which is then a temporary.
bool isDownload(StringRef Name, StringRef Arguments) {
  StringRef Temporary = Arguments.ltrim("(&").split(',').first;
  bool IsVector = Temporary.consume_back(".data()");
  return Name.ends_with("FromSymbol") || Arguments.contains("DeviceToHost") ||
         (Arguments.contains("cudaMemcpyDefault") &&
          Arguments.contains((IsVector ? ", " + Temporary + ".size() *"
                                       : ", sizeof " + Temporary + ",")
                                 .str()));
}

/// Counts the CUDA calls in a piece of text.
struct Census {
  int Calls = 0, Blocking = 0, Launches = 0;
  /// Copies and fills in the default stream, and those that write the device.
  int Transfers = 0, Uploads = 0;

  explicit Census(StringRef Text) : Launches(Text.count("<<<")) {
    auto IsInName = [](char Next) {
      return llvm::isAlnum(Next) || Next == '_';
    };
    for (StringRef Rest = Text; !(Rest = Rest.drop_until(IsInName)).empty();) {
      StringRef Name = Rest.take_while(IsInName);
      Rest = Rest.drop_front(Name.size());
      const api::Function *Entry = api::find(Name);
      // A checker's message may quote the name.
      if (!Entry || !Entry->IsCuda || Rest.starts_with("\""))
        continue;
      bool Moves =
          !Entry->IsAsynchronous && (Entry->Does == api::Action::Copy ||
                                     Entry->Does == api::Action::Fill);
      ++Calls;
      Blocking += Moves || Entry->Waits != api::Wait::Nothing ||
                  (Entry->Does == api::Action::Allocate &&
                   !Entry->position(api::Role::Stream));
      Transfers += Moves;
      Uploads += Moves && !isDownload(Name, Rest);
    }
  }

  Census without(const Census &Old) const {
    Census New = *this;
    for (int Census::*Count :
         {&Census::Calls, &Census::Blocking, &Census::Launches,
          &Census::Transfers, &Census::Uploads})
      New.*Count = std::max(0, New.*Count - Old.*Count);
    return New;
  }

  bool needsOrder() const { return Transfers || Launches; }

  bool fits(const Landing &Place) const {
    return Place.AllowsCalls && (!Blocking || Place.AllowsBlocking) &&
           (!needsOrder() || Place.CanFollowWork) &&
           (!Launches || Place.IsOnBuffersDevice);
  }
};

std::string wrap(std::optional<Checker> Used, StringRef Call) {
  if (!Used)
    return Call.str() + ";";
  // The neighbour's message would describe another call.
  llvm::Regex Message(R"("([^"\]|\\.)*")");
  for (std::string *Part : {&Used->Before, &Used->After})
    *Part = Message.sub('"' + Call.split('(').first.str() + '"', *Part);
  return Used->wrap(Call) + ";";
}

} // namespace

std::string Editor::checked(StringRef Call, const Stmt &Near) {
  return wrap(checkerAt(Code, Near), Call);
}

std::string Editor::checkedInLambda(StringRef Call, const Stmt &Near) {
  std::optional<Checker> Used = checkerAt(Code, Near);
  return wrap(Used && Used->IsTiedToFunction ? std::nullopt : Used, Call);
}

void Editor::land() {
  for (StatementChange &Planned : Statements)
    land(Planned);
  for (const Rewrite &Planned : Rewrites)
    land(Planned);
}

void Editor::land(StatementChange &Planned) {
  const Stmt &Near = *Planned.Of.Node;
  Census Replacing = Census(llvm::join(Planned.Instead.value_or(Lines()), "\n"))
                         .without(Census(characters(Code, Planned.Of.Range)));
  Census Around(llvm::join(Planned.Before, "\n") + "\n" +
                llvm::join(Planned.After, "\n"));
  if (!Replacing.Calls && !Replacing.Launches && !Around.Calls)
    return;
  Landing Place = landingAt(Code, Near);
  require(Around.fits(Place) && Replacing.fits(Place));

  // Indented lines are the body of a lambda, which runs at a time of its own.
  bool HasWaited = false, LambdaHasWaited = false;
  auto AddWaits = [&](Lines &Steps) {
    Lines Ordered;
    for (auto [Index, Line] : llvm::enumerate(Steps)) {
      StringRef Indent = StringRef(Line).take_while(llvm::isSpace);
      auto Add = [&](StringRef Wait) {
        Ordered.push_back(Indent.empty()
                              ? checked(Wait, Near)
                              : Indent.str() + checkedInLambda(Wait, Near));
      };
      Census Step(Line);
      LambdaHasWaited &= !Indent.empty();
      if (Step.needsOrder() && !Place.WaitBefore.empty() &&
          !std::exchange(Indent.empty() ? HasWaited : LambdaHasWaited, true))
        Add(Place.WaitBefore);
      Ordered.push_back(Line);
      if (Step.Uploads && Place.NeedsWaitAfter &&
          (Index + 1 == Steps.size() || !Census(Steps[Index + 1]).Uploads))
        Add(WaitForDefaultStream);
    }
    Steps = std::move(Ordered);
  };
  AddWaits(Planned.Before);
  if (Replacing.needsOrder())
    AddWaits(*Planned.Instead);
  AddWaits(Planned.After);
}

void Editor::land(const Rewrite &Planned) {
  const Expr &Old = *Planned.Old;
  Census New =
      Census(Planned.Text)
          .without(Census(sourceText(Code, Old.getSourceRange()).value_or("")));
  if (!New.Calls)
    return;
  std::optional<Statement> Whole = statementOf(Code, Old);
  Landing Place = landingAt(Code, Whole ? *Whole->Node : Old);
  require(New.fits(Place));
  bool WaitsBefore = New.needsOrder() && !Place.WaitBefore.empty();
  bool WaitsAfter = New.Uploads && Place.NeedsWaitAfter;
  if (!WaitsBefore && !WaitsAfter)
    return;
  // Around a larger statement, such as a loop, the waits would come too seldom.
  require(Whole && isa<Expr>(Whole->Node));
  if (WaitsBefore)
    insertBefore(Old, {checked(Place.WaitBefore, Old)});
  if (WaitsAfter)
    insertAfter(Old, {checked(WaitForDefaultStream, Old)});
}

} // namespace cuda_tidy
