"""`everdelve builds`."""

from argparse import Namespace

from game.cli.common import chosen_content, print_json, print_table
from game.packs.content import bare
from game.play.heroes import find_build
from game.rules.builds import builds_of
from game.rules.registry import RULESETS


def main(options: Namespace) -> int:
    content = chosen_content(options)
    wanted = options.hero_class and find_build(content, None, options.hero_class, {}).class_id
    rows = [
        {
            "id": bare(build.id),
            "class": bare(class_id),
            "rules": rules,
            "description": build.description,
        }
        for rules, kind in RULESETS.items()
        for class_id in kind.classes(content)
        if not wanted or class_id == wanted
        for build in builds_of(content, class_id)
    ]
    if options.json:
        print_json(rows)
    elif rows:
        print_table([[key.title() for key in rows[0]], *(list(row.values()) for row in rows)])
    else:
        print("There are no builds for that class: it is played one way.")
    return 0
