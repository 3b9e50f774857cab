#include "checks/kernels/Replay.h"
#include "checks/kernels/ReplayTypes.h"
#include "checks/kernels/ReplayValues.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Types.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <numeric>

using namespace clang;
namespace json = llvm::json;

namespace cuda_tidy {
namespace {

/// The bytes of a buffer whose size is not known lie between these, unless an
/// access that the analysis followed needs more.
constexpr Wide LeastGuess = Wide{1} << 22, LargestGuess = Wide{1} << 28;
/// For a kernel with no launch in view. Every device has this much.
constexpr int64_t SomeSharedBytes = 32768;
/// Whether the sanitizer sees a race in one block depends on the order of its
/// warps.
constexpr Wide SomeBlocks = 64;
constexpr int64_t WidestAccess = 16;

using Functions = llvm::SmallSetVector<const FunctionDecl *, 4>;

/// Adds the function, and those of the user's that it calls.
void addWithCallees(const FunctionDecl &Function, Functions &All) {
  const FunctionDecl *Definition = Function.getDefinition();
  if (!Definition ||
      Function.getASTContext().getSourceManager().isInSystemHeader(
          Definition->getLocation()) ||
      !All.insert(Definition))
    return;
  forEachNode(Definition->getBody(), [&](const Stmt &Node) {
    if (const auto *Callee = dyn_cast_if_present<FunctionDecl>(entityOf(Node)))
      addWithCallees(*Callee, All);
  });
}

std::string quoted(const NamedDecl &Named) {
  return "'" + Named.getNameAsString() + "'";
}

/// The call of a launcher, or else the launch of the kernel.
class Replay {
public:
  Replay(const Pass &Through, const ReplayValues &Values,
         const ReplayHints &Hints, bool CallsLauncher)
      : Through(Through), Values(Values), Hints(Hints),
        CallsLauncher(CallsLauncher),
        Callee(CallsLauncher ? *Through.In->Function
               : Through.kernel().getDefinition()
                   ? *Through.kernel().getDefinition()
                   : Through.kernel()),
        AST(Callee.getASTContext()) {
    addWithCallees(Callee, Code);
    if (CallsLauncher)
      inspectLauncher();
    else
      describeLaunch();
    for (const ParmVarDecl *Parameter : Callee.parameters())
      Arguments.push_back(argumentFor(*Parameter));
    requireReachableMemory();
    if (std::optional<std::string> Name = spellGlobally(Callee))
      Result["call"] = std::move(*Name);
    else
      refuse("is instantiated with a type that has no name");
  }

  /// Why no driver can make this call; empty if one can.
  const std::string &obstacle() const { return Obstacle; }
  json::Object finish();

private:
  struct Buffer {
    std::string Name;
    QualType Element;
    const Region *Memory;
  };

  void refuse(const std::string &Why) {
    if (Obstacle.empty())
      Obstacle = quoted(Callee) + " " + Why;
  }
  /// Whether the arguments are those that the run itself started with.
  bool startsRun() const { return CallsLauncher || !Through.hasLaunch(); }
  std::vector<const Access *> accesses() const;
  void inspectLauncher();
  void describeLaunch();
  void requireReachableMemory();
  json::Object argumentFor(const ParmVarDecl &Parameter);
  bool addPointer(QualType Type, const std::string &Name, const Value &Given,
                  json::Object &Argument);
  bool addFields(QualType Type, const std::string &Name,
                 json::Object &Argument);
  std::string integer(QualType Type, Wide Number);
  std::optional<std::string> valueFor(const ParmVarDecl &Parameter,
                                      const Value &Given);
  std::optional<size_t> bufferOf(const Region *Memory) const;
  json::Object describe(const Buffer &Each) const;
  json::Value writtenElement() const;
  json::Array codeRanges() const;

