#include "checks/syntax/ApiCalls.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::api {

/// The name that the documentation uses, for one that the headers' macros give.
static StringRef plainName(StringRef Name) {
  Name.consume_front("__builtin_");
  for (StringRef Suffix : {"_ptds", "_ptsz", "_64", "_v2"})
    Name.consume_back(Suffix);
  return Name;
}

/// False for a function of the user's that only shares its name with a call.
static bool isFromLibrary(const FunctionDecl &Callee) {
  const DeclContext *Scope = Callee.getDeclContext()->getRedeclContext();
  if (!Scope->isTranslationUnit() && !Scope->isStdNamespace())
    return false;
  const SourceManager &Sources = Callee.getASTContext().getSourceManager();
  if (Sources.isInSystemHeader(Callee.getLocation()))
    return true;
  return Callee.isExternC() && !Callee.isDefined();
}

static StringRef enumName(QualType Type) {
  const EnumDecl *Enum = Type.isNull() ? nullptr : Type->getAsEnumDecl();
  if (!Enum)
    return {};
  const NamedDecl *Alias = Enum->getTypedefNameForAnonDecl();
  return (Alias ? Alias : Enum)->getName();
}

const Expr *Call::argument(Role Wanted) const {
  std::optional<unsigned> Position = Entry->position(Wanted);
  return Position && *Position < Expr->getNumArgs() ? Expr->getArg(*Position)
                                                    : nullptr;
}

static bool suits(const Argument &Use, QualType Type) {
  if (Type->isDependentType())
    return true;
  switch (Use.Is) {
  case Role::None:
  case Role::Opaque:
  case Role::Stream:
  case Role::Handle:
  case Role::Generator:
    return true;
  case Role::Number:
  case Role::Bytes:
  case Role::Elements:
  case Role::Increment:
    return Type->isIntegralOrEnumerationType();
  case Role::Slot:
    return Type->isPointerType() || Type->isLValueReferenceType();
  default:
    // The driver's addresses are integers.
    return Type->isPointerType() ||
           Type->isSpecificBuiltinType(BuiltinType::ULongLong) ||
           (Use.By == Agent::Host && (Use.Reads || Use.Writes) &&
            Type->isLValueReferenceType());
  }
}

const Function *fitting(ArrayRef<Function> Entries,
                        const FunctionDecl &Callee) {
  QualType Result = Callee.getReturnType();
  for (const Function &Entry : Entries)
    if (llvm::equal(Entry.Arguments, Callee.parameters(),
                    [](const Argument &Use, const ParmVarDecl *Parameter) {
                      return suits(Use, Parameter->getType());
                    }) &&
        (Entry.Does != Action::Allocate || Entry.position(Role::Slot) ||
         Result->isPointerType() || Result->isDependentType()))
      return &Entry;
  return nullptr;
}

const Function *lookup(const FunctionDecl &Callee) {
  if (!Callee.getIdentifier())
    return nullptr;
  const Function *Entry = find(plainName(Callee.getName()));
  if (!Entry || !isFromLibrary(Callee))
    return nullptr;
  // This also tells cuBLAS from its legacy namesakes.
  if (Entry->Described)
    return fitting(*Entry, Callee);
  bool HasOtherArity = Callee.getNumParams() != Entry->Arguments.size();
  // C++ has an overload that takes the pool.
  if (HasOtherArity && Entry->Name == "cudaMallocAsync")
    return find("cudaMallocFromPoolAsync");
  return Entry;
}

std::optional<Call> match(const Stmt &Node) {
  const auto *Called = dyn_cast<CallExpr>(&Node);
  const FunctionDecl *Callee = Called ? Called->getDirectCallee() : nullptr;
  if (const Function *Entry = Callee ? lookup(*Callee) : nullptr)
    return Call{Called, Entry};
  return std::nullopt;
}

bool isAtomic(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && Callee->getIdentifier() && Call.getNumArgs() > 0 &&
         (Callee->getName().starts_with("atomic") ||
          Callee->getName().starts_with("gpuAtomic")) &&
         isFromLibrary(*Callee);
}

StringRef spell(CopyKind Kind) {
  constexpr StringRef Names[] = {
      "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice",
      "cudaMemcpyDefault"};
  return Names[llvm::to_underlying(Kind)];
}

bool isCopyKind(QualType Type) { return enumName(Type) == "cudaMemcpyKind"; }

bool isCopyKind(const Expr &Argument) {
  return isCopyKind(Argument.IgnoreParenImpCasts()->getType());
}

bool isRuntimeStatus(QualType Type) { return enumName(Type) == "cudaError"; }

bool isStatus(QualType Type) {
  return isRuntimeStatus(Type) ||
         llvm::is_contained({"cudaError_enum", "cublasStatus_t",
                             "cufftResult_t", "curandStatus",
                             "cusparseStatus_t", "cusolverStatus_t",
                             "cudnnStatus_t", "ncclResult_t"},
                            enumName(Type));
}

} // namespace cuda_tidy::api
