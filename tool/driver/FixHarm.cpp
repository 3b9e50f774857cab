#include "tool/driver/FixHarm.h"

using namespace llvm;

namespace cuda_tidy {

FixHarm::FixHarm(ArrayRef<Outcome> Start, Workspace &Files) : Files(Files) {
  for (const Outcome &O : Start) {
    Units.push_back({!O.failure().empty()});
    for (const Problem &P : O.problems())
      if (P.stopsCompiler())
        Units.back().Errors.insert(markOf(P));
  }
  for (const auto &[Where, Message] : newFindings(Start)) {
    Findings.insert(Where);
    // A host read of device memory that nothing has written is two mistakes.
    // The copy that repairs the first only brings the second into view.
    if (const auto &[File, Line, Check] = Where;
        Check == "cuda-device-pointer-dereference")
      Findings.insert({File, Line, "cuda-uninitialized-device-memory"});
  }
}

Mark FixHarm::markOf(const Problem &P) const {
  const SourceFile *File = Files.find(P.File);
  return {P.File,
          File && File->isEdited() ? File->originalLine(P.Offset) : P.Line,
          std::to_string(P.DiagnosticID)};
}

Mark FixHarm::markOf(const Finding &F) const {
  const SourceFile *File = Files.find(F.Where.File);
  return {F.Where.File,
          File && File->isEdited() ? File->originalLine(File->offsetOf(F.Where))
                                   : F.Where.Line,
          F.Check};
}

std::vector<Problem> FixHarm::newErrors(const Outcome &Now,
                                        size_t Index) const {
  std::vector<Problem> Errors;
  if (!Now.failure().empty() && !Units[Index].Failed)
    Errors.emplace_back().Message = Now.failure();
  std::multiset<Mark> Old = Units[Index].Errors;
  for (const Problem &P : Now.problems())
    if (P.stopsCompiler() && Old.extract(markOf(P)).empty())
      Errors.push_back(P);
  return Errors;
}

std::map<Mark, std::string> FixHarm::newFindings(ArrayRef<Outcome> Now) const {
  std::map<Mark, std::string> New;
  for (const Outcome &O : Now)
    for (const auto &Pass : O.Passes)
      for (const Finding &F : Pass->Findings)
        // A fix can check the calls that it adds only where the file has a
        // macro for that, and is no worse for it than the code around it.
        if (!StringRef(F.Check).starts_with("cudastrict-unchecked-"))
          if (Mark Where = markOf(F); !Findings.count(Where))
            New.try_emplace(Where, F.Message);
  return New;
}

} // namespace cuda_tidy
