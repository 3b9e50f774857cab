#include "tool/validate/DriverText.h"
#include "tool/validate/Embedded.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

constexpr StringLiteral SupportName = "cuda-tidy-driver.cuh";
constexpr int64_t SharedWithoutOptIn = 49152;
/// What cudaMalloc promises.
constexpr int64_t FullAlignment = 256;

/// Nothing in the text can end the comment, or carry it on to the next line.
std::string comment(StringRef Text) {
  std::string Result, Line = "//";
  for (StringRef Word : split(Text, ' ')) {
    if (Line.size() + Word.size() >= 80 && Line != "//")
      Result += std::exchange(Line, "//") + "\n";
    Line += ' ';
    for (char C : Word)
      Line += isPrint(C) && C != '\\' && C != '?' ? C : '_';
  }
  return Result + Line + "\n";
}

std::string variableFor(const Plan &P, int64_t Number) {
  const std::string &Name = P.Buffers[Number].Name;
  return "memory_" + (Name.empty() ? std::to_string(Number) : Name);
}

void printBuffer(raw_ostream &Out, const Plan &P, int64_t Number) {
  const Plan::Buffer &B = P.Buffers[Number];
  SmallVector<StringRef> Uses;
  for (auto [IsUsed, Name] : {std::pair(B.IsRead, "cuda_tidy::Read"),
                              std::pair(B.IsWritten, "cuda_tidy::Written"),
                              std::pair(B.IsExact, "cuda_tidy::ExactSize"),
                              std::pair(B.IsOnHost, "cuda_tidy::OnHost")})
    if (IsUsed)
      Uses.push_back(Name);
  Out << formatv("  char *{0} = cuda_tidy::buffer<{1}>(\n      \"{2}\", {3}, "
                 "{4});\n",
                 variableFor(P, Number), B.Scalar, B.Name, B.Bytes,
                 Uses.empty() ? "0" : join(Uses, " | "));
}

void printArguments(raw_ostream &Out, const Plan &P,
                    ArrayRef<Plan::Argument> Arguments, unsigned Indent) {
  ListSeparator Comma(",");
  for (const Plan::Argument &A : Arguments) {
    (Out << Comma << '\n').indent(Indent);
    if (A.Buffer) {
      std::string Start = variableFor(P, *A.Buffer);
      Out << '(' << A.Type << ')'
          << (A.Offset ? formatv("({0} + {1})", Start, A.Offset).str() : Start);
    } else if (A.Value.empty()) {
      Out << A.Type << '{';
      printArguments(Out, P, A.Fields, Indent + 4);
      Out << '}';
    } else {
      Out << (A.Name.empty() ? "" : "/*" + A.Name + "=*/") << A.Value;
    }
  }
}

void printCall(raw_ostream &Out, const Plan &P) {
  const std::optional<Plan::Launch> &L = P.Started;
  if (L && L->SharedBytes > SharedWithoutOptIn)
    Out << formatv("  cudaFuncSetAttribute({0}, "
                   "cudaFuncAttributeMaxDynamicSharedMemorySize, {1});\n",
                   P.Call, L->SharedBytes);
  Out << "  " << P.Call;
  if (L)
    Out << formatv("<<<dim3({0}), dim3({1}), {2}>>>",
                   make_range(L->Grid.begin(), L->Grid.end()),
                   make_range(L->Block.begin(), L->Block.end()),
                   L->SharedBytes);
  Out << '(';
  printArguments(Out, P, P.Arguments, 6);
  Out << ");\n";
}

/// For example "{3, 0, 0}".
std::string coordinates(const PlannedFinding &F, const std::string &Name) {
  SmallVector<int64_t, 3> Axes;
  for (const char *Axis : {".x", ".y", ".z"}) {
    auto Found = F.Witness.find(Name + Axis);
    Axes.push_back(Found == F.Witness.end() ? 0 : Found->second);
  }
  return formatv("{{{0}, {1}, {2}}", Axes[0], Axes[1], Axes[2]);
}

/// The tool of compute-sanitizer without which the driver sees nothing.
StringRef toolFor(const PlannedFinding &F) {
  return F.Check == "cuda-missing-barrier"     ? "racecheck"
         : F.Check == "cuda-divergent-barrier" ? "synccheck"
         : F.Replay->IsInArray                 ? "memcheck"
                                               : "";
}

/// For example "axpy-out-of-bounds".
std::string stemFor(const PlannedFinding &F) {
  StringRef Check = F.Check;
  Check.consume_front("cuda-");
  std::string Stem;
  for (char C : StringRef(F.Replay->Call).split('<').first)
    if (isAlnum(C) || C == '_')
      Stem += C;
    else if (!StringRef(Stem).ends_with("-"))
      Stem += '-';
  return Stem + "-" + Check.str();
}

