#include "tool/clangd/Relay.h"
#include "checks/Registry.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// How long the typing must rest before a lint starts.
constexpr std::chrono::milliseconds Pause(300);

std::string pathIn(const json::Object *Identifier) {
  return Identifier ? pathOfUri(Identifier->getString("uri").value_or("")) : "";
}

/// Removes what the stand-ins for the checks reported; see StandIns.cpp.
std::map<std::string, int64_t> takeEnabledChecks(json::Array &Diagnostics) {
  std::map<std::string, int64_t> Checks;
  json::Array Others;
  for (json::Value &Each : Diagnostics) {
    const json::Object &Fields = *Each.getAsObject();
    if (StringRef Code = Fields.getString("code").value_or(""); findCheck(Code))
      Checks[Code.str()] = Fields.getInteger("severity").value_or(0);
    else
      Others.push_back(std::move(Each));
  }
  Diagnostics = std::move(Others);
  return Checks;
}

bool asksForQuickFixes(const json::Object &Params) {
  const json::Object *Context = Params.getObject("context");
  const json::Array *Kinds = Context ? Context->getArray("only") : nullptr;
  return !Kinds || Kinds->empty() || is_contained(*Kinds, "quickfix") ||
         is_contained(*Kinds, "");
}

} // namespace

Relay *&Relay::current() {
  static Relay *Current = nullptr;
  return Current;
}

void Relay::updateSettings(StringRef File,
                           function_ref<void(FileSettings &)> Update) {
  std::lock_guard Lock(Guard);
  if (auto Open = Documents.find(File); Open != Documents.end())
    Update(Open->second.Settings);
}

Error Relay::loop(Receiver &Server) {
  Clangd = &Server;
  Error Ending = Editor->loop(*this);
  Queue.stop();
  return Ending;
}

bool Relay::onNotify(StringRef Method, json::Value Params) {
  if (const json::Object *Fields = Params.getAsObject())
    follow(Method, *Fields);
  return Clangd->onNotify(Method, std::move(Params));
}

void Relay::follow(StringRef Method, const json::Object &Params) {
  std::lock_guard Lock(Guard);
  const json::Object *Identifier = Params.getObject("textDocument");
  std::string Path = pathIn(Identifier);
  auto Open = Documents.find(Path);
  if (Method == "textDocument/didOpen" || Method == "textDocument/didClose") {
    Queue.cancel(Path);
    Documents.erase(Path);
    if (Method == "textDocument/didOpen" && !Path.empty())
      Documents.try_emplace(Path, *Identifier, Session);
  } else if (Method == "textDocument/didChange" && Open != Documents.end()) {
    Open->second.change(Params);
    if (Open->second.LintedWith)
      schedule(Path, Open->second, Pause);
  } else if (Method == "textDocument/didSave" ||
             Method == "workspace/didChangeWatchedFiles") {
    // Any file may define a function that an open one calls.
    if (Open != Documents.end() && !Open->second.mayUseCuda())
      Open->second.setResult({});
    for (auto &[Name, Each] : Documents)
      if (Each.LintedWith)
        schedule(Name, Each, Name == Path ? Pause.zero() : Pause);
  }
}

bool Relay::onCall(StringRef Method, json::Value Params, json::Value ID) {
  if (const json::Object *Fields = Params.getAsObject()) {
    std::lock_guard Lock(Guard);
    if (Method == "initialize")
      readCapabilities(*Fields);
    if (Method == "textDocument/codeAction" && asksForQuickFixes(*Fields))
      if (auto Open = Documents.find(pathIn(Fields->getObject("textDocument")));
          Open != Documents.end())
        Unanswered.push_back(
            {ID, Open->first, Open->second.version(), *Fields});
  }
  return Clangd->onCall(Method, std::move(Params), std::move(ID));
}

void Relay::readCapabilities(const json::Object &Params) {
  const json::Object *Text =
      objectAt(&Params, {"capabilities", "textDocument"});
  if (const json::Object *Shown = objectAt(Text, {"publishDiagnostics"})) {
    Session.ShowsNotes = Shown->getBoolean("relatedInformation") == true;
    Session.WantsFixesInline = Shown->getBoolean("codeActionsInline") == true;
  }
  Session.TakesCodeActions =
      objectAt(Text, {"codeAction", "codeActionLiteralSupport"});
}

