"""Print exact requirements: `pins.py lowest`, or `pins.py 3.15` for the pins on that Python."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

TEST_TOOLS = ("hypothesis", "jsonschema", "pyte", "pytest", "pytest-xdist")


def pinned():
    return map(Requirement, Path("constraints.txt").read_text(encoding="utf-8").splitlines())


def lowest():
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    for need in map(Requirement, project["dependencies"]):
        (bound,) = (each for each in need.specifier if each.operator in (">=", "=="))
        yield f"{need.name}=={bound.version}"
    yield from (str(pin) for pin in pinned() if pin.name in TEST_TOOLS)


def on_python(version):
    # pip judges markers by the Python that runs it, whatever its --python-version says.
    for pin in pinned():
        if pin.marker is None or pin.marker.evaluate({"python_version": version}):
            yield f"{pin.name}{pin.specifier}"


print(*(lowest() if sys.argv[1] == "lowest" else on_python(sys.argv[1])), sep="\n")
