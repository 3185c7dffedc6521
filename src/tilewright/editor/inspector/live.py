"""An entity of the running game in the Inspector, or the game itself."""

from functools import cache
from typing import TYPE_CHECKING, Any

from tilewright.core.component import Component
from tilewright.core.fields import Field
from tilewright.core.fixed import to_number
from tilewright.core.kinds import Scalar, to_plain
from tilewright.editor.inspector.subject import Row, Section, Subject
from tilewright.editor.widgets import Offer
from tilewright.modules.tiles.grid import Rows
from tilewright.modules.wiring.members import GAME_OUTPUTS, GameOutputs
from tilewright.project.documents import ENTITY_FIELDS
from tilewright.project.editing.outline import Keys
from tilewright.timeline.state import variables_of

if TYPE_CHECKING:
    from tilewright.editor.playing import Playing

_VARIABLE = Field("property", Scalar(), 0, "A variable.")


@cache
def _readout(doc: str, group: str = "") -> Field:
    return Field("live", Scalar(), None, doc, group)


class LiveEntity(Subject):
    """Entity 0 is the game."""

    def __init__(self, playing: "Playing", entity: int) -> None:
        super().__init__(playing.session)
        self._playing, self.entity = playing, entity

    def sections(self) -> list[Section]:
        run, entity = self._playing.run, self.entity
        if run is None or (entity and run.world.entities.row(entity) < 0):
            self.hint = "It is not there at this tick."
            return []
        world, self.hint = run.world, ""
        variables = [
            Row(("vars", name), _VARIABLE, value, "playing") for name, value in variables_of(world, entity).items()
        ]
        if not entity:
            reader = GameOutputs(world)
            outputs = [
                Row((name,), _readout(one.doc), to_plain(one.kind.to_value(one.read(reader))), "live")
                for name, one in GAME_OUTPUTS.items()
            ]
            return [Section("Game", variables + outputs)]
        blueprint = world.entities.blueprint(entity)
        own = {
            "at": [*map(to_number, world.entities.at(entity))],
            "enabled": bool(world.entities.value(entity, "enabled")),
        }
        rows = [Row((key,), ENTITY_FIELDS[key], value, "playing") for key, value in own.items()]
        found = [Section(f"{blueprint.name or 'Entity'} #{entity}", rows + variables, span=blueprint.span)]
        for part, component in zip(blueprint.parts, world.components(entity), strict=True):
            found.append(Section(part.key, _rows_of(component, keys := ("components", part.key)), keys, span=part.span))
        return found

    def set(self, keys: Keys, value: Any) -> None:
        self._playing.set_value(self.entity, keys, value)

    def quick_offer(self, row: Row) -> tuple[str, Offer] | None:
        return "why", ("Why?", lambda: self._playing.ask_about(self.entity, row.keys))

    def section_offers(self, section: Section) -> list[Offer]:
        here: list[Offer] = [("Why Is It Here?", lambda: self._playing.ask_about(self.entity, ()))]
        return here * bool(self.entity and not section.keys) + super().section_offers(section)


def _rows_of(component: Component, keys: Keys) -> list[Row]:
    rows = []
    for name, output in component.outputs.items():
        rows.append(
            Row(
                (*keys, name),
                _readout(output.doc, "Outputs"),
                to_plain(output.kind.to_value(output.read(component))),
                "live",
            )
        )
    for key, field in sorted(component.fields.items(), key=lambda pair: pair[1].role != "live"):
        is_bulky = isinstance(field.kind, Rows) or key in ("layers", "legend")
        if field.role != "state" and not is_bulky:
            value = field.kind.write(getattr(component, field.name))
            if field.role == "property" and not field.constant:
                rows.append(Row((*keys, key), field, value, "playing"))
            elif field.role == "live" or value:
                rows.append(Row((*keys, key), _readout(field.doc), value, "live"))
    return rows
