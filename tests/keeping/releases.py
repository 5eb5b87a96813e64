"""The home folder that a release left in `fixtures/`, and what that release showed of it."""

import json
import tarfile
from pathlib import Path

from game.replay import recording
from game.saves.storage.home import slug
from tests.keeping.fixtures.homes import is_recording


class Release:
    def __init__(self, version):
        with tarfile.open(Path(__file__).parent / "fixtures" / f"home-{version}.tar.xz") as archive:
            self.files = {member.name: archive.extractfile(member).read() for member in archive}
        self.facts = json.loads(self.files.pop("facts.json"))

    def unpack(self, home, name=None):
        """The whole home, or one active run of it, whose folder is returned."""
        for path, data in self.files.items():
            if name is None or path.partition("-")[2].partition("/")[0] == slug(name):
                target = home / path
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(recording.packed(data) if is_recording(path) else data)
        return target.parent


def assert_holds(run, facts):
    view = run.view()
    assert (view.turn, view.depth) == (facts["turn"], facts["depth"])
    assert (view.choice and view.choice.key) == facts["choice"]
    assert (view.draft and dict(view.draft.points)) == facts["draft"]
    if "title" not in facts:
        assert view.scene is None
        return
    scene, hero = view.scene, view.scene.hero
    assert [hero.title, hero.level, list(hero.at), hero.gold, hero.food_hours] == [
        facts[key] for key in ("title", "level", "at", "gold", "food")
    ]
    assert (hero.budget and hero.budget.steps) == facts["steps"]
    assert [[each.value, each.maximum] for each in hero.meters] == facts["meters"]
    assert [each.name for each in hero.statuses] == facts["statuses"]
    assert sorted([each.name, each.count, each.worn] for each in scene.pack) == sorted(
        facts["pack"]
    )
    assert sorted(each.command.power for each in run.powers()) == sorted(set(facts["powers"]))
    creatures = [[each.name, each.attitude, list(each.at)] for each in scene.creatures]
    assert sorted(creatures) == sorted(facts["creatures"])
    assert sorted([each.name, list(each.at)] for each in scene.things) == sorted(facts["things"])
    assert [[x, y, scene.map.terrain((x, y)).name] for x, y, _ in facts["ground"]] == facts[
        "ground"
    ]
    assert sorted(map(list, scene.map.threatened)) == facts["marked"]
    assert [line.value for line in run.sheet()[0].lines] == facts["attributes"]