bool Relay::onReply(json::Value ID, Expected<json::Value> Result) {
  return Clangd->onReply(std::move(ID), std::move(Result));
}

void Relay::call(StringRef Method, json::Value Params, json::Value ID) {
  std::lock_guard Lock(Guard);
  Editor->call(Method, std::move(Params), std::move(ID));
}

void Relay::reply(json::Value ID, Expected<json::Value> Result) {
  std::lock_guard Lock(Guard);
  if (const json::Object *Offered =
          Result ? objectAt(Result->getAsObject(), {"capabilities"})
                 : nullptr) {
    std::optional<StringRef> Name = Offered->getString("positionEncoding");
    Session.Columns = Name == "utf-8"    ? Encoding::Utf8
                      : Name == "utf-32" ? Encoding::Utf32
                                         : Encoding::Utf16;
  }
  if (auto Asked = find_if(Unanswered,
                           [&](const ActionRequest &R) { return R.ID == ID; });
      Asked != Unanswered.end()) {
    auto Open = Documents.find(Asked->Path);
    json::Array *Actions = Result ? Result->getAsArray() : nullptr;
    if (Actions && Open != Documents.end() &&
        Open->second.version() == Asked->Version) {
      json::Array Fixes =
          Open->second.quickFixes(Asked->Params.getObject("range"));
      Actions->insert(Actions->begin(), Fixes.begin(), Fixes.end());
    }
    Unanswered.erase(Asked);
  }
  Editor->reply(std::move(ID), std::move(Result));
}

void Relay::notify(StringRef Method, json::Value Params) {
  std::lock_guard Lock(Guard);
  json::Object *Fields = Params.getAsObject();
  if (Method != "textDocument/publishDiagnostics")
    return Editor->notify(Method, std::move(Params));
  std::map<std::string, int64_t> Checks =
      takeEnabledChecks(*Fields->getArray("diagnostics"));
  auto Found = Documents.find(pathIn(Fields));
  if (Found == Documents.end())
    return Editor->notify(Method, std::move(Params));

  Document &Open = Found->second;
  Open.Settings.Checks = std::move(Checks);
  // With no edit, it was a header or a setting that made clangd parse again.
  if (!Open.AwaitsClangd || !(Open.LintedWith == Open.Settings))
    schedule(Found->first, Open);
  Open.setClangdDiagnostics(std::move(*Fields));
  publish(Open);
}

void Relay::schedule(const std::string &Path, Document &Open,
                     std::chrono::milliseconds Delay) {
  Open.LintedWith = Open.Settings;
  Open.startLint();
  Queue.submit(
      Path, Delay,
      [this, Path, Text = Open.text(), Settings = Open.Settings,
       IsWorthIt = Open.mayUseCuda()](function_ref<bool()> IsOutdated) {
        LintResult Result{{}, "", "", /*IsUnrelated=*/true};
        if (IsWorthIt)
          Result = lintText(Program, Path, Text, Settings, IsOutdated);
        // Whatever closes or edits the file outdates its job under this lock.
        std::lock_guard Lock(Guard);
        if (IsOutdated())
          return;
        Document &Linted = Documents.at(Path);
        Linted.setResult(std::move(Result));
        // Otherwise the findings go out with clangd's next diagnostics.
        if (Linted.isDiagnosed())
          publish(Linted);
      });
}

void Relay::publish(const Document &Open) {
  json::Object Params = Open.diagnostics();
  json::Object Identifier{{"uri", Params["uri"]}, {"version", Open.version()}};
  Editor->notify("textDocument/publishDiagnostics", std::move(Params));
  // An editor ignores a method that starts with $/ unless it knows it.
  if (Open.isDiagnosed() && Open.isLinted())
    Editor->notify("$/cudaTidy/linted", std::move(Identifier));
}

} // namespace cuda_tidy
