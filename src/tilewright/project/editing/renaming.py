"""Renaming an entity, a prefab, a scene or a file, along with whatever refers to it."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from tilewright.core.content import Blueprint, Content, Mention, families
from tilewright.core.names import split_names
from tilewright.core.problems import ContentError, Refused, quote
from tilewright.core.source import Span
from tilewright.formats.jsonc_editing import Splice
from tilewright.formats.wiring.expressions import as_word
from tilewright.project.documents import SUFFIXES, name_of
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.entities import require_name, set_value
from tilewright.project.editing.outline import Item, Outline, files_of
from tilewright.project.editing.texts import splice

_SCRIPTS, _TILED = (".lua", ".py"), (".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj")
_Uses: TypeAlias = dict[tuple[str, ...], str]
"""By how files' names end, a pattern in which NAME is what is replaced."""
_Members: TypeAlias = dict[str, list[Blueprint]]
_ENTITY_USES: _Uses = {_SCRIPTS: r"""(?i:find(?:_?all)?|\bdo)\s*\(?\s*["'](?:[^"'\n]*/)?NAME(?=[/"'])"""}
_PREFAB_USES: _Uses = {
    _SCRIPTS: r"""(?:(?i:spawn)["']?\s*[(,]?\s*["']|["']@)NAME(?=["'])""",
    (*_TILED, "tilemap.json", "properties.json", "config.json"): r'"?\b(?:type|class)"?\s*[=:]\s*"NAME(?=")',
    (".lvl", ".sects"): r"(?m:(?:^.:i:|\.ident\s*=\s*|\bsection\s+|^)NAME(?=\s+img\s*=|\s+[0-9]+\s*,|[ \t]*\r?$))",
}
_SCENE_USES: _Uses = {_SCRIPTS: r"""(?:["']Scene["']\s*,|\bGo\s*\(|\bScene\s*[=~!]=)\s*["']NAME(?=["'])"""}


