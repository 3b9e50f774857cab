// Reads a model file.
#include "checks/models/Signature.h"
#include "checks/models/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;

namespace cuda_tidy::api {
namespace {

template <class T> using Word = std::pair<StringRef, T>;

constexpr Word<Action> Actions[] = {
    {"nothing", Action::None},
    {"allocate", Action::Allocate},
    {"release", Action::Release},
    {"copy", Action::Copy},
    {"fill", Action::Fill},
    {"compute", Action::Compute},
    {"create-handle", Action::CreateHandle},
    {"create-generator", Action::CreateGenerator},
    {"destroy-handle", Action::DestroyHandle},
    {"set-stream", Action::SetStream}};

constexpr Word<Wait> Waits[] = {{"nothing", Wait::Nothing},
                                {"stream", Wait::Stream},
                                {"everything", Wait::Everything}};

using Memory = std::pair<Space, Family>;
constexpr Word<Memory> Memories[] = {
    {"device", {Space::Device, Family::CudaDevice}},
    {"managed", {Space::Managed, Family::CudaDevice}},
    {"pinned", {Space::Pinned, Family::CudaHost}},
    {"any", {Space::Unknown, Family::CudaDevice}},
    {"ipc", {Space::Device, Family::CudaIpc}},
    {"borrowed", {Space::Device, Family::NotAllocated}},
    {"pageable", {Space::Pageable, Family::Unknown}}};

/// A scalar, with its place for messages.
struct Text {
  std::string Is;
  SMLoc At;
};

struct WrittenFunction {
  Text Name, Does, Arguments, Sets, Memory, Waits, DestroyedBy;
};
struct WrittenContainer {
  Text Name, Memory;
};
struct WrittenFile {
  std::vector<WrittenFunction> Functions;
  std::vector<WrittenContainer> Containers;
};

} // namespace
} // namespace cuda_tidy::api

namespace api = cuda_tidy::api;

LLVM_YAML_IS_SEQUENCE_VECTOR(api::WrittenFunction)
LLVM_YAML_IS_SEQUENCE_VECTOR(api::WrittenContainer)

template <> struct yaml::ScalarTraits<api::Text> {
  static void output(const api::Text &Given, void *, raw_ostream &Out) {
    Out << Given.Is;
  }
  static StringRef input(StringRef Scalar, void *Reader, api::Text &Into) {
    const Node *Here = static_cast<Input *>(Reader)->getCurrentNode();
    Into = {Scalar.str(), Here->getSourceRange().Start};
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::Single; }
};

template <> struct yaml::MappingTraits<api::WrittenFunction> {
  static void mapping(IO &File, api::WrittenFunction &Into) {
    File.mapRequired("Name", Into.Name);
    File.mapOptional("Does", Into.Does);
    File.mapOptional("Arguments", Into.Arguments);
    File.mapOptional("Sets", Into.Sets);
    File.mapOptional("Memory", Into.Memory);
    File.mapOptional("Waits", Into.Waits);
    File.mapOptional("DestroyedBy", Into.DestroyedBy);
  }
};

template <> struct yaml::MappingTraits<api::WrittenContainer> {
  static void mapping(IO &File, api::WrittenContainer &Into) {
    File.mapRequired("Name", Into.Name);
    File.mapRequired("Memory", Into.Memory);
  }
};

template <> struct yaml::MappingTraits<api::WrittenFile> {
  static void mapping(IO &File, api::WrittenFile &Into) {
    File.mapOptional("Functions", Into.Functions);
    File.mapOptional("Containers", Into.Containers);
  }
};

