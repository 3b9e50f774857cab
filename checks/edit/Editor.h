// Collects the edits of one fix. A step that cannot be done safely spoils the
// editor, and finish() then gives nothing, so callers need not test each step.
//
//   Editor Edit(Code);
//   Edit.replace(*Size, Edit.text(*Size) + " * 4");
//   Edit.insertBefore(Call, {Edit.checked("cudaDeviceSynchronize()", Call)});
//   Found.Repair = Edit.finish(FixKind::Synchronize);
#pragma once

#include "checks/queries/Check.h"
#include "checks/syntax/Evaluation.h"

namespace cuda_tidy {

/// How tightly an expression binds.
enum class Precedence : uint8_t {
  Comma,
  Assignment, ///< Also `?:`. Enough for an argument.
  Comparison, ///< Also the logical and bitwise operators and shifts.
  Additive,
  Multiplicative,
  Unary,
  Postfix,
};
Precedence precedenceOf(const clang::Expr &Written);

/// Whole statements, one a line, without indentation or line endings.
using Lines = std::vector<std::string>;

class Editor {
public:
  explicit Editor(const Unit &Code) : Code(Code) {}

  const Unit &Code;

  void spoil() { IsSpoiled = true; }
  void require(bool Condition) { IsSpoiled |= !Condition; }
  /// The value; without one, it spoils the editor.
  template <class T> T need(std::optional<T> Value) {
    require(Value.has_value());
    return std::move(Value).value_or(T());
  }
  /// Nothing if the editor is spoiled, has no edits, two of them overlap, or a
  /// new CUDA call cannot run where it lands. New blocking copies and fills get
  /// the waits that order them with the buffer's streams.
  std::optional<Fix> finish(FixKind Kind, std::string Explanation = {}) const;

  // Text for new code.

  std::string text(const clang::Stmt &Written);
  /// The text, in parentheses if it binds less tightly than Needed.
  std::string operand(const clang::Expr &Written, Precedence Needed);
  /// `p` for `*p`, else `&` and the lvalue. Binds at least as Unary.
  std::string addressOf(const clang::Expr &Lvalue);
  /// The type of the expression without const, as it can be written there in
  /// every instance of a template. It may add an #include.
  std::string typeOf(const clang::Expr &Value);
  /// Likewise for what a pointer points to.
  std::string pointeeTypeOf(const clang::Expr &Pointer);
  /// A statement that makes the runtime call, in checkerAt(Near) if there is
  /// one.
  std::string checked(llvm::StringRef Call, const clang::Stmt &Near);
  /// Likewise for the body of a lambda, which cannot leave the function.
  std::string checkedInLambda(llvm::StringRef Call, const clang::Stmt &Near);

  // Edits within a statement. They work inside the arguments of macros.

  /// Spoils if a macro puts the expression to several uses.
  void replace(const clang::Expr &Old, llvm::StringRef New);
  /// These take token ranges, and do not ask what else a macro does with them.
  void replace(clang::SourceRange Tokens, llvm::StringRef New);
  void prepend(clang::SourceRange Tokens, llvm::StringRef New);
  void append(clang::SourceRange Tokens, llvm::StringRef New);
  /// Removes the tokens and the blanks after them.
  void remove(clang::SourceRange Tokens);
  /// These take places in a file.
  void replace(clang::CharSourceRange Characters, llvm::StringRef New);
  void insert(clang::SourceLocation Where, llvm::StringRef New);

  /// Replaces the function's name with its qualifier and template arguments.
  void replaceCallee(const clang::CallExpr &Call, llvm::StringRef New);
  /// New becomes the argument at Position, which may be one past those written.
  void insertArgument(const clang::CallExpr &Call, unsigned Position,
                      llvm::StringRef New);
  /// Removes Count arguments with their commas; defaults need no edit.
  void removeArgument(const clang::CallExpr &Call, unsigned Position,
                      unsigned Count = 1);

  // Edits of statementOf(Inside). They add braces where the statement stands
  // alone under an `if`, a loop or a label, so a name that the new lines
  // declare is good for that statement only. See canHoist() for what may go
  // before.

  void insertBefore(const clang::Stmt &Inside, const Lines &New);
  /// Spoils if the statement is a jump, such as `return`.
  void insertAfter(const clang::Stmt &Inside, const Lines &New);
  void replaceStatement(const clang::Stmt &Inside, const Lines &New);
  /// Deletes a call with its checker. If something else uses its status, the
  /// call becomes `cudaSuccess`. The caller answers for the arguments' effects.
  void deleteCall(const clang::CallExpr &Call);
  /// Replaces a call that has a status by one that has none, such as `free(p)`,
  /// and drops its checker. Spoils if something else uses the status.
  void replaceCheckedCall(const clang::CallExpr &Call, llvm::StringRef New);

  /// For steps that must run in the middle of a statement: declares a lambda
  /// before it, and returns the name by which For can call that.
  std::string defer(llvm::StringRef Stem, llvm::StringRef Verb,
                    llvm::StringRef Parameters, const Lines &Body,
                    const clang::Expr &For);

  // Edits of declarations.

  /// Deletes a local, also from a statement that declares several.
  void deleteVariable(const clang::VarDecl &Local);
  /// Removes it from every declaration, and its argument from allCalls().
  /// Spoils if an argument has side effects or the function is overloaded.
  void removeParameter(const clang::ParmVarDecl &Parameter);
  /// Puts lines, and a blank one, before the declaration at namespace scope
  /// that holds Inside, and before its comment.
  void insertBeforeFunction(const clang::Stmt &Inside, const Lines &New);
  /// Adds `#include <Header>` to the file of User, unless one above serves.
  void include(llvm::StringRef Header, const clang::Stmt &User);

private:
  struct Change {
    clang::CharSourceRange Range;
    std::string Text;
    /// Orders insertions at one place.
    int Rank = 0;
  };
  struct StatementChange {
    Statement Of;
    Lines Before = {}, After = {};
    std::optional<Lines> Instead = std::nullopt;
  };
  /// New text in place of an expression, or of a call's name.
  struct Rewrite {
    const clang::Expr *Old;
    std::string Text;
  };

  /// Applies the rules for new CUDA calls to all that is planned.
  void land();
  void land(StatementChange &Planned);
  void land(const Rewrite &Planned);
  std::optional<Fix> assemble(FixKind Kind, std::string Explanation) const;

  std::string typeOf(clang::QualType Type, const clang::Expr &At,
                     bool Dereferenced);
  StatementChange *changeOf(const clang::Stmt &Inside);
  /// Turns it into changes of text. Fails if needed braces cannot be placed.
  bool layOut(const StatementChange &Planned, std::vector<Change> &Out) const;
  void removeFromList(llvm::ArrayRef<clang::SourceRange> Items,
                      unsigned Position, unsigned Count);

  std::vector<Change> Changes;
  std::vector<StatementChange> Statements;
  std::vector<Rewrite> Rewrites;
  bool IsSpoiled = false;
};

} // namespace cuda_tidy
