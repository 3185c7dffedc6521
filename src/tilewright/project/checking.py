"""The checks that need the whole game: names that must exist, and values that must go together."""

from collections.abc import Iterable

from msgspec import structs

from tilewright.core.content import Blueprint, Cast, Content, Scope, families
from tilewright.core.problems import Problems, quote


def check_content(content: Content, problems: Problems) -> None:
    """A prefab is checked as it is used, because a scene may complete it. One that nothing uses is checked alone."""
    used: set[str] = set()
    for name, roots in content.scenes.items():
        scope = Scope(content, problems, Cast(content, roots))
        present = _check_with_spawns(scope)
        used.update(prefab for member in present for prefab in member.prefabs)
        for path, span in scope.required:
            if not any(found in present or found.is_holder for found in scope.find(path)):
                message = f"the scene {quote(name)} has no entity named {quote(path)}; only a prefab has that name"
                problems.error(span, "unknown-entity", message, f'add {{"prefab": {quote(path)}}} to its entities')
    for prefab in content.prefabs.values():
        used.update(prefab.prefabs[1:], (name for inner in families(prefab.inner()) for name in inner.prefabs))
    if unused := [prefab for name, prefab in content.prefabs.items() if name not in used]:
        everything = Cast(content, [root for roots in content.scenes.values() for root in roots])
        found = Problems()
        _check_each(families(unused), Scope(content, found, everything))
        # The scene that it is meant for may not be written yet.
        for one in found.sorted():
            problems.add(structs.replace(one, severity="warning") if one.code == "unknown-entity" else one)


def _check_with_spawns(scope: Scope) -> set[Blueprint]:
    """Returns all that can be in the scene."""
    present: set[Blueprint] = set()
    waiting = scope.cast.own
    while waiting:
        _check_each(waiting, scope)
        present.update(waiting)
        spawned = families(scope.content.prefabs[name] for name in sorted(scope.spawned))
        waiting = [member for member in spawned if member not in present]
    return present


def _check_each(blueprints: Iterable[Blueprint], scope: Scope) -> None:
    alike = {(one.parts, one.children, one.variables): one for one in blueprints if one.parts}
    for blueprint in alike.values():
        scope.owner = blueprint
        for part in blueprint.parts:
            for needed in part.type.requires:
                if not blueprint.parts_of(needed):
                    message = f"{part.type.__name__} needs a {needed.__name__} on the same entity"
                    scope.problems.error(part.span, "missing-component", message, f'add "{needed.__name__}": {{}}')
            for key, node in part.nodes.items():
                field = part.type.fields[key]
                with scope.problems.collecting():
                    field.kind.check(part.values[field.name], node, scope)
            with scope.problems.collecting():
                part.type.check(part, scope)
