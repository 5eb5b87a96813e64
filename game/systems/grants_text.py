"""What gear, statuses, traits and perks do, in words made from their data."""

from game.core.text import capital, counted, listed
from game.packs.schemas.base import Flag, Grants
from game.packs.schemas.creatures import Status
from game.packs.schemas.powers import Ability, Power, Spell
from game.systems.effects.base import Activation, describe
from game.systems.sim import Sim
from game.world.state import HERO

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


def sample(sim: Sim, level: int, spell: Spell | None = None, user: int | None = None) -> Activation:
    """A use that is only for describing."""
    return Activation(sim, "", level, (0, 0), user, spell=spell, magical=spell is not None)


def grants_text(sim: Sim, grants: Grants, level: int, deep: bool = True) -> str:
    """With `deep` off, nothing that could lead back to this entry is spelled out."""
    content, parts = sim.content, []
    for stat, amount in grants.bonus.items():
        shared = f"{amount:+}{_SHARED_STATS[stat]}" if stat in _SHARED_STATS else None
        parts.append(shared or sim.rules.sheets.bonus(stat, amount))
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
        use = sample(sim, level)
        use.brief = not deep
        if text := describe(effects, use):
            parts.append(f"{when}, {text}")
    return "; ".join(filter(None, parts))


def status_text(sim: Sim, status: Status, level: int) -> str:
    parts = [grants_text(sim, status, level, deep=False)]
    parts += [f"ends {_ENDINGS[ending]}" for ending in status.ends_on]
    parts += [f"ended by {listed(status.ended_by, 'or')}"] * bool(status.ended_by)
    parts += ["a save each turn ends it"] * bool(status.shake_off)
    parts += ["move to struggle free"] * bool(status.escape)
    parts += [f"stacks {status.most_stacks} times"] * (status.stacking == "intensify")
    return "; ".join(filter(None, parts))


def shape_text(power: Power) -> str:
    whom = {"all": "", "foes": ", foes only", "friends": ", friends only"}[power.affects]
    if power.shape == "burst":
        place = f"range {power.range}" if power.range else "around its user"
        return f"Burst of radius {power.radius}, {place}{whom}"
    return capital(power.shape) + (f", range {power.range}" * (power.reach > 1)) + whom


def power_text(sim: Sim, power: Power, user: int = HERO) -> str:
    spell = power if isinstance(power, Spell) else None
    text = describe(power.effects, sample(sim, sim.world.creature[user].level, spell, user))
    text = f"{shape_text(power)}: {text}."
    if isinstance(power, Ability):
        text += " It marks the ground a turn ahead." * (power.windup and user != HERO)
        text += f" Every {counted(power.cooldown, 'turn')}." * (power.cooldown > 1)
        text += f" {counted(power.uses, 'use')} a floor." if power.uses else ""
    return text
