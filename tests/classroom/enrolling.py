from tui.classroom.roster import by_names


def add(roster, *names):
    """Enrol learners as `class add` does, and return each newcomer with their passphrase."""
    return roster.enrol(by_names(names, roster.learners(removed_too=True)))
