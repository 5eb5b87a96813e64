"""Keeping tcod from importing what the game never uses."""

import sys
from importlib.util import find_spec, module_from_spec


def put_off_most_of_tcod() -> None:
    """Its `__init__` imports windows, events and sound. Now it runs only if a name needs it."""
    spec = None if "tcod" in sys.modules else find_spec("tcod")
    if spec is None or spec.loader is None:
        return
    package, loader = module_from_spec(spec), spec.loader

    def load_the_rest(name: str) -> object:
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = load_the_rest
    sys.modules["tcod"] = package