  const Pass &Through;
  const ReplayValues &Values;
  const ReplayHints &Hints;
  bool CallsLauncher;
  const FunctionDecl &Callee;
  const ASTContext &AST;
  Functions Code;
  json::Object Result;
  json::Array Arguments;
  std::vector<Buffer> Buffers;
  /// Of the integer arguments, which bounds most indices.
  Wide Product = 1;
  /// Which memory its fields lead to is not in the log.
  bool HasMadeUpStruct = false;
  std::string Obstacle;
};

std::vector<const Access *> Replay::accesses() const {
  if (!CallsLauncher)
    return Through.Accesses;
  auto All = llvm::make_pointer_range(Through.In->Accesses);
  return {All.begin(), All.end()};
}

void Replay::inspectLauncher() {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Callee.isMain())
    refuse("is the program itself");
  else if (Method && (!Method->isStatic() || Method->getAccess() != AS_public))
    refuse("needs an object of its class");
  const Geometry &Threads = Through.threads();
  llvm::SmallVector<const Term *> Sizes{Threads.SharedBytes};
  llvm::append_range(Sizes, Threads.GridDim);
  llvm::append_range(Sizes, Threads.BlockDim);
  for (const Value &Given : Through.Started->Arguments)
    Sizes.push_back(Given.Target ? Given.Target->Size : Given.Amount);
  if (llvm::any_of(Sizes, [](const Term *Size) {
        return Size && Size->has(Origin::Outside | Origin::Global |
                                 Origin::Stored | Origin::Unseen);
      }))
    refuse("takes a size from elsewhere than its arguments");
  for (const Release &Each : Through.In->Releases)
    if (const Region *Memory = Each.Pointer.Target;
        Memory && Memory->Is == Region::Input)
      refuse("releases memory that it is given");
}

void Replay::describeLaunch() {
  const Geometry &Threads = Through.threads();
  if (!Callee.hasBody())
    refuse("is defined in another file");
  else if (!startsRun() &&
           Through.Started->Arguments.size() != Callee.getNumParams())
    refuse("is launched with arguments that are not in view");
  // The sanitizer is slow, and further blocks would only repeat the mistake.
  bool NeedsWholeGrid =
      !Hints.IsWithinBlock || llvm::any_of(Code, [](const FunctionDecl *Each) {
        return anyNode(Each->getBody(), [](const Stmt &Node) {
          const ValueDecl *Named = entityOf(Node);
          return Named && Named->getIdentifier() &&
                 Named->getName() == "gridDim";
        });
      });
  json::Array Grid, Block;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    Wide Blocks = Values.of(Threads.GridDim[Axis]).value_or(1);
    Wide Enough = std::max<Wide>(*Values.of(Threads.BlockIdx[Axis]) + 1,
                                 Axis ? 1 : SomeBlocks);
    Grid.push_back(int64_t(NeedsWholeGrid ? Blocks : std::min(Blocks, Enough)));
    Block.push_back(int64_t(Values.of(Threads.BlockDim[Axis]).value_or(1)));
  }
  bool UsesDynamicShared =
      llvm::any_of(Through.Accesses, [](const Access *Use) {
        return Use->Pointer.Target && isDynamicShared(*Use->Pointer.Target);
      });
  Result["launch"] = json::Object{
      {"grid", std::move(Grid)},
      {"block", std::move(Block)},
      {"sharedBytes",
       int64_t(Values.of(Threads.SharedBytes)
                   .value_or(UsesDynamicShared ? SomeSharedBytes : 0))},
      {"isCopy", Through.hasLaunch()}};
}

/// A pointer in a global variable would be null in the driver.
void Replay::requireReachableMemory() {
  for (const Access *Use : accesses()) {
    const Region *Memory = Use->Pointer.region();
    if (!Memory || bufferOf(Memory) ||
        !(Memory->Is == Region::Input ||
          (Memory->Is == Region::Allocation && !startsRun() &&
           !(Memory->Origin.In && Memory->Origin.In->OnDevice))))
      continue;
    if (!isa_and_present<ParmVarDecl>(Memory->Decl) &&
        !(HasMadeUpStruct && !isa_and_present<VarDecl>(Memory->Decl)))
      refuse("uses memory that is not among its arguments" +
             (Memory->Decl ? ": " + quoted(*Memory->Decl) : ""));
  }
}

std::optional<size_t> Replay::bufferOf(const Region *Memory) const {
  for (auto [Position, Each] : llvm::enumerate(Buffers))
    if (Memory && Each.Memory == Memory)
      return Position;
  return std::nullopt;
}

std::optional<std::string> Replay::valueFor(const ParmVarDecl &Parameter,
                                            const Value &Given) {
  QualType Type = Parameter.getType();
  std::string Spelled = spellGlobally(AST, Type);
  if (isStream(Type) || Given.Is == Value::Null)
    return "(" + Spelled + ")nullptr";
  if (Type->isRealFloatingType())
    return llvm::formatv("({0}){1:e8}", Spelled,
                         Given.Amount && Given.Amount->Is == Term::Real
                             ? Given.Amount->RealValue
                             : 1.5);
  if (Type->isRecordType()) {
    const auto *Call = dyn_cast<CUDAKernelCallExpr>(Through.Started->At.Stmt);
    std::optional<std::string> Fields =
        Call && !startsRun() && isPlainData(Type)
            ? spellConstant(AST,
                            *Call->getArg(Parameter.getFunctionScopeIndex()))
            : std::nullopt;
    return Fields ? std::optional(Spelled + *Fields) : std::nullopt;
  }
  if (!Type->isIntegralOrEnumerationType() || isTexture(Type))
    return std::nullopt;
  std::optional<Wide> Number =
      startsRun() ? Values.ofParameter(Parameter)
                  : Values.of(Given.Amount).value_or(Values.ordinary());
  if (!Number) {
    refuse("has parameters that the witness does not tell apart");
    return std::nullopt;
  }
  return integer(Type, *Number);
}

