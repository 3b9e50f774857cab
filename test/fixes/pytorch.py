#!/usr/bin/env python3
"""Prints the flags with which nvcc builds a program against this Python's PyTorch."""

import importlib
import sys
from pathlib import Path


def nvcc_flags() -> list[str]:
    """Empty if there is no PyTorch for CUDA."""
    try:
        torch = importlib.import_module("torch")
    except ImportError:
        return []
    root = Path(str(torch.__file__)).parent
    if not (root / "lib" / "libtorch_cuda.so").exists():
        return []
    return [
        f"-I{root}/include",
        f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
        "--expt-relaxed-constexpr",
        f"-L{root}/lib",
        # Nothing names a symbol of torch_cuda, which registers itself as it is loaded.
        f"-Xlinker=-rpath,{root}/lib,--allow-shlib-undefined,--no-as-needed",
        "-Xlinker=-ltorch_cuda,-ltorch_cpu,-lc10_cuda,-lc10",
    ]


if __name__ == "__main__":
    if not (flags := nvcc_flags()):
        sys.exit("this Python has no PyTorch for CUDA")
    print(*flags)
