"""What gear, statuses, traits, perks and powers do, in words made from their data."""

from game.core.ecs import Entity
from game.core.text import capital, counted, listed, percent
from game.engine.effects.activation import sample
from game.engine.effects.lists import live
from game.engine.sim import Sim
from game.packs.schemas.base import Flag, Grants
from game.packs.schemas.creatures import Status
from game.packs.schemas.powers import Ability, Power, Spell
from game.world.run import HERO

FLAGS: dict[Flag, str] = {
    "helpless": "cannot act or defend",
    "stunned": "cannot act",
    "encased": "can do nothing but struggle",
    "immobile": "cannot move",
    "blind": "sees only what is beside it",
    "silenced": "cannot cast spells",
    "confused": "often stumbles instead of acting",
    "afraid": "will not go nearer its foe",
    "charmed": "takes its charmer's side",
    "invisible": "seen only from beside it",
    "flying": "flies over traps and bad ground",
    "sneaks": "unseen until noticed",
    "lure": "draws foes' attacks",
    "senses": "senses creatures through walls",
    "true_sight": "sees the hidden and the invisible",
    "steadfast": "cannot be pushed or pulled",
}
_SHARED_STATS = {"speed": "% speed", "sight": " sight", "price": "% prices"}
_ENDINGS = {"damage": "on taking damage", "attack": "on attacking", "move": "on moving"}
_WHOM = {"all": "", "foes": ", foes only", "friends": ", friends only"}


def explained(text: str, meaning: str) -> str:
    return f"{text} [{meaning}]" if meaning else text


def _bonus_text(sim: Sim, stat: str, amount: int) -> str | None:
    if stat in _SHARED_STATS:
        return f"{amount:+}{_SHARED_STATS[stat]}"
    return sim.rules.sheets.bonus(stat, amount)


def _bonuses(sim: Sim, grants: Grants) -> list[str | None]:
    """Stats that the ruleset words alike are added up, and told once."""
    first_worded: dict[str | None, str] = {}
    totals: dict[str, int] = {}
    for stat, amount in grants.bonus.items():
        like = first_worded.setdefault(_bonus_text(sim, stat, 1), stat)
        totals[like] = totals.get(like, 0) + amount
    return [_bonus_text(sim, stat, amount) for stat, amount in totals.items() if amount]


def grants_text(sim: Sim, grants: Grants, level: int, deep: bool = True) -> str:
    """With `deep` off, nothing that could lead back to this entry is spelled out."""
    content, parts = sim.content, _bonuses(sim, grants)
    parts += [f"{amount:+} to {content.tasks[task].name}" for task, amount in grants.tasks.items()]
    parts += [FLAGS[flag] for flag in grants.flags]
    for kind, share in grants.resist.items():
        parts.append(
            f"takes no {kind} damage" if share == 100 else f"{-share:+}% {kind} damage taken"
        )
    if grants.immune:
        parts.append("is never " + listed((content.statuses[s].name for s in grants.immune), "or"))
    if grants.at_home:
        parts.append("at home in " + listed(content.terrains[t].name for t in grants.at_home))
    powers = (content.powers[key] for key in (*grants.spells, *grants.abilities))
    if deep and (names := [power.name for power in powers if power.exists_under(sim.rules.id)]):
        parts.append(f"grants {listed(names)}")
    for when, effects in (
        ("each turn", grants.each_turn),
        ("on a hit", grants.on_hit),
        ("to a neighbour who hits it", grants.when_hit),
        ("on felling a foe", grants.on_kill),
        ("on death, to all beside it", grants.on_death),
    ):
        if effects:
            use = sample(sim, level)
            use.brief = not deep
            if text := live(sim, effects).describe(use):
                parts.append(f"{when}, {text}")
    return "; ".join(filter(None, parts))


def status_text(sim: Sim, status: Status, level: int) -> str:
    parts = [grants_text(sim, status, level, deep=False)]
    parts += [f"ends {_ENDINGS[ending]}" for ending in status.ends_on]
    if status.ended_by:
        parts.append(f"ended by {listed(status.ended_by, 'or')}")
    if status.shake_off:
        parts.append("a save each turn ends it")
    if status.escape:
        parts.append("move to struggle free")
    if status.stacking == "intensify":
        parts.append(f"stacks {status.most_stacks} times")
    return "; ".join(filter(None, parts))


def shape_text(power: Power) -> str:
    if power.shape == "burst":
        place = f"range {power.range}" if power.range else "around its user"
        shape = f"Burst of radius {power.radius}, {place}"
    elif power.reach > 1:
        shape = f"{capital(power.shape)}, range {power.range}"
    else:
        shape = capital(power.shape)
    return shape + _WHOM[power.affects]


def power_text(sim: Sim, power: Power, user: Entity = HERO) -> str:
    spell = power if isinstance(power, Spell) else None
    use = sample(sim, sim.world.creature[user].level, spell, user)
    sentences = [f"{shape_text(power)}: {live(sim, power.effects).describe(use)}."]
    if use.critical_chance:
        sentences.append(
            f"{percent(use.critical_chance)} critical: double dice and durations, and a refund."
        )
    if isinstance(power, Ability):
        if power.windup and user != HERO:
            sentences.append("It marks the ground a turn ahead.")
        if power.cooldown > 1:
            sentences.append(f"Every {counted(power.cooldown, 'turn')}.")
        if power.uses:
            sentences.append(f"{counted(power.uses, 'use')} a floor.")
    return " ".join(sentences)