namespace cuda_tidy::api {
namespace {

/// Why the roles do not suit what the function does; empty if they do.
std::string faultOf(const Function &Entry) {
  struct Rule {
    Role Is;
    StringRef Spelled;
    SmallVector<Action, 3> NeededBy, AllowedIn;
  };
  const Rule Rules[] = {
      {Role::Slot,
       "'slot'",
       {Action::CreateHandle, Action::CreateGenerator},
       {Action::Allocate}},
      {Role::Released, "'released'", {Action::Release}, {}},
      {Role::Source, "'from-host' or 'from-device'", {Action::Copy}, {}},
      {Role::Destination,
       "'to-host', 'to-device' or 'filled'",
       {Action::Copy, Action::Fill},
       {}},
      {Role::Handle,
       "'handle'",
       {Action::DestroyHandle, Action::SetStream},
       {Action::None, Action::Compute}},
      {Role::Generator, "'generator'", {}, {Action::Compute}},
      {Role::Elements,
       "'elements'",
       {},
       {Action::Compute, Action::Copy, Action::None}}};
  for (const Rule &Each : Rules) {
    size_t Times = count_if(Entry.Arguments, [&](const Argument &Given) {
      return Given.Is == Each.Is;
    });
    if (is_contained(Each.NeededBy, Entry.Does)) {
      if (Times != 1)
        return ("it needs one argument that is " + Each.Spelled).str();
    } else if (Times > (is_contained(Each.AllowedIn, Entry.Does) ? 1 : 0)) {
      return ("it has an argument too many that is " + Each.Spelled).str();
    }
  }
  for (const Argument &Given : Entry.Arguments) {
    if (Given.Is == Role::Destination &&
        (Given.By == Agent::Device) != (Entry.Does == Action::Fill))
      return "'filled' goes with 'fill', and 'to-…' with 'copy'";
    if (Given.Is != Role::Destination && Given.By == Agent::Device &&
        Entry.Does != Action::Compute)
      return "only 'compute' uses buffers on the device";
    if (Given.Is == Role::Held && Entry.Does != Action::CreateHandle)
      return "only 'create-handle' holds pointers";
  }
  if (Entry.Does == Action::SetStream && !Entry.position(Role::Stream))
    return "it needs one argument that is 'stream'";
  if (!Entry.Described->Sets.empty() && !Entry.position(Role::Handle) &&
      Entry.Does != Action::CreateHandle)
    return "'Sets' needs a handle";
  return "";
}

/// Where a model does not say, a call is taken to wait, which hides no order.
Wait usualWait(const Function &Entry) {
  if (Entry.position(Role::Stream) && Entry.Does != Action::None)
    return Wait::Nothing;
  if (Entry.Does == Action::Copy || Entry.Does == Action::Fill)
    return Wait::Stream;
  return Entry.Does == Action::Compute && (Entry.position(Role::Handle) ||
                                           Entry.position(Role::Generator))
             ? Wait::Nothing
             : Wait::Everything;
}

/// YAML's own reader would recurse without a limit.
bool isShallow(yaml::Node *Outer, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (Depth > MaxDepth)
    return false;
  if (auto *Map = dyn_cast_if_present<yaml::MappingNode>(Outer))
    for (yaml::KeyValueNode &Each : *Map)
      if (!isShallow(Each.getKey(), Depth + 1) ||
          !isShallow(Each.getValue(), Depth + 1))
        return false;
  if (auto *List = dyn_cast_if_present<yaml::SequenceNode>(Outer))
    for (yaml::Node &Each : *List)
      if (!isShallow(&Each, Depth + 1))
        return false;
  return true;
}

class Reader {
public:
  Reader(MemoryBufferRef File, Library &Into) : File(File), Into(Into) {}

  Error read() {
    WrittenFile Written;
    if (isOneShallowDocument()) {
      yaml::Input In(File, nullptr, note, this);
      In.setContext(&In);
      In >> Written;
    }
    if (Written.Functions.empty() && Written.Containers.empty())
      fail({}, "it has neither 'Functions' nor 'Containers'");
    for (const WrittenFunction &Each : Written.Functions)
      if (Fault.empty())
        add(Each);
    for (const WrittenContainer &Each : Written.Containers)
      if (Fault.empty())
        add(Each);
    for (auto [Field, Where] : FieldsRead)
      if (!FieldsSet.contains(Field))
        fail(*Where, "no function in this file sets the field '" + Field + "'");
    return Fault.empty()
               ? Error::success()
               : createStringError(File.getBufferIdentifier() + Fault);
  }

private:
  static void note(const SMDiagnostic &Problem, void *Self) {
    static_cast<Reader *>(Self)->fail({"", Problem.getLoc()},
                                      Problem.getMessage());
  }
  void fail(const Text &Where, const Twine &Cause) {
    if (!Fault.empty())
      return;
    size_t Offset =
        Where.At.isValid() ? Where.At.getPointer() - File.getBufferStart() : 0;
    size_t Line = File.getBuffer().take_front(Offset).count('\n') + 1;
    Fault = (":" + Twine(Line) + ": " + Cause).str();
  }
  void check(const Text &Where, Error Result) {
    if (Result)
      fail(Where, toString(std::move(Result)));
  }

  bool isOneShallowDocument() {
    SourceMgr Sources;
    Sources.setDiagHandler(note, this);
    yaml::Stream Documents(File, Sources);
    yaml::document_iterator Each = Documents.begin();
    if (!isShallow(Each->getRoot(), 0))
      fail({}, "it is nested too deeply");
    else if (Fault.empty() && ++Each != Documents.end())
      fail({}, "it holds more than one document");
    return Fault.empty();
  }

