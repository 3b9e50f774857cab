// The space of a global or of a class's member, where every assignment to it in
// the translation unit agrees. This connects a constructor with the methods.
#pragma once

#include "checks/engine/Object.h"
#include "checks/engine/Reliances.h"
#include "checks/syntax/Syntax.h"

namespace cuda_tidy {

/// The globals and members whose values a run found there.
struct HolderUses {
  struct Use {
    bool IsInGlobal = false;
    /// The run gives what it points to back to CUDA.
    bool IsReleased = false;
  };
  llvm::SmallMapVector<const clang::ValueDecl *, Use, 4> ByHolder;

  auto holders() const { return llvm::make_first_range(ByHolder); }
};

class Invariants {
public:
  explicit Invariants(Reliances &RestsOn) : RestsOn(RestsOn) {}

  /// Notes an assignment. IsOwn means that a method sets a member of its
  /// object.
  void record(const clang::ValueDecl *Holder, const Value &Stored,
              bool IsOwn = false);
  /// Notes a call of a function that another file defines.
  void recordUnseen(const clang::FunctionDecl &Callee);
  /// Call it once every function has run. Until then nothing is known.
  void solve(const Syntax &Index);
  /// A region like every one that the global or the member points to, or null.
  /// A plain struct often describes host and device data alike, so what other
  /// code assigns to a member is trusted only for a global struct, or for
  /// one that no other file deals in.
  const Region *of(const clang::ValueDecl *Holder, bool InGlobal) const;

  /// Likewise for the assignments in this file alone, trusted or not.
  const Region *inThisFile(const clang::ValueDecl *Holder) const;

  /// Whether a run that knew the invariants would go differently.
  bool mayChange(const HolderUses &Read) const;

  /// Calls Visit with each member that this file sets, and inThisFile() of it.
  void forEachMember(
      llvm::function_ref<void(const clang::FieldDecl &, const Region *)> Visit)
      const;
  /// All the files that set the member agree with the example.
  void adopt(const clang::FieldDecl &Member, const Region &Example);

  static bool canHave(const clang::ValueDecl *Holder);

private:
  struct Assignments {
    const Region *Example = nullptr;
    bool Disagree = false;
    bool IsSetFromOutside = false;
    /// Other files may assign to it too.
    bool IsOpen = false;
    /// Other globals and members that were copied into it.
    llvm::SmallPtrSet<const clang::Decl *, 2> Sources;

    /// Returns whether that changed anything.
    bool add(const Region *Assigned);
  };
  void recordInitializer(const clang::VarDecl &Global);

  Reliances &RestsOn;
  llvm::MapVector<const clang::Decl *, Assignments> ByHolder;
  /// Structs that a function of another file takes or returns.
  llvm::SmallPtrSet<const clang::Decl *, 8> Shared;
  bool IsSolved = false;
};

} // namespace cuda_tidy
