"""The house rule that the screen writes: where it is, what it would be with an edit, and saving that."""

import os
import threading
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count, takewhile

from ...api.campaign_files import update_campaigns_near
from ...campaign.commands.definitions import ChangeRules
from ...files.locations import is_bundled, reference_from
from ...files.text import decode, read_bytes, read_text, stamp_of
from ...files.writing import create_file, replace_file
from ...files.yaml_editor import read_data, rewritten
from ...files.yaml_reader import Reader
from ...files.yaml_writer import Data, scalar
from ...messages import LANGUAGES, BadCall, BadFile, M, Refused, fold, say
from ...ruleset.house.edits import HouseEdits
from ...ruleset.load import loader
from ...ruleset.model.records import Ruleset
from ..server.folder import ServedFolder
from ..server.served_game import Look, ServedGame

_saving = threading.Lock()
MOVED_ON = M("The rule file has been changed elsewhere since you began, so nothing was written.")


class MovedOn(BadCall):
    """The file is no longer the one that an edit was made to."""


def is_writable(ruleset: Ruleset, folder: ServedFolder) -> bool:
    """Return whether the last file of some rules is a house rule that the screen may change."""
    return bool(ruleset.sources[1:]) and folder.may_write(ruleset.sources[-1].path)


class HouseFile:
    """The house rule of the rules in force, or, if they have none that can be written, a new one that extends them."""

    def __init__(self, served: ServedGame, look: Look, folder: ServedFolder, lang: str) -> None:
        self.served = served
        self.look = look
        ruleset = look.rules.ruleset
        top = ruleset.sources[-1]
        if look.error or not top.path:
            raise BadCall(M("The rule file has to be mended first, since the rules in force are not what it says."))
        self.is_new = not is_writable(ruleset, folder)
        if self.is_new:
            self.name, self.stamp = _free_name(served, folder, lang), ""
            heading = say(M("# House rules. Change them on the screen, or here."), lang)
            self.before = "\n".join([heading, "format: 1", f"extends: {scalar(_as_extended(ruleset, self.name))}", ""])
        else:
            self.name, self.stamp = top.name, top.stamp
            self.before = decode(read_bytes(top.path, top.name))
        self.edits = HouseEdits(look.rules.books[lang].speller, read_data(self.name, self.before), self.is_new)
        self.text = self.before

    def draft(self) -> Ruleset:
        """Return the rules with the edits, checked whole."""
        self.text = rewritten(self.name, self.before, self._with_its_edition(self.edits.data))
        return loader.draft(self.name, self.text)

    def _with_its_edition(self, data: Data) -> Data:
        """Return the file's data with the edition in force after `extends`, so that no edit can move it to another."""
        mark = self.look.rules.ruleset.edition_mark
        if not mark or "edition" in data or data == read_data(self.name, self.before):
            return data
        entries = list(data.items())
        after_extends = list(data).index("extends") + 1
        return dict([*entries[:after_extends], *mark.items(), *entries[after_extends:]])

    def lines(self) -> list[tuple[str, int, str]]:
        """Return the lines that go (-) and come (+), each with its sign and its number."""
        old = [] if self.is_new else self.before.splitlines()
        new = self.text.splitlines()
        lines = []
        for kind, low, high, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if kind != "equal":
                lines += [("-", place + 1, old[place]) for place in range(low, high) if old[place].strip()]
                lines += [("+", place + 1, new[place]) for place in range(first, last) if new[place].strip()]
        return lines

    def save(self, ruleset: Ruleset, force: bool) -> None:
        """Write the file, and have the campaign, if one is open, play by it."""
        gateway = self.served.gateway if self.served.is_campaign else None
        lost = self.look.campaign.misfits_under(ruleset) if self.look.campaign else []
        if lost and not force:
            raise Refused(M("Those rules have no place for the stored {fields}.", fields=lost))
        with _saving:
            if self.is_new:
                if not create_file(self.name, self.text):
                    raise MovedOn(MOVED_ON)
            elif stamp_of(read_bytes(self.name, self.name)) != self.stamp:
                raise MovedOn(MOVED_ON)
            else:
                replace_file(self.name, self.text)
        if gateway and (self.is_new or lost):
            gateway.execute(ChangeRules(self.name, force=force))
        if gateway:
            gateway.back_up()
        if not self.is_new:
            update_campaigns_near(self.name)


def _names_for_a_house_rule(served: ServedGame, folder: ServedFolder, lang: str) -> Iterator[str]:
    stem = say(M("{name}-house", name=os.path.splitext(served.target)[0]), lang)
    if not folder.may_write(stem):
        stem = os.path.basename(stem)
    yield f"{stem}.yaml"
    for number in count(2):
        yield f"{stem}-{number}.yaml"


def _free_name(served: ServedGame, folder: ServedFolder, lang: str) -> str:
    name = next(name for name in _names_for_a_house_rule(served, folder, lang) if not os.path.lexists(name))
    if not folder.may_write(name):
        raise BadCall(M("a bundled game is never written"), M("start arbitro in a folder of your own"))
    return name


def house_rule_made_for(served: ServedGame, folder: ServedFolder) -> str | None:
    """Return the house rule that the screen started for a game that was being read, in either language."""
    if served.is_campaign:
        return None
    for lang in LANGUAGES:
        for name in takewhile(os.path.isfile, _names_for_a_house_rule(served, folder, lang)):
            ruleset = served.look().rules.ruleset
            if not is_writable(ruleset, folder) and _extends(name, _as_extended(ruleset, name)):
                return name
    return None


def _extends(house_rule: str, game: str) -> bool:
    try:
        document = Reader().read(house_rule, read_text(house_rule, house_rule))
    except BadFile:
        return True  # Opening it shows the fault, where passing it over would hide the referee's rules.
    return fold(game) in [fold(named.text) for named in document.listed("extends")]


def _as_extended(ruleset: Ruleset, house_rule: str) -> str:
    """Return how a house rule names some rules under `extends`."""
    top = ruleset.sources[-1]
    base = top.name.removesuffix(".yaml") if is_bundled(top.path) and os.sep not in top.name else top.path
    return reference_from(base, house_rule)