  template <class T, size_t N>
  T meaningOf(const Text &Given, const Word<T> (&Words)[N], T Otherwise) {
    for (const auto &[Spelled, Meaning] : Words)
      if (Spelled == Given.Is)
        return Meaning;
    if (Given.At.isValid())
      fail(Given, "'" + Given.Is + "' is none of " +
                      join(make_first_range(Words), ", "));
    return Otherwise;
  }

  std::vector<std::string> namesOf(const Text &Given) {
    constexpr size_t MaxEntries = 50'000;
    std::vector<std::string> Names;
    check(Given, expandNames(Given.Is).moveInto(Names));
    Entries += Names.size();
    if (Entries > MaxEntries)
      fail(Given, "it describes more than " + Twine(MaxEntries) + " names");
    return Names;
  }

  Signature signatureOf(const WrittenFunction &Written) {
    size_t First = Into.Counts.size();
    Signature Parsed;
    check(Written.Arguments,
          parseArguments(Written.Arguments.Is, Into, Parsed));
    check(Written.Sets, parseSets(Written.Sets.Is, Into, Parsed));
    for (const Count &Each : drop_begin(Into.Counts, First))
      if (Each.Is == Count::Field)
        FieldsRead.emplace_back(Each.Name, &Written.Arguments);
    FieldsSet.insert_range(make_first_range(Parsed.More.Sets));
    return Parsed;
  }

  void add(const WrittenFunction &Written) {
    Signature Parsed = signatureOf(Written);
    Function Entry{
        {}, meaningOf(Written.Does, Actions, Action::None), Parsed.Arguments};
    Entry.Described = &Into.Models.emplace_back(Parsed.More);
    std::tie(Entry.Allocates, Entry.Of) =
        meaningOf(Written.Memory, Memories, Memory());
    Entry.Waits = meaningOf(Written.Waits, Waits, usualWait(Entry));
    Entry.IsAsynchronous = Entry.Waits == Wait::Nothing &&
                           is_contained({Action::Release, Action::Copy,
                                         Action::Fill, Action::Compute},
                                        Entry.Does);
    Entry.DestroyedBy = Into.Strings.save(Written.DestroyedBy.Is);

    bool Owns = Entry.Does == Action::Allocate || Entry.Does == Action::Release;
    if ((Owns || Entry.Does == Action::CreateGenerator) ==
        Written.Memory.Is.empty())
      fail(Written.Name, "'Memory' is needed by 'allocate', 'release' and "
                         "'create-generator', and by nothing else");
    if (Owns && Entry.Allocates == Space::Pageable)
      fail(Written.Memory, "only a generator's memory can be 'pageable'");
    if (std::string Cause = faultOf(Entry); !Cause.empty())
      fail(Written.Name,
           "'" + Written.Name.Is + "' does '" +
               (Written.Does.Is.empty() ? "nothing" : Written.Does.Is) +
               "', but " + Cause);
    if (Entry.Does != Action::Allocate && Entry.Does != Action::CreateGenerator)
      Entry.Allocates = Space::Unknown;

    for (const std::string &Name : namesOf(Written.Name)) {
      // Fixes count on what these do.
      if (table().contains(Name))
        fail(Written.Name, "'" + Name + "' is built in and cannot be changed");
      auto &Overloads = *Into.Functions.try_emplace(Name).first;
      Entry.Name = Overloads.first();
      Overloads.second.push_back(Entry);
    }
  }

  void add(const WrittenContainer &Written) {
    Space In = meaningOf(Written.Memory, Memories, Memory()).first;
    if (!is_contained({"device", "managed", "pinned"}, Written.Memory.Is))
      fail(Written.Memory, "a container's memory is device, managed or pinned");
    for (const std::string &Name : namesOf(Written.Name))
      Into.Containers[Name] = In;
  }

  MemoryBufferRef File;
  Library &Into;
  std::string Fault;
  size_t Entries = 0;
  StringSet<> FieldsSet;
  std::vector<std::pair<StringRef, const Text *>> FieldsRead;
};

} // namespace

Error Library::add(MemoryBufferRef File) {
  // YAML's reader looks at the byte after the text, so that must be a copy.
  std::string Converted;
  ArrayRef Bytes(File.getBufferStart(), File.getBufferSize());
  if (!hasUTF16ByteOrderMark(Bytes) || Bytes.size() % 2 ||
      !convertUTF16ToUTF8String(Bytes, Converted))
    Converted = File.getBuffer();
  StringRef Contents = Converted;
  Contents.consume_front("\xEF\xBB\xBF");
  return Reader({Contents, File.getBufferIdentifier()}, *this).read();
}

} // namespace cuda_tidy::api
