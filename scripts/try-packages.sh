# shellcheck shell=bash
# What a user does with the packages in /shared. scripts/check-packages runs one
# of the trials at the end inside each root.
set -euo pipefail
cd

# exits STATUS COMMAND...: leaves the output in `log`, and shows it on another status.
exits() {
  local wanted=$1 status=0
  shift
  "$@" >log 2>&1 || status=$?
  ((status == wanted)) && return
  cat log
  echo "exit status $status, not $wanted: $*"
  exit 1
}

said() {
  grep -qF -e "$1" log && return
  cat log
  echo "that does not say: $1"
  exit 1
}

timed() {
  local TIMEFORMAT="$1: %1R s"
  shift
  time "$@"
}

install_wheel() { python -m venv wheel && wheel/bin/pip install --no-index /shared/*.whl; }
install_conda() { micromamba create -y --offline -p "$PWD/conda" /shared/*.conda; }
install_tarball() { mkdir tarball && tar -xf /shared/*.tar.gz -C tarball --strip-components=1; }

repair_with() {
  local bin=$PWD/$1/bin
  cp /shared/growing-array.cu story.cu
  exits 1 "$bin/cuda-tidy" story.cu
  said '[cuda-memcpy-pointer-address]'
  exits 3 "$bin/cuda-clangd" --check=story.cu --check-locations=false
  said '[cuda-memcpy-pointer-address]'
  exits 0 "$bin/cuda-tidy-validate" prepare story.cu -o "$1.bundle"
  exits 0 "$bin/cuda-tidy" --fix story.cu
  exits 0 "$bin/cuda-tidy" story.cu
  exits 0 ls "$1"/share/doc/cuda-tidy/licenses/{llvmdev/LICENSE.TXT,libz3/LICENSE.txt}
}

refuse_a_commit() {
  git config --global user.name user
  git config --global user.email user@example.invalid
  git init -q -b main hooks
  (cd hooks && tar -xf /shared/project.tar && git add -A && git commit -qm hooks && git tag v1.0)
  git init -q -b main project
  cd project
  cat >.pre-commit-config.yaml <<END
repos:
  - repo: file://$HOME/hooks
    rev: v1.0
    hooks: [{id: cuda-tidy, args: [--wheel=$(echo /shared/*.whl)]}]
END
  cp /shared/growing-array.cu .
  git add -A
  # The cache of the runs above would spare it the parse.
  export XDG_CACHE_HOME=$HOME/cold
  timed "pre-commit refuses, from a cold start" exits 1 pre-commit run
  said '[cuda-memcpy-pointer-address]'
}

trial_packages() {
  local package
  # `clangd --check` prints only errors.
  echo "WarningsAsErrors: 'cuda-*'" >.clang-tidy
  for package in wheel conda tarball; do
    timed "$package installs" exits 0 "install_$package"
    repair_with "$package"
  done
  refuse_a_commit
}

trial_no_headers() {
  install_tarball
  cp /shared/growing-array.cu story.cu
  exits 2 tarball/bin/cuda-tidy --allow-partial story.cu
  said 'apt-get install g++'
  exits 2 tarball/bin/cuda-tidy-validate prepare story.cu -o bundle
  said 'apt-get install g++'
  exits 3 tarball/bin/cuda-clangd --check=story.cu --check-locations=false
  said 'apt-get install g++'
}

"trial_$1"
