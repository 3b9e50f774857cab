# shellcheck shell=bash
# Finds or installs what the build needs, and builds. Sourced by the other
# scripts. Everything here prints to standard error; docs/install.md is the guide.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
conda_tools=$root/.toolchain/tools
conda_cuda=$root/.toolchain/cuda
# The prefixes of LLVM and of the CUDA Toolkit, once they are known.
llvm=
cuda=
# What else CMake must be told.
cmake_options=()

PATH=$PATH:$conda_tools/bin

say() { echo "cuda-tidy set-up: $*" >&2; }

die() {
  say "$*"
  exit 2
}

have() { command -v "$1" >/dev/null; }

# distribution MODULE ARGUMENT...: runs a module of scripts/distribution.
distribution() {
  local module=$1
  shift
  PYTHONPATH=$root/scripts python3 -m "distribution.$module" "$@"
}

# --- Package managers ---------------------------------------------------------

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_use_apt() {
  [[ ${CUDA_TIDY_PACKAGES:-} != conda ]] && have apt-get || return 1
  ((EUID == 0)) && return
  have sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

apt_install() {
  can_use_apt || return 1
  say "installing with apt-get: $*"
  # One broken source should not hide the packages of the others.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
    --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >&2
}

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 client action=create
  shift
  [[ -d $prefix/conda-meta ]] && action=install
  client=$(conda_client) || return 1
  say "installing from conda-forge into $prefix: $*"
  "$client" "$action" -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
}

