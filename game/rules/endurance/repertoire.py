"""Which of a Mystic's known spells are ready (a ruling of E10)."""

from game.api.choices import Pick
from game.api.commands import Feat
from game.api.details import Offer
from game.api.events import Refused
from game.packs.schemas.powers import Spell
from game.rules.endurance.scores import Part
from game.rules.shared import pick_entry
from game.rules.terms import Cost, FeatPlan
from game.world.run import HERO

STUDY = "study"
STUDY_MINUTES = 60


class Repertoire(Part):
    def is_set_aside(self, spell: Spell) -> bool:
        """A spell that gear gives is always ready."""
        if spell.id not in self.tables.career[HERO].set_aside:
            return False
        return all(spell.id not in each.grants.spells for each in self.world.profile(HERO).sources)

    def offers(self) -> list[Offer]:
        if not (aside := self.tables.career[HERO].set_aside):
            return []
        names = ", ".join(self.world.content.spells[key].name for key in aside)
        label, detail = "Change a ready spell", f"Set aside: {names}."
        return [Offer(Feat(STUDY), label, "an hour", detail, changes_spells=True)]

    def plan_study(self) -> FeatPlan:
        career = self.tables.career[HERO]
        if not career.set_aside:
            raise Refused("You have no spell set aside.")

        def run() -> str:
            career.has_studied = True
            return "You sit down with your notes."

        return FeatPlan(Cost(), run, STUDY_MINUTES)

    def pending_pick(self) -> Pick | None:
        career, known = self.tables.career[HERO], self.world.tables.talents[HERO].spells
        if career.has_studied:
            return self._pick("Make a spell ready", career.set_aside, advised=0)
        if not known or self.numbers.repertoire is None:
            return None
        most = max(1, self.numbers.repertoire(self.world.creature[HERO].level))
        if len(set(known)) - len(career.set_aside) <= most:
            return None
        ready = [key for key in dict.fromkeys(known) if key not in career.set_aside]
        return self._pick(f"Set a spell aside, to keep {most} ready", ready, advised=-1)

    def _pick(self, title: str, keys: list[str], advised: int) -> Pick:
        spells, liked = [self.world.content.spells[k] for k in keys], self.scores.hero_path.ready

        def rank(spell: Spell) -> tuple[int, int]:
            return liked.index(spell.id) if spell.id in liked else len(liked), -spell.level

        return pick_entry("spell", title, spells, sorted(spells, key=rank)[advised].id)

    def choose(self, key: str) -> str:
        career, name = self.tables.career[HERO], self.world.content.spells[key].name
        if career.has_studied:
            career.has_studied = False
            career.set_aside.remove(key)
            return f"You make {name} ready."
        career.set_aside.append(key)
        return f"You set {name} aside. An hour's study brings it back."
