import textwrap

import pytest

from game.modding.library import load_packs
from game.packs.problems import PackError


def pack(parent, toml, name="mod", requires=("core",)):
    folder = parent / name
    folder.mkdir(parents=True, exist_ok=True)
    needs = ", ".join(f'"{each}"' for each in requires)
    (folder / "mod.toml").write_text(
        f'id = "{name}"\nname = "A mod"\nversion = "1"\nrequires = [{needs}]\n'
    )
    (folder / "a.toml").write_bytes(
        toml if isinstance(toml, bytes) else textwrap.dedent(toml).lstrip("\n").encode()
    )
    return folder


def loaded(*folders):
    return load_packs(folders).content


def problems(*folders):
    """Each as FILE:LINE: message, without the folders above the pack."""
    with pytest.raises(PackError) as caught:
        load_packs(folders)
    return str(caught.value).replace(f"{folders[0].parent}/", "").split("\n")
