#include "tool/driver/ResultStore.h"
#include "tool/cache/Encoding.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr size_t MaxVariants = 12;

std::string variantKey(const ResultStore::Task &T, const UnitResult &Result) {
  return digest(encode(T.Key, Result.WantedSummaries, Result.Imported));
}

} // namespace

ResultPtr failedWith(Error Cause) {
  auto Result = std::make_shared<UnitResult>();
  Result->Failure = toString(std::move(Cause));
  return Result;
}

ResultPtr ResultStore::load(StringRef Key) const {
  std::optional<CacheStore::Entry> Entry = Cache.get(Key);
  auto Result = std::make_shared<UnitResult>();
  return Entry && decode(Entry->Bytes, *Result) ? Result : nullptr;
}

std::vector<ResultStore::Variant> &ResultStore::variantsOf(const Task &T) {
  auto [Slot, IsNew] = Variants.try_emplace(T.Key);
  std::vector<std::string> Keys;
  if (IsNew && !T.Linted->Config->dumpsFacts())
    if (auto Entry = Cache.get(T.Key); Entry && decode(Entry->Bytes, Keys))
      for (std::string &Key : Keys)
        Slot->second.push_back({std::move(Key)});
  return Slot->second;
}

ResultPtr ResultStore::find(const Task &T, InputChecker &Checker,
                            function_ref<bool(const UnitResult &)> Suits) {
  for (Variant &Each : variantsOf(T)) {
    if (!std::exchange(Each.IsLoaded, true))
      Each.Result = load(Each.Key);
    if (Each.Result && Suits(*Each.Result) &&
        Checker.stillHold(Each.Result->Inputs) &&
        Headers.areCurrent(Each.Result->Preambles, T.Linted->Source)) {
      Reused += !std::exchange(Each.WasUsed, true);
      return Each.Result;
    }
  }
  return nullptr;
}

ResultPtr ResultStore::previous(const Task &T) const {
  std::optional<CacheStore::Entry> Key = Cache.get(T.CommandKey);
  return Key ? load(Key->Bytes) : nullptr;
}

std::string ResultStore::save(const Task &T, const UnitResult &Result) const {
  std::string Bytes = encode(Result);
  if (Result.Failure.empty())
    Cache.put(variantKey(T, Result), Bytes);
  return Bytes;
}

ResultPtr ResultStore::add(const Task &T, Expected<std::string> Saved) {
  auto Result = std::make_shared<UnitResult>();
  ResultPtr Added = Result;
  if (!Saved)
    Added = failedWith(Saved.takeError());
  else if (!decode(*Saved, *Result))
    Added = failedWith(createStringError("the analysis gave no result"));
  std::string Key = variantKey(T, *Added);
  std::vector<Variant> &All = variantsOf(T);
  erase_if(All, [&](const Variant &Each) { return Each.Key == Key; });
  All.insert(All.begin(), {Key, /*IsLoaded=*/true, /*WasUsed=*/true, Added});
  All.resize(std::min(All.size(), MaxVariants));
  if (Added->Failure.empty())
    saveList(T);
  return Added;
}

void ResultStore::prefer(const Task &T, const UnitResult &Result) {
  std::vector<Variant> &All = variantsOf(T);
  auto Found = find_if(
      All, [&](const Variant &Each) { return Each.Result.get() == &Result; });
  if (Found == All.begin() || Found == All.end())
    return;
  std::rotate(All.begin(), Found, std::next(Found));
  saveList(T);
}

void ResultStore::saveList(const Task &T) {
  std::vector<std::string> Keys;
  for (const Variant &Each : variantsOf(T))
    Keys.push_back(Each.Key);
  Cache.put(T.Key, encode(Keys));
  Cache.put(T.CommandKey, Keys.front());
}

} // namespace cuda_tidy
