#include "checks/models/Signature.h"
#include "llvm/ADT/StringExtras.h"

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

namespace cuda_tidy::api {
namespace {

constexpr Argument onDevice(Role Is, bool Reads, bool Writes) {
  return {Is, Reads, Writes, Agent::Device};
}

constexpr std::pair<StringRef, Argument> Roles[] = {
    {"_", {Role::Opaque}},
    {"unused", {}},
    {"number", {Role::Number}},
    {"bytes", {Role::Bytes}},
    {"elements", {Role::Elements}},
    {"increment", {Role::Increment}},
    {"stream", {Role::Stream}},
    {"handle", {Role::Handle}},
    {"generator", {Role::Generator}},
    {"slot", {Role::Slot, false, true}},
    {"released", {Role::Released}},
    {"held", {Role::Held}},
    {"input", onDevice(Role::Buffer, true, false)},
    {"output", onDevice(Role::Buffer, false, true)},
    {"updated", onDevice(Role::Buffer, true, true)},
    {"filled", onDevice(Role::Destination, false, true)},
    {"input-table", onDevice(Role::Table, true, false)},
    {"output-table", onDevice(Role::Table, false, true)},
    {"input-descriptor", onDevice(Role::Descriptor, true, false)},
    {"output-descriptor", onDevice(Role::Descriptor, false, true)},
    {"host-input", {Role::Buffer, true, false}},
    {"host-output", {Role::Buffer, false, true}},
    {"host-updated", {Role::Buffer, true, true}},
    {"scalar", {Role::Scalar, true, false}},
    {"scale", {Role::Scale, true, false}},
    {"result", {Role::Scalar, false, true}},
    {"to-device", {Role::Destination, false, true, Agent::Copy, Space::Device}},
    {"to-host", {Role::Destination, false, true, Agent::Copy, Space::Pageable}},
    {"from-device", {Role::Source, true, false, Agent::Copy, Space::Device}},
    {"from-host", {Role::Source, true, false, Agent::Copy, Space::Pageable}},
};

bool isNamePart(char Letter) { return llvm::isAlnum(Letter) || Letter == '_'; }

/// After its first fault it sees no more text, so callers need not test.
class Parser {
public:
  Parser(StringRef Text, Library &Owner, Signature &Into)
      : Rest(Text.ltrim()), Owner(Owner), Into(Into) {}

  /// Reads a list of what Item reads.
  Error list(void (Parser::*Item)()) {
    for (bool IsFirst = true; !Rest.empty(); IsFirst = false) {
      if (!IsFirst)
        expect(",");
      Nodes = 0;
      (this->*Item)();
    }
    for (auto [Node, Name] : References)
      resolve(*Node, Name);
    return Fault.empty() ? Error::success() : createStringError(Fault);
  }

  void argument() {
    StringRef Word = role();
    bool IsOptional = Word == "optional";
    if (IsOptional)
      Word = role();
    const auto *Known = llvm::find_if(
        Roles, [&](const auto &Each) { return Each.first == Word; });
    if (Known == std::end(Roles))
      return fail("unknown role '" + Word + "'; the roles are " +
                  llvm::join(llvm::make_first_range(Roles), ", "));
    Argument Made = Known->second;
    Made.IsOptional = IsOptional;
    StringRef Name = take(isNamePart);
    if (!Name.empty() && llvm::is_contained(Into.Names, Name))
      fail("two arguments are named '" + Name + "'");
    if (accept("[")) {
      if (!llvm::is_contained(
              {Role::Buffer, Role::Source, Role::Destination, Role::Table},
              Made.Is))
        fail("'" + Word + "' is no buffer, so it has no length");
      Made.Length = sum();
      expect("]");
    }
    Into.Arguments.push_back(Made);
    Into.Names.push_back(Owner.Strings.save(Name));
    if (Into.Arguments.size() > MaxNodes)
      fail("too many arguments");
  }

  void assignment() {
    StringRef Field = name();
    expect("=");
    Into.More.Sets.emplace_back(Owner.Strings.save(Field), sum());
  }

private:
  /// Bounds the stack, here and where a count is computed.
  static constexpr unsigned MaxNodes = 100;

  void fail(const llvm::Twine &Cause) {
    if (Fault.empty())
      Fault = Cause.str();
    Rest = {};
  }
  void lack(const llvm::Twine &Wanted) {
    constexpr size_t Shown = 20;
    fail("expected " + Wanted +
         (Rest.empty() ? " at the end"
                       : " before '" + Rest.take_front(Shown).str() + "'"));
  }
  bool accept(StringRef Token) {
    bool IsThere = Rest.consume_front(Token);
    Rest = Rest.ltrim();
    return IsThere;
  }
  void expect(StringRef Token) {
    if (!accept(Token))
      lack("'" + Token + "'");
  }
  StringRef take(llvm::function_ref<bool(char)> Belongs) {
    StringRef Word = Rest.take_while(Belongs);
    accept(Word);
    return Word;
  }
  StringRef role() {
    StringRef Word =
        take([](char Letter) { return isNamePart(Letter) || Letter == '-'; });
    if (Word.empty())
      lack("a role");
    return Word;
  }
  StringRef name() {
    StringRef Word = take(isNamePart);
    if (Word.empty())
      lack("a name or a number");
    return Word;
  }

