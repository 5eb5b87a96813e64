"""Opening a kept run again, and mending its files."""

from dataclasses import replace

from game.core.errors import GameError
from game.core.files import set_aside
from game.replay import recording
from game.replay.recording import UNVERIFIABLE
from game.replay.summary import summarise
from game.saves.filing import file_away
from game.saves.recovery import Journal, Recovered, read_journal, recover
from game.saves.run import Run, snapshot_of
from game.saves.storage.home import Home
from game.saves.storage.run_folder import RunFolder


def over(name: str, ending: str) -> GameError:
    return GameError(f"The run '{name}' is over. {ending}.")


def reopen(home: Home, key: str, name: str) -> Run:
    """Raises GameError if the run cannot be opened, or turns out to be over."""
    folder = home.folder(key)
    folder.lock(name)
    try:
        return _reopen(home, key, folder)
    except BaseException:
        folder.close()
        raise


def _reopen(home: Home, key: str, folder: RunFolder) -> Run:
    journal = read_journal(folder)
    recorded = journal.recorded
    # An ending is a fact in the journal, so no kill, damage or upgrade can undo it.
    if journal.content is None:
        summary = file_away(home, key, folder, recorded).summary
        raise over(summary.name, summary.ending)
    if earlier := home.filed_as(summarise(replace(recorded, lines=[]))):
        raise over(earlier.summary.name, earlier.summary.ending)
    recovered = recover(folder, recorded, journal.content)
    header = recorded.header
    if not recovered.can_be_verified:
        header = replace(header, rules_version=UNVERIFIABLE)
    notices = _mend(folder, journal, recovered, header)
    run = Run(home, key, folder, header, recovered.engine, recovered.commands)
    run.recorder.checkpoints.go_on_from(replace(recorded, lines=recovered.lines))
    run.notices += notices
    return run


def _mend(
    folder: RunFolder, journal: Journal, recovered: Recovered, header: recording.Header
) -> list[str]:
    """Returns what the player should know. A copy is kept of anything that goes."""
    recorded, lines = journal.recorded, recovered.lines
    notices = list(recovered.losses)
    for path in recovered.damaged_snapshots:
        notices.append(f"A damaged snapshot was set aside as {set_aside(path)}.")
    if recovered.has_gaps:
        notices.append("Part of the recording was damaged, so its replay will skip that part.")
    is_changed = journal.is_patched or lines != recorded.lines
    if is_changed and folder.journal.exists():
        notices.append(f"The journal as it was is kept in {folder.keep_copy_of_journal()}.")
    elif recorded.is_torn:
        folder.keep_copy_of_journal()
    folder.go_on_from(lines)
    # First, since the old snapshot could not find its place in the new journal. The old one stays.
    if is_changed or not recovered.is_saved:
        folder.begin_snapshot(snapshot_of(recovered.engine, recovered.commands, folder))
        folder.wait_for_snapshot()
    is_outdated = header != recorded.header or recorded.version != recording.FORMAT_VERSION
    if is_changed or is_outdated or recorded.is_torn:
        folder.write_journal(recording.header_line(header, recorded.content), lines)
    return notices
