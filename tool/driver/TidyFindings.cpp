#include "tool/driver/TidyFindings.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {
namespace {

class Converter {
public:
  Converter(const FrontEnd &Checks, Compiler &Clang)
      : Clang(Clang), SM(Clang.instance()->getSourceManager()) {
    for (const FrontEnd::OfferedFix &Each : Checks.Fixes)
      Offers[{Clang.realPath(Each.File), Each.Offset,
              describe(Each.Kind).Check}]
          .push_back(&Each);
    for (const FrontEnd::Witness &Each : Checks.Witnesses)
      Witnesses.try_emplace(
          {Clang.realPath(Each.File), Each.Offset, Each.Check}, &Each);
  }

  SourceLocation locate(StringRef File, unsigned Offset) {
    auto [Known, IsNew] = FileIDs.try_emplace(File);
    if (IsNew && !File.empty())
      if (auto Entry = SM.getFileManager().getOptionalFileRef(File))
        Known->second = SM.translateFile(*Entry);
    return Known->second.isValid() ? SM.getComposedLoc(Known->second, Offset)
                                   : SourceLocation();
  }

  Finding convert(const tidy::ClangTidyError &Diagnostic) {
    Finding F;
    F.Check = Diagnostic.DiagnosticName;
    F.Message = Diagnostic.Message.Message;
    F.Where = spanOf(Diagnostic.Message);
    if (auto Found = Witnesses.find(
            {F.Where.File, Diagnostic.Message.FileOffset, F.Check});
        Found != Witnesses.end())
      F.Witness = Found->second->Values;
    // The messages that have edits are in the order of the offers.
    ArrayRef<const FrontEnd::OfferedFix *> Left;
    if (auto Found =
            Offers.find({F.Where.File, Diagnostic.Message.FileOffset, F.Check});
        Found != Offers.end())
      Left = Found->second;
    auto TakeFix = [&](const tooling::DiagnosticMessage &From,
                       std::optional<unsigned> OnNote) {
      if (From.Fix.empty())
        return;
      const FrontEnd::OfferedFix *Offer =
          Left.empty() ? nullptr : Left.consume_front();
      std::optional<Fix> Made = fixOf(From, OnNote);
      if (Made && Offer)
        Made->Kind = describe(Offer->Kind).Name;
      if (Made && Offer && Offer->IsAlternative)
        F.Alternatives.push_back(std::move(*Made));
      else if (!F.Repair)
        F.Repair = std::move(Made);
    };
    TakeFix(Diagnostic.Message, std::nullopt);
    for (const tooling::DiagnosticMessage &Note : Diagnostic.Notes) {
      TakeFix(Note, F.Notes.size());
      F.Notes.push_back({spanOf(Note), Note.Message});
    }
    return F;
  }

private:
  Span spanOf(const tooling::DiagnosticMessage &Message) {
    SourceLocation Start = locate(Message.FilePath, Message.FileOffset);
    if (Start.isInvalid())
      return {};
    auto [File, Offset] = SM.getDecomposedLoc(Start);
    unsigned End = Offset + Lexer::MeasureTokenLength(
                                Start, SM, Clang.instance()->getLangOpts());
    for (const tooling::FileByteRange &Range : Message.Ranges)
      if (Range.FilePath == Message.FilePath && Range.FileOffset <= Offset)
        End = std::max(End, Range.FileOffset + Range.Length);

    Span S;
    S.File = Clang.realPath(Message.FilePath);
    S.Line = SM.getLineNumber(File, Offset);
    S.Column = SM.getColumnNumber(File, Offset);
    S.EndLine = SM.getLineNumber(File, End);
    S.EndColumn = SM.getColumnNumber(File, End);
    StringRef Line = SM.getBufferData(File).substr(Offset - (S.Column - 1));
    S.LineText = Line.take_front(Line.find_first_of("\r\n"));
    return S;
  }

  std::optional<Fix> fixOf(const tooling::DiagnosticMessage &From,
                           std::optional<unsigned> OnNote) {
    Fix Repair;
    Repair.OnNote = OnNote;
    for (const auto &[File, Replacements] : From.Fix)
      for (const tooling::Replacement &R : Replacements) {
        SourceLocation Place = locate(File, R.getOffset());
        if (Place.isInvalid() || SM.isInSystemHeader(Place))
          return std::nullopt;
        Repair.Edits.push_back({Clang.realPath(File), R.getOffset(),
                                R.getLength(), R.getReplacementText().str()});
      }
    if (Repair.Edits.empty())
      return std::nullopt;
    llvm::sort(Repair.Edits, [](const Edit &A, const Edit &B) {
      return std::tie(A.File, A.Offset, A.Length) <
             std::tie(B.File, B.Offset, B.Length);
    });
    return Repair;
  }

  Compiler &Clang;
  const SourceManager &SM;
  llvm::StringMap<FileID> FileIDs;
  /// By the file, offset and check of the warning.
  std::map<std::tuple<StringRef, unsigned, StringRef>,
           SmallVector<const FrontEnd::OfferedFix *, 1>>
      Offers;
  std::map<std::tuple<StringRef, unsigned, StringRef>,
           const FrontEnd::Witness *>
      Witnesses;
};

} // namespace

void addFindings(ArrayRef<tidy::ClangTidyError> Diagnostics,
                 const FrontEnd &Checks, Compiler &Clang) {
  Converter Convert(Checks, Clang);
  for (const tidy::ClangTidyError &Diagnostic : Diagnostics) {
    const tooling::DiagnosticMessage &Message = Diagnostic.Message;
    if (Diagnostic.DiagnosticName == "clang-tidy-config")
      Clang.Result.Failure = "bad configuration: " + Message.Message;
    else if (Diagnostic.DiagnosticName == "clang-tidy-nolint")
      Clang.Result.Problems.push_back(
          Clang.problemAt(Convert.locate(Message.FilePath, Message.FileOffset),
                          Problem::Cause::BadNoLint, Message.Message));
    else
      Clang.Result.Findings.push_back(Convert.convert(Diagnostic));
  }
}

} // namespace cuda_tidy
