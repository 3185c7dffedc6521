"""From the files in components/ to a game's components and systems."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tilewright.core.component import Component
from tilewright.core.content import Content
from tilewright.core.files import Files
from tilewright.core.problems import Problem, Problems, Severity, problem_at, quote
from tilewright.core.source import Span
from tilewright.make import adapting, declaring
from tilewright.modules import COMPONENTS
from tilewright.project.own_python.importing import Importer
from tilewright.project.own_python.parsing import PythonFile, parse_files
from tilewright.project.own_python.sketching import sketch_components
from tilewright.project.own_python.slips import report_slips
from tilewright.project.own_python.trusting import is_trusted
from tilewright.project.unread import hide_what_follows_from_unread

_BASES = (declaring.Component, Component)
_MAY_BE_DECLARED = ("unknown-component", "unknown-action", "unknown-output", "unknown-event")
_MAY_BE_OFFERED = ("never-sent", "never-given")


class OwnPython:
    """`components` has the built-in ones too. Until the files have run, the game's own are stand-ins."""

    def __init__(self, files: Sequence[PythonFile], problems: Problems) -> None:
        sketches, self._errors_before = sketch_components(files), problems.errors
        report_slips(files, sketches, problems)
        self.components: dict[str, type[Component]] = COMPONENTS | sketches
        self._files = files
        self._problems = problems
        self._classes: dict[str, type[declaring.Component]] = {}
        self._systems: list[Callable[[Any], None]] = []

    def run(self) -> None:
        importer = Importer(self._files)
        declared_in: dict[str, PythonFile] = {}
        for file in self._files:
            with self._problems.collecting():
                module = importer.module(file.name)
                for one in _own_in(vars(module), module.__name__):
                    if isinstance(one, declaring.System):
                        self._systems.append(adapting.adapt_system(one))
                    elif issubclass(one, Component):
                        message = f"{one.__name__} is made from the engine's inner classes, which a game cannot use"
                        hint = "write: from tilewright.make import Component"
                        self._problems.error(file.line(1), "bad-declaration", message, hint)
                    elif not one.__name__.startswith("_"):
                        self._take(one, file, declared_in)
        # The stand-ins of a file that failed keep the mistake from being told again in every scene.
        known = self.components if self._problems.errors > self._errors_before else COMPONENTS
        key = "\0".join(file.source.text for file in self._files)
        self.components = adapting.adapt_components(self._classes, known, key, self._problems)

    def add_to(self, content: Content) -> None:
        content.own_classes, content.systems = self._classes, tuple(self._systems)
        content.shadowed = tuple(one for name, one in COMPONENTS.items() if self.components[name] is not one)
        hide_what_follows_from_unread(content, self._problems)

    def leaves_standing(self, problem: Problem) -> bool:
        """Whether a problem in the game's other files holds, whatever its Python may declare or send."""
        trees = [file.tree for file in self._files if file.tree]
        if len(trees) < len(self._files):
            return problem.code not in (*_MAY_BE_DECLARED, *_MAY_BE_OFFERED)
        if problem.code not in _MAY_BE_OFFERED:
            return True
        offers = [offer for tree in trees for offer in _offers(tree)]
        return not any(offer is None or problem.message.endswith(quote(offer)) for offer in offers)

    def _take(self, own: type[declaring.Component], file: PythonFile, declared_in: dict[str, PythonFile]) -> None:
        name, span = own.__name__, declaring.declaration_of(own).span
        if name in declared_in and declared_in[name].layer is file.layer:
            message = f"{declared_in[name].source.name} declares a component {quote(name)} too"
            self._problems.error(span, "duplicate-name", message, "rename one of the two")
        elif name in declared_in or name in COMPONENTS:
            whose = f"the one in {declared_in[name].source.name}" if name in declared_in else "the built-in one"
            message = f"the component {quote(name)} takes the place of {whose}"
            self._problems.warn(span, "shadowed-component", message, "rename it if you want both")
        self._classes[name], declared_in[name] = own, file


def load_python(files: Files, problems: Problems, *, trust: bool, to_run: bool) -> OwnPython:
    """None of it runs unless all of its folders are trusted, since one file can import another."""
    parsed = parse_files(files, problems)
    python = OwnPython(parsed, problems)
    if strangers := [file for file in parsed if not (trust or is_trusted(file.layer.root))]:
        problems.add(_untrusted(strangers, "error" if to_run else "warning"))
    else:
        python.run()
    return python


def _untrusted(files: Sequence[PythonFile], severity: Severity) -> Problem:
    folders = " and ".join(dict.fromkeys(file.layer.shown("components/") for file in files))
    outcome = "the game cannot start" if severity == "error" else "none of it was run, and it is only partly checked"
    message = f"the Python in {folders} is not trusted, so {outcome}"
    hint = "it can do anything that you can: if you trust its author, add --trust (trust=True in Python)"
    return problem_at(Span(files[0].source), severity, "untrusted", message, hint)


def _own_in(namespace: dict[str, Any], module: str) -> list[Any]:
    """The components and systems that a module declares, and not those that it imports."""
    found = (
        one
        for one in namespace.values()
        if isinstance(one, declaring.System) or (isinstance(one, type) and issubclass(one, _BASES))
    )
    return [one for one in dict.fromkeys(found) if one.__module__ == module]


def _offers(tree: ast.Module) -> Iterator[str | None]:
    """The names that calls of `send` and `do` may give. None is a message that is worked out as the game runs."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in ("send", "do"):
            words = [str(one.value) if isinstance(one, ast.Constant) else None for one in node.args]
            words = ["Send", *words] if node.func.attr == "send" else words
            if words and (words[0] or "").rpartition(".")[2] in ("Send", "Give", ""):
                yield from words[1:2]
