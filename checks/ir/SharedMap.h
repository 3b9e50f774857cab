// A map from numbers to values whose copies share structure. Copying takes
// constant time and merging visits only the entries that differ, which keeps
// the analysis linear in the length of a function.
#pragma once

#include <array>
#include <memory>

namespace cuda_tidy {

/// An entry that was never set holds T().
template <class T, unsigned Level = 7> class SharedMap {
public:
  T get(unsigned Key) const {
    if (!Node)
      return T();
    if constexpr (Level == 0)
      return (*Node)[digit(Key)];
    else
      return (*Node)[digit(Key)].get(Key);
  }

  void set(unsigned Key, T Entry) {
    if constexpr (Level == 0)
      own()[digit(Key)] = std::move(Entry);
    else
      own()[digit(Key)].set(Key, std::move(Entry));
  }

  /// Replaces each entry that differs from Other's with Combine(mine, theirs).
  template <class Function>
  void merge(const SharedMap &Other, const Function &Combine) {
    if (Node == Other.Node)
      return;
    static const Children None{};
    const Children &Theirs = Other.Node ? *Other.Node : None;
    Children &Mine = own();
    for (unsigned I = 0; I < Width; ++I) {
      if constexpr (Level > 0)
        Mine[I].merge(Theirs[I], Combine);
      else if (!(Mine[I] == Theirs[I]))
        Mine[I] = Combine(Mine[I], Theirs[I]);
    }
  }

  /// Calls Visit(mine, theirs) for each entry that differs from Other's.
  template <class Function>
  void compare(const SharedMap &Other, const Function &Visit) const {
    if (Node == Other.Node)
      return;
    static const Children None{};
    const Children &Mine = Node ? *Node : None;
    const Children &Theirs = Other.Node ? *Other.Node : None;
    for (unsigned I = 0; I < Width; ++I) {
      if constexpr (Level > 0)
        Mine[I].compare(Theirs[I], Visit);
      else if (!(Mine[I] == Theirs[I]))
        Visit(Mine[I], Theirs[I]);
    }
  }

private:
  static constexpr unsigned Bits = 3, Width = 1U << Bits;
  using Children = std::array<
      std::conditional_t<Level == 0, T, SharedMap<T, Level ? Level - 1 : 0>>,
      Width>;

  // Keys are below 2^24; the budget of a run keeps them there.
  static unsigned digit(unsigned Key) {
    return (Key >> (Bits * Level)) % Width;
  }

  Children &own() {
    if (!Node)
      Node = std::make_shared<Children>();
    else if (Node.use_count() > 1)
      Node = std::make_shared<Children>(*Node);
    return *Node;
  }

  std::shared_ptr<Children> Node;
};

} // namespace cuda_tidy
