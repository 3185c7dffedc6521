"""Compiles every `*_kernel.py`. Without a C compiler the build still succeeds and they run interpreted."""

import os
import runpy
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

SOURCE = Path("src")
STAGE = Path("build", "kernels")
# A view is a large struct, so a helper that is not inlined spends its time copying them.
UNIX_FLAGS = ["-O2", "-g0", "-DCYTHON_INLINE=inline __attribute__((always_inline))"]
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "boundscheck": True,
    "wraparound": False,
    "initializedcheck": False,
    "auto_pickle": False,
}


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        types = runpy.run_path("tools/kernel_types.py")
        flags = UNIX_FLAGS if self.compiler.compiler_type == "unix" else []
        for extension in self.extensions:
            kernel = Path(extension.sources[0])
            staged = STAGE / kernel.relative_to(SOURCE)
            text, shared = types["take_inline_imports"](kernel.read_text("utf-8"), SOURCE)
            write_if_changed(staged, types["without_constants"](text + shared))
            write_if_changed(staged.with_suffix(".pxd"), types["declare"](shared + text))
            (translated,) = cythonize(
                [Extension(extension.name, [str(staged)])],
                include_path=[str(STAGE)],
                compiler_directives=DIRECTIVES,
                quiet=True,
            )
            extension.sources = translated.sources
            extension.extra_compile_args = flags
        self.parallel = os.cpu_count()
        super().build_extensions()


class BuildWithManual(build_py):
    """The MCP server offers the manual's pages. In a checkout it reads them where they are."""

    def run(self) -> None:
        super().run()
        for page in () if self.editable_mode else Path("docs").glob("*.md"):
            write_if_changed(Path(self.build_lib, "tilewright", "manual", page.name), page.read_text("utf-8"))


setup(
    cmdclass={"build_ext": BuildKernels, "build_py": BuildWithManual},
    ext_modules=[
        Extension(".".join(path.relative_to(SOURCE).with_suffix("").parts), [path.as_posix()], optional=True)
        for path in sorted(SOURCE.rglob("*_kernel.py"))
    ],
)
