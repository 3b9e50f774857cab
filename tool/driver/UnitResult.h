// What one parse of one unit yields.
#pragma once

#include "tool/cache/Inputs.h"
#include "tool/compile/SharedFunction.h"
#include "tool/report/Finding.h"

namespace cuda_tidy {

/// Something that kept a part of a unit from being analysed.
struct Problem {
  enum class Cause { MissingHeader, CompileError, OverBudget, BadNoLint };

  Cause Why = Cause::CompileError;
  /// A real path. Empty if the problem has no place.
  std::string File;
  unsigned Offset = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned DiagnosticID = 0;
  std::string Message;
  /// It lies in a function that only the device runs.
  bool IsInDeviceCode = false;
  /// The file itself, not a macro, spells a name that nothing declares.
  bool IsUndeclaredName = false;

  bool stopsCompiler() const {
    return Why == Cause::MissingHeader || Why == Cause::CompileError;
  }

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Why, File, Offset, Line, Column, DiagnosticID, Message,
          IsInDeviceCode, IsUndeclaredName);
  }
};

/// See FrontEnd::Pointer.
struct TracedPointer {
  std::string Function;
  /// A real path.
  std::string File;
  unsigned Offset = 0;
  unsigned Position = 0;
  bool IsKnown = false;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Function, File, Offset, Position, IsKnown);
  }
};

using TextPairs = std::vector<std::pair<std::string, std::string>>;

struct UnitResult {
  /// Why nothing could be analysed; empty if something was.
  std::string Failure;
  std::vector<Finding> Findings;
  std::vector<Problem> Problems;

  /// The real path and the digest of the main file and of the user's headers.
  TextPairs Files;
  /// Includes that were not found, as they were spelled.
  std::vector<std::string> MissingIncludes;
  /// Whether the other pass may see code that runs and that this one does not.
  bool DependsOnPass = false;
  /// A library defines a macro that the request presumed it would not. The
  /// unit is then parsed again, so this is not stored.
  bool BeliesPresumption = false;

  /// Sorted by key, as are the next.
  TextPairs ExportedSummaries;
  std::vector<std::string> WantedSummaries;
  /// For each wanted key, the digest of what was imported; else empty.
  std::vector<std::string> Imported;
  /// For each export, the places of the wanted keys that it rests on.
  std::vector<std::vector<unsigned>> Needs;
  /// The functions that are used here and defined elsewhere, and the reverse.
  /// Keys are opaque, so these are the way to the units that share one.
  std::vector<SharedFunction> Called, Defined;
  std::vector<TracedPointer> Pointers;

  /// The result holds while these do, and while the preambles that were used
  /// (key and identity) are current.
  std::vector<Input> Inputs;
  TextPairs Preambles;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Failure, Findings, Problems, Files, MissingIncludes, DependsOnPass,
          ExportedSummaries, WantedSummaries, Imported, Needs, Called, Defined,
          Pointers, Inputs, Preambles);
  }
};

} // namespace cuda_tidy
