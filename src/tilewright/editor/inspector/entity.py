"""Entities of a scene's or a prefab's file in the Inspector."""

import inspect
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from tilewright.editor import dialogs
from tilewright.editor.inspector.subject import Row, Section, State, Subject
from tilewright.editor.session import Session
from tilewright.editor.widgets import Offer
from tilewright.project.documents import ENTITY_FIELDS
from tilewright.project.editing import entities
from tilewright.project.editing.choices import Choices
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.outline import Item, Keys, files_of
from tilewright.project.editing.renaming import rename_entity


def summary_of(component: type) -> str:
    return " ".join((inspect.getdoc(component) or "").replace("`", "").split())


class Entities(Subject):
    """It shows the first. With several it shows the components that they all have, and a change goes to each."""

    def __init__(self, session: Session, items: list[Item], owner: QWidget, changed: Callable[[Keys], None]) -> None:
        super().__init__(session)
        self._items, self._item, self._owner, self._changed = items, items[0], owner, changed

    def sections(self) -> list[Section]:
        item, is_one = self._item, len(self._items) == 1
        keys = [key for key in ENTITY_FIELDS if is_one or key not in ("name", "at")]
        title = ("Prefab" if item.is_prefab else "Entity") if is_one else f"{len(self._items):,} entities"
        found = [Section(title, [self._row((key,)) for key in keys], span=item.span if is_one else None)]
        for key, component in item.components.items():
            if all(key in other.components for other in self._items):
                fields = component.fields.items() if component else ()
                rows = [self._row(("components", key, name)) for name, field in fields if field.role == "property"]
                about = summary_of(component) if component else "The game has no such component."
                found.append(
                    Section(key, rows, ("components", key), about, item.merged["components"].value[key].key_span)
                )
        return found

    def choices(self) -> Choices | None:
        content = self.session.content
        return Choices(content, self.session.workspace.names(), self._item.file, self._item) if content else None

    def set(self, keys: Keys, value: Any) -> None:
        if keys == ("name",) and value:
            self._each(f"Rename {self._item.name}", keys, lambda draft, item: rename_entity(draft, item, value))
        elif value is None and len(keys) == 1:
            self._reset(keys)
        else:
            merges = (self._item.file, self._item.places, keys) if type(value) in (int, float) else None
            self._each(
                f"Set {keys[-1]}", keys, lambda draft, item: entities.set_value(draft, item, keys, value), merges
            )

    def quick_offer(self, row: Row) -> tuple[str, Offer] | None:
        if row.state not in ("own", "override") or row.keys == ("name",):
            return None
        return "reset", ("Revert to Prefab" if row.state == "override" else "Reset", lambda: self._reset(row.keys))

    def offers(self, row: Row) -> list[Offer]:
        found = super().offers(row)
        if row.state == "override":
            found.insert(1, ("Apply to Prefab", lambda: self._apply(row.keys)))
        return found

    def section_offers(self, section: Section) -> list[Offer]:
        item, keys, found = self._item, section.keys, list[Offer]()
        if keys:
            found.append(
                (
                    "Remove Component",
                    lambda: self._each(
                        f"Remove {keys[1]}", keys, lambda draft, one: entities.remove_component(draft, one, keys[1])
                    ),
                )
            )
        if self._has_prefab() and item.setting(part := keys or ("components",)).origin == "own":
            found.append(("Apply to Prefab", lambda: self._apply(part)))
            found.append(("Revert to Prefab", lambda: self._reset(part)))
        if not keys and (
            file := files_of(self.session.workspace, "prefabs").get(item.prefab or "") if item.prefab else None
        ):
            found.append(("Open Prefab", lambda: self.session.wanted.emit(file, 0, 0)))
        return found + super().section_offers(section)

    def footer(self) -> Offer | None:
        return "Add Component", self.add_component

    def add_component(self) -> None:
        item = self._item
        known = item.outline.components
        options = {
            name: summary_of(one) for name, one in sorted(known.items()) if one.many or name not in item.components
        }

        def add(name: str) -> None:
            self._each(f"Add {name}", ("components", name), lambda draft, one: entities.add_component(draft, one, name))

        dialogs.choose(self._owner, "Add Component", options, add)

    def _has_prefab(self) -> bool:
        return bool(self._item.prefab) or self._item.namesake is not None

    def _row(self, keys: Keys) -> Row:
        item = self._item
        setting, field = item.setting(keys), item.field(keys)
        assert field, "only declared keys are listed"
        is_its_own = keys[0] in ("name", "prefab") or (keys == ("at",) and not setting.overrides)
        states: dict[str, State] = {
            "own": "override" if self._has_prefab() and not is_its_own else "own",
            "prefab": "inherited",
        }
        value = item.name if keys == ("name",) else setting.value
        return Row(keys, field, value, states.get(setting.origin, "default"), setting.span)

    def _reset(self, keys: Keys) -> None:
        self._each(f"Reset {keys[-1]}", keys, lambda draft, item: entities.reset_value(draft, item, keys))

    def _apply(self, keys: Keys) -> None:
        self.session.edit(
            f"Apply {keys[-1]} to the prefab", lambda draft: entities.apply_to_prefab(draft, self._item, keys)
        )

    def _each(self, label: str, keys: Keys, deed: Callable[[Draft, Item], object], merges: object = None) -> None:
        """Items go stale when the file changes, as it may have while a dialog was open."""
        if self._item.outline.is_stale():
            self.session.refused.emit(f"{self._item.file} has changed meanwhile: try that again")
            return
        self._changed(keys)
        self.session.edit(label, lambda draft: [deed(draft, item) for item in self._items], merges)