std::string Replay::integer(QualType Type, Wide Number) {
  Product = std::min(Product * std::max<Wide>(Number, 1), LargestGuess);
  std::string Spelled = spellGlobally(AST, Type);
  return (Spelled == "int" ? "" : "(" + Spelled + ")") + toString(Number) +
         (Number > INT64_MAX ? "u" : "");
}

bool Replay::addPointer(QualType Type, const std::string &Name,
                        const Value &Given, json::Object &Argument) {
  if (!Type->isPointerType() || !isPlainData(Type->getPointeeType()))
    return false;
  size_t Number = bufferOf(Given.region()).value_or(Buffers.size());
  if (Number == Buffers.size())
    Buffers.push_back({Name, Type->getPointeeType(), Given.region()});
  Argument["type"] = spellGlobally(AST, Type);
  Argument["buffer"] = Number;
  Argument["offset"] =
      int64_t(Given.region() ? Values.offset(Given, false).value_or(0) : 0);
  return true;
}

/// The log does not keep what a struct held. A mistake within a block needs no
/// more than sizes that agree with each other, and buffers that are ample.
bool Replay::addFields(QualType Type, const std::string &Name,
                       json::Object &Argument) {
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Hints.IsWithinBlock || CallsLauncher || !Record ||
      !Record->hasDefinition() || !Record->isAggregate() || Record->isUnion() ||
      Record->getNumBases())
    return false;
  json::Array Fields;
  for (const FieldDecl *Field : Record->fields()) {
    QualType Part = Field->getType();
    std::string Path = Name + "_" + Field->getNameAsString();
    json::Object Each{{"name", Field->getNameAsString()}};
    if (Part->isRealFloatingType())
      Each["value"] = "(" + spellGlobally(AST, Part) + ")1.5";
    else if (Part->isIntegerType() && !isTexture(Part))
      Each["value"] = integer(Part, Values.ofField());
    else if (!addPointer(Part, Path, {}, Each) && !addFields(Part, Path, Each))
      return false;
    Fields.push_back(std::move(Each));
  }
  Argument["type"] = spellGlobally(AST, Type);
  Argument["fields"] = std::move(Fields);
  return HasMadeUpStruct = true;
}

json::Object Replay::argumentFor(const ParmVarDecl &Parameter) {
  unsigned Position = Parameter.getFunctionScopeIndex();
  Value Given;
  if (startsRun()) {
    for (const Access *Use : accesses())
      if (const Region *Memory = Use->Pointer.region();
          Memory && Memory->Is == Region::Input && Memory->Decl == &Parameter)
        Given.Target = Memory;
  } else if (Position < Through.Started->Arguments.size()) {
    Given = Through.Started->Arguments[Position];
  }
  std::string Name = Parameter.getNameAsString();
  json::Object Argument{{"name", Name}};
  QualType Type = Parameter.getType();
  if (std::optional<std::string> Text = valueFor(Parameter, Given))
    Argument["value"] = std::move(*Text);
  else if (!addPointer(Type, Name, Given, Argument) &&
           !addFields(Type, Name, Argument))
    refuse(llvm::formatv("takes a '{0}', which a driver cannot make up",
                         Type.getAsString(AST.getPrintingPolicy())));
  return Argument;
}

json::Object Replay::describe(const Buffer &Each) const {
  QualType Element = Each.Element;
  Wide Size = std::max<int64_t>(sizeOf(AST, Element), 1);
  std::optional<Wide> Exact =
      Values.of(Each.Memory ? Each.Memory->Size : nullptr);
  for (auto [Memory, Bytes] : Hints.Sizes)
    if (Memory == Each.Memory)
      Exact = Values.of(Bytes);
  Wide Guess = std::clamp(4 * Size * Product, LeastGuess, LargestGuess);
  // Whatever the analysis did not follow may be read, by either side.
  bool IsFollowed = false, Reads = false, Writes = false, OnHost = false,
       OnDevice = false;
  for (const Access *Use : accesses())
    if (Each.Memory && Use->Pointer.region() == Each.Memory) {
      IsFollowed = true;
      Reads |= Use->Reads;
      Writes |= Use->Writes;
      OnHost |= Use->By == Agent::Host;
      OnDevice |= Use->By == Agent::Device;
      Wide End = Values.offset(Use->Pointer, true).value_or(0) +
                 Values.of(Use->Bytes).value_or(0);
      Guess = std::max(Guess, End + std::min(End, LargestGuess));
    }
  bool IsIdle = llvm::any_of(Through.threads().GridDim, [&](const Term *Axis) {
    return Values.of(Axis) == 0;
  });
  QualType Scalar = scalarOf(Element);
  return json::Object{
      {"name", Each.Name},
      {"scalar", Scalar.isNull() ? "void" : spellGlobally(AST, Scalar)},
      {"bytes", int64_t(std::clamp<Wide>(Exact.value_or(Guess / Size * Size), 0,
                                         INT64_MAX))},
      {"isExact", Exact.has_value()},
      {"isRead", Reads || !IsFollowed},
      {"isWritten", Writes && !IsIdle},
      {"isOnHost", CallsLauncher && (OnHost || !OnDevice)}};
}

