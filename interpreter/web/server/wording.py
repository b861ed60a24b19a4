"""Words for the screen. Where a message would have the referee type a command, there is a button in its place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...messages import BadFile, Error, Json, M, Refused, say, stored
from ...report.results.play import PlayWriter
from ...report.writer import capitalised
from ...ruleset.model.records import Ruleset
from ...runtime.state import Thing

NEXT, END, FIGHT, ADD, REFIT = "next", "end", "fight", "add", "refit"
WRITE_RULES = "write_rules"
REWORDED: dict[str, tuple[M | str, tuple[str, ...]]] = {
    "A fight is going on: `next` moves it on, and `end` ends it.": (M("A fight is going on."), (NEXT, END)),
    "It is not their go. `next` moves on.": (M("It is not their go."), (NEXT,)),
    "Something is rolled before that. `next` moves on.": (M("Something else is rolled before that."), (NEXT,)),
    "The order comes first: `next` rolls it.": (M("The order has yet to be rolled."), (NEXT,)),
    "Only one side is standing. `end` ends the fight.": (M("Only one side is standing."), (END,)),
    "It ends with this round. For one that lasts through their next go, write 1 go.": (
        M("It ends with this round."),
        (),
    ),
    "This makes the foes count as the players' side. To mend it, set {name} side=party.": (
        M("This makes the foes count as the players' side. The sheet of {name} can change that."),
        (),
    ),
    'if "{text}" means {name}, write: add {count} {name}': (M('"{text}" may not mean {name}'), ()),
    "The rules cannot be read ({reason}), so the last good ones are in force. "
    "Mend the file, or name another with `ruleset`.": (
        M("The rules cannot be read ({reason}), so the last good ones are in force."),
        (),
    ),
    "The rules no longer fit the stored {fields}, so the last good ones are in force. "
    "Mend the file, or let those values go with `ruleset --force`.": (
        M("The rules no longer fit the stored {fields}, so the last good ones are in force."),
        (REFIT,),
    ),
    "A rule file is gone ({reason}), so the last good rules are in force. "
    "`write-rules` writes it out again, and `ruleset` names another.": (
        M("A rule file is gone ({reason}), so the last good rules are in force."),
        (WRITE_RULES,),
    ),
    "go back to a backup: rules campaign restore-backup {file}": (M("go back to a backup"), ()),
    "did you mean {names}? If not, add --force": (M("did you mean {names}?"), ()),
    "did you mean {names}? Write that, or add like={first}; if not, add --force": (M("did you mean {names}?"), ()),
    "the rules read it on: {kinds}; or add --force": (M("the rules read it on: {kinds}"), ()),
    "for a new one, write: gear {words}; or else add --force": (M("items are added on the sheet"), ()),
    "to hand it over, write: hand {words}; or else add --force": (M("items are handed over on the sheet"), ()),
    "these are not the arguments that {command} takes": (M("That name would be read as something else."), ()),
    "write {command} {usage}": (M("Choose another."), ()),
    "dice are rolled only by roll: and by tables": (M("dice cannot be rolled in this line"), ()),
    "roll them in a step of their own": (M('add them with "+ modifier" beside a roll, or with a new event'), ()),
    "give the faces in the order that the rules roll them": (
        M("type each die by itself, as in 3 4, and not their sum"),
        (),
    ),
    'check its test, or put it above the outcome that matches first (in a house rule: "PATH before NAME")': (
        M("an outcome above it takes all its cases, so change that one's test or this one's"),
        (),
    ),
    "These dice in mid-text stay text, unless you give --roll-dice: {dice}.": (
        M('These dice stay text, unless you tick "Roll the dice in mid-text too": {dice}.'),
        (),
    ),
    'this row overlaps "{other}", on line {line}': (M('this row overlaps "{other}"'), ()),
    "`load` or `add` brings in creatures": ("", (ADD,)),
    "`end` ends it": ("", (END,)),
    "`fight` starts one": ("", (FIGHT,)),
    **dict.fromkeys(
        (
            "`hand` gives an item to another",
            "`order` changes it",
            "`status` lists who is here",
            "`undo` takes it back",
            "`rules campaign new` starts a campaign",
            "`rules campaign repair-file {file}` keeps all that can be read, `export` writes that out, "
            "and `restore-backup` goes back to a backup",
            "`rules show RULESET` lists them",
            "--estimate samples them instead",
        ),
        ("", ()),
    ),
}
"""By a message's template: what the screen says in its place, and the buttons that it offers."""


