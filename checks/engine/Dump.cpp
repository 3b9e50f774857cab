#include "checks/engine/Dump.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace clang;
using llvm::formatv;

namespace cuda_tidy {

static std::string str(const Value &Shown) {
  constexpr const char *Forms[] = {"unknown", "uninitialized", "null"};
  constexpr const char *Spaces[] = {"unknown", "pageable", "pinned",
                                    "managed", "device",   "symbol"};
  if (Shown.Amount)
    return Shown.Amount->str();
  if (!Shown.Target)
    return Forms[Shown.Is];
  const Region &Target = *Shown.Target;
  std::string Text = formatv("{0}#{1}", Spaces[size_t(Target.In)],
                             Shown.IsExact ? std::to_string(Target.Id) : "?");
  if (Target.Decl)
    Text += "'" + Target.Decl->getNameAsString() + "'";
  if (Shown.Offset)
    Text += "+" + std::to_string(Shown.Offset);
  return Shown.Index ? Text + "+" + Shown.Index->str() : Text;
}

static std::string str(const Access &Made) {
  constexpr const char *Agents[] = {"host", "device", "copy"};
  return formatv("{0}{1}{2} {3}{4}{5}{6}", Agents[size_t(Made.By)],
                 Made.Reads ? " reads" : "", Made.Writes ? " writes" : "",
                 str(Made.Pointer),
                 Made.Bound ? " below " + Made.Bound->str() : "",
                 Made.AfterRelease ? " after its release" : "",
                 Made.Pending.empty() ? "" : " while work is pending")
             .str() +
         (Made.Guard ? " where " + Made.Guard->str() : "");
}

void dump(const Facts &Log, const SourceManager &Sources,
          llvm::raw_ostream &OS) {
  for (const Run &Each : Log.Runs) {
    std::multimap<unsigned, std::string> Lines;
    auto Add = [&](const Site &At, const std::string &Text) {
      std::string Guards;
      for (const BranchCondition &Taken : branches(At.Path))
        if (Taken.isBranch())
          Guards.insert(0, " if " + Taken.Condition->str());
      Lines.emplace(
          At.Order,
          formatv("{0}line {1}: {2}",
                  std::string(size_t{2} * At.In->Depth, ' '),
                  Sources.getExpansionLineNumber(At.Stmt->getBeginLoc()),
                  Text + Guards));
    };
    for (const Access &Made : Each.Accesses)
      Add(Made.At, str(Made));
    for (const ApiCall &Call : Each.Calls) {
      std::string Text = Call.Entry->Name.str();
      for (const ApiCall::Operand &Given : Call.Operands)
        Text += " " + str(Given.Is);
      Add(Call.At, Text);
    }
    for (const Release &Made : Each.Releases)
      Add(Made.At, "releases " + str(Made.Pointer) +
                       (Made.AfterRelease ? " again" : ""));
    for (const Launch &Made : Each.Launches)
      Add(Made.At, "launches");
    for (const Operation *Made : Each.Operations)
      for (const Operation *Earlier : Made->Unordered)
        Add(Made->At, formatv("may overtake line {0}",
                              Sources.getExpansionLineNumber(
                                  Earlier->At.Stmt->getBeginLoc())));
    for (const Region *Lost : Each.Leaks)
      Add(Lost->Origin, "leaks");
    if (!Lines.empty())
      OS << "facts of " << Each.Function->getQualifiedNameAsString() << '\n';
    for (const std::string &Line : llvm::make_second_range(Lines))
      OS << "  " << Line << '\n';
  }
}

} // namespace cuda_tidy
