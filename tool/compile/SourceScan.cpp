#include "tool/compile/SourceScan.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <climits>
#include <cstring>

using namespace llvm;
using namespace clang;

namespace cuda_tidy {
namespace {

bool startsWithAny(StringRef Text, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Text.starts_with(P); });
}

bool isCudaHeader(StringRef Name) {
  return Name == "cuda.h" ||
         startsWithAny(Name, {"cuda_runtime", "cublas", "cufft", "curand",
                              "cusparse", "cusolver", "cudnn", "thrust/",
                              "cub/", "cutil", "helper_cuda"});
}

bool isCudaName(StringRef Name) {
  if (startsWithAny(Name, {"cuMem", "CUdeviceptr"}))
    return true;
  return Name.consume_front("cuda") && !Name.empty() && isUpper(Name.front());
}

bool managesMemory(StringRef Name) {
  return startsWithAny(Name, {"cudaMalloc", "cudaHostAlloc", "cudaFree",
                              "cuMemAlloc", "cuMemHostAlloc", "cuMemFree"});
}

class Scanner {
public:
  explicit Scanner(StringRef Text)
      : Text(Text), Tokens(SourceLocation(), cudaSyntax(), Text.begin(),
                           Text.begin(), Text.end()) {}

  SourceScan run() {
    for (advance(); Current.isNot(tok::eof); advance()) {
      if (Current.isAtStartOfLine())
        InDirective = Current.is(tok::hash);
      if (Previous.is(tok::hash) && Previous.isAtStartOfLine())
        readDirective();
      readTraits();
      if (!InDirective)
        followFunctions();
    }
    // A header that both compilers read hides its kernels from the host's.
    if (TestsForCudaCompiler)
      Result.Traits &= ~(HasKernelCode | HasDeviceCode | RunsKernelCode);
    return std::move(Result);
  }

private:
  static StringRef nameOf(const Token &T) {
    return T.is(tok::raw_identifier) ? T.getRawIdentifier() : StringRef();
  }

  void advance() {
    Previous = Current;
    Tokens.LexFromRawLexer(Current);
  }

  void readDirective() {
    StringRef Directive = nameOf(Current);
    StringRef Rest =
        Text.drop_front(Tokens.getCurrentBufferOffset()).ltrim(" \t");
    Nesting.read(Directive);
    if (StringRef Name = Directive == "include" ? includedName(Rest) : "";
        !Name.empty()) {
      bool IsConditional = Nesting.isConditional();
      Result.Includes.push_back(
          {Name.str(), Rest.front() == '<', IsConditional});
      if (!IsConditional && Name.starts_with("hip/"))
        Result.Traits |= RequiresHip;
      if (isCudaHeader(Name))
        Result.Traits |= UsesCuda | IncludesCuda;
      if (Rest.front() == '<' && !IsConditional &&
          is_contained({"bit", "compare", "concepts", "numbers", "ranges",
                        "source_location", "span"},
                       Name))
        Result.Traits |= UsesCxx20;
    }
  }

  void readTraits() {
    StringRef Name = nameOf(Current), Before = nameOf(Previous);
    if (Current.is(tok::lesslessless) && Before != "operator")
      Result.Traits |= HasKernelCode | (InDirective ? 0U : RunsKernelCode);
    if (Name == "threadIdx" && !InDirective &&
        (Result.Traits & (HasKernelCode | HasDeviceCode)))
      Result.Traits |= RunsKernelCode;
    if (Current.is(tok::less) && (Before == "texture" || Before == "surface"))
      Result.Traits |= UsesTextureReferences;
    if (Current.is(tok::l_paren) && Before == "main")
      Result.Traits |= HasMain;
    if (!Name.starts_with("_") && !Name.starts_with_insensitive("c") &&
        Name != "textureReference")
      return;
    if (Name == "__global__" && !InDirective)
      Result.Traits |= HasKernelCode;
    if (Name == "__device__" && !InDirective)
      Result.Traits |= HasDeviceCode;
    if (Name == "__CUDA_ARCH__")
      Result.Traits |= TestsArchitecture;
    TestsForCudaCompiler |= Name == "__CUDACC__" || Name == "__NVCC__";
    if (isCudaName(Name) || Name == "__global__" || Name == "__device__")
      Result.Traits |= UsesCuda;
    if (Name == "textureReference" || Name.starts_with("cudaBindTexture"))
      Result.Traits |= UsesTextureReferences;
    if (Name == "__NVCC__" || Name.starts_with("__CUDACC_VER"))
      Result.Traits |= AsksForNvcc;
  }

  /// Takes the name before the last `(` ahead of a `{` as a function's.
  void followFunctions() {
    if (BodyDepth > 0) {
      BodyDepth += Current.is(tok::l_brace) - Current.is(tok::r_brace);
      if ((managesMemory(nameOf(Current)) || Current.is(tok::lesslessless)) &&
          !Function.empty() && Function != "main")
        Result.CudaWrappers.push_back(std::exchange(Function, {}).str());
    } else if (Current.is(tok::l_paren)) {
      if (OpenParentheses++ == 0 && !InInitializers)
        Function = nameOf(Previous);
    } else if (Current.is(tok::r_paren)) {
      OpenParentheses -= OpenParentheses > 0;
    } else if (Current.is(tok::colon) && Previous.is(tok::r_paren)) {
      InInitializers = true;
    } else if (Current.is(tok::l_brace) && !Function.empty()) {
      BodyDepth = 1;
    }
    if (BodyDepth == 0 && Current.isOneOf(tok::semi, tok::r_brace)) {
      Function = {};
      InInitializers = false;
    }
  }

  StringRef Text;
  Lexer Tokens;
  Token Current{}, Previous{};
  SourceScan Result;

  ConditionNesting Nesting;
  bool InDirective = false;
  bool TestsForCudaCompiler = false;

  StringRef Function;
  int BodyDepth = 0, OpenParentheses = 0;
  bool InInitializers = false;
};

} // namespace

const LangOptions &cudaSyntax() {
  static const LangOptions Syntax = [] {
    LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = Options.RawStringLiterals = Options.CUDA = true;
    return Options;
  }();
  return Syntax;
}

StringRef includedName(StringRef Rest) {
  Rest = Rest.ltrim(" \t");
  if (!startsWithAny(Rest, {"<", "\""}))
    return {};
  return Rest.drop_front().take_until(
      [](char C) { return C == '>' || C == '"' || C == '\n'; });
}

std::vector<std::string> includedNames(StringRef Text) {
  constexpr StringRef Word = "include";
  std::vector<std::string> Names;
  // Many times faster than StringRef's search.
  while (const auto *Found = static_cast<const char *>(
             memmem(Text.data(), Text.size(), Word.data(), Word.size()))) {
    Text = Text.drop_front(Found - Text.data() + Word.size());
    if (StringRef Name = includedName(Text.take_front(PATH_MAX)); !Name.empty())
      Names.push_back(Name.str());
  }
  return Names;
}

void ConditionNesting::read(StringRef Directive) {
  ++Directives;
  if (Directive.starts_with("if")) {
    ++Open;
    FirstIsCondition |= Directives == 1 && Directive == "ifndef";
  } else if (Directive == "endif") {
    Open -= Open > 0;
    InGuard &= Open > 0;
  } else if (Directive == "define") {
    InGuard |= Directives == 2 && FirstIsCondition;
  }
}

SourceScan scanSource(StringRef Text) { return Scanner(Text).run(); }

} // namespace cuda_tidy
