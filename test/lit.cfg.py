"""Configuration of the lit suite. `config` is supplied by lit."""

import os
import shutil
import subprocess
import sys

import lit.formats

config = globals()["config"]

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        config.llvm_tools_dir,
        *filter(None, [config.cuda_bin_dir]),
        os.environ["PATH"],
    ]
)
# Tests share one cache, apart from the user's.
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
# For CUDA_TIDY_SANITIZE. LLVM's libraries are not instrumented, so they would not undo
# the poisoning that its inline allocators do; and a parse is never freed, on purpose.
# A report aborts, because the default exit status, 1, would pass for a finding.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_leaks=0:abort_on_error=1"
config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:abort_on_error=1"

cuda_root = os.path.dirname(config.cuda_bin_dir)
plugin = os.path.join(config.build_dir, "lib", "libCudaTidy.so")
config.substitutions += [
    ("%{plugin}", plugin),
    ("%{cuda}", cuda_root),
    ("%{build}", config.build_dir),
    ("%{root}", config.source_dir),
    ("%{python}", sys.executable),
]

if cuda_root:
    config.available_features.add("toolkit")
headers = os.path.join(cuda_root, "include")
if all(os.path.exists(os.path.join(headers, h)) for h in ("cublas_v2.h", "cufft.h", "curand.h")):
    config.available_features.add("cuda-libraries")
if all(os.path.exists(os.path.join(headers, h)) for h in ("cusolverDn.h", "cusparse.h", "nccl.h")):
    config.available_features.add("cuda-solvers")

if shutil.which("nvidia-smi"):
    if b"GPU 0:" in subprocess.run(["nvidia-smi", "-L"], capture_output=True).stdout:
        config.available_features.add("gpu")
if "CUDA_VISIBLE_DEVICES" in os.environ:
    config.environment["CUDA_VISIBLE_DEVICES"] = os.environ["CUDA_VISIBLE_DEVICES"]
