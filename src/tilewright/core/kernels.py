"""What kernels are annotated with, and which form of them runs. docs/architecture.md has the rules for writing one."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, TypeAlias

from tilewright.core.arrays import NDArray

Int64s: TypeAlias = memoryview
Int32s: TypeAlias = memoryview
UInt32s: TypeAlias = memoryview
UInt8s: TypeAlias = memoryview


def view(array: NDArray[Any]) -> memoryview:
    """A flat view for a kernel. An array would do when compiled, but interpreted its numbers would wrap round."""
    return array.reshape(-1).data


def is_compiled(kernel: Any) -> bool:
    """Whether this function of a kernel is machine code."""
    return not str(sys.modules[kernel.__module__].__file__).endswith(".py")


def kernel_mode() -> str:
    # An exported app has only the binaries.
    found = (path for path in Path(__file__).parent.parent.rglob("*_kernel.*") if path.suffix in (".py", ".so", ".pyd"))
    sources = {path.with_name(path.name.partition(".")[0]) for path in found}
    built = sum(any(source.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES) for source in sources)
    if not built or _SourceFirst in sys.meta_path:
        return "interpreted"
    return "compiled" if built == len(sources) else "partly compiled"


def obey_environment() -> None:
    if os.environ.get("TILEWRIGHT_KERNELS") == "interpreted":
        sys.meta_path.insert(0, _SourceFirst)


class _SourceFirst:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if path and name.startswith("tilewright.") and name.endswith("_kernel"):
            return spec_from_file_location(name, Path(path[0], name.rpartition(".")[2] + ".py"))
        return None
