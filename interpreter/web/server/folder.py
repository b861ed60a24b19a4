"""The files that a browser may name: those of the served folder, and the samples that come with arbitro."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from ...api.campaign_files import CampaignFile
from ...api.gateway import BACKUPS
from ...files.locations import ENDINGS, bundled_names, is_bundled
from ...files.served import CAMPAIGN, SAMPLES, campaigns_here, is_below, may_be_named
from ...files.text import read_text
from ...files.writing import remove_abandoned_drafts
from ...messages import BadCall, Error, M, printable
from ...ruleset.load.parts import LISTS_OF_PARTS, parts_named_by
from .served_game import ServedGame

MOST_FOLDERS = 200
FOLDERS_OF_PROGRAMS = ("tests", "node_modules", "site-packages")
NO_FILE_NAME = re.compile(r'[<>:"/\\|?*\0-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
"""What Windows does not allow, and what would be hidden elsewhere."""


class ServedFolder:
    """The folder that the server started in, and that of the file that it was given."""

    def __init__(self, served: ServedGame) -> None:
        self._here = os.path.realpath(os.curdir)  # On Windows it may be a link, even to another drive.
        self.tops = {self._here, os.path.realpath(os.path.dirname(served.target) or os.curdir)}
        self._opened = {served.target: served}
        for top in self.tops:
            remove_abandoned_drafts(top)

    def back_up_campaigns(self) -> list[M]:
        """Make a backup of each that has been played since its last, and return any warnings."""
        campaigns = [served.target for served in list(self._opened.values()) if served.is_campaign]
        return [warning for campaign in campaigns for warning in CampaignFile(campaign).back_up()]

    def open(self, name: str) -> ServedGame:
        if name not in self._opened:
            if name not in bundled_names():
                self.check_readable(name, (*ENDINGS, CAMPAIGN))
            self._opened[name] = ServedGame(name)
        return self._opened[name]

    def short_name(self, campaign: str) -> str:
        """Return what a link calls a campaign. It tells nothing of where the folder is."""
        real = os.path.realpath(campaign)
        names = [os.path.relpath(real, top) for top in self.tops if is_below(real, top)]
        return min(names, key=len, default=os.path.basename(campaign)).replace(os.sep, "/")

    def campaigns_called(self, short_name: str) -> list[str]:
        """Return the campaigns that a link may mean. Any that is open goes by the name that it was opened with."""
        opened = [served.target for served in list(self._opened.values()) if served.is_campaign]
        if known := [target for target in opened if self.short_name(target) == short_name]:
            return known
        paths = [os.path.realpath(os.path.join(top, short_name.replace("\0", ""))) for top in self.tops]
        paths = [path for path in paths if is_below(path, *self.tops) and path.lower().endswith(CAMPAIGN)]
        return [self._from_here(path) for path in paths if os.path.isfile(path)]

    def check_readable(self, path: str, endings: tuple[str, ...] = ENDINGS) -> None:
        """Refuse a file that a browser may not name."""
        if not may_be_named(path, self.tops, endings):
            raise BadCall(M("from the browser, only YAML files in the campaign's folder or the server's can be read"))

    def may_write(self, path: str) -> bool:
        real = os.path.realpath(path)
        return is_below(real, *self.tops) and not is_bundled(real) and not is_below(real, SAMPLES)

    def campaigns(self) -> list[str]:
        """Return the folder's campaigns. The last to be played comes first."""
        return campaigns_here()

    def campaigns_that_are_gone(self) -> list[str]:
        """Return those of which only the backups are left."""
        names = (name.removesuffix(BACKUPS) for name in os.listdir() if name.endswith(CAMPAIGN + BACKUPS))
        return sorted(name for name in names if not os.path.exists(name) and printable(name) == name)

    def rule_files(self) -> list[str]:
        """Return the games and the house rules, but not the parts of a game, nor the bundled games over again."""
        parts = {part for game in self._having(*LISTS_OF_PARTS) for part in parts_named_by(game)}
        files = {path: os.path.realpath(path) for path in self._having("extends", "actions", "chapters")}
        return [path for path, real in files.items() if real not in parts and not is_bundled(real)]

    def sheet_files(self) -> list[str]:
        return self._having("creatures", "locations")

    def location_files(self) -> list[str]:
        return self._having("locations")

    def collections(self) -> list[str]:
        """Return the files of sheets to choose creatures from: those that are in no inner folder, and the samples."""
        own = [path for path in self.sheet_files() if os.path.dirname(os.path.realpath(path)) in self.tops]
        return [*own, *samples()]

    def _having(self, *keys: str) -> list[str]:
        """Return the YAML files that have any of some keys at the margin, the least deep first."""
        found = {self._from_here(path) for path in self._yaml_files() if _sections(path).intersection(keys)}
        found = {path for path in found if printable(path) == path}
        return sorted(found, key=lambda path: (path.count(os.sep), path))

    def _from_here(self, real: str) -> str:
        """Return a path from the working folder if it is below that. Any other may be on another drive, so it stays."""
        return os.path.relpath(real, self._here) if is_below(real, self._here) else real

    def _yaml_files(self) -> Iterator[str]:
        for top in self.tops:
            for folder, inner, files in islice(os.walk(top), MOST_FOLDERS):
                inner[:] = sorted(name for name in inner if _may_hold_games(os.path.join(folder, name)))
                yield from (os.path.join(folder, name) for name in files if name.lower().endswith(ENDINGS))


def _may_hold_games(folder: str) -> bool:
    """Return whether a folder could have a referee's files, and is not hidden, of backups, of tests or a Python's."""
    name = os.path.basename(folder)
    if name[0] in "._" or name.endswith(BACKUPS) or name in FOLDERS_OF_PROGRAMS:
        return False
    return not os.path.exists(os.path.join(folder, "pyvenv.cfg"))


def samples() -> list[str]:
    return [os.path.join(SAMPLES, name) for name in sorted(os.listdir(SAMPLES)) if name.endswith(ENDINGS)]


def campaign_file(name: str) -> str:
    if NO_FILE_NAME.search(name) or len(name) > 100 or printable(name) != name:
        raise BadCall(M('"{name}" cannot be the name of a file', name=name), M("use letters, numbers and spaces"))
    return name if name.lower().endswith(CAMPAIGN) else name + CAMPAIGN


def _sections(path: str) -> frozenset[str]:
    with suppress(OSError, Error):
        return _keys_at_the_margin(path, os.stat(path).st_mtime_ns)
    return frozenset()


@lru_cache(maxsize=4096)
def _keys_at_the_margin(path: str, modified: int) -> frozenset[str]:
    return frozenset(re.findall(r"^(\w+):", read_text(path, path), re.M))
