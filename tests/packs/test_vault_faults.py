"""What is said of vaults, drawn floors and machines that could not work."""

import pytest

from tests.engine.drawn import ENDS, EXAMPLES, MAP, SURE, box, vault
from tests.packs.writing import loaded, pack, problems

CELL = "###/#x#/#+#"
HALVES = "###########/#@...x...>#/#....#....#/#....x....#/###########"
OPENER = '[rule.r]\nwhen = "hour"\neffects = [{{ {} }}]\n'
START = "legend.x = { start = true }"
PAIR = '[machine.m]\nparts = [{ vault = "v" }, { vault = "v" }]\n'


def cell(stamp):
    return vault(CELL, f"legend.x = {{ {stamp} }}")


def halves(stamp):
    return vault(HALVES, f"{ENDS}legend.x = {{ {stamp} }}") + MAP


FAULTS = [
    (vault(box(81, 5)), 2, "at most 80 wide and 36 high, and this is 81 by 5"),
    (vault(box(78, 34)), 2, "leaves too little floor outside"),
    (vault(["#+" + "#" * 78, *box(80, 9)[1:]]), 2, "leaves too little floor outside"),
    (vault(" ###/#...#/ ###"), 1, "sealed"),
    (cell("exactly = 2"), 1, "exactly = 2, but the map has 1"),
    (cell("count = 2"), 7, "`count` needs"),
    (cell("roams = true"), 7, "need `monster` or `role`"),
    (cell("together = true"), 7, "`together` needs"),
    (cell('otherwise = { mark = "m" }'), 7, "`otherwise` needs"),
    (cell('terrain = "water", ground = "wall"'), 7, "not both"),
    (cell("one_of = [{ wieght = 2 }]"), 7, "Did you mean 'weight'?"),
    (cell("goal = true, chance = 50"), 7, "always there"),
    (cell("goal = true, start = true"), 7, "a tile each"),
    (cell('start = true, monster = "rat"'), 2, "has a monster on it"),
    (cell('goal = true, feature = "snare"'), 2, "needs harmless ground"),
    (cell('exit = "two"'), 7, "no floor has the exit two"),
    (cell('loot = "any", one_of = [{}, { ground = "wall" }]'), 2, "cannot hold it"),
    (vault(box(12, 12, "x"), 'legend.x = { loot = "any", count = 99 }'), 16, "9,900 items"),
    (vault("####/#xx#/#+##", START), 1, "two starts"),
    (vault("####/#xy#/#+##", START + "\nlegend.y = { start = true }"), 1, "two starts"),
    (
        vault(
            "###/#k#/#x#",
            'legend.k = { item = "dagger" }\nlegend.x = { ground = "wall", chance = 5 }',
        ),
        2,
        "some rolls of the stamps seal off what is at row 2, column 2",
    ),
    (halves('terrain = "bars"'), 2, "no way leads from the start to the goal at row 2, column 10"),
    (halves('ground = "wall", chance = 5'), 2, "with some rolls of the stamps"),
    (halves('ground = "wall", exactly = 2'), 2, "no way leads"),
    (halves('ground = "wall", if = "depth > 1"'), 2, "no way leads"),
    (halves('feature = "f"') + '[feature.f]\nglyph = "0"\nblocks = true', 2, "a feature blocks"),
    (
        halves('terrain = "bars", mark = "m"')
        + OPENER.format('do = "terrain", into = "grass", at = "m"'),
        2,
        "no way leads",
    ),
    (halves("") + 'exits = ["three"]', 2, 'needs a stamp with exit = "three"'),
    (halves('exit = "three", exactly = 1'), 9, "the floor one lacks the exit three"),
    (halves("").replace("goal = true", ""), 2, "goal = true and no `exit`, for its stairs"),
    (halves("").replace("start = true", ""), 2, "needs a start"),
    (halves("").replace("[vault.v]", '[vault.v]\nif = "depth > 1"'), 2, "always used"),
    (halves("") + 'sure_vaults = ["v"]', 14, "has no other vaults"),
    (halves("") + SURE.replace("one", "two"), 1, "cannot be a room of two"),
    (halves("") + PAIR, 15, "cannot be a part"),
    (vault("####/#@>#/####", ENDS) + MAP, 2, "at least 9 tiles"),
    (vault(["#@>" + "." * 77, *box(80, 35)[1:]], ENDS) + MAP, 2, "outer wall"),
    (vault(CELL, START) + PAIR, 9, "two starts"),
    (vault(CELL, START) + SURE.replace('"v"', '"v", "v"'), 1, "two starts"),
    (vault(box(50, 20)) + SURE.replace('"v"', '"v", "v"'), 1, "no room for them all"),
    (cell("") + PAIR + "apart = 70", 10, "no floor has room for these parts, 70 tiles apart"),
    (cell("") + "[machine.m]\nparts = [{ chance = 5 }]", 9, "either `vault` or `one_of`"),
    (
        vault("###/#x#/#L#", START + '\nlegend.L = { terrain = "locked_door" }')
        + '[machine.m]\nparts = [{ vault = "v" }]',
        10,
        "needs a safe way out",
    ),
    (cell("") + PAIR + '[patch.floor.one]\nsure_machines = ["m", "m"]', 11, "each machine once"),
    ('[patch.floor.one]\nsure_machines = ["m"]', 2, "there is no machine 'm'"),
]


@pytest.mark.parametrize(("toml", "line", "words"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_named_and_located(tmp_path, toml, line, words):
    found = problems(pack(tmp_path, toml))
    assert any(each.startswith(f"mod/a.toml:{line}: ") and words in each for each in found), found


@pytest.mark.parametrize(
    "toml",
    [
        EXAMPLES,
        halves('terrain = "locked_door"'),
        halves('terrain = "secret_door"'),
        halves('ground = "wall", exactly = 1'),
        halves('ground = "door", exactly = 1, otherwise = { ground = "wall" }'),
        halves('terrain = "bars", mark = "m"')
        + OPENER.format('do = "terrain", into = "grass", over = ["bars"], at = "m"'),
        halves('ground = "wall"').replace("goal = true", 'goal = true, mark = "m"')
        + OPENER.format('do = "send", to = "m"'),
        vault(
            "###/#$#/#x#",
            'legend."$" = { loot = "any" }\nlegend.x = { ground = "wall", chance = 5 }',
        ),
    ],
    ids=["the page", "lock", "secret", "one wall", "one door", "effect", "sending", "closet"],
)
def test_what_can_work_loads(tmp_path, toml):
    assert "mod" in loaded(pack(tmp_path, toml)).mods


def test_a_mistake_in_a_floor_is_not_blamed_on_its_map(tmp_path):
    assert len(problems(pack(tmp_path, halves("") + "bos = true"))) == 1


@pytest.mark.parametrize("line", ["{}\r\n", "{}  \n", "{}\t\r\n", "\t{}\n", "    {}\n"])
def test_line_ends_indents_and_trailing_blanks_change_nothing(tmp_path, line):
    rows = ["  ###", " ##.##", "#....+", " #####"]
    toml = '[vault.v]\nmap = """\n' + "".join(map(line.format, ["", *rows, ""])) + '"""'
    assert loaded(pack(tmp_path, toml.encode())).vaults["mod:v"].map == "\n".join(rows)
