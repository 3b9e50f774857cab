// Streams, events, graphs and the handles of libraries.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Handles : Component {
public:
  using Component::Component;

  /// A new handle, for the call to put into its slot.
  Value create(const ApiCall &Call, std::optional<bool> Blocks);
  void destroy(const ApiCall &Call, const Value &Handle, const Term *Status);

  /// The handle at an address in an array that a loop has filled with handles.
  std::optional<Value> elementAt(const Value &Address) const;
  /// Something else is stored there, so that array's are no longer known.
  void overwrite(const Value &Address, bool IsAggregate);

  /// What a capture recorded is kept in the handles of its graph.
  void setGraph(const Value &Handle, llvm::ArrayRef<const Operation *> Work);
  std::optional<llvm::ArrayRef<const Operation *>> graphOf(const Value &Handle);

private:
  struct Series {
    Object *Handle = nullptr;
    /// Where the first round stored its handle, and where later ones do.
    Value First, Later;

    bool includes(const Value &Address) const;
  };
  llvm::DenseMap<const Region *, llvm::SmallVector<Series, 1>> Made;
  std::vector<llvm::ArrayRef<const Operation *>> Graphs;
};

} // namespace cuda_tidy
