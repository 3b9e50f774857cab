#include "tool/driver/Preamble.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuda_tidy {

NameSet::NameSet(ArrayRef<StringRef> Names) {
  std::vector<uint32_t> Sorted;
  Sorted.reserve(Names.size());
  for (StringRef Name : Names)
    Sorted.push_back(xxh3_64bits(Name));
  sort(Sorted);
  Hashes.assign(reinterpret_cast<const char *>(Sorted.data()),
                Sorted.size() * sizeof(uint32_t));
}

bool NameSet::mayHold(StringRef Name) const {
  ArrayRef Sorted(
      reinterpret_cast<const support::unaligned_uint32_t *>(Hashes.data()),
      Hashes.size() / sizeof(uint32_t));
  return binary_search(Sorted, static_cast<uint32_t>(xxh3_64bits(Name)));
}

std::vector<const Preamble *> chainOf(const Preamble *Top) {
  std::vector<const Preamble *> Chain;
  for (; Top; Top = Top->Base)
    Chain.insert(Chain.begin(), Top);
  return Chain;
}

} // namespace cuda_tidy
