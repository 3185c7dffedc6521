"""Entities and prefabs."""

from collections.abc import Sequence
from typing import Annotated, Any

from tilewright.agent.answers import Answer, Edited, Force, Limit, Offset, Plain, Scene, Who, clipped, page
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.agent.finding import entity_in, item_of, outline_of, scene_with, world_of
from tilewright.core.fixed import to_number
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.world import World
from tilewright.modules.wiring.members import outputs_of
from tilewright.project.documents import GAME_FIELDS, document_named
from tilewright.project.editing import entities, patches
from tilewright.project.editing.outline import Item
from tilewright.project.editing.renaming import rename_entity
from tilewright.timeline.state import entity_state, variables_of

Spelt = Annotated[
    dict[str, Any],
    doc(
        'As a scene file spells it: {"name", "prefab", "at": [x, y], "tags", "vars", '
        '"components": {"Health": {"max": 5}}, "children"}.'
    ),
]
KeyPaths = Annotated[Sequence[str], doc('Keys such as "at", "vars.gold", "Health" or "Health.max".')]
_GAME = "Game"


class Branching(Answer):
    id: int
    name: str | None
    at: list[float]
    components: list[str]
    prefab: str | None = None
    parent: int | None = None
    children: int = 0
    enabled: bool = True


class Tree(Answer):
    scene: str
    playing: Annotated[bool, doc("Whether this is the running game, and not the file.")]
    entities: list[Branching]
    total: int
    next: int | None = None


class Entity(Answer):
    id: int
    name: str | None
    playing: Annotated[bool, doc("Whether this is the running game, and not the file.")]
    vars: dict[str, Plain]
    components: Annotated[
        dict[str, dict[str, Any]], doc("Each has its properties, and while playing its live values under `live`.")
    ]
    at: list[float] | None = None
    prefab: str | None = None
    parent: int | None = None
    enabled: bool = True
    tags: list[str] = []
    outputs: dict[str, Plain] = {}
    file: str = ""
    line: int = 0


