import shutil
import subprocess
import sys

import pytest

from game.cli.parser import SHELLS
from tests.running import cli

TYPED = {
    "se": ["seeds"],
    "replay ver": ["verify"],
    "seeds --fi": ["--find"],
    "new --class arc": ["arcanist"],
    "new --rules m": ["mugen"],
    "simulate --bot reck": ["reckless"],
    "replay watch my.r": ["my.replay"],
}


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_flags_ids_and_files(tmp_path, capsys):
    for name in ("my.replay", "my.py"):
        (tmp_path / name).touch()
    script = cli(capsys, "completion", "bash")[1]
    for line in TYPED:
        script += f"""
COMP_WORDS=(everdelve {line}); COMP_CWORD={len(line.split())}
_shtab_everdelve; echo "${{COMPREPLY[@]}}"
"""
    done = subprocess.run(["bash"], input=script, text=True, capture_output=True, cwd=tmp_path)
    assert [line.split() for line in done.stdout.splitlines()] == list(TYPED.values())


@pytest.mark.parametrize("shell", SHELLS)
def test_each_shell_gets_a_script(shell, capsys):
    status, script, _ = cli(capsys, "completion", shell)
    assert status == 0 and "arcanist" in script and "main-road" in script


def test_launching_imports_neither_library():
    code = "import sys, game.cli.main, game.cli.play; print({'shtab', 'plotille'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
