"""The file that imported tables or creatures go into: what it holds, and what it would be with them."""

import os
from typing import Any

from ..files.locations import ENDINGS, is_bundled, reference_from
from ..files.text import decode, normalise, read_bytes
from ..files.yaml_editor import read_data, rewritten
from ..files.yaml_reader import Reader
from ..files.yaml_writer import block
from ..messages import BadCall, BadFile, M, fold
from ..ruleset.check.sheets import FOES
from ..ruleset.load import loader
from ..ruleset.model.records import Source
from ..ruleset.names.glossary import Glossary


class Destination:
    def __init__(self, path: str, ruleset: str) -> None:
        """With no path, or that of no file yet, it starts empty, and is for `ruleset` if one is named."""
        if path and not path.lower().endswith(ENDINGS):
            raise BadCall(M("a rule file's name ends in .yaml"), M('did you mean "{name}"?', name=path + ".yaml"))
        if path and is_bundled(path):
            hint = M("name a file of your own, and give the game as --ruleset")
            raise BadCall(M("a bundled game is never written"), hint)
        self.path, self.ruleset = path, ruleset
        self.text = decode(read_bytes(path, path)) if os.path.exists(path) else ""
        self.sections = Reader().read(path, normalise(self.text)).mapping

    def with_creatures(self, creatures: dict[str, Any]) -> str:
        self._expect(is_sheets=True)
        self._check_is_for_the_same_game()
        for taken in self.sections["creatures"].mapping.values() if "creatures" in self.sections else ():
            if fold(taken.key.text) in map(fold, creatures):
                raise BadFile(
                    [taken.key.problem(M('there is already a "{name}"', name=taken.key.text), M("rename it"))]
                )
        return self._with("creatures", creatures, {"ruleset": reference_from(self.ruleset, self.path), "side": FOES})

    def with_tables(self, tables: dict[str, Any]) -> str:
        """Return the file's text with some tables added, after checking the whole of it.

        A house rule's table would replace the game's of that name, so the name has to be free.
        """
        self._expect(is_sheets=False)
        if reference := self.path if self.sections else self.ruleset:
            game = loader.load(reference, cached=True)
            if taken := next(
                (name for name in tables if Glossary(game.words).find(name, [*game.tables, *game.actions])), None
            ):
                raise BadFile.whole(
                    reference, M('there is already a "{name}"', name=taken), M("choose another name, with --name")
                )
        if "extends" in self.sections or (self.ruleset and not self.sections):
            entries = {f"tables.{name}": table for name, table in tables.items()}
            opening = {"extends": reference_from(self.ruleset, self.path), **game.edition_mark}
            text = self._with("add", entries, opening)
        else:
            text = self._with("tables", tables, {"name": next(iter(tables))})
        try:
            loader.draft(self.path or "imported.yaml", text)
        except BadFile as error:
            hint = M("mend that, or choose another name with --name; nothing was written")
            raise BadFile([error.problems[0]._replace(hint=hint), *error.problems[1:]]) from None
        return text

    def _expect(self, is_sheets: bool) -> None:
        if self.sections and is_sheets == self.sections.keys().isdisjoint({"creatures", "side"}):
            hint = M("name another file") if self.ruleset else M("for a spreadsheet of creatures, give --ruleset")
            raise BadFile.whole(
                self.path, M("creatures go into a file of sheets, and tables into a game or a house rule"), hint
            )

    def _check_is_for_the_same_game(self) -> None:
        own = self.sections.get("ruleset")
        if own and not _are_one_game(_game_of(own.text, self.path), _game_of(self.ruleset)):
            message = M("these sheets are for another game, {name}", name=own.text)
            raise BadFile([own.problem(message, M("name another file"))])

    def _with(self, section: str, entries: dict[str, Any], opening: dict[str, str]) -> str:
        if self.sections:
            data = read_data(self.path, self.text)
            if not isinstance(data.get(section) or {}, dict):
                raise BadFile([self.sections[section].problem(M("this should be lines of name: value"))])
            return rewritten(self.path, self.text, data | {section: (data.get(section) or {}) | entries})
        comments = [self.text.rstrip()] if self.text.strip() else []
        return "\n".join([*comments, *block({"format": "1", **opening, section: entries}), ""])


def _game_of(reference: str, beside: str = "") -> Source:
    """Return the game itself, beneath any house rules."""
    return loader.load(reference, cached=True, beside=beside).sources[0]


def _are_one_game(first: Source, second: Source) -> bool:
    """Return whether two games are editions of one file, or copies, of which one may lack what stands beside it."""
    if os.path.realpath(first.path) == os.path.realpath(second.path):
        return True
    texts = {part.named_as: part.text for part in first.parts}
    return first.text == second.text and all(texts.get(part.named_as, part.text) == part.text for part in second.parts)
