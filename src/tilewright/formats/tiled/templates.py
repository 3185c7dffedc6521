"""Object templates, each read once however many objects use it."""

from msgspec import Struct

from tilewright.formats.tiled.documents import find_document, open_document
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.objects import BLANK, read_object
from tilewright.formats.tiled.records import MapObject


class Template(Struct, frozen=True, eq=False):
    """Its tileset is left unread, so that a tileset whose collision shapes use templates cannot lead in a circle."""

    object: MapObject
    fields: Fields
    tileset: Fields | None


def read_template(document: Fields) -> Template | None:
    fields = document.child("object", "object") if document.require("object") else None
    if fields is None:
        return None
    return Template(read_object(fields), fields, document.child("tileset", "tileset"))


class Templates:
    def __init__(self) -> None:
        self._read: dict[tuple[str, str], Template | None] = {}

    def apply(self, fields: Fields) -> tuple[MapObject, Template | None]:
        """An object and its template. One that cannot be read is reported at its first use."""
        template = self._template_of(fields) if fields.text("template") else None
        return read_object(fields, template.object if template else BLANK), template

    def _template_of(self, fields: Fields) -> Template | None:
        path = fields.nodes["template"]
        key = path.span.source.name, path.value
        if key not in self._read:
            self._read[key] = None
            with fields.problems.collecting():
                name = find_document(path, "template", fields.files)
                document = open_document(name, "template", fields.files, fields.problems, path.span)
                self._read[key] = read_template(document)
        return self._read[key]
