#include "checks/ir/SharedMap.h"
#include "test/unit/Expect.h"
#include <map>
#include <random>

using namespace cuda_tidy;

TEST(CopiesOfAMapGoTheirOwnWays) {
  SharedMap<int> Small;
  Small.set(3, 1);
  SharedMap<int> Large = Small;
  Large.set(UINT32_MAX, 2);
  Large.set(3, 4);
  EXPECT(Small.get(3) == 1 && Small.get(UINT32_MAX) == 0 && Small.get(11) == 0);
  EXPECT(Large.get(3) == 4 && Large.get(UINT32_MAX) == 2);
}

TEST(MapsOfAnyHeightsMergeAsPlainOnesDo) {
  std::mt19937 Random(1);
  for (int Trial = 0; Trial < 200; ++Trial) {
    SharedMap<int> Maps[2];
    std::map<unsigned, std::array<int, 2>> Plain;
    for (int Side : {0, 1})
      for (unsigned Left = Random() % 20, Shift = Random() % 32; Left--;) {
        auto Key = static_cast<unsigned>(Random() >> Shift);
        Maps[Side].set(Key, Plain[Key][Side] = static_cast<int>(Random() % 3));
      }
    std::vector<std::array<int, 2>> Expected, Seen;
    for (const auto &[Key, Both] : Plain)
      if (Both[0] != Both[1])
        Expected.push_back(Both);
    Maps[0].compare(Maps[1], [&](int A, int B) { Seen.push_back({A, B}); });
    EXPECT(Seen == Expected);

    SharedMap<int> Merged = Maps[0];
    Merged.merge(Maps[1], [](int A, int B) { return 10 * A + B; });
    for (const auto &[Key, Both] : Plain) {
      EXPECT(Maps[0].get(Key) == Both[0] && Maps[1].get(Key) == Both[1]);
      EXPECT(Merged.get(Key) ==
             (Both[0] == Both[1] ? Both[0] : 10 * Both[0] + Both[1]));
    }
  }
}
