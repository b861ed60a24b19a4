"""A campaign, played by the same lines as at the prompt."""

import os
from collections.abc import Iterator, Sequence

from ..campaign import session
from ..campaign.store import exports
from ..campaign.store.backups import set_old_backups_aside
from .games import reference_of
from .gateway import Gateway, Stale
from .replies import Reply

__all__ = ["Campaign", "Reply", "Stale"]
Path = str | os.PathLike[str]


class Campaign:
    """A campaign file. Nothing is held open, so other programs can play it at the same time."""

    def __init__(self, path: Path, *, cache: bool = False) -> None:
        self._gateway = Gateway(os.fspath(path), cache)

    @classmethod
    def new(cls, path: Path, ruleset: Path, *, cache: bool = False) -> "Campaign":
        """Start a campaign under a bundled game or a rule file. It never overwrites."""
        session.create(os.fspath(path), reference_of(ruleset), cache)
        set_old_backups_aside(os.fspath(path))
        return cls(path, cache=cache)

    @classmethod
    def from_export(cls, path: Path, export: Path, *, cache: bool = False) -> "Campaign":
        """Make a campaign from a file that holds the lines of `export`. It never overwrites."""
        exports.import_into(os.fspath(path), os.fspath(export), cache)
        set_old_backups_aside(os.fspath(path))
        return cls(path, cache=cache)

    def export(self) -> Iterator[str]:
        """Return the whole campaign, log included, as lines of YAML without their ends."""
        self._gateway.view()  # So that it has the rules as they are now.
        return exports.exported(self._gateway.path)

    def run(self, command: str | Sequence[str], *, revision: int | None = None, player: str | None = None) -> Reply:
        """Run one line, such as `attack ana gob2 --dice 13`, or its words.

        With `revision`, from an earlier reply, it is refused if the campaign has changed since. With `player`, the name
        of a character of the party, it is that character's player who sends it, and not the referee.
        """
        return self._gateway.run(command, revision, player)
