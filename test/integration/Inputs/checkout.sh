# shellcheck shell=bash
# copy_packaging ROOT FOLDER: the parts of the checkout that make and unpack packages.
copy_packaging() {
  mkdir -p "$2/tool"
  cp -r "$1"/{scripts,CMakeLists.txt,LICENSE,README.md,pyproject.toml,.pre-commit-hooks.yaml} "$2"
  cp -r "$1/tool/package" "$2/tool"
}

# packaging FOLDER FUNCTION ARGUMENT...: calls a function of that copy's scripts.
packaging() { bash -euc 'source "$1/scripts/packages.sh"; "${@:2}"' bash "$@"; }
