#include "tool/driver/CalleesFirst.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace {

struct Vertex {
  std::vector<Vertex *> Edges;
};

} // namespace

template <> struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = std::vector<Vertex *>::iterator;
  static NodeRef getEntryNode(Vertex *Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef V) { return V->Edges.begin(); }
  static ChildIteratorType child_end(NodeRef V) { return V->Edges.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cuda_tidy {

constexpr size_t Unranked = SIZE_MAX;

CalleesFirst::CalleesFirst(ArrayRef<std::vector<size_t>> Callees)
    : Callers(Callees.size()), CycleOf(Callees.size()),
      Ranks(Callees.size(), Unranked), Awaited(Callees.size()) {
  for (auto [Item, Called] : enumerate(Callees))
    for (size_t Callee : Called)
      if (Callee != Item)
        Callers[Callee].push_back(Item);
  findCycles(Callees);
  for (const Cycle &Each : Cycles)
    rank(Each.Items, Callees);
  for (size_t Item = 0; Item < Callees.size(); ++Item) {
    Awaited[Item] = count_if(Callees[Item],
                             [&](size_t Each) { return precedes(Each, Item); });
    if (!Awaited[Item])
      Ready.push_back(Item);
  }
  // Those that others wait for should not be left to the end.
  sort(Ready, [&](size_t A, size_t B) {
    return std::pair(Callers[B].size(), A) < std::pair(Callers[A].size(), B);
  });
}

void CalleesFirst::findCycles(ArrayRef<std::vector<size_t>> Callees) {
  std::vector<Vertex> Vertices(Callees.size());
  Vertex Root;
  for (auto [From, Called] : zip(Vertices, Callees)) {
    Root.Edges.push_back(&From);
    for (size_t Callee : Called)
      From.Edges.push_back(&Vertices[Callee]);
  }
  for (auto Group = scc_begin(&Root); Group->front() != &Root; ++Group) {
    Cycle &Found = Cycles.emplace_back();
    for (const Vertex *Each : *Group) {
      Found.Items.push_back(Each - Vertices.data());
      CycleOf[Found.Items.back()] = Cycles.size() - 1;
    }
  }
}

void CalleesFirst::rank(ArrayRef<size_t> Items,
                        ArrayRef<std::vector<size_t>> Callees) {
  // For each item, its callees and its callers in the cycle that have no rank.
  DenseMap<size_t, size_t> Below, Above;
  for (size_t Item : Items)
    for (size_t Caller : Callers[Item])
      if (CycleOf[Caller] == CycleOf[Item]) {
        ++Above[Item];
        ++Below[Caller];
      }
  std::vector<size_t> Free;
  for (size_t Rank = 0; Rank < Items.size(); ++Rank) {
    // One must go early, and perhaps again later. The one with most callers
    // spares the most.
    if (Free.empty())
      Free.push_back(*max_element(Items, [&](size_t A, size_t B) {
        return std::pair(Ranks[A] == Unranked, Above.lookup(A)) <
               std::pair(Ranks[B] == Unranked, Above.lookup(B));
      }));
    size_t Item = Free.back();
    Free.pop_back();
    Ranks[Item] = Rank;
    for (size_t Callee : Callees[Item])
      if (Callee != Item && CycleOf[Callee] == CycleOf[Item])
        --Above[Callee];
    for (size_t Caller : Callers[Item])
      if (CycleOf[Caller] == CycleOf[Item] && !--Below[Caller] &&
          Ranks[Caller] == Unranked)
        Free.push_back(Caller);
  }
}

std::optional<size_t> CalleesFirst::next() {
  if (Ready.empty())
    return std::nullopt;
  size_t Item = Ready.front();
  Ready.pop_front();
  return Item;
}

void CalleesFirst::release(size_t Caller) {
  if (!--Awaited[Caller])
    Ready.push_back(Caller);
}

void CalleesFirst::finish(size_t Item, bool HasChanged) {
  for (size_t Caller : Callers[Item])
    if (CycleOf[Caller] == CycleOf[Item] && precedes(Item, Caller))
      release(Caller);
  Cycle &Own = Cycles[CycleOf[Item]];
  Own.HasChanged |= HasChanged && Own.Items.size() > 1;
  if (++Own.Finished < Own.Items.size() || Own.HasChanged)
    return;
  for (size_t Each : Own.Items)
    for (size_t Caller : Callers[Each])
      if (CycleOf[Caller] != CycleOf[Item])
        release(Caller);
}

} // namespace cuda_tidy
