// A map from numbers to values whose copies share structure. Copying takes
// constant time and merging visits only the entries that differ, which keeps
// the analysis linear in the length of a function.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace cuda_tidy {

/// An entry that was never set holds T(). Small keys are the fastest.
template <class T> class SharedMap {
public:
  SharedMap() = default;
  SharedMap(const SharedMap &Other)
      : Root(retain(Other.Root)), Height(Other.Height) {}
  SharedMap(SharedMap &&Other) noexcept
      : Root(std::exchange(Other.Root, nullptr)), Height(Other.Height) {}
  SharedMap &operator=(SharedMap Other) noexcept {
    std::swap(Root, Other.Root);
    std::swap(Height, Other.Height);
    return *this;
  }
  ~SharedMap() { release(Root, Height); }

  const T &get(unsigned Key) const {
    const Node *At = holds(Key) ? Root : nullptr;
    for (unsigned Level = Height; At && Level > 0; --Level)
      At = childOf(At, digit(Key, Level));
    return entryOf(At, digit(Key, 0));
  }

  void set(unsigned Key, T Entry) {
    while (!holds(Key))
      raise();
    Node **At = &Root;
    for (unsigned Level = Height; Level > 0; --Level)
      At = &ownBranch(*At).Children[digit(Key, Level)];
    ownLeaf(*At).Entries[digit(Key, 0)] = std::move(Entry);
  }

  /// Replaces each entry that differs from Other's with Combine(mine, theirs).
  template <class Function>
  void merge(SharedMap Other, const Function &Combine) {
    level(Other);
    merge(Root, Other.Root, Height, Combine);
  }

  /// Calls Visit(mine, theirs) for each entry that differs from Other's.
  template <class Function>
  void compare(SharedMap Other, const Function &Visit) const {
    SharedMap Mine = *this;
    Mine.level(Other);
    compare(Mine.Root, Other.Root, Mine.Height, Visit);
  }

private:
  static constexpr unsigned Bits = 3, Width = 1U << Bits;

  /// At level 0 it is a Leaf, and above a Branch.
  struct Node {
    unsigned Owners = 1;
  };
  struct Branch : Node {
    std::array<Node *, Width> Children{};
  };
  struct Leaf : Node {
    std::array<T, Width> Entries{};
  };

  static unsigned digit(unsigned Key, unsigned Level) {
    return (Key >> (Bits * Level)) % Width;
  }
  bool holds(uint64_t Key) const { return Key >> (Bits * (Height + 1)) == 0; }

  static Node *childOf(const Node *At, unsigned Digit) {
    return At ? static_cast<const Branch *>(At)->Children[Digit] : nullptr;
  }
  static const T &entryOf(const Node *At, unsigned Digit) {
    static const T Unset{};
    return At ? static_cast<const Leaf *>(At)->Entries[Digit] : Unset;
  }

  static Node *retain(Node *At) {
    if (At)
      ++At->Owners;
    return At;
  }
  static void release(Node *At, unsigned Level) {
    if (!At || --At->Owners > 0)
      return;
    if (Level == 0)
      return delete static_cast<Leaf *>(At);
    for (Node *Child : static_cast<Branch *>(At)->Children)
      release(Child, Level - 1);
    delete static_cast<Branch *>(At);
  }

  /// These two put a node in the slot that nothing else shares.
  static Leaf &ownLeaf(Node *&Slot) {
    if (!Slot) {
      Slot = new Leaf;
    } else if (Slot->Owners > 1) {
      --Slot->Owners;
      Slot = new Leaf{{}, static_cast<Leaf *>(Slot)->Entries};
    }
    return *static_cast<Leaf *>(Slot);
  }
  static Branch &ownBranch(Node *&Slot) {
    if (!Slot) {
      Slot = new Branch;
    } else if (Slot->Owners > 1) {
      --Slot->Owners;
      Slot = new Branch{{}, static_cast<Branch *>(Slot)->Children};
      for (Node *Child : static_cast<Branch *>(Slot)->Children)
        retain(Child);
    }
    return *static_cast<Branch *>(Slot);
  }

  void raise() {
    if (Root)
      Root = new Branch{{}, {Root}};
    ++Height;
  }
  void level(SharedMap &Other) {
    while (Height != Other.Height)
      (Height < Other.Height ? *this : Other).raise();
  }

  template <class Function>
  static void merge(Node *&Mine, const Node *Theirs, unsigned Level,
                    const Function &Combine) {
    for (unsigned I = 0; I < Width && Mine != Theirs; ++I)
      if (Level > 0) {
        if (childOf(Mine, I) != childOf(Theirs, I))
          merge(ownBranch(Mine).Children[I], childOf(Theirs, I), Level - 1,
                Combine);
      } else if (!(entryOf(Mine, I) == entryOf(Theirs, I))) {
        T &Entry = ownLeaf(Mine).Entries[I];
        Entry = Combine(Entry, entryOf(Theirs, I));
      }
  }

  template <class Function>
  static void compare(const Node *Mine, const Node *Theirs, unsigned Level,
                      const Function &Visit) {
    for (unsigned I = 0; I < Width && Mine != Theirs; ++I)
      if (Level > 0)
        compare(childOf(Mine, I), childOf(Theirs, I), Level - 1, Visit);
      else if (!(entryOf(Mine, I) == entryOf(Theirs, I)))
        Visit(entryOf(Mine, I), entryOf(Theirs, I));
  }

  Node *Root = nullptr;
  unsigned Height = 0;
};

} // namespace cuda_tidy
