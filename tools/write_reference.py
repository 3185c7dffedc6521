"""Writes docs/components.md from the declarations, and adds to docs/public.md."""

from pathlib import Path

from tilewright.project.reference import built_in_page
from tools import write_surface

PAGE = Path(__file__).parent.parent / "docs" / "components.md"


def reference() -> str:
    return built_in_page("<!-- `./dev docs` writes this page from the declarations. Edit those instead. -->")


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
    write_surface.write()