  Count &node(Count::Form Is) {
    if (++Nodes > MaxNodes)
      fail("a count is too long");
    return Owner.Counts.emplace_back(Count{Is});
  }
  const Count *binary(clang::BinaryOperatorKind Operator, const Count *Left,
                      const Count *Right) {
    if (Operator == clang::BO_Div &&
        (Right->Is != Count::Literal || !Right->Value))
      fail("a divisor must be a positive literal");
    Count &Made = node(Count::Binary);
    Made.Operator = Operator;
    Made.Operands = {Left, Right};
    return &Made;
  }
  const Count *sum() {
    const Count *Left = product();
    for (bool Adds; (Adds = accept("+")) || accept("-");)
      Left = binary(Adds ? clang::BO_Add : clang::BO_Sub, Left, product());
    return Left;
  }
  const Count *product() {
    const Count *Left = factor();
    for (bool Times; (Times = accept("*")) || accept("/");)
      Left = binary(Times ? clang::BO_Mul : clang::BO_Div, Left, factor());
    return Left;
  }
  const Count *factor() {
    Count &Made = node(Count::Literal);
    if (accept("(")) {
      const Count *Inner = sum();
      expect(")");
      return Inner;
    }
    StringRef Word = name();
    if (Word.empty() || llvm::isDigit(Word.front())) {
      if (Word.getAsInteger(10, Made.Value))
        fail("'" + Word + "' is no decimal number of 63 bits");
    } else if (Word == "pick" && accept("(")) {
      Made.Is = Count::Pick;
      do
        Made.Operands.push_back(sum());
      while (accept(","));
      expect(")");
    } else {
      Made.Is = accept(".") ? Count::Field : Count::Given;
      Made.Name = Owner.Strings.save(Made.Is == Count::Field ? name() : Word);
      References.emplace_back(&Made, Word);
    }
    return &Made;
  }

  /// A count may name an argument that comes after it.
  void resolve(Count &Node, StringRef Name) {
    Node.Position = llvm::find(Into.Names, Name) - Into.Names.begin();
    if (Node.Position == Into.Names.size())
      return fail("no argument is named '" + Name + "'");
    Role Is = Into.Arguments[Node.Position].Is;
    if (Node.Is == Count::Field && Is != Role::Handle)
      fail("'" + Name + "' is no handle, so it has no fields");
    if (Node.Is == Count::Given &&
        !llvm::is_contained(
            {Role::Number, Role::Bytes, Role::Elements, Role::Increment}, Is))
      fail("'" + Name + "' is no number");
  }

  StringRef Rest;
  Library &Owner;
  Signature &Into;
  std::string Fault;
  unsigned Nodes = 0;
  std::vector<std::pair<Count *, StringRef>> References;
};

bool isQualifiedName(StringRef Name) {
  return llvm::all_of(llvm::split(Name, "::"), [](StringRef Part) {
    return !Part.empty() && llvm::all_of(Part, isNamePart);
  });
}

} // namespace

Error parseArguments(StringRef Text, Library &Owner, Signature &Into) {
  return Parser(Text, Owner, Into).list(&Parser::argument);
}

Error parseSets(StringRef Text, Library &Owner, Signature &Into) {
  return Parser(Text, Owner, Into).list(&Parser::assignment);
}

llvm::Expected<std::vector<std::string>> expandNames(StringRef Patterns) {
  constexpr size_t MaxNames = 1000, MaxLength = 300;
  llvm::SmallVector<StringRef> Written;
  llvm::SplitString(Patterns, Written);
  std::vector<std::string> Open(Written.begin(), Written.end()), Names;
  while (!Open.empty()) {
    std::string Next = std::move(Open.back());
    Open.pop_back();
    if (Next.size() > MaxLength || Open.size() + Names.size() >= MaxNames)
      return createStringError("too many names, or too long a one");
    auto [Before, Rest] = StringRef(Next).split('{');
    if (!Rest.contains('}')) {
      StringRef Name = Next;
      Name.consume_front("::");
      if (!isQualifiedName(Name))
        return createStringError("'" + Next + "' is no qualified name");
      Names.push_back(Name.str());
      continue;
    }
    auto [Choices, After] = Rest.split('}');
    llvm::SmallVector<StringRef> Each;
    Choices.split(Each, ',');
    for (StringRef Choice : Each)
      Open.push_back((Before + Choice + After).str());
  }
  if (Names.empty())
    return createStringError("expected a name");
  return Names;
}

} // namespace cuda_tidy::api
