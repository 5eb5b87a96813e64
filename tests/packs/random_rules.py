"""Packs of random triggers that load: any event, on any bearer, with any effects and terms."""

import json

from game.engine.effects.catalogue import EFFECTS
from game.engine.pack_format import FORMAT
from game.engine.queries.events import BY_NAME
from game.engine.queries.terms import TERMS

# What these name is in tests/packs/everything, in core, or in `random_pack`.
WORDS = {
    "status": ["glowing", "marked", "poisoned", "confused"],
    "item": ["ore", "girdle", "rod_of_roaring", "trinket", "blade"],
    "monster": ["hydra", "newt_king", "smith", "beast", "goblin"],
    "tag": ["scaly", "blessed"],
    "trait": ["thorny", "quirk"],
    "perk": ["zeal", "knack"],
    "spell": ["smite", "jinx"],
    "ability": ["roar", "trick"],
    "faction": ["guild"],
    "terrain": ["water", "mire", "web"],
    "mark": ["pit"],
    "category": ["rod", "potion"],
    "floor": ["annex", "two"],
    "region": ["cellars"],
    "feature": ["lever", "idol"],
    "exit": ["gate", "hatch"],
    "class": ["fighter"],
    "conduct": ["dry", "vow"],
    "quest": ["errand"],
    "stage": ["asked", "lost", "paid"],
    "damage_type": ["fire", "holy", "slash"],
    "deed": ["pull", "rite"],
    "variable": ["score", "alarm", "heads", "stored", "pulls"],
    **{key: list(FORMAT.words[key]) for key in ("flag", "mood", "cause", "ruleset", "family")},
    "slot": ["hand", "shield"],
    "ancient": ["oruun"],
    "difficulty": ["standard", "harsh"],
    "stake": ["east_dyke", "west_dyke", "candle_row"],
    "ending": ["escaped"],
}
SUBJECTS = ["", "", "self.", "target.", "other.", "hero."]
# Any other event comes seldom in a short game.
COMMON_EVENTS = ["turn", "moved", "damaged", "hit", "was_hit", "died", "dying", "status_started"]
# These would cut most games short.
COMPOUNDS = ("group", "one_of", "roll")
RARE_EFFECTS = ("end", "slay", "travel")


