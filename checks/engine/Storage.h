// Typed reads and writes of variables and memory.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Storage : Component {
public:
  using Component::Component;

  Value addressOf(const clang::ValueDecl &Named);
  /// The global that a summary names, whether or not this file declares it.
  Value globalNamed(llvm::StringRef Name);
  /// Any value of the type.
  Value conjure(clang::QualType Type, Origin From);
  /// The same, for what an expression gives: an address if it is an lvalue.
  Value conjureFor(const clang::Expr *Result, Origin From);

  /// These two do not log an access.
  Value load(const Value &From, clang::QualType Type);
  void store(const Value &To, clang::QualType Type, Value Stored);

  /// For a variable that is kept outside the store; see Locals::isFixed().
  void fix(const clang::VarDecl &Variable, Value Given);
  Value readFixed(const clang::VarDecl &Variable, const Value &Held);

  Value read(const clang::Expr &Place);
  void assign(const clang::Expr &Place, const Value &Stored, bool AlsoReads);

private:
  std::optional<Value> constantIn(const Value &Address);
  bool isOwnMember(const Value &Address) const;
  void inherit(Value &Held, const Value &Holder);

  llvm::DenseMap<const clang::Decl *, Value> Globals, Constants;
  llvm::StringMap<Object *> ByName;
  /// Stands for any element of an array.
  const Term *AnyIndex = Numbers.symbol(Origin::Data);
};

} // namespace cuda_tidy
