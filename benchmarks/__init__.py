"""Workloads, each timed beside its peers. docs/speed.md has the method and the figures."""

import tilewright.paint  # noqa: F401 - it must quieten pygame before a peer imports that
