"""The libraries that only some sweeps need."""

from tilewright.project.extras import how_to_install, is_installed
from tilewright.timeline.sweeps.plan import SweepError

_EXTRAS = {"plot": ("matplotlib", "--plot needs matplotlib"), "cluster": ("distributed", "--scheduler needs Dask")}


def require_extra(extra: str) -> None:
    module, need = _EXTRAS[extra]
    if not is_installed(module):
        raise SweepError(f"{need}, which is not installed; {how_to_install(extra)}")
