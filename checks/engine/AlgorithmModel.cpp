// The ranges that the standard library's and Thrust's algorithms access.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Algorithms that access the range that their first iterator begins.
constexpr llvm::StringLiteral Reading =
    "accumulate adjacent_difference adjacent_find all_of any_of binary_search "
    "copy copy_backward copy_if copy_n count count_if equal exclusive_scan "
    "find find_if for_each for_each_n inclusive_scan inner_product is_sorted "
    "lower_bound max_element merge min_element minmax_element mismatch move "
    "none_of partial_sum reduce reduce_by_key reverse_copy transform "
    "transform_reduce unique_copy upper_bound";

constexpr llvm::StringLiteral Writing =
    "fill fill_n generate generate_n iota sequence tabulate uninitialized_fill";

constexpr llvm::StringLiteral Updating =
    "nth_element partial_sort partition random_shuffle remove remove_if "
    "replace replace_if reverse rotate shuffle sort sort_by_key "
    "stable_partition "
    "stable_sort stable_sort_by_key swap_ranges unique";

/// Those of Reading whose next iterator, after the range, is an output.
constexpr llvm::StringLiteral Copying =
    "adjacent_difference copy copy_if copy_n exclusive_scan inclusive_scan "
    "move partial_sum reverse_copy transform unique_copy";

bool isHostIterator(QualType Type) {
  return Type->isPointerType() || libraryOf(Type->getAsRecordDecl()) == "std";
}

bool isDevicePointer(QualType Type) {
  return nameOf(Type->getAsRecordDecl()) == "device_ptr";
}

/// The stream of a Thrust algorithm that runs on the device.
Value streamOf(Engine &Eng, const Invocation &Call) {
  QualType Policy = typeArgument(
      Call.typeAt(0).getNonReferenceType()->getAsCXXRecordDecl(), 0);
  if (isDevicePointer(Call.typeAt(0)) ||
      nameOf(Policy->getAsRecordDecl()).starts_with("par_"))
    return valueOfForm(Value::Null);
  return Eng.Heap.loadPointer(Call.argument(0));
}

/// Where a Thrust algorithm runs, and the position of its first iterator.
std::optional<std::pair<Agent, size_t>> dispatch(const Invocation &Call) {
  const CXXRecordDecl *Base =
      Call.typeAt(0).getNonReferenceType()->getAsCXXRecordDecl();
  if (nameOf(Base) == "execution_policy_base") {
    std::string Policy = typeArgument(Base, 0).getCanonicalType().getAsString();
    if (llvm::StringRef(Policy).contains("cuda_cub::"))
      return std::pair(Agent::Device, 1);
    return llvm::StringRef(Policy).contains("cpp::") ||
                   llvm::StringRef(Policy).contains("seq_t")
               ? std::optional(std::pair<Agent, size_t>(Agent::Host, 1))
               : std::nullopt;
  }
  // Without a policy the iterators decide, and plain pointers mean the host.
  if (isDevicePointer(Call.typeAt(0)) && !isOneOf(nameOf(Call.Callee), Copying))
    return std::pair(Agent::Device, 0);
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    QualType Type = Call.typeAt(Position);
    llvm::StringRef Name = nameOf(Type->getAsRecordDecl());
    if (!isHostIterator(Type) &&
        (Name.contains("iterator") || Name.contains("ptr") ||
         Name.contains("pointer")))
      return std::nullopt;
  }
  return std::pair(Agent::Host, 0);
}

} // namespace

void touchRanges(Engine &Eng, const Invocation &Call, llvm::StringRef Name,
                 bool IsThrust) {
  bool Reads = isOneOf(Name, Reading), Writes = isOneOf(Name, Writing);
  if (isOneOf(Name, Updating))
    Reads = Writes = true;
  if ((!Reads && !Writes) || Call.Arguments.size() < 2 || classOf(Call))
    return;
  auto Where = IsThrust ? dispatch(Call) : std::pair(Agent::Host, size_t{0});
  if (!Where)
    return;
  auto Touch = [&](size_t Position, bool Read, bool Write) {
    if (Position >= Call.Arguments.size())
      return;
    Invocation::Operand Start = Call.Arguments[Position];
    if (Where->first == Agent::Device && isDevicePointer(Call.typeAt(Position)))
      Start.Is = Eng.Heap.loadPointer(Start.Is);
    else if (!Call.typeAt(Position)->isPointerType())
      return;
    Eng.Events.touch(Call, Start, Where->first, Read, Write);
  };
  bool IsQueued = Where->first == Agent::Device && !Eng.frame().OnDevice;
  if (IsQueued)
    Eng.Queues.start(Eng.site(Call.At), {nullptr, streamOf(Eng, Call)},
                     Call.Arguments);
  Touch(Where->second, Reads, Writes);
  if (isOneOf(Name, Copying))
    Touch(Where->second + 2, false, true);
  else if (isOneOf(Name, "equal inner_product mismatch"))
    Touch(Where->second + 2, true, false);
  if (IsQueued)
    Eng.Queues.finish();
}

} // namespace cuda_tidy
