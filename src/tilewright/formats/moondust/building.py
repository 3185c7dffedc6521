"""From what a background's files state to what is drawn."""

from tilewright.formats.moondust.entries import Entry
from tilewright.formats.moondust.folders import Folders
from tilewright.formats.moondust.idle_keys import warn_of_idle_keys
from tilewright.formats.moondust.layers import moondust_layers, settle_layer
from tilewright.formats.moondust.legacy import auto_fill, legacy_layers
from tilewright.formats.moondust.records import Background, Pixel
from tilewright.formats.moondust.smbx2 import settle_smbx2_layer, smbx2_layers


def build(entry: Entry, folders: Folders) -> Background:
    """Also fills in those of the entry's defaults that depend on other keys or on its pictures."""
    header = entry.header
    if entry.dialect == "smbx2":
        for layer in entry.layers:
            settle_smbx2_layer(layer)
        layers = smbx2_layers(entry.layers, folders)
    else:
        focus = header["focus"]
        for layer in entry.layers:
            settle_layer(layer, focus)
        layers = legacy_layers(header, folders) if entry.is_legacy else moondust_layers(entry.layers, focus, folders)
    warn_of_idle_keys(entry)
    fill: int | Pixel = 0
    if header["fill-color"] != "auto":
        fill = int(header["fill-color"][1:], 16)
    elif entry.is_legacy:
        fill = auto_fill(header, layers)
    is_tiled = entry.is_legacy and header["tiled-in-editor"]
    return Background(header["name"], entry.dialect, entry.is_legacy, fill, tuple(layers), is_tiled)
