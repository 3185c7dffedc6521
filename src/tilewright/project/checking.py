"""The checks that need the whole game: names that must exist, and values that must go together."""

from collections.abc import Iterable

from msgspec import structs

from tilewright.core.content import Blueprint, Cast, Content, Ledger, Scope, families
from tilewright.core.problems import Problem, Problems, nearest, quote
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.wiring.party import JOINED, LEFT
from tilewright.project.unread import hide_what_follows_from_unread

_NEVER_OFFERED = {
    "message": ("never-sent", "sends", "send it with the action Send, or remove what waits for it"),
    "item": ("never-given", "gives", "add it to an Inventory's items, or give it with a Pickup or the action Give"),
}

_FROM_THE_ENGINE = {("message", JOINED), ("message", LEFT)}


def check_content(content: Content, problems: Problems, ledger: Ledger | None = None) -> None:
    """A prefab is checked as it is used, because a scene may complete it. One that nothing uses is checked alone."""
    hide_what_follows_from_unread(content, problems)
    used: set[str] = set()
    ledger = content.ledger = ledger or Ledger()
    told: dict[tuple[object, ...], dict[str, list[Problem]]] = {}
    for name, roots in content.scenes.items():
        scope = Scope(content, Problems(), Cast(content, roots), ledger=ledger)
        present = _check_with_spawns(scope)
        _check_required(scope, present, name)
        used.update(prefab for member in present for prefab in member.prefabs)
        for one in scope.problems.sorted():
            told.setdefault(_place_of(one), {}).setdefault(name, []).append(one)
    for by_scene in told.values():
        # A prefab may be at home in one scene and not in another.
        for one in next(iter(by_scene.values())):
            problems.add(_naming_scenes(one, list(by_scene)) if len(content.scenes) > 1 else one)
    for prefab in content.prefabs.values():
        used.update(prefab.prefabs[1:], (name for inner in families(prefab.inner()) for name in inner.prefabs))
    if unused := [prefab for name, prefab in content.prefabs.items() if name not in used]:
        found = Problems()
        _check_each(families(unused), Scope(content, found, content.everyone, ledger=ledger))
        # The scene that it is meant for may not be written yet.
        for one in found.sorted():
            if _place_of(one) not in told:
                problems.add(structs.replace(one, severity="warning") if one.code == "unknown-entity" else one)
    if not problems.errors:
        _check_ledger(ledger, problems)


def _place_of(problem: Problem) -> tuple[object, ...]:
    return problem.file, problem.line, problem.column, problem.severity, problem.code


def _naming_scenes(problem: Problem, scenes: list[str]) -> Problem:
    if problem.code != "unknown-entity" or "scenes/" in problem.file.lower() or "the scene " in problem.message:
        return problem
    *others, last = [*map(quote, scenes[:4]), f"{len(scenes) - 4} more"] if len(scenes) > 5 else map(quote, scenes)
    where = f"scenes {', '.join(others)} and {last}" if others else f"scene {last}"
    return structs.replace(problem, message=f"{problem.message} in the {where}")


def _check_required(scope: Scope, present: set[Blueprint], scene: str) -> None:
    maps = (part for member in present for part in member.parts_of(Tilemap))
    if not all(part.sound("legend", "tiles", "layers") for part in maps):
        return  # a map with a mistake has placed nothing
    for path, span in scope.required:
        if not any(found in present or found.is_holder for found in scope.find(path)):
            message = f"the scene {quote(scene)} has no entity named {quote(path)}; only a prefab has that name"
            scope.problems.error(span, "unknown-entity", message, f'add {{"prefab": {quote(path)}}} to its entities')


def _check_ledger(ledger: Ledger, problems: Problems) -> None:
    for sort, name, span in ledger.wanted:
        if (
            sort not in ledger.open_sorts
            and (sort, name) not in ledger.offered
            and (sort, name) not in _FROM_THE_ENGINE
        ):
            code, verb, cure = _NEVER_OFFERED[sort]
            close = nearest(name, sorted(offer for its_sort, offer in ledger.offered if its_sort == sort))
            hint = f"did you mean {quote(close)}?" if close else cure
            problems.warn(span, code, f"nothing {verb} the {sort} {quote(name)}", hint)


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
    # What is kept goes to other scenes, so it may name what they have.
    kept = set(families(one for one in scope.cast.all if one.keep))
    scopes = {False: scope, True: structs.replace(scope, cast=scope.content.everyone, required=[]) if kept else scope}
    for blueprint in alike.values():
        scope = scopes[blueprint in kept]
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
