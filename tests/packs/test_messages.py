import pytest

from tests.packs.writing import loaded, pack, problems

RAT = '[monster.x]\nextends = "rat"\n'
VAULT = '[vault.v]\nname = "v"\nmap = """\n{}\n"""\n'


@pytest.mark.parametrize(
    ("toml", "line", "told"),
    [
        (RAT + "levle = 2", 3, "unknown key 'levle'. Did you mean 'level'?"),
        (RAT + 'level = "2"', 3, "level: should be a whole number, without quotes"),
        (RAT + "level = 99", 3, "less than or equal to 30"),
        (RAT + 'color = "gren"', 3, "Did you mean 'green'?"),
        (RAT + 'glyph = "鼠"', 3, "one cell wide"),
        (RAT + 'name = "\\u001b[2J"', 3, "control characters"),
        (RAT + 'role = "solder"', 3, "there is no role 'solder'. Did you mean 'soldier'?"),
        (RAT + 'tactics = ["pak"]', 3, "Did you mean 'pack'?"),
        (RAT + "bonus = { dx = 1 }", 3, "Did you mean 'dex'?"),
        (RAT + "\n[monster.x.mugen]\nhelth = 9", 5, "Did you mean 'health'?"),
        (RAT + "mugen.health = \"__import__('os')\"", 3, "is not a formula"),
        (RAT + 'mugen.health = "9/level"', 3, "divides by zero"),
        (RAT + 'on_hit = [{ do = "damage", dice = "2x6" }]', 3, "write them like 2d6+1"),
        (RAT + 'on_hit = [{ do = "damage", dice = "9999d6" }]', 3, "1 to 100 dice"),
        (RAT + 'on_hit = [{ do = "dammage" }]', 3, "Did you mean 'damage'?"),
        (RAT + 'on_hit = [{ do = "push", tile = 1, tiles = 1 }]', 3, "Did you mean 'tiles'?"),
        (
            RAT + 'on_hit = [\n  { do = "split" },\n  { do = "push", tiles = "x" },\n]',
            5,
            "no term or variable 'x'",
        ),
        (RAT + 'attack = {\n  verb = "nip",\n  range = "x",\n}', 5, "a whole number"),
        (RAT + 'spells = ["reap"]', 3, "is in the pack 'mugen'; add that to requires"),
        (RAT + 'traits.remove = ["venom"]', 3, "cannot remove 'venom'"),
        (RAT + "name = “x”", 3, "curly quotes"),
        (RAT + "level =\u00a02", 3, "no-break"),
        (RAT + "color = red", 3, 'write "red" in quotes'),
        (RAT + "thinks = True", 3, "write true in lower case"),
        (RAT + "name = [", 3, "not valid TOML"),
        ('\n[monster.x]\nglyph = "x"\nlevel = 1', 2, "'role' is missing"),
        (RAT + "level = 1\nLevel = 2", 4, "written twice"),
        (
            RAT
            + '[[monster.x.on_hit]]\ndo = "split"\n[[monster.x.on_hit]]\ndo = "push"\ntiles = ""',
            7,
            "a number or a name is missing",
        ),
        ("[monstr.x]", 1, "Did you mean 'monster'?"),
        ('[[monster]]\nname = "x"', 1, "an entry starts with a line like [monster.some_id]"),
        ("[patch.monster.gobiln]", 1, "Did you mean 'goblin'?"),
        (VAULT.format("###\n#\t.#\n#+#"), 3, "row 2 has a tab"),
        (VAULT.format("###\n#.#\n###"), 1, "sealed"),
        (VAULT.format("#####\n#.#.#\n#+###"), 3, "nothing leads to row 2, column 4"),
        (VAULT.format("###\n#x#\n#+#"), 1, "the legend does not explain"),
        ('[spell.s]\nextends = "spark"\nschool = "personal"', 1, "nobody can obtain this spell"),
        (
            '[item.i]\nextends = "scrap"\nfrequency = 0\n[deed.d]\noffered = "self"\nneeds = { i = 1 }',
            6,
            "nobody can use this recipe",
        ),
        ('[floor.f]\nregion = "cellars"\ndepth = 14', 3, "no floor has depth 13"),
        ("\n\nx = " + "[" * 5000, 1, "nest at most 16 deep"),
        ("#" * 1_000_001, 1, "at most 1,000,000 bytes"),
        ('[trait.x]\n\nname = "é"'.encode("cp1252"), 3, "not UTF-8"),
        (RAT.encode("utf-16"), 1, "not UTF-8"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_told_with_its_file_and_line(tmp_path, toml, line, told):
    toml = toml if isinstance(toml, bytes) else toml.encode()
    (message,) = problems(pack(tmp_path, toml))
    assert message.startswith(f"mod/a.toml:{line}: ") and told in message


def test_every_problem_comes_in_one_pass(tmp_path):
    folder = pack(tmp_path, RAT + 'levle = 2\nglyph = "xx"\n' + VAULT.format("#####\n#.#.#\n#+###"))
    (folder / "b.toml").write_text("[broken")
    assert sorted(message.split(": ")[0] for message in problems(folder)) == [
        "mod/a.toml:3",
        "mod/a.toml:4",
        "mod/a.toml:7",
        "mod/b.toml:1",
    ]


def test_a_long_chain_of_extends_is_refused_in_either_order(tmp_path):
    for step in (1, -1):
        toml = "".join(
            f'[trait.t{500 + n * step}]\nextends = "t{500 + (n + 1) * step}"\n' for n in range(40)
        )
        assert (
            "at most 32 deep" in problems(pack(tmp_path, toml + f"[trait.t{500 + 40 * step}]"))[0]
        )


def test_a_link_out_of_the_pack_is_not_followed(tmp_path):
    folder = pack(tmp_path, "")
    (tmp_path / "secret.toml").write_text("password = 1")
    (folder / "b.toml").symlink_to(tmp_path / "secret.toml")
    assert problems(folder) == [
        "mod/b.toml:1: this is a link out of the pack's folder, or not a plain file"
    ]


def test_a_pack_as_people_save_it_loads_like_a_clean_one(tmp_path):
    text = '[monster."żaba"]\nextends = "{}"\nname = "żaba 蛙"\ncolor = "{}"\nrole = "{}"\n'
    text += 'on_hit = [{{ do = "{}", dice = "{}", type = "{}" }}]\n' + VAULT.format("###\n#.#\n#+#")
    clean = pack(tmp_path / "one", text.format("rat", "red", "brute", "damage", "2d6+1", "fire"))
    typed = text.format("Rat", "RED", "Brute", "Damage", "2D6 + 1", "Fire").replace("ż", "z\u0307")
    typed = typed.replace("[monster", "[Monster").replace("color =", "Color =")
    messy = pack(tmp_path / "my mods", b"\xef\xbb\xbf\r\n" + typed.replace("\n", "\r\n").encode())
    for litter in (".DS_Store", "._a.toml", "a.toml~", ".#a.toml", "Thumbs.db", "__MACOSX/a.toml"):
        (messy / litter).parent.mkdir(exist_ok=True)
        (messy / litter).write_bytes(b"\xff\0")
    (messy / "mod.toml").rename(messy / "Mod.TOML")
    assert loaded(messy).dump() == loaded(clean).dump()


def test_a_file_that_notepad_renamed_is_named_as_the_cause(tmp_path):
    folder = pack(tmp_path, "")
    for name in ("a.toml", "mod.toml"):
        (folder / name).rename(folder / f"{name}.txt")
        assert (
            f"mod/{name}.txt:1: this is not read, because its name ends in .txt"
            in problems(folder)[-1]
        )
