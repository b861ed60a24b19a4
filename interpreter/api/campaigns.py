"""A campaign, played by the same lines as at the prompt."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

from ..campaign import session
from ..campaign.prompt.lines import Line, matching, read_line, split
from ..campaign.prompt.verbs import VERBS
from ..campaign.replies import answer, standing
from ..campaign.store import exports
from ..campaign.store.active_rules import ActiveRules
from ..campaign.store.backups import back_up, set_old_backups_aside
from ..campaign.store.database import Damaged, check_whole, trusting
from ..expressions.limits import DEFAULT_LIMITS, shallow
from ..files.writing import remove_abandoned_drafts
from ..messages import BadCall, BadFile, Json, M, language, say
from ..report.results.play import PlayWriter
from ..ruleset.model.records import Ruleset
from .chances import odds_in_play
from .games import reference_of

Path = str | os.PathLike[str]
WATCHER = ContextVar[Callable[[float | None], None]]("watcher", default=lambda share: None)
"""Is told how much of a long command is done, and then None."""


class Stale(BadCall):
    """The campaign has changed since the caller last saw it."""


class Reply:
    """What a command came to. `outcome` and `results` are those of its action, if it took one, as in the JSON."""

    def __init__(self, data: Json, write: Callable[[str], str]) -> None:
        self.outcome: str | None = data.get("outcome")
        self.results: dict[str, Any] = data.get("results", {})
        self._data, self._write = data, write

    def json(self, lang: str = "en") -> Json:
        """What the command prints with --json."""
        return self._data | {"warnings": [say(each, lang) for each in self._data.get("warnings", ())]}

    def text(self, lang: str = "en") -> str:
        """What the command prints."""
        return self._write(lang)


class Campaign:
    """A campaign file. Nothing is held open, so other programs can play it at the same time."""

    def __init__(self, path: Path, *, cache: bool = False) -> None:
        self._active_rules = ActiveRules(os.fspath(path), cache)
        self._is_checked = False
        with self._opened():
            remove_abandoned_drafts(os.path.dirname(path))

    @classmethod
    def new(cls, path: Path, ruleset: Path, *, cache: bool = False) -> "Campaign":
        """Starts a campaign under a bundled game or a rule file. It never overwrites."""
        session.create(os.fspath(path), reference_of(ruleset), cache)
        set_old_backups_aside(os.fspath(path))
        return cls(path, cache=cache)

    @classmethod
    def from_export(cls, path: Path, export: Path, *, cache: bool = False) -> "Campaign":
        """Makes a campaign from a file that holds the lines of `export`. It never overwrites."""
        exports.import_into(os.fspath(path), os.fspath(export), cache)
        set_old_backups_aside(os.fspath(path))
        return cls(path, cache=cache)

    def export(self) -> Iterator[str]:
        """The whole campaign, log included, as lines of YAML without their ends."""
        with self._opened():  # So that it has the rules as they are now.
            return exports.exported(self._active_rules.path)

    @shallow
    def run(self, command: str | Sequence[str], *, revision: int | None = None) -> Reply:
        """Runs one line, such as `attack ana gob2 --dice 13`, or its words.

        With `revision`, from an earlier reply, it is refused if the campaign has changed since.
        """
        if not isinstance(command, Sequence):
            raise BadCall(M('"{name}" is missing, or of the wrong type', name="command"))
        words = split(command) if isinstance(command, str) else [str(word) for word in command]
        with self._opened(self._may_write(words)) as opened:
            if revision is not None and revision != opened.store.revision():
                message = M("the campaign has changed since you last saw it, so nothing was done")
                raise Stale(message, M("look again, and repeat it if it still applies"))
            verb, rest = opened.parse(words)
            if verb == "help":
                return self._help(opened, rest)
            if verb not in ("odds", "deadly"):
                if verb == "note" and isinstance(command, str) and len(rest) > 1:  # Its quotes are part of it.
                    words = command.split()
                    rest = words[1:]
                line = Line(rest) if verb == "note" else read_line(rest)
                try:
                    data = answer(opened, verb, line, words)
                except BadCall as error:  # What is missing may be in a rule file that could not be read.
                    for warning in opened.warnings:
                        error.hint = M("{message}; {hint}", message=error.hint, hint=warning) if error.hint else warning
                    raise
                return Reply(data, lambda lang: self._text(opened.program.ruleset, data, lang, line.explain))
            always = standing(opened)
        if verb == "deadly":
            return _weighed(opened, read_line(rest), always)
        odds = odds_in_play(opened, rest, DEFAULT_LIMITS)
        return Reply({"command": "odds", "odds": odds.json(), **always}, odds.text)

    def _text(self, ruleset: Ruleset, data: Json, lang: str, explain: bool) -> str:
        with trusting(self._active_rules.path):
            return PlayWriter(ruleset, lang, explain).reply(data)

    @contextmanager
    def _opened(self, writes: bool = False) -> Iterator[session.Session]:
        """The whole file is checked the first time, and again after any sign of damage."""
        try:
            if not self._is_checked:
                check_whole(self._active_rules.path)
                self._is_checked = True
            warnings = try_to_back_up(self._active_rules.path, only_if_due=True) if writes else []
            with session.opened(self._active_rules, writes) as opened:
                opened.file_warnings = warnings
                yield opened
        except Damaged:
            self._is_checked = False
            raise

    def _may_write(self, words: Sequence[str]) -> bool:
        """A command that surely only reads takes no lock, and works on a file that cannot be written."""
        verbs = (
            matching(words[0], [(each, verb) for name, verb in VERBS.items() for each in (name, verb.portuguese)])
            if words
            else []
        )
        return not verbs or any(verb.writes for verb in verbs)

    def _help(self, opened: session.Session, words: Sequence[str]) -> Reply:
        from ..report.pages import Page, Section
        from ..report.rulebook.reference import Reference

        def page(lang: str) -> Page:
            lang = language(lang)
            reference = Reference(opened.program.ruleset, lang)
            rows = {
                name: (f"{verb.portuguese if lang == 'pt' else name} {say(verb.usage, lang)}", say(verb.about, lang))
                for name, verb in VERBS.items()
            }
            if len(found := matching(" ".join(words), opened.commands())) == 1:
                name, is_action = found[0]
                return reference.rule(name) if is_action else Page(*rows[name])
            if words:
                return reference.page(" ".join(words))
            about = M(
                "An action takes names, then inputs: ACTION NAME NAME INPUT=VALUE. Any name can be cut short, and "
                "a side acts as a group. Anywhere, --dice 13,4 gives your own dice and --force overrules a refusal."
            )
            return Page(
                say(M("Commands"), lang),
                say(about, lang),
                [Section("", list(rows.values())), reference.index().sections[0]],
            )

        data = {"command": "help", "help": page("en").json(), **standing(opened)}
        return Reply(data, lambda lang: page(lang).text(100))


def try_to_back_up(path: str, only_if_due: bool) -> list[M]:
    """Make a backup, and return a warning if that fails. Damage is no mere warning."""
    try:
        back_up(path, only_if_due)
    except Damaged:
        raise
    except BadFile as error:
        return [M("No backup could be made: {reason}.", reason=error.message)]
    return []


def _weighed(opened: session.Session, line: Line, always: Json) -> Reply:
    """Ctrl-C gives what there was so far."""
    from ..report.results.simulation import SimulationWriter
    from .deadliness import typed_matchup, weighed

    fight, report, watch = typed_matchup(opened, line.words, line.seed), None, WATCHER.get()
    try:
        for report in weighed(fight):
            watch(report["progress"])
    except KeyboardInterrupt:
        if report is None:
            raise
    finally:
        watch(None)
    figures = {key: value for key, value in (report or {}).items() if key != "progress"}
    return Reply(
        {"command": "deadly", "simulation": figures, **always},
        lambda lang: SimulationWriter(opened.program.ruleset, lang).text(say(fight.title, lang), figures),
    )


def session_of(campaign: Campaign) -> AbstractContextManager[session.Session]:
    """For the shells, which show more of a campaign than its commands give."""
    return campaign._opened()
