import pytest
import tomli

from game.core import paths
from game.packs.lines import key_lines
from tests.packs.writing import pack, problems

NEST = 'nest = [\n\t[\n\t\t["a"],\n\t\t[1, 2, [3]]\n\t]\n]\n'
AWKWARD = '''\
a = """
[x]
b = \\""" ""
""""
c = \'\'\'
[[x]] # \\\'\'\'
d = [ # [x]
  ["x"]
  , { e = 1979-05-27 07:32:00, "f.=]" = 1.5 },
  [],
]
[ x . 'y z' ] # b = 1
b = "#["
[[x.list]]
[[x.list]]
g.h = {
  i = 1,
}
[[x.list.inner]]
"\\u00e9" = ''
'''


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(each, (*path, key))


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("c",), 5),
        (("d",), 7),
        (("d", 0, 0), 8),
        (("d", 1, "f.=]"), 9),
        (("d", 2), 10),
        (("x",), 12),
        (("x", "y z", "b"), 13),
        (("x", "list", 1), 15),
        (("x", "list", 1, "g", "h", "i"), 17),
        (("x", "list", 1, "inner", 0, "é"), 20),
    ],
)
def test_nothing_inside_a_value_or_a_comment_is_taken_for_a_key(keys, line):
    assert key_lines(AWKWARD)[keys] == line


def test_the_keys_found_are_exactly_those_that_toml_has():
    shipped = (file.read_text(encoding="utf-8") for file in paths.CONTENT.rglob("*.toml"))
    for text in (AWKWARD, NEST, *shipped):
        assert set(key_lines(text)) == set(paths_in(tomli.loads(text)))


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_line_of_a_list_that_looks_like_a_heading_is_not_one(tmp_path, start, end):
    text = start + (NEST + "later = 1").replace("\n", end)
    told = problems(pack(tmp_path, text.encode()))
    assert [line.split(": ")[0] for line in told] == ["mod/a.toml:1", "mod/a.toml:7"]
