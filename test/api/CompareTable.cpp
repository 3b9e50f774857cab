// Holds the table of calls to the declarations that a source file includes.
//
//   compare-table FILE [compiler flags]
//
// Prints each argument whose role contradicts the parameter's name or type,
// and each entry that the file does not declare.
#include "checks/models/Libraries.h"
#include "checks/syntax/ApiCalls.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace clang;
using namespace cuda_tidy;
using api::Role;

/// A pattern for what the CUDA headers call a parameter with this role.
static StringRef usualNames(const api::Function &Entry,
                            const api::Argument &Argument) {
  bool IsBlas = Entry.Name.starts_with("cublas");
  switch (Argument.Is) {
  case Role::Slot:
    return "devPtr|ptr|pp|dptr|pdptr|pHost|pDevice|pitchedDevPtr|array|ph?"
           "Stream|generator|ph?Event|event|handle|lightHandle|plan|(sp|dn)(Mat|Vec)Descr|p?(h)?Graph(Exec)?|p(Tex|Surf)Object";
  case Role::Released:
    return "devPtr|ptr|dptr|p|array";
  case Role::Destination:
    return IsBlas ? "y|B|devicePtr|hostPtr"
                  : "dst(Device|Host)?|devPtr|pitchedDevPtr";
  case Role::Source:
    return IsBlas ? "x|A|devicePtr|hostPtr" : "src(Device|Host)?|ptr|p|pHost|d";
  case Role::Buffer:
    return Argument.By == Agent::Host ? ".*"
           : Argument.Reads && !Argument.Writes
               ? "[xyABP]|idata|sendbuff|devIpiv|tau|d[lu]?|c(oo|sr).*"
               : "[xyABCPSW]|[io]data|outputPtr|recvbuff|(dev|d_)?[iI]nfo(Array)?|(dev)?[iI]piv|TAU|tau|[wW]ork(space)?|.*[bB]uffer.*|c(oo|sr).*";
  case Role::Scalar:
    return Argument.Writes ? "result" : "alpha|beta|c|s";
  case Role::Table:
    return "[ABCxy](array)?";
  case Role::Descriptor:
    return "mat[ABC]|vec[XY]";
  case Role::Held:
    return ".*(Offsets|Ind|[vV]alues|indices)";
  case Role::Handle:
    return "handle|lightHandle|plan|generator|.*Descr|stream|hStream|h?[eE]vent|p?[gG]raph(Exec)?|(tex|surf)Object";
  case Role::Symbol:
    return "symbol";
  case Role::Bytes:
    return "size|count|bytesize|ByteCount|N";
  case Role::Elements:
    return "n|num";
  case Role::Offset:
    return "offset";
  case Role::Kind:
    return "kind";
  case Role::Value:
    return "value|uc|device";
  case Role::Width:
    return "width|Width(InBytes)?";
  case Role::Height:
    return "[hH]eight";
  case Role::DestinationPitch:
    return "d?pitch|dstPitch";
  case Role::SourcePitch:
    return "spitch";
  case Role::Stream:
    return "stream(Id)?|hStream";
  case Role::Event:
    return "event|hEvent";
  case Role::Flags:
    return "[fF]lags|mode";
  case Role::Kernel:
    return "func|kernel";
  case Role::Parameters:
    return "p|args|p(Copy|Node)Params";
  case Role::Generator:
    return "generator";
  case Role::Increment:
    return "inc[xy]";
  case Role::Scale:
    return "beta";
  default:
    return ".*";
  }
}

/// Whether a count uses an argument that is not called what the model calls it.
static bool usesOtherName(const api::Count &Used, const FunctionDecl &Declared) {
  // The header's name, where the model has another.
  const llvm::StringMap<StringRef> Others = {
      {"type", "datatype"}, {"count", "N|(send|recv)count"}, {"lwork", "Lwork"},
      {"onDevice", "workspaceInBytesOnDevice"}, {"onHost", "workspaceInBytesOnHost"},
      {"batch", "batch(Count|Size)"}};
  if (Used.Is == api::Count::Given) {
    StringRef Name = Declared.getParamDecl(Used.Position)->getName();
    return Name != Used.Name &&
           !llvm::Regex(("^(" + Others.lookup(Used.Name) + ")$").str()).match(Name);
  }
  return llvm::any_of(Used.Operands, [&](const api::Count *Each) {
    return usesOtherName(*Each, Declared);
  });
}

