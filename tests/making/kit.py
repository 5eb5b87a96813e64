"""What the tests of brewing and designing share."""

from game.engine.facts import StatusChanged


def started(facts):
    return {each.status.partition(":")[2] for each in facts if isinstance(each, StatusChanged)}
