// One warning with its notes and its fix, as plain data. Needs no part of
// Clang.
#pragma once

#include "llvm/Support/JSON.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy {

/// A stretch of a source file. Lines and columns count from 1, columns in
/// bytes. The end is one past the last byte, or 0:0 when it is not known.
struct Span {
  /// Absolute. Empty for a note that has no place.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;
  /// The bytes of line `Line`, without the line ending.
  std::string LineText;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(File, Line, Column, EndLine, EndColumn, LineText);
  }
};

struct Note {
  Span Where;
  std::string Message;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Where, Message);
  }
};

/// Replaces `Length` bytes at `Offset` of the absolute path `File`.
struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(File, Offset, Length, Text);
  }
};

struct Fix {
  /// The name of the kind in checks/Checks.def, such as "name-symbol".
  std::string Kind;
  /// The index of the note that carries the fix; none if the warning does.
  std::optional<unsigned> OnNote;
  std::vector<Edit> Edits;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Kind, OnNote, Edits);
  }
};

struct Finding {
  std::string Check;
  std::string Message;
  Span Where;
  std::vector<Note> Notes;
  std::optional<Fix> Repair;
  /// The qualified name of the function around `Where`, if there is one.
  std::string Function;
  /// The numbers with which it happens, by name, as decimal text.
  std::vector<std::pair<std::string, std::string>> Witness = {};
  /// Edits on notes that only the user can choose. No option applies them.
  std::vector<Fix> Alternatives = {};

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Check, Message, Where, Notes, Repair, Function, Witness,
          Alternatives);
  }
};

/// The witness as an object of numbers, as JSON and SARIF carry it.
llvm::json::Object witnessOf(const Finding &Shown);

/// The order of all output: by file, position, check and message. Findings
/// that are equal in these are one finding, seen from two translation units.
bool operator<(const Finding &Left, const Finding &Right);
bool operator==(const Finding &Left, const Finding &Right);

} // namespace cuda_tidy
