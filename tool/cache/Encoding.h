// A compact, lossless form for what passes between processes and into the
// cache. Only the build that wrote it ever reads it.
//
// A struct takes part by listing its members:
//   template <class Visitor> void members(Visitor &Visit) { Visit(A, B); }
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace cuda_tidy {

class Encoder {
public:
  explicit Encoder(std::string &Bytes) : OS(Bytes) {}

  template <class... Ts> void operator()(const Ts &...Values) {
    (put(Values), ...);
  }

private:
  template <class T> void put(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      llvm::encodeULEB128(static_cast<uint64_t>(Value), OS);
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      put(llvm::StringRef(Value).size());
      OS << Value;
    } else {
      const_cast<T &>(Value).members(*this);
    }
  }
  template <class A, class B> void put(const std::pair<A, B> &Pair) {
    (*this)(Pair.first, Pair.second);
  }
  template <class T> void put(const std::optional<T> &Value) {
    put(Value.has_value());
    if (Value)
      put(*Value);
  }
  template <class T> void put(const std::vector<T> &Values) {
    put(Values.size());
    for (const T &Value : Values)
      put(Value);
  }
  template <class T> void put(const llvm::StringMap<T> &Values) {
    put(Values.size());
    for (const auto &[Key, Value] : Values)
      (*this)(Key, Value);
  }
  void put(const llvm::StringSet<> &Words) {
    put(Words.size());
    for (llvm::StringRef Word : Words.keys())
      put(Word);
  }

  llvm::raw_string_ostream OS;
};

class Decoder {
public:
  explicit Decoder(llvm::StringRef Bytes) : Data(Bytes, true, 0) {}

  template <class... Ts> void operator()(Ts &...Values) { (get(Values), ...); }

  /// Whether the bytes held exactly what was asked for.
  bool finish() {
    return !llvm::errorToBool(Position.takeError()) && Data.eof(Position);
  }

private:
  template <class T> void get(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      Value = static_cast<T>(Data.getULEB128(Position));
    else
      Value.members(*this);
  }
  llvm::StringRef text() {
    uint64_t Size = Data.getULEB128(Position);
    return Data.getBytes(Position, Size);
  }
  void get(std::string &Text) { Text = text(); }
  template <class A, class B> void get(std::pair<A, B> &Pair) {
    (*this)(Pair.first, Pair.second);
  }
  template <class T> void get(std::optional<T> &Value) {
    if (Data.getULEB128(Position))
      get(Value.emplace());
  }
  template <class T> void get(std::vector<T> &Values) {
    for (uint64_t Left = Data.getULEB128(Position); Left && Position; --Left)
      get(Values.emplace_back());
  }
  template <class T> void get(llvm::StringMap<T> &Values) {
    for (uint64_t Left = Data.getULEB128(Position); Left && Position; --Left)
      get(Values[text()]);
  }
  void get(llvm::StringSet<> &Words) {
    for (uint64_t Left = Data.getULEB128(Position); Left && Position; --Left)
      Words.insert(text());
  }

  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor Position{0};
};

template <class... Ts> std::string encode(const Ts &...Values) {
  std::string Bytes;
  Encoder Put(Bytes);
  Put(Values...);
  return Bytes;
}

template <class... Ts> bool decode(llvm::StringRef Bytes, Ts &...Values) {
  Decoder Get(Bytes);
  Get(Values...);
  return Get.finish();
}

constexpr size_t DigestSize = 32;

/// A 128-bit hash, as DigestSize hexadecimal digits.
inline std::string digest(llvm::StringRef Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::toHex(
      llvm::StringRef(reinterpret_cast<const char *>(&Hash), sizeof(Hash)),
      /*LowerCase=*/true);
}

} // namespace cuda_tidy
