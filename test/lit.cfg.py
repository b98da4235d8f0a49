import os
import platform
import shutil

import lit.formats

config.name = "Ridge"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.ridge_binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.ridge_binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["CMAKE_GENERATOR"] = config.cmake_generator
if "HOME" in os.environ:
    config.environment["HOME"] = os.environ["HOME"]
config.environment["PYTHONPATH"] = os.path.join(config.ridge_source_dir, "python")
config.environment["RIDGE_LIBRARY"] = os.path.join(config.ridge_binary_dir, "lib", "libRidge.so")
config.environment["RIDGE_CACHE_DIR"] = os.path.join(config.test_exec_root, "cache")
if os.path.exists(config.frontend_python):
    config.available_features.add("frontends")
if config.sanitize:
    config.available_features.add("sanitizers")
    # MLIR's headers would poison memory that its libraries then use.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"

config.substitutions += [
    ("%plugin", os.path.join(config.ridge_binary_dir, "lib", "RidgePlugin.so")),
    ("%python", config.python),
    ("%frontend_python", config.frontend_python),
    ("%cmake", config.cmake),
    ("%build", config.ridge_binary_dir),
    ("%sanitize", config.sanitize),
    ("%cc", config.cc),
    ("%cxx", config.cxx),
    ("%root", config.ridge_source_dir),
    ("%llvm_lib", config.llvm_library_dir),
    ("%data", config.ridge_data_dir),
]

config.available_features.add(platform.machine())
if os.path.isdir(config.ridge_data_dir):
    config.available_features.add("data")
if shutil.which("chromium"):
    config.available_features.add("chromium")
tools = ("qemu-aarch64", "qemu-arm", "clang", "ld.lld")
if all(shutil.which(tool, path=config.environment["PATH"]) for tool in tools):
    config.available_features.add("arm-emulator")
if shutil.which("qemu-x86_64"):
    config.available_features.add("x86-emulator")
# Each extension of an x86 CPU, as Linux spells it: cpu-avx2, cpu-avx_vnni.
if os.path.exists("/proc/cpuinfo"):
    with open("/proc/cpuinfo") as info:
        flags = next((line for line in info if line.startswith("flags")), "")
    config.available_features.update("cpu-" + flag for flag in flags.split()[2:])