static StringRef faultOf(const api::Function &Entry,
                         const api::Argument &Argument,
                         const ParmVarDecl &Parameter) {
  QualType Type = Parameter.getType();
  StringRef Name = Parameter.getName();
  if (Entry.IsCuda && !Name.empty() &&
      !llvm::Regex(("^(" + usualNames(Entry, Argument) + ")$").str())
           .match(Name))
    return "has the name of another role";
  if (Argument.Length && usesOtherName(*Argument.Length, *cast<FunctionDecl>(Parameter.getDeclContext())))
    return "has a length that is made of other parameters";
  // The driver's addresses are integers, and cudaMemset3D takes a struct.
  if ((Argument.Reads || Argument.Writes) && Argument.By == Agent::Host &&
      !Type->isPointerType())
    return "is no pointer";
  if (Type->isPointerType() && Argument.Is != Role::Symbol && Argument.Is != Role::Table) {
    bool IsConst = Type->getPointeeType().isConstQualified();
    if (Argument.Writes && IsConst)
      return "cannot be written";
    // cuFFT and the C library's buffers lack the qualifier in places.
    if (Entry.Name.starts_with("cublas") && Argument.Reads &&
        !Argument.Writes && !IsConst)
      return "is probably written";
  }
  if (llvm::is_contained({Role::Bytes, Role::Elements, Role::Width,
                          Role::Height, Role::Offset},
                         Argument.Is) &&
      !Type->isIntegerType())
    return "is no integer";
  if (api::isCopyKind(Type) != (Argument.Is == Role::Kind))
    return "disagrees about the kind";
  return {};
}

int main(int Count, char **Arguments) {
  std::unique_ptr<ASTUnit> Parsed = tooling::buildASTFromCodeWithArgs("", [&] {
    std::vector<std::string> Flags{"-include"};
    Flags.insert(Flags.end(), Arguments + 1, Arguments + Count);
    return Flags;
  }());
  if (!Parsed || Parsed->getDiagnostics().hasErrorOccurred())
    return 2;

  std::set<StringRef> Undeclared;
  llvm::for_each(api::table().keys(),
                 [&](StringRef Name) { Undeclared.insert(Name); });
  for (StringRef Prefix : api::builtInPrefixes())
    for (StringRef Name : api::builtInLibrary(Prefix)->Functions.keys())
      Undeclared.insert(Name);
  llvm::SmallVector<const Decl *> Work{
      Parsed->getASTContext().getTranslationUnitDecl()};
  while (!Work.empty()) {
    const Decl *Next = Work.pop_back_val();
    if (isa<TranslationUnitDecl, LinkageSpecDecl>(Next))
      llvm::append_range(Work, cast<DeclContext>(Next)->decls());
    const FunctionDecl *Function = Next->getAsFunction();
    const api::Function *Entry = Function ? api::lookup(*Function) : nullptr;
    if (!Entry)
      continue;
    Undeclared.erase(Entry->Name);
    for (auto [Argument, Parameter] :
         llvm::zip(Entry->Arguments, Function->parameters()))
      if (StringRef Fault = faultOf(*Entry, Argument, *Parameter);
          !Fault.empty())
        llvm::outs() << "wrong: " << Function->getName() << ": '"
                     << Parameter->getName() << "' " << Fault << "\n";
    // Only C++'s overload of cudaMallocHost has the flags.
    for (const api::Argument &Extra : llvm::drop_begin(
             Entry->Arguments, std::min<size_t>(Function->getNumParams(),
                                                Entry->Arguments.size())))
      if (Extra.Is != Role::Flags)
        llvm::outs() << "wrong: " << Function->getName()
                     << " has too few parameters\n";
  }
  for (StringRef Name : Undeclared)
    llvm::outs() << "undeclared: " << Name << "\n";
}
