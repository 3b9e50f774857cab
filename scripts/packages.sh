# shellcheck shell=bash
# Builds the self-contained programs, and packs them. Sourced by scripts/package,
# scripts/check-packages and pip's backend.

# shellcheck source=scripts/toolchain.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/toolchain.sh"

conda_portable=$root/.toolchain/portable
machine=$(uname -m)
conda_platform=linux-${machine/x86_64/64}
# The oldest that the packages run on.
glibc=$(distribution project glibc)

# Debian's LLVM and glibc would tie the programs to one release of Debian.
need_portable_toolchain() {
  llvm=$conda_portable
  [[ -d $llvm/licenses ]] && return
  conda_install "$llvm" clangdev=22 clangxx=22 llvmdev=22 lld=22 libz3 zlib zstd-static patchelf \
    "sysroot_$conda_platform=$glibc" ||
    die "cannot install the packages' toolchain: that takes micromamba, mamba or conda"
  # Now, because conda keeps them only in its cache.
  distribution licenses "$llvm" "$llvm/licenses" || die "cannot collect the licences"
}

# stage_portable PREFIX: installs programs that need nothing but the C library.
stage_portable() {
  local stage=$1
  build=$root/build-portable
  lock_checkout
  need_programs cmake ninja:ninja-build
  need_portable_toolchain
  cmake_options=(-DCUDA_TIDY_PORTABLE=ON)
  configure
  build_target all
  [[ -x $build/bin/cuda-clangd ]] || die "the LLVM in $llvm lacks clangd's libraries"
  quietly cmake --install "$build" --strip --prefix "$stage" || die "cannot install into $stage"
  cp -r "$llvm/licenses" "$stage/share/doc/cuda-tidy/"
  PATH=$llvm/bin:$PATH distribution binaries "$stage" "$llvm/lib" ||
    die "the programs are not self-contained"
}

# stage_for_this_machine PREFIX: for pip, which deletes the checkout, and with it
# any library in .toolchain that the programs do not carry.
stage_for_this_machine() {
  if ! { find_llvm clang++ && compiler_finds_z3; } && conda_client >/dev/null; then
    stage_portable "$1"
    return
  fi
  lock_checkout
  build_everything clang++
  quietly cmake --install "$build" --strip --prefix "$1" || die "cannot install into $1"
}

# write_tarball PREFIX FOLDER
write_tarball() {
  local name
  name=cuda-tidy-$(distribution project version)-linux-$machine
  tar -czf "$2/$name.tar.gz" -C "$1" --sort=name --owner=0 --group=0 --numeric-owner \
    --transform "s,^\.,$name," .
}

# write_conda_package PREFIX FOLDER
write_conda_package() {
  local work
  work=$(mktemp -d)
  CUDA_TIDY_STAGE=$1 CUDA_TIDY_VERSION=$(distribution project version) CUDA_TIDY_GLIBC=$glibc \
    quietly rattler-build build --recipe "$root/tool/package/conda/recipe.yaml" --test skip \
    --channel conda-forge --package-format conda:10 --no-include-recipe --output-dir "$work" &&
    install -m 644 "$work"/*/cuda-tidy-*.conda "$2"
  local status=$?
  rm -rf "$work"
  return "$status"
}

# write_packages PREFIX FOLDER: replaces the packages there, once all are written.
write_packages() {
  local stage=$1 dist=$2 fresh
  mkdir -p "$dist"
  fresh=$(mktemp -d "$dist/.fresh.XXXXXX")
  if ! { distribution wheel "$stage" "$fresh" && write_tarball "$stage" "$fresh" &&
    write_conda_package "$stage" "$fresh"; }; then
    rm -rf "$fresh"
    die "cannot write the packages"
  fi
  (cd "$fresh" && sha256sum cuda* >SHA256SUMS)
  rm -f "$dist"/cuda_tidy-*.whl "$dist"/cuda-tidy-*.{conda,tar.gz}
  mv "$fresh"/* "$dist"
  rmdir "$fresh"
}
