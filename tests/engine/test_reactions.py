"""The queue of reactions keeps its order, and ends whatever the content."""

from game.api.commands import Attack, Cast, Feat
from game.engine import facts
from game.engine.reactions import queue
from game.world.components import Talents
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.engine.kit import HALL, HOPELESS, both, grant, only, staged


def take_after(stage, monster):
    """The hero gets this monster's triggers."""
    stage.world.tables.talents[HERO] = Talents([("monster", stage.id("monster", monster))])
    stage.engine.submit(Feat("extra_attack", 0))
    stage.engine.submit(Feat("reroll_from", 0))
    stage.settle()


def brawl(rules):
    stage = staged(rules, bare=True, level=5)
    take_after(stage, "brawler")
    foe = stage.spawn("brawler")
    # It takes no turns of its own, so its only blows are its answers.
    stage.sim.rules.pacing.order = lambda entities: [HERO]
    stage.load(*[19] * 50, others=1)
    return stage, foe


@both
def test_a_dying_things_burst_follows_the_whole_spell_that_killed_it(rules):
    stage = staged(rules, HALL)
    keg, bystander = stage.spawn("keg", stage.beside(3)), stage.spawn("post", stage.beside(4))
    happened = stage.facts(Cast(grant(stage, "smite"), stage.beside(3)))
    told = only(facts.Damaged | facts.Died | facts.StatusChanged, happened)
    assert [(type(fact), fact.who.entity) for fact in told[:4]] == [
        (facts.Damaged, keg),
        (facts.Died, keg),
        (facts.StatusChanged, HERO),
        (facts.Damaged, bystander),
    ]


@both
def test_the_attackers_trigger_comes_before_the_defenders(rules):
    stage = staged(rules, bare=True)
    take_after(stage, "adder")
    stage.spawn("thistle")
    stage.load(19, *[HOPELESS] * 9)
    changes = only(facts.StatusChanged, stage.facts(Attack(stage.beside())))
    assert [each.status for each in changes[:2]] == ["core:poisoned", "core:blind"]


@both
def test_a_chain_of_bursts_spreads_both_ways_a_link_at_a_time(rules):
    stage = staged(rules, HALL)
    kegs = {stage.spawn("keg", stage.beside(3, dy)): abs(dy) for dy in range(-3, 4)}
    happened = stage.facts(Cast(grant(stage, "smite"), stage.beside(3)))
    assert [kegs[death.who.entity] for death in only(facts.Died, happened)] == [0, 1, 1, 2, 2, 3, 3]


@both
def test_two_that_strike_back_trade_blows_only_to_the_end_of_the_longest_chain(rules):
    stage, foe = brawl(rules)
    blows = only(facts.Attacked, stage.facts(Attack(stage.beside())))
    # M11 ends it sooner: only the foe's first answer is free, and it has no AP out of its turn.
    exchanges = 1 if rules == "mugen" else 3
    assert [blow.attacker.entity for blow in blows] == [HERO, *[foe, HERO] * exchanges]
    check_invariants(stage.engine)


@both
def test_a_chain_that_was_cut_short_does_not_go_on_in_the_next_command(rules):
    stage, _ = brawl(rules)
    stage.do(Attack(stage.beside()))
    assert not only(facts.Attacked, stage.facts(Cast(grant(stage, "prick"))))


def test_reactions_that_multiply_stop_at_the_limit_on_their_number(monkeypatch):
    stage, answered = staged("endurance"), []

    def multiply(sim, fact):
        answered.append(fact)
        for _ in range(10):
            sim.emit(facts.FoundNothing())

    monkeypatch.setitem(queue.REACTIONS, facts.FoundNothing, (multiply,))
    stage.sim.emit(facts.FoundNothing())
    queue.react(stage.sim)
    assert len(answered) == queue.MOST_REACTIONS
    queue.react(stage.sim)
    assert len(answered) == queue.MOST_REACTIONS


@both
def test_nothing_reacts_once_the_hero_is_dead(rules):
    stage = staged(rules, HALL)
    for gap in (1, 2):
        stage.spawn("keg", stage.beside(gap))
    far = stage.spawn("keg", stage.beside(3))
    happened = stage.facts(Cast(grant(stage, "smite"), stage.beside()))
    assert stage.engine.view().ending.text == "Killed by a dying keg on floor 1"
    assert len(only(facts.RunEnded, happened)) == 1
    assert stage.sim.is_alive(far)


@both
def test_a_row_of_bursts_longer_than_the_longest_chain_goes_off_to_its_end(rules):
    stage = staged(rules, "\n".join(["#" * 18, "#@" + "." * 15 + "#", "#" * 18]))
    kegs = [stage.spawn("keg", stage.beside(dx)) for dx in range(3, 15)]
    happened = stage.facts(Cast(grant(stage, "smite"), stage.beside(3)))
    assert [death.who.entity for death in only(facts.Died, happened)] == kegs