/// Where the driver can see the first element that the witness's thread writes.
json::Value Replay::writtenElement() const {
  for (const Access *Use : Through.Accesses) {
    const Region *Memory = Use->Pointer.region();
    std::optional<Wide> Offset = Values.offset(Use->Pointer, false);
    if (!Use->Writes || !Memory || !Offset || !Use->Bytes ||
        !Use->Bytes->Known ||
        llvm::any_of(Through.inKernel(Use->At),
                     [&](const BranchCondition &Taken) {
                       return Taken.Condition &&
                              !Through.dependsOnData(*Taken.Condition) &&
                              Values.of(Taken.Condition) == 0;
                     }))
      continue;
    std::optional<size_t> Seen = bufferOf(Memory);
    for (const ApiCall &Call : Through.In->callsOn(Memory)) {
      Value From = Call.value(api::Role::Source),
            To = Call.value(api::Role::Destination);
      if (Seen || !CallsLauncher || Call.At.Order < Use->At.Order ||
          From.region() != Memory)
        continue;
      Seen = bufferOf(To.region());
      if (Seen)
        *Offset += Values.offset(To, false).value_or(0) -
                   Values.offset(From, false).value_or(0);
    }
    if (Seen)
      return json::Object{{"buffer", *Seen},
                          {"offset", int64_t(*Offset)},
                          {"bytes", *Use->Bytes->Known}};
  }
  return nullptr;
}

json::Array Replay::codeRanges() const {
  const SourceManager &Sources = AST.getSourceManager();
  json::Array Ranges;
  for (const FunctionDecl *Each : Code) {
    CharSourceRange Range = Sources.getExpansionRange(Each->getSourceRange());
    llvm::StringRef Name =
        llvm::sys::path::filename(Sources.getFilename(Range.getBegin()));
    Ranges.push_back(json::Object{
        {"file", json::isUTF8(Name) ? Name.str() : json::fixUTF8(Name)},
        {"from", Sources.getSpellingLineNumber(Range.getBegin())},
        {"to", Sources.getSpellingLineNumber(Range.getEnd())}});
  }
  return Ranges;
}

json::Object Replay::finish() {
  json::Array Described;
  for (const Buffer &Each : Buffers)
    Described.push_back(describe(Each));
  int64_t Alignment = 1;
  for (const Access *Use : accesses())
    if (Use->Threads && Use->Bytes && Use->Bytes->Known > 0 &&
        Use->Pointer.Target && Use->Pointer.Target->Is != Region::Variable)
      Alignment =
          std::max(Alignment, std::gcd(*Use->Bytes->Known, WidestAccess));
  Result["arguments"] = std::move(Arguments);
  Result["buffers"] = std::move(Described);
  Result["alignment"] = Alignment;
  Result["written"] = writtenElement();
  Result["code"] = codeRanges();
  Result["isWithinWarp"] = Hints.IsWithinWarp;
  Result["isInArray"] = Hints.IsInArray;
  return std::move(Result);
}

} // namespace

std::string describeReplay(const Pass &Through, Witness Values,
                           const ReplayHints &Hints) {
  Values.insert(Hints.Further.begin(), Hints.Further.end());
  ReplayValues Complete(Through, std::move(Values));
  llvm::SmallVector<bool, 2> Ways;
  if (Through.hasLaunch())
    Ways.push_back(true);
  // A launcher tests more of a repair, but may hold much that is not needed.
  if (Through.kernel().hasAttr<CUDAGlobalAttr>())
    Ways.insert(Hints.IsWithinBlock ? Ways.begin() : Ways.end(), false);
  json::Object Result;
  json::Array Obstacles;
  for (bool CallsLauncher : Ways) {
    Replay Way(Through, Complete, Hints, CallsLauncher);
    if (Way.obstacle().empty()) {
      Result = Way.finish();
      break;
    }
    Obstacles.push_back(Way.obstacle());
  }
  Result["obstacles"] = std::move(Obstacles);
  return llvm::formatv("{0}", json::Value(std::move(Result)));
}

} // namespace cuda_tidy
