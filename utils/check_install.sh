#!/usr/bin/env bash
# Checks that Ridge runs outside the checkout: from its packages, fetched from git
# by another project, and as a wheel. The last two compile the committed source again.
# usage: utils/check_install.sh [--install-deb]
# --install-deb installs the package on this system and then removes it. Without
# it, the package is only unpacked.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cpack --config build/CPackConfig.cmake -B "$work/packages" >/dev/null
cd "$work"

run_model() {
  echo "Running from $1"
  "$1/bin/ridge-run" "$1/share/ridge/examples/models/feed_forward_128.mlir" --fill-elided --threads=2
}

mkdir tarball && tar -xf packages/*.tar.gz -C tarball --strip-components=1
run_model "$work/tarball"
dpkg-deb --field packages/*.deb Depends
if [[ ${1:-} == --install-deb ]]; then
  apt-get install -y -qq ./packages/*.deb >/dev/null
  trap 'apt-get remove -y -qq ridge >/dev/null; rm -rf "$work"' EXIT
  run_model /usr
else
  dpkg-deb --extract packages/*.deb deb
  run_model "$work/deb/usr"
fi

echo "Building the downstream example, with Ridge from file://$root"
cmake -S "$root/examples/downstream" -B fetched -G Ninja -DCMAKE_BUILD_TYPE=Release \
  "-DRIDGE_REPOSITORY=file://$root" >/dev/null
cmake --build fetched --parallel "$(nproc)" --target tiny-compiler >/dev/null
fetched/tiny-compiler "$root/examples/downstream/layer.mlir" | grep -F 'sum of the result: 3072000.0'

echo "Building a wheel from git+file://$root"
python3 -m venv venv
venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels "git+file://$root"
venv/bin/pip install --quiet wheels/*.whl
venv/bin/python "$root/test/Python/Inputs/installed.py"
echo "All three installations work"
