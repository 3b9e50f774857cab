#include "checks/kernels/ReplayTypes.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Types.h"

using namespace clang;

namespace cuda_tidy {

static PrintingPolicy policyOf(const ASTContext &AST) {
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  return Policy;
}

std::string spellGlobally(const ASTContext &AST, QualType Type) {
  return Type.getCanonicalType().getUnqualifiedType().getAsString(
      policyOf(AST));
}

std::optional<std::string> spellGlobally(const FunctionDecl &Function) {
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Function.getNameForDiagnostic(Out, policyOf(Function.getASTContext()),
                                /*Qualified=*/true);
  for (const char *Nameless : {"(lambda", "(anonymous", "(unnamed"})
    if (llvm::StringRef(Name).contains(Nameless))
      return std::nullopt;
  return Name;
}

std::optional<std::string> spellConstant(const ASTContext &AST,
                                         const Expr &Argument) {
  const Expr *Written = Argument.IgnoreUnlessSpelledInSource();
  if (const VarDecl *Variable = namedVariable(*Written))
    Written =
        Variable->getType().isConstQualified() && !isa<ParmVarDecl>(Variable)
            ? Variable->getAnyInitializer()
            : nullptr;
  Expr::EvalResult Result;
  if (!Written || Written->isValueDependent() ||
      !AST.hasSameUnqualifiedType(Written->getType(), Argument.getType()) ||
      !Written->EvaluateAsRValue(Result, AST) || !Result.Val.isStruct())
    return std::nullopt;
  return Result.Val.getAsString(AST, Argument.getType());
}

bool isTexture(QualType Type) {
  for (const TypedefType *Alias; (Alias = Type->getAs<TypedefType>());
       Type = Alias->desugar())
    if (llvm::is_contained({"cudaTextureObject_t", "cudaSurfaceObject_t"},
                           Alias->getDecl()->getName()))
      return true;
  return false;
}

bool isStream(QualType Type) {
  const CXXRecordDecl *Handle = Type->getPointeeCXXRecordDecl();
  return Handle && Handle->getName() == "CUstream_st";
}

bool isPlainData(QualType Type) {
  return Type->isVoidType() ||
         (!Type->isIncompleteType() && !anyPart(Type, [](QualType Part) {
           const CXXRecordDecl *Class = Part->getAsCXXRecordDecl();
           return isTexture(Part) ||
                  (Class ? Class->hasDefinition() && Class->isDynamicClass()
                         : !Part->isArithmeticType() && !Part->isArrayType() &&
                               !Part->isEnumeralType());
         }));
}

QualType scalarOf(QualType Type) {
  QualType Only;
  bool IsMixed = anyPart(Type, [&](QualType Part) {
    if (Part->isRecordType() || Part->isArrayType())
      return false;
    Part = Part.getCanonicalType().getUnqualifiedType();
    QualType Earlier = std::exchange(Only, Part);
    return !Part->isBuiltinType() || !Part->isArithmeticType() ||
           (!Earlier.isNull() && Earlier != Part);
  });
  return IsMixed ? QualType() : Only;
}

} // namespace cuda_tidy
