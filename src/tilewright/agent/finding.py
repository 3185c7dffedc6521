"""From what an assistant calls a scene or an entity to the thing itself."""

import re
from functools import lru_cache

from tilewright.agent.desk import Desk
from tilewright.core.content import Content
from tilewright.core.problems import ContentError, Refused, nearest, quote, suggest
from tilewright.core.world import World
from tilewright.project.editing.outline import Item, Outline, files_of
from tilewright.timeline.staging import Floors, entities_of, mended_world

_MOST_IDS = 8


def scene_name(desk: Desk, scene: str | None) -> str:
    return scene or (desk.running.world.scene if desk.running else desk.content.settings.start)


def outline_of(desk: Desk, scene: str | None) -> Outline:
    wanted, workspace = scene_name(desk, scene).strip(), desk.workspace
    scenes, prefabs = files_of(workspace, "scenes"), files_of(workspace, "prefabs")
    named = prefabs | scenes
    by_path = {way: file for file in (*prefabs.values(), *scenes.values()) for way in (file, file.rpartition(".")[0])}
    known = named | by_path | {f"prefabs/{name}": file for name, file in prefabs.items()}
    if file := known.get(wanted) or next(
        (file for name, file in known.items() if name.casefold() == wanted.casefold()), None
    ):
        return Outline(workspace, file)
    if wanted in desk.content.scenes or wanted in desk.content.prefabs:
        message = f"{quote(wanted)} is made from another engine's file or a mod's, so it has no JSON file of the game's"
        raise Refused("read-only", message, "edit that file, with file_write or tiles_paint")
    raise Refused("unknown-scene", f"there is no scene or prefab named {quote(wanted)}", suggest(wanted, named))


def world_of(desk: Desk, scene: str | None, floors: Floors = "played") -> World:
    """The running game's, unless a scene is named. Or else that scene as it starts."""
    if desk.running and scene is None:
        return desk.running.world
    if (name := scene_name(desk, scene)) in desk.content.scenes:
        return _still(desk.content, name, False, floors)
    outline = outline_of(desk, scene)
    return _still(desk.content, outline.name, outline.sort == "prefab", floors)


@lru_cache(maxsize=2)
def _still(content: Content, name: str, is_prefab: bool, floors: Floors) -> World:
    return mended_world(content, name, is_prefab=is_prefab, floors=floors)


def id_in(who: str | int) -> int | None:
    found = re.fullmatch(r"[#:]?([0-9]{1,18})|.*#([0-9]{1,18})", str(who).strip())
    return int(found[1] or found[2]) if found else None


def entity_in(world: World, who: str | int) -> int:
    entities, name = world.entities, str(who).strip().strip("'")
    found = entities.marked(name[1:]) if name.startswith("@") else entities.find(name) if isinstance(who, str) else []
    if not found and (number := id_in(who)) is not None:
        if entities.row(number) < 0:
            raise Refused("unknown-entity", f"there is no entity with the id {number}", "scene_tree lists the ids")
        return number
    if not found:
        names = (one for one in entities.pools["name"].values if one and entities.named(one))
        raise Refused(
            "unknown-entity", f"there is no entity named {quote(name)} in {world.scene}", suggest(name, names)
        )
    if len(found) > 1:
        ids = ", ".join(map(str, found[:_MOST_IDS])) + ", …" * (len(found) > _MOST_IDS)
        or_all = f"; or for their prefab, {quote(f'prefabs/{name}')} as scene" * (name in world.content.prefabs)
        raise Refused(
            "not-one-entity", f"{len(found):,} entities are called {quote(name)}", f"give an id: {ids}{or_all}"
        )
    return found[0]


def scene_with(desk: Desk, who: str | int, scene: str | None) -> str | None:
    """Where no scene is given and the usual one lacks that name: the one other scene that has it, or its prefab."""
    if (
        scene is not None
        or id_in(who) is not None
        or str(who).startswith("@")
        or world_of(desk, None, "none").entities.find(str(who))
    ):
        return scene
    having = []
    for file in files_of(desk.workspace, "scenes").values():
        try:
            having += [file] * bool(Outline(desk.workspace, file).find(str(who)))
        except (Refused, ContentError):
            continue
    if len(having) > 1:
        raise Refused(
            "not-one-entity",
            f"several scenes have a {quote(who)}",
            f"give one as scene: {', '.join(having[:_MOST_IDS])}",
        )
    return having[0] if having else files_of(desk.workspace, "prefabs").get(str(who))


def item_of(desk: Desk, who: str | int, scene: str | None) -> Item:
    """As a file has it."""
    scene = scene_with(desk, who, scene)
    outline = outline_of(desk, scene)
    if id_in(who) is None and len(found := _named(desk, outline, str(who))) == 1:
        return found[0]
    if desk.running and scene is None and not desk.is_run_current:
        hint = "name the scene, and use an id from scene_tree of that scene"
        raise Refused(
            "unknown-entity", "the files have changed, so the running game's ids no longer lead to them", hint
        )
    world = world_of(desk, scene, "none")
    entity = entity_in(world, who)
    places = next((places for places, one in entities_of(outline, world).items() if one == entity), None)
    if places is None or not (item := outline.at(places)):
        raise _made_by_something(who, outline)
    return item


def _named(desk: Desk, outline: Outline, name: str) -> list[Item]:
    try:
        return [] if name.startswith("@") else outline.find(name)
    except Refused as refusal:
        if name in desk.content.prefabs:
            hint = f"to change all of them, give {quote(f'prefabs/{name}')} as scene"
            raise Refused(refusal.code, f"{outline.file} does not list a {quote(name)} itself", hint) from None
        close = nearest(name, desk.content.everyone.by_name)
        raise Refused(
            refusal.code, refusal.message, f"did you mean {quote(close)}?" if close and close != name else refusal.help
        ) from None


def _made_by_something(who: str | int, outline: Outline) -> Refused:
    message = f"{quote(who)} is not listed in {outline.file}: a map or the running game has made it"
    return Refused("read-only", message, "edit its prefab or its map; or use action_do to change it in this run alone")