# need_programs PROGRAM[:DEBIAN-PACKAGE]...
need_programs() {
  local need programs=() packages=()
  for need in "$@"; do
    have "${need%:*}" && continue
    programs+=("${need%:*}")
    packages+=("${need#*:}")
  done
  ((${#programs[@]})) || return 0
  local conda=("${programs[@]/#python3/python}")
  apt_install "${packages[@]}" ||
    conda_install "$conda_tools" "${conda[@]/#g++/gxx}" ||
    die "cannot install ${programs[*]}: that takes apt-get with root, or micromamba, mamba or conda"
}

# provide_conda_programs PROGRAM...: those that Debian lacks. Fails without conda.
provide_conda_programs() {
  local program missing=()
  for program in "$@"; do
    have "$program" || missing+=("$program")
  done
  ((${#missing[@]} == 0)) || conda_install "$conda_tools" "${missing[@]}"
}

# For what only some tests use: without apt-get those are skipped.
want_debian_packages() {
  local package missing=()
  have dpkg-query || return 0
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}" ||
    say "going on without ${missing[*]}; what needs them is skipped"
}

# --- LLVM ---------------------------------------------------------------------

# is_llvm PREFIX PROGRAM...: LLVM 22 with Clang's libraries and these programs.
is_llvm() {
  local prefix=$1 program
  shift
  [[ $("$prefix/bin/llvm-config" --version 2>/dev/null) == 22.* ]] || return 1
  [[ -f $prefix/include/llvm/Support/JSON.h && -f $prefix/include/clang-tidy/ClangTidy.h ]] || return 1
  compgen -G "$prefix/lib*/libclang-cpp.so" >/dev/null || return 1
  for program in "$@"; do
    [[ -x $prefix/bin/$program ]] || return 1
  done
}

find_llvm() {
  local prefix prefixes=("$conda_tools")
  if [[ -n ${LLVM_ROOT:-} ]]; then
    prefixes=("$LLVM_ROOT")
  elif [[ ${CUDA_TIDY_PACKAGES:-} != conda ]]; then
    prefixes+=(/usr/lib/llvm-22
      "$(llvm-config-22 --prefix 2>/dev/null || true)"
      "$(llvm-config --prefix 2>/dev/null || true)")
  fi
  for prefix in "${prefixes[@]}"; do
    if [[ -n $prefix ]] && is_llvm "$prefix" "$@"; then
      llvm=$prefix
      return
    fi
  done
  return 1
}

# need_llvm PROGRAM...: the libraries, and these of LLVM's programs.
need_llvm() {
  find_llvm "$@" && return
  [[ -z ${LLVM_ROOT:-} ]] ||
    die "LLVM_ROOT=$LLVM_ROOT is not LLVM 22 with clang-tidy's headers and the programs: $*"
  local program debian=(clang-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev)
  for program in "$@"; do
    [[ $program == clang-* ]] && debian+=("$program-22")
  done
  apt_install "${debian[@]}" && find_llvm "$@" && return
  if conda_install "$conda_tools" clangdev=22 clangxx=22 llvmdev=22 llvm-tools=22 lit zlib zstd; then
    # conda-forge keeps the helpers of lit tests out of bin/.
    for program in "$conda_tools"/libexec/llvm/*; do
      [[ -e $conda_tools/bin/${program##*/} ]] || ln -s "$program" "$conda_tools/bin/"
    done
    find_llvm "$@" && return
  fi
  die "cannot install LLVM 22: that takes Debian's clang-22 and root, or micromamba, mamba or conda"
}

# --- Z3 -----------------------------------------------------------------------

has_z3() { [[ -f $1/include/z3.h ]] && compgen -G "$1/lib*/libz3.so" >/dev/null; }

# Asks the compiler, because conda-forge's does not see the system's headers.
compiler_finds_z3() { "$llvm/bin/clang++" -fsyntax-only -xc - <<<'#include <z3.h>' 2>/dev/null; }

# After need_llvm.
need_z3() {
  has_z3 "$llvm" || compiler_finds_z3 && return
  if ! has_z3 "$conda_tools"; then
    [[ $llvm != "$conda_tools" ]] && apt_install libz3-dev && compiler_finds_z3 && return
    conda_install "$conda_tools" libz3 ||
      die "cannot install Z3: that takes apt-get with root, or micromamba, mamba or conda"
  fi
  # It brings its own C++ library, which may be newer than the one that the linker sees.
  [[ $llvm == "$conda_tools" ]] || cmake_options+=("-DZ3_INCLUDE_DIR=$conda_tools/include"
    "-DZ3_LIBRARY=$conda_tools/lib/libz3.so" "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined")
}

# --- CUDA ---------------------------------------------------------------------

find_cuda() {
  local prefix prefixes=("$conda_cuda"/targets/*) nvcc
  if [[ ${CUDA_TIDY_PACKAGES:-} != conda ]]; then
    nvcc=$(readlink -f "$(command -v nvcc)" || true)
    prefixes=("${CUDAToolkit_ROOT:-}" "${CUDA_PATH:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda
      /usr/local/cuda-* "${prefixes[@]}")
  fi
  for prefix in "${prefixes[@]}"; do
    if [[ -n $prefix && -x $prefix/bin/nvcc && -f $prefix/include/cuda_runtime.h ]]; then
      cuda=$prefix
      return
    fi
  done
  return 1
}

# provide_cuda [CONDA-PACKAGE...]: fails if there is no toolkit and no way to get one.
provide_cuda() {
  local package wanted=(cuda-nvcc-impl cuda-cudart-dev cuda-cccl libcurand-dev "$@") missing=()
  find_cuda && [[ $cuda != "$conda_cuda"/* ]] && return
  for package in "${wanted[@]}"; do
    compgen -G "$conda_cuda/conda-meta/$package-[0-9]*" >/dev/null || missing+=("$package")
  done
  if ((${#missing[@]})); then
    conda_install "$conda_cuda" cuda-version=13.0 "${missing[@]}" || return 1
    # The toolkit's root is targets/<platform>, but its nvcc is a link, through
    # which nvcc does not find its own settings.
    local link
    for link in "$conda_cuda"/targets/*/bin/nvcc; do
      rm "$link"
      printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$conda_cuda/bin/nvcc" >"$link"
      chmod +x "$link"
    done
  fi
  find_cuda && export CUDAToolkit_ROOT=$cuda
}

# --- The build ----------------------------------------------------------------

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# Makes other runs wait, so that two never install or build at once.
lock_checkout() {
  mkdir -p "$build" || die "cannot create $build"
  exec 9>"$build/.set-up.lock"
  flock 9
}

unlock_checkout() { exec 9>&-; }

configure() {
  local options=()
  # A folder that someone configured by hand keeps their choices.
  if [[ ! -f $build/cmake_install.cmake ]]; then
    rm -f "$build/CMakeCache.txt"
    options=(-G Ninja "-DCMAKE_C_COMPILER=$llvm/bin/clang" "-DCMAKE_CXX_COMPILER=$llvm/bin/clang++"
      "-DLLVM_ROOT=$llvm" "-DCMAKE_PREFIX_PATH=$llvm")
    say "building in $build with $llvm; the first build takes some minutes"
  fi
  [[ -z $cuda ]] || options+=("-DCUDAToolkit_ROOT=$cuda")
  quietly cmake -S "$root" -B "$build" "${options[@]}" "${cmake_options[@]}" || die "CMake failed"
}

# build_target TARGET: shows progress, and nothing when there is nothing to do.
build_target() {
  cmake --build "$build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" 2>&1 |
    sed -u '/Re-checking globbed directories\|^ninja: no work to do/d' >&2
  ((PIPESTATUS[0] == 0)) || die "the build failed"
}

# want_llvm_dependencies [PACKAGE...]: what Debian's static libraries of LLVM link to.
want_llvm_dependencies() {
  [[ $llvm != /usr/lib/llvm-22 ]] || want_debian_packages zlib1g-dev libzstd-dev "$@"
}

# Only what linting needs: no plugin, editor, harness or test tools.
build_linter() {
  need_programs cmake ninja:ninja-build
  need_llvm clang++
  need_z3
  want_llvm_dependencies
  [[ -f $build/cmake_install.cmake ]] || configure
  build_target cuda-tidy
}

# build_everything PROGRAM...: with an LLVM that has these programs.
build_everything() {
  need_programs cmake ninja:ninja-build
  need_llvm "$@"
  need_z3
  # Debian's build of clangd's libraries links to these.
  want_llvm_dependencies libgrpc++-dev libprotobuf-dev pkgconf
  configure
  build_target all
}