def _messages(wording: Any) -> Iterator[Json]:
    if isinstance(wording, dict) and "message" in wording:
        yield wording
        yield from _messages([*wording["values"].values()])
    elif isinstance(wording, list):
        yield from (message for each in wording for message in _messages(each))


def reworded(wording: object) -> Any:
    plain = stored(wording)
    if isinstance(plain, list):
        return [*map(reworded, plain)]
    if not (isinstance(plain, dict) and "message" in plain):
        return plain
    other = REWORDED.get(plain["message"], (None,))[0]
    values = {name: reworded(value) for name, value in plain["values"].items()}
    if other and isinstance(names := values.get("names"), list):
        values["names"] = [str(each).replace("_", " ") for each in names]
    if other and isinstance(first := values.get("first"), str):
        values["first"] = first.replace("_", " ")
    return plain | {"message": plain["message"] if other is None else getattr(other, "template", ""), "values": values}


def templates(wording: object) -> list[str]:
    return [each["message"] for each in _messages(stored(wording))]


def remedies(*wordings: object) -> list[str]:
    return [*dict.fromkeys(remedy for each in templates(wordings) for remedy in REWORDED.get(each, ("", ()))[1])]


def suggestions(error: Error) -> list[str]:
    """The game's names that a made-up one looks like."""
    hints = _messages(stored(error.hint)) if can_be_forced(error) else ()
    return [name.strip('"') for each in hints if "did you mean" in each["message"] for name in each["values"]["names"]]


def can_be_forced(error: Error) -> bool:
    return isinstance(error, Refused) or any("--force" in each for each in templates(error.hint))


def explained(error: Error, lang: str) -> str:
    """Only a fault in a file is shown with its line and carets."""
    if isinstance(error, BadFile) and error.problems[0].position.excerpt:
        return error.text(lang)
    parts = (say(reworded(each), lang) for each in (error.message, error.hint) if each)
    place = error.problems[0].position.file if isinstance(error, BadFile) else error.place
    return capitalised("; ".join(filter(None, parts))) + f" ({place})" * bool(place)


class Stretch(NamedTuple):
    """A stretch of a result. A `head` stands above its `rows`, each of which is some cells."""

    kind: str
    head: str
    rows: list[list[str]]


class ScreenWriter(PlayWriter):
    tells_sums = False

    def __init__(self, ruleset: Ruleset, lang: str) -> None:
        super().__init__(ruleset, lang)
        self.quiet = ruleset.screen.quiet

    def say(self, wording: object) -> str:
        return super().say(reworded(wording))

    def columns(self, rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
        """The page lines them up. No cell has a tab of its own."""
        return [indent + "\t".join(row) for row in rows]

    def title(self, name: str, path: str = "") -> str:
        return capitalised(self.label(name, path))

    def called(self, thing: Thing) -> str:
        return self.name(str(thing))

    def changes(self, changes: Sequence[Json]) -> list[str]:
        telling = [each for each in changes if each.get("condition", each.get("field")) not in self.quiet]
        return [line.replace("= ", "", 1) for line in super().changes(telling)]

    def conditions(self, thing: Json) -> list[str]:
        return super().conditions(
            {"name": thing["name"], "conditions": [c for c in thing["conditions"] if c["name"] not in self.quiet]}
        )

    def moment(self, clock: Json) -> str:
        """The date, or the time with no word before it. A count of rounds alone would look like a fight."""
        if len(clock["parts"]) == 1 and "date" not in clock:
            return self.say(M("Out of a fight") if self.ruleset.fight else M("Time"))
        return capitalised(self.clock(clock) if "date" in clock else self.clock(clock).partition(": ")[2])

    def passages(self, reply: Json) -> list[Stretch]:
        found = []
        has_time = len(self.units) > 1
        for kind, lines in self.parts(reply if has_time else reply | {"clock": None}):
            if lines:
                has_head = not lines[0].startswith(" ")
                rows = [line.removeprefix("  ").split("\t") for line in lines[has_head:]]
                found.append(Stretch(kind, lines[0] if has_head else "", rows))
        return found
