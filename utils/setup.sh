#!/usr/bin/env bash
# Installs what Ridge needs and is missing, then configures and builds it.
# usage: utils/setup.sh [--lint] [--benchmarks] [--no-frontends] [--no-tests] [-DNAME=VALUE...]
# --lint adds the linters, and the browser and the Arm emulator that some tests use.
# --no-frontends leaves out PyTorch and ONNX, which take 6 GB in .venv, and their tests.
# --no-tests builds only what is installed: the libraries, the tools and the plugin.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

lint=false
benchmarks=false
frontends=true
options=()
targets=(all)
for argument in "$@"; do
  case $argument in
    --lint) lint=true ;;
    --benchmarks) benchmarks=true ;;
    --no-frontends) frontends=false ;;
    --no-tests) targets=(lib/all tools/all) ;;
    -D*) options+=("$argument") ;;
    *)
      echo "error: unknown option '$argument'; use --lint, --benchmarks, --no-frontends, --no-tests or -DNAME=VALUE" >&2
      exit 1
      ;;
  esac
done

have() { command -v "$1" >/dev/null; }
have_package() { [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
have_header() { echo "#include <$1>" | c++ -E -x c++ - >/dev/null 2>&1; }

# Prints the prefix of an MLIR 22 that is already there.
find_mlir() {
  local prefix
  for prefix in "${MLIR_DIR:+$MLIR_DIR/../../..}" "${CONDA_PREFIX:-}" \
    "$(llvm-config-22 --prefix 2>/dev/null)" "$(llvm-config --prefix 2>/dev/null)"; do
    if [[ -n $prefix && -f $prefix/lib/cmake/mlir/MLIRConfig.cmake ]] &&
      grep -qs 'set(LLVM_VERSION_MAJOR 22)' "$prefix/lib/cmake/llvm/LLVMConfig.cmake"; then
      (cd "$prefix" && pwd)
      return
    fi
  done
}

# Prints a Python that has NumPy, which the tests use.
find_python() {
  local python
  for python in /usr/bin/python3 "$(command -v python3)"; do
    if [[ -x $python ]] && "$python" -c 'import numpy' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
}

missing=()
if [[ -n ${MLIR_DIR:-} && ! -f $MLIR_DIR/MLIRConfig.cmake ]]; then
  echo "error: MLIR_DIR is '$MLIR_DIR', which has no MLIRConfig.cmake" >&2
  exit 1
fi
mlir=$(find_mlir)
if [[ -z $mlir || $mlir == /usr/lib/llvm-22 ]]; then
  # Debian splits MLIR, its tools and its runtimes over several packages.
  for package in libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools clang-22 lld-22 libomp-22-dev; do
    have_package $package || missing+=("$package")
  done
fi
have c++ || missing+=(g++)
have cmake || missing+=(cmake)
have ninja || missing+=(ninja-build)
have_header gtest/gtest.h || missing+=(libgtest-dev)
[[ -n $(find_python) ]] || missing+=(python3-numpy)
if $lint; then
  have chromium || missing+=(chromium)
  have qemu-aarch64 || missing+=(qemu-user)
  have clang-format-22 || missing+=(clang-format-22)
  have clang-tidy-22 || missing+=(clang-tidy-22)
  have_package libclang-rt-22-dev || missing+=(libclang-rt-22-dev) # libFuzzer's header
fi
if $lint || $frontends; then
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
fi
if $benchmarks; then
  have pkg-config || missing+=(pkg-config)
  pkg-config --exists openblas 2>/dev/null || missing+=(libopenblas-dev)
  pkg-config --exists eigen3 2>/dev/null || missing+=(libeigen3-dev)
  options+=(-DRIDGE_BUILD_BENCHMARKS=ON)
fi

if ((${#missing[@]})); then
  if ! have apt-get; then
    echo "error: install your system's equivalents of these Debian packages: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing with apt-get: ${missing[*]}"
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  mlir=$(find_mlir)
fi

# Makes .venv a Python in which `import ridge` works, on PyTorch and ONNX models too.
install_frontends() {
  [[ -x .venv/bin/pip ]] || python3 -m venv .venv
  .venv/bin/pip install --quiet --disable-pip-version-check -r utils/requirements-test.txt
  echo "$PWD/python" >"$(.venv/bin/python -c 'import site; print(site.getsitepackages()[0])')/ridge.pth"
  cat utils/requirements-*.txt >.venv/installed.txt
}
installer=
if $frontends; then
  options=("-DRIDGE_FRONTEND_PYTHON=$PWD/.venv/bin/python" "${options[@]}")
  if ! cat utils/requirements-*.txt | cmp -s - .venv/installed.txt; then
    echo "Installing PyTorch, ONNX and torch-mlir into .venv; --no-frontends skips that"
    # It mostly waits for the network, so it runs beside the build.
    install_frontends &
    installer=$!
  fi
fi

if [[ ! -f build/build.ninja ]]; then
  options=(-G Ninja "-DMLIR_DIR=$mlir/lib/cmake/mlir" "-DRIDGE_PYTHON=$(find_python)" "${options[@]}")
  if [[ -z ${CXX:-} ]] && have clang++-22; then
    export CC=clang-22 CXX=clang++-22
    ! have ld.lld-22 || export LDFLAGS="${LDFLAGS:-} -fuse-ld=lld-22"
  fi
  ! have ccache || options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
fi
echo "Building Ridge against the MLIR in $mlir"
# Without these, ccache passes over every file that uses a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
cmake -S . -B build --log-level=WARNING "${options[@]}" >/dev/null
cmake --build build --parallel "$(nproc)" --target "${targets[@]}"
if [[ -n $installer ]] && ! wait $installer; then
  echo "error: Ridge is built, but pip failed; run this again, or with --no-frontends" >&2
  exit 1
fi
