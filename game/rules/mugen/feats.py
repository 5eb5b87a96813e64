"""Mugen's one action of its own: spending skill points that were kept."""

from game.api.commands import Feat
from game.api.details import Offer
from game.api.events import Refused
from game.rules.interface import Feats
from game.rules.mugen.scores import Part
from game.rules.terms import FREE, FeatPlan
from game.world.run import HERO


class MugenFeats(Part, Feats):
    def _unspent(self) -> int:
        career = self.tables.career[HERO]
        return career.granted - sum(career.skills.values())

    def offers(self) -> list[Offer]:
        detail = "Points come with each level, and with each new point of Fortune."
        return [Offer(Feat("train"), f"Spend skill points ({self._unspent()})", detail=detail)]

    def plan(self, feat: Feat) -> FeatPlan:
        if feat.key != "train":
            raise Refused("There is no such feat under these rules.")
        if not self._unspent():
            raise Refused("You have no skill points to spend.")

        def run() -> str:
            self.tables.career[HERO].training = True
            return ""

        return FeatPlan(FREE, run)
