"""The window, input devices and sound."""

import tilewright.paint  # noqa: F401 - it must quieten pygame before anything here imports that
