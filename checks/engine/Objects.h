// The birth and death of variables, temporaries and objects on the heap.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Objects : Component {
public:
  using Component::Component;

  Value temporary(clang::QualType Type, Contents::Filling With);
  Object &allocate(const clang::Stmt *At, Space In, Family From,
                   const Term *Size, Contents::Filling With);
  Value variable(const clang::VarDecl &Declared, Contents::Filling With);
  void describeVariable(Object &Storage, const clang::VarDecl &Declared);
  void declare(const clang::DeclStmt &Statement,
               const clang::VarDecl &Declared);
  void initializeMember(const clang::CXXCtorInitializer &Member);
  void returnValue(const clang::Expr &Returned);
  Value evaluateList(const clang::InitListExpr &List);
  Value evaluateLambda(const clang::LambdaExpr &Lambda);
  Value materialize(const clang::MaterializeTemporaryExpr &Temporary);
  Value construct(const clang::CXXConstructExpr &Construction);
  Value evaluateNew(const clang::CXXNewExpr &New);
  void evaluateDelete(const clang::CXXDeleteExpr &Delete);
  void runDestructor(const clang::CFGImplicitDtor &Element);
  void destroy(const clang::Stmt *Trigger, const Value &Address,
               clang::QualType Type);
  /// What happens before main, and once it has returned.
  void initializeGlobals();
  void destroyGlobals();

  /// The by-value copy whose destructor is running.
  const clang::Expr *DyingCopy = nullptr;

private:
  void initialize(const Value &Address, clang::QualType Type,
                  const clang::Expr *Initial);
};

} // namespace cuda_tidy
