// An index of the user's code. It leaves system headers unread, which
// ASTContext's own parent map does not.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace cuda_tidy {

class Syntax {
public:
  explicit Syntax(clang::ASTContext &AST)
      : AST(AST), Sources(AST.getSourceManager()) {
    update();
  }

  /// Takes in the instances of templates that have been made since.
  void update();

  /// Definitions outside system headers, in source order: lambdas and template
  /// instantiations too, but not the templates themselves.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions;
  }
  /// Definitions that depend on template parameters.
  llvm::ArrayRef<const clang::FunctionDecl *> templates() const {
    return Templates;
  }
  /// Variables outside functions and system headers.
  llvm::ArrayRef<const clang::VarDecl *> globals() const { return Globals; }

  /// The enclosing statement; null for a body or a member's initializer.
  const clang::Stmt *parent(const clang::Stmt *Child) const;
  /// The innermost function or lambda that holds it; null outside functions.
  const clang::FunctionDecl *function(const clang::Stmt *Inside) const;
  /// Every DeclRefExpr and MemberExpr in functions(), templates() and the
  /// initializers of globals() that names any declaration of this entity.
  llvm::ArrayRef<const clang::Expr *> uses(const clang::Decl *Entity) const;
  /// Whether it has such a use.
  bool isNamed(const clang::FunctionDecl &Function) const;

  bool isUserCode(const clang::Decl &Declaration) const;
  /// Whether the unit has main, and needs nothing from another file of the
  /// user's.
  bool isWholeProgram() const;

  /// The unit's one Table, for what a higher layer derives from the index. The
  /// first call constructs it from Inputs.
  template <class Table, class... Input>
  Table &derived(const Input &...Inputs) const {
    static char Key;
    if (!Derived.contains(&Key)) {
      auto Built = std::make_shared<Table>(Inputs...);
      Derived[&Key] = std::move(Built);
    }
    return *static_cast<Table *>(Derived[&Key].get());
  }

private:
  struct Place {
    const clang::Stmt *Parent;
    const clang::FunctionDecl *Function;
  };
  using PlaceMap = llvm::DenseMap<const clang::Stmt *, Place>;
  using UseMap =
      llvm::DenseMap<const clang::Decl *, std::vector<const clang::Expr *>>;
  /// Built on first use, since most files have no finding that needs them.
  const PlaceMap &places() const;
  const UseMap &allUses() const;
  /// Visit tells whether to go on below the node.
  void walk(llvm::function_ref<bool(const clang::Stmt &, Place)> Visit) const;

  clang::ASTContext &AST;
  const clang::SourceManager &Sources;
  std::vector<const clang::FunctionDecl *> Functions, Templates;
  std::vector<const clang::VarDecl *> Globals;
  mutable std::optional<PlaceMap> Places;
  mutable std::optional<UseMap> Uses;
  mutable std::optional<llvm::DenseSet<const clang::Decl *>> Named;
  mutable std::optional<bool> IsWholeProgram;
  mutable llvm::DenseMap<const void *, std::shared_ptr<void>> Derived;
};

} // namespace cuda_tidy
