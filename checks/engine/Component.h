// What every part of the engine has at hand.
#pragma once

#include "checks/engine/Activation.h"
#include "checks/engine/Invocation.h"
#include "checks/engine/Store.h"

namespace cuda_tidy {

class Analysis;
class Engine;

class Component {
public:
  explicit Component(Engine &Eng);

protected:
  const Frame &frame() const { return *Active->In; }

  Engine &Eng;
  Analysis &TU;
  clang::ASTContext &AST;
  Terms &Numbers;
  Store &Heap;
  Run &Entries;
  Activation *&Active;
};

} // namespace cuda_tidy
