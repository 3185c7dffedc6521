"""The World and what it is made of. Knows no particular component and no file format."""

from tilewright.core.kernels import obey_environment

obey_environment()