/// Returns false if the place holds something else.
Expected<bool> writeIfNew(const std::string &Path, const File &Content) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status, /*follow=*/false)) {
    if (Error Failure = writeFile(Path, Content))
      return Failure;
    return true;
  }
  return expectedToOptional(readFile(Path)) == Content;
}

} // namespace

Tree driverSupport() {
  return {{SupportName.str(),
           {std::string(embedded::GuardPages) + "\n" + embedded::Driver}}};
}

bool leavesElementOut(StringRef Check) { return Check == "cuda-grid-coverage"; }

Expected<std::string> driverText(const PlannedFinding &F, StringRef Source) {
  if (Source.find_first_of("\"\n\r") != StringRef::npos)
    return createStringError("no #include can name '" + Source + "'");
  const Plan &P = *F.Replay;
  StringRef Tool = toolFor(F);
  std::string Text;
  raw_string_ostream Out(Text);
  Out << comment("A regression test for this finding of " + F.Check + ": " +
                 F.Message + ".")
      << "//\n"
      << comment("Build it with nvcc and the flags of the file that it "
                 "includes. It exits 1 while the mistake is there, 0 once it "
                 "is gone, and 77 if it cannot tell.");
  if (!Tool.empty())
    Out << comment("It runs itself under compute-sanitizer's " + Tool.str() +
                   ".");
  if (P.Started && P.Started->IsCopy)
    Out << comment("The launch and the sizes of the buffers are copies of the "
                   "program's: a repair of those must be repeated here.");
  Out << "\n#include \"" << SupportName << "\"\n\n";
  if (!P.Started)
    Out << "#define cudaMalloc cudaTidyMalloc\n#define cudaFree cudaTidyFree\n";
  bool CountsBarriers = F.Check == "cuda-divergent-barrier";
  if (CountsBarriers)
    Out << "#define __syncthreads() (cuda_tidy::driver::arrive(), "
           "__syncthreads())\n";
  Out << "#define main cudaTidyUnusedMain\n#include \"" << Source
      << "\"\n#undef main\n\nstatic void cudaTidyReplay() {\n";
  for (size_t Number = 0; Number < P.Buffers.size(); ++Number)
    printBuffer(Out, P, Number);
  // An unsigned product wraps to an element that is there, and nothing faults.
  if (P.Written && P.Written->Offset >= 0 &&
      (leavesElementOut(F.Check) || F.Check == "cuda-size-overflow"))
    Out << formatv("  cuda_tidy::expectWritten({0}, {1}, {2});\n",
                   variableFor(P, P.Written->Buffer), P.Written->Offset,
                   P.Written->Bytes);
  if (CountsBarriers)
    Out << formatv("  cuda_tidy::expectSameBarriers({0}, {1}, {2});\n",
                   coordinates(F, "blockIdx"), coordinates(F, "threadIdx"),
                   coordinates(F, "other.threadIdx"));
  printCall(Out, P);
  Out << "}\n\nint main(int argc, char **argv) {\n"
      << "  return cuda_tidy::drive(argc, argv, cudaTidyReplay, "
      << (F.Check == "cuda-out-of-bounds" ? P.Alignment : FullAlignment)
      << (Tool.empty() ? "" : ", \"" + Tool.str() + "\"") << ");\n}\n";
  return Text;
}

Error keepDrivers(StringRef Given, ArrayRef<KeptDriver> Drivers) {
  if (Drivers.empty())
    return Error::success();
  if (std::error_code Code = sys::fs::create_directories(Given))
    return createFileError(Given, Code);
  // A compiler resolves ".." from where the folder really is.
  SmallString<256> Folder;
  if (std::error_code Code = sys::fs::real_path(Given, Folder))
    return createFileError(Given, Code);
  for (const auto &[Name, Content] : driverSupport()) {
    Expected<bool> IsThere = writeIfNew(resolvePath(Given, Name), Content);
    if (!IsThere)
      return IsThere.takeError();
    if (!*IsThere)
      return createStringError("'" + resolvePath(Given, Name) +
                               "' is not this version's; it was left as it is");
  }
  for (const KeptDriver &Each : Drivers) {
    Expected<std::string> Text =
        driverText(Each.About, relativePath(Folder, Each.Source));
    if (!Text)
      return Text.takeError();
    for (unsigned Number = 1;; ++Number) {
      std::string Name = stemFor(Each.About) +
                         (Number > 1 ? "-" + std::to_string(Number) : "") +
                         ".cu";
      Expected<bool> IsThere = writeIfNew(resolvePath(Folder, Name), {*Text});
      if (!IsThere)
        return IsThere.takeError();
      if (*IsThere) {
        errs() << "kept " << resolvePath(Given, Name) << '\n';
        break;
      }
    }
  }
  return Error::success();
}

} // namespace cuda_tidy::validate