class Writer:
    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice

    def often(self, percent):
        return self.chance.randrange(100) < percent

    def word(self, kind):
        return self.pick(WORDS[kind])

    def variable(self):
        return self.pick([*SUBJECTS, "item."]) + self.word("variable")

    def term(self):
        (about, name), kind = self.pick(list(TERMS.items()))
        subject = {"creature": self.pick(SUBJECTS), "item": "item."}.get(about, "")
        return subject + name + (f"({', '.join(map(self.word, kind.takes))})" if kind.takes else "")

    def formula(self, depth=2):
        if not depth or self.often(35):
            number = str(self.pick([0, 1, 2, 5, 50, 10**17]))
            return self.pick([self.term(), self.term(), self.variable(), number])
        signs = ["+", "-", "*", "/", "%", "<", ">=", "==", "!=", "and", "or", "or"]
        forms = ["not {}", "-({})", "abs({})", "max({}, {})", "min({}, {})", "{} if {} else {}"]
        form = self.pick([*forms, *(f"{{}} {sign} {{}}" for sign in signs)])
        return f"({form.format(*(self.formula(depth - 1) for _ in range(3)))})"

    def amount(self, usual=2):
        return self.formula(1) if self.often(50) else usual

    def roll(self):
        return self.pick(["1d4", self.formula(1), f"({self.term()})d4 - {self.formula(0)}"])

    def text(self):
        return f"{{{self.pick(['self', 'target', 'other', 'hero', 'item'])}}} {{{self.formula(1)}}}"

    def own_keys(self, do, depth):
        word, amount, pick = self.word, self.amount, self.pick
        if do in ("group", "one_of"):
            has_two_ways = do == "group" and self.often(50)
            other = {"if": self.formula(), "otherwise": self.effects(depth - 1)}
            return {"effects": self.effects(depth - 1), **(other if has_two_ways else {})}
        if do == "roll":
            branch = pick(["failure", "critical"])
            parts = {key: self.effects(depth - 1) for key in ("effects", branch)}
            return {"task": "force", "difficulty": amount(), **parts}
        summoned = {
            "monster": word("monster"),
            "count": amount(1),
            "turns": amount(9),
            "side": pick(["user", "hostile", "freed", "own"]),
            "real": self.often(30),
        }
        belongings = pick([{}, {"all": True}, {"item": word("item")}])
        return {
            "damage": {"dice": self.roll(), "type": word("damage_type"), "drain": pick([0, 50])},
            "heal": pick([{"dice": self.roll()}, {"share": amount()}]),
            "restore": {"share": amount()},
            "strike": {"bonus": amount(), "ranged": self.often(30)},
            "status": {"status": word("status"), "turns": amount()},
            "push": {"tiles": amount()},
            "blink": {"tiles": amount()},
            "send": {"to": "pit"},
            "terrain": {"into": word("terrain"), "turns": amount(), "radius": amount(0)},
            "place": {"feature": word("feature")},
            "become": {"feature": word("feature")},
            "drop": {"item": word("item"), "count": amount()},
            "give": {"item": word("item"), "count": amount()},
            "noise": {"radius": amount()},
            "summon": summoned,
            "raise": summoned,
            "sway": {"to": pick(["yield", "join", "forget", "anger"])},
            "transform": {"into": pick([[], [word("monster")]]), "whole": self.often(50)},
            "vanish": {"with_goods": self.often(50)},
            "reveal": {"what": pick(["map", "items", "secrets"])},
            "train": {"attribute": "attack"},
            "teach": pick([{"perk": word("perk")}, {"spell": word("spell")}]),
            "experience": {"amount": amount()},
            "loot": {"count": amount()},
            "feed": {"hours": amount(-2)},
            "take": {"gold": self.roll(), "items": self.often(50)},
            "imbue": {"property": "odd"},
            "recharge": {"by": amount(), **belongings},
            "curse": belongings,
            "cleanse": belongings,
            "consume": {"count": amount(1), **belongings},
            "gold": {"by": amount()},
            "say": {"text": self.text(), "always": self.often(50)},
            "set": {"variable": self.variable(), pick(["to", "add"]): self.roll()},
            "quest": {"quest": "errand", "stage": word("stage")},
            "standing": {"faction": "guild", "by": amount(-2)},
            "open": {"exit": word("exit"), "here": self.often(50)},
            "choose": {"pool": "manoeuvres"},
            "withdraw": {"tiles": pick([1, 3])},
            "close": {"exit": word("exit")},
            "travel": pick([{}, {"to": word("floor")}]),
            "crack": {"rock": "split_rock", "roof": "split_roof", "count": amount(1)},
            "shift": {"rock": "split_rock", "roof": "split_roof", "fill": "rockfall"},
            "pay": {"gold": amount()},
            "shore": pick([{}, {"stake": word("stake")}]),
            "fall": pick([{}, {"stake": word("stake")}]),
            "reprieve": {"percent": amount(-200)},
            "end": {"ending": pick(["escaped", "overrun"])},
        }.get(do, {})

    def effect(self, depth, barred):
        while True:
            do = self.pick([*EFFECTS, "damage", "status", "set", "group"])
            is_too_deep = not depth and do in COMPOUNDS
            if not (do in barred or is_too_deep or (do in RARE_EFFECTS and self.often(70))):
                break
        shared = {
            "on": self.pick(["self", "other", "hero"]),
            "at": self.pick(["self", "target", "other", "hero", "everywhere", "pit"]),
            "within": self.pick([1, 3]),
            "if": self.formula(),
            "times": self.amount(),
            "chance": 50,
        }
        if do not in COMPOUNDS:
            shared |= {"save": "will", "only": ["scaly"]}
        chosen = {key: value for key, value in shared.items() if self.often(15)}
        return {"do": do, **chosen, **self.own_keys(do, depth)}

    def effects(self, depth=1, barred=()):
        return [self.effect(depth, barred) for _ in range(self.pick([1, 2, 3]))]

    def watch(self):
        watch = {"if": self.formula()} if self.often(40) else {}
        if self.often(80):
            watch["when"] = [self.pick(COMMON_EVENTS), *self.chance.sample(list(BY_NAME), 3)]
            del watch["when"][: self.pick([0, 1])]
            if self.often(40):
                watch["of"] = self.pick(["self", "hero", "anyone"])
        return watch

    def trigger(self):
        trigger = {**self.watch(), "effects": self.effects(), "times": self.pick([0, 0, 3])}
        if "when" not in trigger and self.often(50):
            return {**trigger, "every": self.pick([1, 4])}
        if self.often(25):
            trigger |= {"after": self.formula(0) if self.often(30) else 2, "countdown": "soon"}
            trigger |= {"unless": self.formula()} if self.often(30) else {}
        return {**trigger, "cooldown": self.pick([0, 0, 3])}

    def triggers(self):
        return {"triggers": [self.trigger() for _ in range(2)]}

    def grants(self):
        short = self.pick(["on_hit", "when_hit", "on_kill", "on_death", "each_turn"])
        scaling = [{"percent": self.amount(150), "if": self.formula()}]
        return {
            **self.triggers(),
            short: self.effects(),
            self.pick(["deals", "takes"]): scaling,
            "keeps": [{"status": self.word("status"), "if": self.formula()}][: self.pick([0, 1])],
        }

    def power(self):
        shape = self.pick(["self", "touch", "bolt", "beam", "cone", "burst"])
        condition = {"if": self.formula()} if self.often(30) else {}
        return {"shape": shape, "range": 4, "radius": 1, "effects": self.effects(), **condition}

    def deed(self, **keys):
        # A trade is refused outside a deed that picks for it.
        success = self.effects(barred=("buy", "sell", "pilfer"))
        picks = {"picks": "carried"} if self.often(30) else {}
        return {"retry": True, "success": success, **picks, **keys}


