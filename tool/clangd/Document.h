// A file that is open in the editor, with what is known of it.
#pragma once

#include "tool/clangd/Linting.h"

namespace cuda_tidy {

/// What the editor and clangd agreed on at the start.
struct Capabilities {
  Encoding Columns = Encoding::Utf16;
  bool ShowsNotes = false;
  bool TakesCodeActions = false;
  /// clangd's extension, by which a diagnostic carries its fixes.
  bool WantsFixesInline = false;
};

class Document {
public:
  /// Opened is the protocol's TextDocumentItem.
  Document(const llvm::json::Object &Opened, const Capabilities &Session);

  const std::string &text() const { return Text; }
  const llvm::json::Value &version() const { return Version; }

  /// Takes the parameters of didChange. Findings move with their text until
  /// new ones are in, and lose their fixes.
  void change(const llvm::json::Object &Params);

  /// Takes the parameters of clangd's publishDiagnostics.
  void setClangdDiagnostics(llvm::json::Object Params);
  void startLint() { IsLinted = false; }
  /// For the present text.
  void setResult(LintResult New);

  bool isDiagnosed() const { return DiagnosedText == Text; }
  bool isLinted() const { return IsLinted; }
  bool mayUseCuda() const;

  /// The parameters of publishDiagnostics: clangd's, and ours.
  llvm::json::Object diagnostics() const;

  /// For the findings that touch a range.
  llvm::json::Array quickFixes(const llvm::json::Object *Range) const;

  FileSettings Settings;
  /// Those of the latest lint that was asked for.
  std::optional<FileSettings> LintedWith;
  /// An edit has yet to be answered by clangd's diagnostics.
  bool AwaitsClangd = false;

private:
  llvm::json::Object describe(const Marker &M, const Positions &Lines) const;
  llvm::json::Object actionFor(const Marker &M, const Marker::QuickFix &Fix,
                               const Positions &Lines) const;
  void moveMarkers(llvm::StringRef Old);

  const Capabilities &Session;
  std::string Uri, Text;
  llvm::json::Value Version = nullptr;
  llvm::json::Object FromClangd;
  std::optional<std::string> DiagnosedText;
  LintResult Result;
  bool IsLinted = false;
};

} // namespace cuda_tidy
