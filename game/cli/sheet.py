"""`everdelve sheet`."""

from argparse import Namespace

from game.cli.common import chosen_build, print_json, print_table
from game.play.heroes import bare_sheet


def main(options: Namespace) -> int:
    content, build = chosen_build(options)
    sheet = bare_sheet(content, build, options.level, options.skill)
    if options.json:
        print_json(sheet)
        return 0
    print(f"Level {sheet['level']} {sheet['class']} under {sheet['rules'].title()}, with no gear")
    for part in ("attributes", "derived", "skills"):
        rows = [(f"  {key}", value) for key, value in sheet[part].items()]
        if part == "skills":
            rows = [(key, value) for key, value in rows if value]
        if rows:
            print(f"\n{part.title()}")
            print_table(rows)
    return 0