class _Renaming:
    """The text is changed first, since what was mentioned is known by its place in it."""

    def __init__(self, draft: Draft, old: str, new: str) -> None:
        require_name(new)
        self.draft, self.old, self.new = draft, old, new
        self.mentions: list[Mention] = []
        content = draft.workspace.load(draft.workspace.unsaved, self.mentions).content
        if content is None:
            raise Refused("unreadable", "the game cannot be read, so what refers to it is unknown", "mend it first")
        self.content: Content = content
        self.items = list(self._all_items())
        self._splices: dict[str, set[Splice]] = defaultdict(set)

    def naming(self, *sorts: str) -> list[Mention]:
        return [one for one in self.mentions if one.sort in sorts and self.old in map(str.strip, one.path.split("/"))]

    def respell(self, span: Span, *, is_word: bool = False) -> None:
        source = span.source
        is_json = source.name.lower().endswith(SUFFIXES)
        if not source.text or source.name not in self.draft.workspace.names():
            return
        spellings = {self.old, *(json.dumps(self.old, ensure_ascii=plain)[1:-1] for plain in (True, False))}
        for found in re.finditer(
            rf"""(?:^|(?<=[/@"'\s]))(?:{"|".join(map(re.escape, spellings))})(?=$|[/"'\\\s])""", span.text
        ):
            start, end = span.start + found.start(), span.start + found.end()
            is_bare = (
                is_word
                and source.text[end : end + 1] not in ("'", "\\")
                and (is_json or source.text[end : end + 1] != '"')
            )
            new = as_word(self.new) if is_bare else self.new
            self._splices[source.name].add((start, end, json.dumps(new, ensure_ascii=False)[1:-1] if is_json else new))

    def follow(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            self.respell(mention.span, is_word=mention.is_word)

    def search(self, uses: _Uses) -> None:
        for suffixes, pattern in uses.items():
            wanted = re.compile(pattern.replace("NAME", f"({re.escape(self.old)})"))
            for file in (name for name in self.draft.workspace.names() if name.lower().endswith(suffixes)):
                self._splices[file].update(
                    (*found.span(1), self.new) for found in wanted.finditer(self.draft.text(file))
                )

    def write(self) -> None:
        for file, splices in self._splices.items():
            splice(self.draft, file, {one[:2]: one for one in sorted(splices)}.values())

    def spell_out_defaults(self, items: Iterable[Item]) -> None:
        """Some properties name the Player unless they are told otherwise."""
        for item in items:
            for key, component in item.components.items():
                for name, field in (
                    component.fields.items() if component and not item.inherits(("components", key)) else ()
                ):
                    keys, default = ("components", key, name), field.written_default
                    is_named = (
                        isinstance(default, str) and split_names(default) == [self.old] and "entit" in field.kind.title
                    )
                    if is_named and item.setting(keys).origin == "default":
                        set_value(
                            self.draft, item, keys, as_word(self.new) if "reference" in field.kind.title else self.new
                        )

    def _all_items(self) -> Iterator[Item]:
        for file in self.draft.workspace.names():
            if re.match(r"(?i)(mods/[^/]+/)?(scenes|prefabs)/", file) and file.lower().endswith(SUFFIXES):
                try:
                    yield from Outline(self.draft.workspace, file, self.content).all()
                except ContentError:
                    continue


def rename_entity(draft: Draft, item: Item, name: str) -> None:
    """Its namesakes in other scenes are renamed too, where a prefab that they share names them, or one is kept.

    References stay as they are while another entity of its file has the old name.
    """
    old, name = item.name, name.strip()
    if item.namesake is not None:
        raise Refused("read-only", f"{quote(old)} is part of a prefab", "rename it in the prefab's own file")
    if item.is_prefab:
        rename_file(
            draft, item.file, posixpath.join(posixpath.dirname(item.file), name + posixpath.splitext(item.file)[1])
        )
        return
    require_name(name)
    if old and old != name and sum(one.name == old for one in item.outline.all()) == 1:
        _follow_entity(_Renaming(draft, old, name), item)
    set_value(draft, item, ("name",), name)


def _follow_entity(job: _Renaming, item: Item) -> None:
    content, mentions = job.content, job.naming("entity")
    members = {scene: families(roots) for scene, roots in content.scenes.items()}
    having = {scene: [one for one in found if one.name == job.old] for scene, found in members.items()}
    firsts = {roots[0]: scene for scene, roots in content.scenes.items() if roots}
    scene_of = {
        id(one): firsts.get(one.cast.own[0]) for one in mentions if one.cast.own and one.cast is not content.everyone
    }
    if item.outline.sort == "scene":
        scenes = {item.outline.name}
    else:
        scenes = {
            scene
            for scene, found in having.items()
            if all(one.span.source.name == item.file or not one.prefabs for one in found)
        }
        scenes -= {
            one.outline.name
            for one in job.items
            if one.outline.sort == "scene" and one.name == job.old and one.namesake is None
        }
    if any(one.keep for found in having.values() for one in found) and item.outline.sort == "scene":
        scenes |= {scene for scene, found in having.items() if found}
    while True:
        places = {_place(one.span) for one in mentions if scene_of.get(id(one)) in scenes}
        more = {scene for one in mentions if _place(one.span) in places and (scene := scene_of.get(id(one)))}
        more |= _sharing_a_default(job, members, scenes)
        if more <= scenes:
            break
        scenes |= more
    is_last = not any(found for scene, found in having.items() if scene not in scenes)
    starts = {
        one.span.source.name: one.path
        for one in job.mentions
        if one.sort == "scene" and one.span.source.name.lower().endswith(".playtest") and not one.is_word
    }
    for mention in mentions:
        file = mention.span.source.name
        is_played = file.lower().endswith(".playtest") and starts.get(file, content.settings.start) in scenes
        if _place(mention.span) in places or (
            id(mention) not in scene_of and (is_last or is_played or file == item.file)
        ):
            job.follow([mention])
    others = [
        one
        for one in job.items
        if one.name == job.old and one.node and (one.file, one.places) != (item.file, item.places)
    ]
    if item.outline.sort == "scene":
        others = [
            one for one in others if one.outline.sort == "scene" and one.outline.name in scenes and one.namesake is None
        ]
        for node in (one.nodes["name"] for scene in scenes for one in having[scene] if "name" in one.nodes):
            job.respell(node.span)
    else:
        others = [one for one in others if (under := one.inherited.get("name")) and under.span.source.name == item.file]
    if is_last:
        job.search(_ENTITY_USES)
    job.write()
    for other in others:
        set_value(job.draft, other, ("name",), job.new)
    job.spell_out_defaults(
        one
        for one in job.items
        if is_last or (one.outline.name in scenes if one.outline.sort == "scene" else _is_used(one, members, scenes))
    )


def _is_used(item: Item, members: _Members, scenes: set[str]) -> bool:
    return any(item.outline.name in one.prefabs for scene in scenes for one in members[scene])


def _sharing_a_default(job: _Renaming, members: _Members, scenes: set[str]) -> set[str]:
    def leaning(scene: str) -> set[tuple[str, int]]:
        parts = (part for one in members[scene] for part in one.parts)
        return {
            _place(part.span)
            for part in parts
            if any(
                field.written_default == job.old and key not in part.nodes for key, field in part.type.fields.items()
            )
        }

    shared = {place for scene in scenes for place in leaning(scene)}
    return {scene for scene in members if shared & leaning(scene)}


def rename_file(draft: Draft, file: str, new_file: str) -> None:
    """A prefab or a scene takes its file's name. A picture's or a sound's path is changed where JSON has it whole."""
    workspace = draft.workspace
    file, new_file = workspace.name_of(file), new_file.replace("\\", "/")
    if new_file == file:
        return
    old, new = name_of(file), name_of(new_file)
    folder = next((one for one in ("prefabs", "scenes") if file in files_of(workspace, one).values()), None)
    if folder and old != new:
        if new in files_of(workspace, "prefabs" if folder == "prefabs" else "scenes"):
            raise Refused("duplicate-name", f"{folder}/ has one named {quote(new)} already", "choose another name")
        (_follow_prefab if folder == "prefabs" else _follow_scene)(_Renaming(draft, old, new))
        for patch in (
            one for one in workspace.names() if re.match(rf"(?i)mods/[^/]+/{folder}/", one) and name_of(one) == old
        ):
            draft.move(patch, posixpath.join(posixpath.dirname(patch), new + posixpath.splitext(patch)[1]))
    elif not folder:
        _follow_path(draft, file, new_file)
    draft.move(file, new_file)


def _follow_prefab(job: _Renaming) -> None:
    everyone = job.content.everyone.all
    job.follow(job.naming("prefab"))
    if not any(job.old in one.tags for one in everyone):
        job.follow(job.naming("mark"))
    # Its instances that have no name of their own take the new one.
    gives_names = not any(one.name == job.old and "name" in one.nodes for one in everyone)
    if gives_names:
        job.follow(job.naming("entity"))
        job.search(_ENTITY_USES)
    for item in job.items:
        if item.own.get("prefab") and item.prefab == job.old:
            job.respell(item.own["prefab"].span)
        elif gives_names and item.namesake is not None and item.name == job.old and "name" in item.own:
            job.respell(item.own["name"].span)
    job.search(_PREFAB_USES)
    job.write()
    if gives_names:
        job.spell_out_defaults(job.items)


def _follow_scene(job: _Renaming) -> None:
    job.follow(job.naming("scene"))
    if (start := job.content.nodes.get("start")) and job.content.settings.start == job.old:
        job.respell(start.span)
    job.search(_SCENE_USES)
    job.write()


def _follow_path(draft: Draft, file: str, new_file: str) -> None:
    spellings = {file: new_file, file.removeprefix("assets/"): new_file.removeprefix("assets/")}
    wanted = re.compile(rf"""(?<=["' ])({"|".join(map(re.escape, spellings))})(?=["' ])""")
    for name in draft.workspace.names():
        if name.lower().endswith((*SUFFIXES, *_SCRIPTS)):
            splice(draft, name, [(*found.span(), spellings[found[0]]) for found in wanted.finditer(draft.text(name))])


def _place(span: Span) -> tuple[str, int]:
    return span.source.name, span.start
