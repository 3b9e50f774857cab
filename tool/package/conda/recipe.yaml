# Packs the prefix that scripts/package has staged.
package:
  name: cuda-tidy
  version: ${{ env.get("CUDA_TIDY_VERSION") }}

build:
  script:
    env:
      STAGE: ${{ env.get("CUDA_TIDY_STAGE") }}
    content: cp -r "$STAGE"/. "$PREFIX"
  dynamic_linking:
    # The programs already find their own libraries, wherever they are.
    binary_relocation: false

requirements:
  run:
    - __glibc >=${{ env.get("CUDA_TIDY_GLIBC") }}

about:
  summary: A linter for CUDA memory misuse
  license: Apache-2.0 WITH LLVM-exception AND MIT AND Zlib AND BSD-3-Clause AND GPL-3.0-only WITH GCC-exception-3.1
