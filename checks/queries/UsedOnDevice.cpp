#include "checks/queries/UsedOnDevice.h"
#include "checks/FrontEnd.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxUses = 8;

/// Parts of the names through which a program gets such memory.
constexpr llvm::StringLiteral ManagedWords = "managed universal_ unified",
                              PinnedWords =
                                  "mallochost hostalloc allochost hostregister "
                                  "pinned pin_memory mapped";

/// Whether no name in the user's code, in any file, has one of these parts.
bool nothingMentions(const Unit &Code, StringRef Words) {
  auto Has = [&](const Stmt &Node) {
    const ValueDecl *Entity = entityOf(Node);
    return Entity && Entity->getIdentifier() &&
           llvm::any_of(llvm::split(Words, ' '), [&](StringRef Word) {
             return Entity->getName().contains_insensitive(Word);
           });
  };
  struct Answers : std::map<StringRef, bool> {};
  auto [Known, IsNew] = Code.Index.derived<Answers>().try_emplace(Words, false);
  if (!IsNew ||
      llvm::any_of(Code.Index.functions(), [&](const FunctionDecl *Each) {
        return anyNode(Each->getBody(), Has);
      }))
    return Known->second;
  if (Code.Index.isWholeProgram())
    return Known->second = true;
  FrontEnd *Host = FrontEnd::current();
  std::string Key = FrontEnd::AbsentWords + Words.str();
  if (Host)
    Host->WantedSummaries.insert(Key);
  return Known->second = Host && Host->ImportedSummaries.count(Key);
}

/// Whether no branch lies on the way to One alone.
bool comesWith(const Site &One, const Site &Other) {
  return llvm::none_of(branches(One.Path, commonTail(One.Path, Other.Path)),
                       [](const BranchCondition &Taken) {
                         return Taken.Is == BranchCondition::Choice &&
                                !Taken.In->OnDevice;
                       });
}

} // namespace

bool hasOnlyOneSidedMemory(const Unit &Code) {
  // Asking both at once spares the driver a round.
  bool LacksManaged = nothingMentions(Code, ManagedWords);
  return nothingMentions(Code, PinnedWords) && LacksManaged &&
         !Code.Options.PageableMemoryAccess;
}

llvm::ArrayRef<UsedOnDevice::Use> UsedOnDevice::usesOf(const Region &Memory) {
  auto [Known, IsNew] = Found.try_emplace(&Memory);
  llvm::SmallVector<Use, 0> &All = Known->second;
  if (!IsNew)
    return All;
  for (const ApiCall &Call : In.callsOn(&Memory)) {
    if (!Call.Entry->IsCuda || All.size() == MaxUses)
      continue;
    if (Call.Entry->Does == api::Action::Release &&
        Call.Entry->Of == Family::CudaDevice && happens(Code, In, Call))
      All.push_back({Call.At, "it is released as device memory here", false});
    for (const ApiCall::Operand *Side : {destinationOf(Call), sourceOf(Call)})
      if (Side && Side->Is.Target == &Memory &&
          Call.Entry->Does == api::Action::Copy &&
          isClaimedOnDevice(Call, *Side) == true &&
          !namesWrongObject(Code, Call) && happens(Code, In, Call))
        All.push_back({Call.At, "it is the device's side of this copy", false});
  }
  const Stmt *Last = nullptr;
  for (const Access &Made : In.accessesTo(&Memory))
    if (Made.By == Agent::Device && !Made.Guard &&
        hostSite(Made).Stmt != Last && All.size() < 2 * MaxUses &&
        happens(Code, In, Made)) {
      Site At = hostSite(Made);
      At.Path = Made.At.Path;
      Last = At.Stmt;
      All.push_back({At, "the device uses it here", true});
    }
  return All;
}

std::optional<Warning::Note> UsedOnDevice::find(const Value &Pointer,
                                                const Site &At) {
  const Region *Memory = Pointer.region();
  if (!Memory || Memory->Is != Region::Input || Memory->In != Space::Unknown ||
      Code.Options.PageableMemoryAccess)
    return std::nullopt;
  for (const Use &Each : usesOf(*Memory))
    if (Each.At.Stmt != At.Stmt &&
        (comesWith(Each.At, At) || comesWith(At, Each.At)) &&
        (Each.AllowsPinned ? hasOnlyOneSidedMemory(Code)
                           : nothingMentions(Code, ManagedWords)))
      return Warning::Note{Each.At.Stmt->getBeginLoc(), Each.What};
  return std::nullopt;
}

} // namespace cuda_tidy