def _toml(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def random_pack(chance):
    """The text of one more file for tests/packs/everything."""
    write, thing = Writer(chance), {"glyph": "*", "category": "rod"}
    beast = {"glyph": "b", "level": 3, "role": "brute", "traits": ["quirk"], "tags": ["scaly"]}
    blade = {"slot": "hand", "weapon": {"family": "blade", "dice": "1d6"}}
    stage = {"text": write.text(), "until": write.formula(), "effects": write.effects()}
    entries = {
        "monster.beast": {**beast, "abilities": ["trick"], "deeds": ["chat"], **write.grants()},
        "trait.quirk": write.grants(),
        "status.marked": write.grants(),
        "perk.knack": {"abilities": ["trick"], **write.grants()},
        "property.odd": {"slots": ["hand"], **write.grants()},
        "item.blade": {**thing, **blade, **write.grants()},
        "item.trinket": {**thing, "splash": 1, "effects": write.effects(), **write.grants()},
        "spell.jinx": {"school": "evocation", "level": 1, **write.power()},
        "ability.trick": write.power(),
        "terrain.mire": {"glyph": "~", "effects": write.effects()},
        "feature.idol": {"glyph": "&", "deeds": ["chat"], "trigger": write.effects()}
        | write.triggers(),
        "deed.rite": write.deed(offered="self"),
        "deed.chat": write.deed(range=5, replies=["answer"]),
        "deed.answer": write.deed(**{"if": write.formula()}),
        "rule.one": write.trigger(),
        "rule.two": write.trigger(),
        "conduct.vow": {"broken_by": [write.watch()]},
        "quest.whim": {"begins": write.formula(), "stage": {"a": stage, "b": {"text": "End."}}},
        "patch.region.cellars": write.triggers(),
        "patch.floor.two": write.triggers(),
    }
    return "".join(
        f"[{name}]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in entry.items())
        for name, entry in entries.items()
    )
