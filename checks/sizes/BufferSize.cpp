#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/sizes/ByteCount.h"
#include "checks/sizes/CountInOtherFile.h"
#include "checks/sizes/Lengths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

struct Explanation {
  std::string Text, Advice;
};

std::string overrun(const ApiCall &Call, const Buffer &Of) {
  std::optional<int64_t> Bytes = byteCountOf(Call)->Is.known();
  std::optional<int64_t> Size = Of.Pointer.Target->Size->Known;
  bool IsWritten = Of.Role == destinationOf(Call)->Role;
  std::string Sizes;
  if (Bytes && Size)
    Sizes = llvm::formatv(" ({0} bytes{1}, in a buffer of {2})", *Bytes,
                          Bytes > Size ? "" : " from an offset", *Size);
  return llvm::formatv("{0} goes beyond the end of its {1}{2}; it fails or "
                       "overruns the buffer",
                       Call.Entry->Name, IsWritten ? "destination" : "source",
                       Sizes);
}

Explanation explain(const Unit &Code, const ApiCall &Call,
                    const SizeFault &Fault, const Site &Count) {
  if (Fault.Is == SizeFault::Overrun)
    return {overrun(Call, Fault.Of), "reduce the count, or enlarge the buffer"};
  std::string Element =
      llvm::formatv("'{0}' takes {1} bytes",
                    Fault.Of.Element.getAsString(Code.AST.getPrintingPolicy()),
                    Fault.Of.ElementSize);
  if (Fault.Is == SizeFault::CountAsBytes || Fault.Pitch)
    return {
        llvm::formatv("{0} counts elements, but {1} needs bytes and each {2}",
                      quote(Code, *Count.Stmt), Call.Entry->Name, Element),
        "multiply the count by the size of an element"};
  if (Fault.Is == SizeFault::RowsAsBlock)
    return {
        "a table of pointers is copied as if it held the elements of its rows",
        "copy each row by itself, or keep the rows in one block"};

  std::string Measured;
  switch (Fault.Is) {
  case SizeFault::SizeOfPointer:
    Measured = "a pointer, not what it points to";
    break;
  case SizeFault::SizeOfContainer:
    Measured = "the container object, not its elements";
    break;
  case SizeFault::SizeOfNumber:
    Measured = "the type of a number, not its value";
    break;
  default:
    Measured = llvm::formatv("{0} bytes, but each {1}",
                             sizeOf(Code.AST, Fault.Size->getTypeOfArgument()),
                             Element);
  }
  return {llvm::formatv("{0} gets the wrong number of bytes: {1} measures {2}",
                        Call.Entry->Name, quote(Code, *Fault.Size), Measured),
          "give the number of elements times the size of one"};
}

Warning report(const Unit &Code, const Run &In, const ApiCall &Call,
               const SizeFault &Fault) {
  Site Count = faultySite(Code, Call, Fault);
  Explanation Why = explain(Code, Call, Fault, Count);
  Warning Found{Count.Stmt->getSourceRange(), Why.Text};
  if (Count.In != Call.At.In)
    Found.Notes.push_back({Call.At.Stmt->getBeginLoc(), "used as bytes here"});
  if (Fault.Size && !contains(Code, *Count.Stmt, *Fault.Size))
    Found.Notes.push_back(
        {Fault.Size->getBeginLoc(), "the size is taken here"});
  if (Fault.Evidence && !contains(Code, *Count.Stmt, *Fault.Evidence))
    Found.Notes.push_back({Fault.Evidence->getBeginLoc(),
                           "the same number counts elements here"});
  if (Fault.Is == SizeFault::Overrun)
    noteOrigin(Code, Fault.Of.Pointer, Call.At, Found);
  Found.Repair = correctByteCount(Code, In, Call, Fault);
  Found.Advice = Why.Advice;
  Found.Allocation = Call.Allocated ? Call.At.Stmt : nullptr;
  return Found;
}

} // namespace

void checkBufferSize(const Unit &Code, Warnings &Found) {
  // A wrong `sizeof` is one mistake, however many calls it reaches.
  llvm::DenseMap<SourceLocation, const Stmt *> FirstCalls;
  inspectRuns(Code, Found, [&](const Run &Each) {
    for (const ApiCall &Call : Each.Calls) {
      std::optional<SizeFault> Fault = sizeFault(Code, Each, Call);
      if (!Fault || !happens(Code, Each, Call))
        continue;
      if (correctsSizeOf(Code, *Fault)) {
        auto First =
            FirstCalls.try_emplace(Fault->Size->getBeginLoc(), Call.At.Stmt);
        if (!isSameText(First.first->second, Call.At.Stmt))
          continue;
      }
      Found.push_back(report(Code, Each, Call, *Fault));
    }
    findCountsInOtherFiles(Code, Each, Found);
    findShortBuffers(Code, Each, Found);
    findMisshapenCounts(Code, Each, Found);
  });
}

} // namespace cuda_tidy
