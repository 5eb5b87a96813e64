"""`mod try` for a campaign."""

from game.modding.library import load_packs, worded
from game.modding.sandbox import Sandbox


class CampaignSandbox(Sandbox):
    """It keeps to its campaign when it reloads."""

    def reload(self) -> list[str]:
        self._stamps = self._file_stamps()
        loaded = load_packs(self.folders, self.engine.content.campaign_id)
        self.restart(loaded.content)
        return worded(loaded.clashes)