@tool("reads")
def scene_tree(
    desk: Desk,
    scene: Scene = None,
    search: Annotated[str, doc("Only those with this in their name, or with this prefab, tag or component.")] = "",
    parent: Annotated[str | int | None, doc("Only this one's children.")] = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Tree:
    """Lists entities, parents first: of the running game, or if none runs or a scene is named, of that file."""
    world = world_of(desk, scene, "none")
    known, wanted = world.entities, search.strip().removeprefix("@").casefold()

    def is_wanted(entity: int) -> bool:
        one = known.blueprint(entity)
        marks = (*one.prefabs, *one.tags, *(part.type.__name__ for part in one.parts))
        return wanted in (one.name or "").casefold() or wanted in map(str.casefold, marks)

    ids = known.all() if parent is None else known.children(entity_in(world, parent))
    ids = list(filter(is_wanted, ids)) if wanted else ids
    shown, following = page(ids, offset, limit)
    return Tree(world.scene, _is_live(desk, world), [_branching(world, one) for one in shown], len(ids), following)


@tool("reads")
def entity_get(
    desk: Desk, entity: Who, scene: Scene = None, component: Annotated[str | None, doc("Only this one.")] = None
) -> Entity:
    """Gives an entity's properties under their scene-file keys. While the game plays they are as they now stand, and
    values that the game works out, such as usedSeed, are under `live`. "Game" gives the keys of game.json."""
    if entity == _GAME:
        return _game(desk)
    world = world_of(desk, scene_with(desk, entity, scene), "none")
    number, is_live = entity_in(world, entity), _is_live(desk, world)
    state, span = entity_state(world, number), world.entities.blueprint(number).span
    parts = {
        key: clipped(values if is_live else {name: one for name, one in values.items() if name != "live"})
        for key, values in state["components"].items()
    }
    if component is not None:
        parts = {key: values for key, values in parts.items() if component in (key, key.partition(":")[0])}
        if not parts:
            raise Refused(
                "unknown-component",
                f"{quote(entity)} has no {quote(component)}",
                suggest(component, state["components"]),
            )
    own = (state[key] for key in ("at", "prefab", "parent", "enabled", "tags"))
    outputs = outputs_of(world, number) if is_live and component is None else {}
    return Entity(
        number,
        state["name"],
        is_live,
        clipped(state["vars"]),
        parts,
        *own,
        clipped(outputs),
        span.source.name,
        span.source.locate(span.start)[0],
    )  # type: ignore[call-arg]


@tool("adds")
def entity_create(
    desk: Desk,
    entities: Annotated[
        list[Spelt], doc("Those that name each other can be made together.", min_length=1, max_length=10_000)
    ],
    scene: Scene = None,
    parent: Who | None = None,
    force: Force = False,
) -> Edited:
    """Adds entities to a scene's or a prefab's file, each with the components that its own require."""
    holder = None if parent is None else item_of(desk, parent, scene)
    outline = holder.outline if holder else outline_of(desk, scene)
    with desk.change("create entities", force) as change, change.draft() as draft:
        patches.add_entities(draft, outline, holder, entities)
    return change.answer


@tool("changes")
def entity_update(
    desk: Desk,
    entity: Who,
    changes: Annotated[
        dict[str, Any] | None,
        doc(
            'Spelt like an entity, or like {"Health.max": 5}. Objects merge, lists replace, and {"Chase": false} '
            "removes one. A new name is followed everywhere."
        ),
    ] = None,
    reset: KeyPaths = (),
    apply_to_prefab: KeyPaths = (),
    parent: Annotated[str | int | None, doc('Its new parent, or "" for none.')] = None,
    scene: Scene = None,
    force: Force = False,
) -> Edited:
    """Edits an entity or a prefab in its file; or with "Game", game.json, as for its vars. `reset` takes keys out."""
    changes = dict(changes or {})
    with desk.change(f"update {entity}", force) as change:
        if entity == _GAME:
            with change.draft() as draft:
                patches.patch_file(
                    draft,
                    document_named("game", desk.content.files) or "game.json",
                    changes,
                    [tuple(key.split(".")) for key in reset],
                )
        else:
            item = item_of(desk, entity, scene)

            def fresh() -> Item:
                """Each draft leaves the one before it stale."""
                return outline_of(desk, item.file).at(item.places) or item

            name = changes.pop("name") if isinstance(changes.get("name"), str) else None
            with change.draft() as draft:
                patches.patch_entity(draft, item, changes)
            for keys, deed in ((reset, entities.reset_value), (apply_to_prefab, entities.apply_to_prefab)):
                for key in keys:
                    with change.draft() as draft:
                        deed(draft, now := fresh(), patches.keys_of(now, key))
            holder = item_of(desk, parent, item.file) if parent else None
            if name is not None:
                with change.draft() as draft:
                    rename_entity(draft, fresh(), name)
            if parent is not None:
                with change.draft() as draft:
                    entities.move_entity(draft, now := fresh(), holder and now.outline.at(holder.places))
    return change.answer


@tool("changes")
def entity_delete(desk: Desk, entity: Who, scene: Scene = None, force: Force = False) -> Edited:
    """Takes an entity out of its file, with its children."""
    item = item_of(desk, entity, scene)
    with desk.change(f"delete {entity}", force) as change, change.draft() as draft:
        entities.delete_entities(draft, [item])
    return change.answer


@tool("adds")
def prefab_create(
    desk: Desk,
    name: str,
    entity: Spelt | None = None,
    from_entity: Annotated[
        str | int | None, doc("In place of `entity`: one in a scene, which becomes an instance.")
    ] = None,
    scene: Scene = None,
    force: Force = False,
) -> Edited:
    """Adds prefabs/NAME.json. Place it with {"prefab": NAME}, or spawn it; edit it with entity_update."""
    if entity is not None and from_entity is not None:
        raise Refused("arguments", "both entity and from_entity are given", "give one")
    with desk.change(f"create the prefab {name}", force) as change, change.draft() as draft:
        if from_entity is None:
            entities.create_document(draft, "prefabs", name, patches.with_required(entity or {}, desk.content))
        else:
            entities.make_prefab(draft, item_of(desk, from_entity, scene), name)
    return change.answer


def _is_live(desk: Desk, world: World) -> bool:
    return desk.running is not None and world is desk.running.world


def _branching(world: World, entity: int) -> Branching:
    known, one = world.entities, world.entities.blueprint(entity)
    place, parts = [*map(to_number, known.at(entity))], [part.key for part in one.parts]
    family = next(iter(one.prefabs), None), known.parent(entity) or None, len(known.children(entity))
    return Branching(entity, one.name, place, clipped(parts), *family, bool(known.value(entity, "enabled")))


def _game(desk: Desk) -> Entity:
    nodes, world = desk.content.nodes, world_of(desk, None, "none")
    settings = {
        key: nodes[key].plain() if key in nodes else field.written_default for key, field in GAME_FIELDS.items()
    }
    settings["controls"] = {name: list(keys) for name, keys in desk.content.settings.controls}
    return Entity(0, _GAME, _is_live(desk, world), clipped(variables_of(world, 0)), {_GAME: clipped(settings)})
