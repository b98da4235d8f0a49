#!/usr/bin/env bash
# Runs the formatters, linters and mypy. Needs `utils/setup.sh --lint` first.
#
# usage: utils/lint.sh [FILE_OR_FOLDER...]    (default: everything)
set -euo pipefail
paths=()
for path; do
  if [[ ! -e $path ]]; then
    echo "error: cannot lint $path: there is no such file or folder" >&2
    exit 1
  fi
  paths+=("$(realpath "$path")")
done
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=build/lint-venv
if [[ ! -x $venv/bin/mypy ]]; then
  echo "Installing ruff and mypy into $venv"
  python3 -m venv $venv
  $venv/bin/pip install --quiet ruff==0.17.8 mypy==2.5.0 numpy==2.4.6
fi

# Runs a command on the files whose paths match a pattern, if there are any.
# What pins a release is never edited, so no rule applies to it.
on_files() {
  git ls-files -z --cached --others --exclude-standard -- "${paths[@]}" ':!test/Compatibility/Inputs' |
    { grep -zP "$1" || true; } | xargs -0 -r "${@:2}"
}

on_files '\.(cpp|h|c)$' clang-format-22 --dry-run --Werror
on_files '\.py$' $venv/bin/ruff check --quiet --force-exclude
on_files '\.py$' $venv/bin/ruff format --check --quiet --force-exclude
# mypy needs the modules that a file imports, so it takes all or nothing.
typed='^(?!test/|.*/lit\.cfg\.py$).*\.py$'
if [[ -n $(on_files "$typed" echo) ]]; then
  (paths=() && on_files "$typed" $venv/bin/mypy --no-error-summary --cache-dir build/mypy)
fi
# Some tests include headers that Ridge generates.
mkdir -p build/lint
build/bin/ridge-run examples/models/feed_forward_1.mlir --fill-elided --emit=build/lint/model.o >/dev/null
build/bin/ridge-run test/Embedding/Inputs/embedded.mlir --emit=build/lint/embedded.o \
  --lower-options='symbol-prefix=my_ alloc-function=take free-function=give' >/dev/null
(cd build/lint && ../../$venv/bin/python ../../test/Machine/Inputs/product.py write &&
  ../bin/ridge-run f.mlir --target=neoverse-n1 --emit=f.o >/dev/null)
# One of them runs on Arm without a C library, and names Arm's registers.
on_files '/bare_arm\.c$' -I{} clang-tidy-22 --quiet {} -- \
  --target=aarch64-linux-gnu -ffreestanding -nostdlibinc -isystem build/lint
# A header is linted with the sources that include it.
on_files '(?<!/bare_arm)\.(cpp|c)$' $venv/bin/python utils/tidy.py
echo "Lint passed"
