"""The systems. A module here that defines `SYSTEM` is all that a new one needs."""

from importlib import import_module
from pkgutil import iter_modules

from grader.lms.system import System

SYSTEMS: list[System] = [import_module(f"{__name__}.{module.name}").SYSTEM for module in iter_modules(__path__)]
EXPORTS = {target: export for system in SYSTEMS for target, export in system.exports.items()}
