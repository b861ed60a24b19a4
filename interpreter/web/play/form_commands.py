"""Turns each of the screen's forms into the words of a command. Each `do_` method takes what its form is about."""

import re
from collections.abc import Mapping

from ...campaign.commands.referee_commands import NUMBER
from ...campaign.commands.sheet_commands import check_name
from ...campaign.prompt.lines import CORRECT, split
from ...campaign.prompt.names import NameFinder
from ...campaign.store import log
from ...expressions.tree import FIRST_ROLE
from ...messages import BadCall, M
from ...play.world import held_by
from ...ruleset.check.screens import amount_of, correctable
from ...ruleset.check.sheets import COUNT_FIELD
from ...ruleset.model.records import Action, Input
from ...ruleset.model.walks import open_inputs
from ...ruleset.names.arguments import find_action
from ...runtime.state import Thing
from ..server.controls import FIELD, NOBODY, ROLE, typed
from ..server.folder import ServedFolder
from ..server.served_game import Look
from ..server.submission import Submission
from .action_form import is_supplied, needed_roles
from .board import Board
from .character_sheet import fillable, presets_for, specimens
from .dry_run import after

AMOUNT = NUMBER._replace(high=10**6)
CHOOSE = M("Choose one.")
MEANT = "meant"
"""The field in which the dialog says which of the game's names was meant."""


def assignments(values: Mapping[str, str], with_blanks: bool = False) -> list[str]:
    return [f"{name}={text}" for name, text in values.items() if text or with_blanks]


class FormCommands:
    def __init__(self, look: Look, folder: ServedFolder, sent: Submission) -> None:
        self.look, self.folder, self.sent, self.ruleset = look, folder, sent, look.rules.ruleset

    def words(self, form: str, about: str) -> list[str]:
        if (method := getattr(self, f"do_{form}", None)) is None:
            raise BadCall(M("there is no such page"))
        words: list[str] = method(about)
        self.sent.finish()
        return ["secretly"] * (self.sent.optional("secretly") == "true") + words

    @property
    def names(self) -> NameFinder:
        return NameFinder(self.look.playing.engine.world, self.look.rules.calls.glossary)

    def _thing(self, id: str) -> Thing:
        if (thing := self.look.thing(id)) is None:
            raise BadCall(M("That is no longer on the table."))
        return thing

    def _action(self, name: str) -> Action:
        return find_action(self.ruleset, self.look.rules.calls.glossary, name)

    def inputs(self, name: str) -> dict[str, str]:
        action = self._action(name)
        roles = enumerate(action.roles, FIRST_ROLE)
        unplayed = {slot for slot, role in roles if self.sent.fields.get(ROLE + role) == NOBODY}

        def is_needed(input_: Input) -> bool:
            has_source = is_supplied(input_, self.look.session) and unplayed.isdisjoint(input_.needs)
            return input_.required and not has_source and input_ in action.inputs

        return self.sent.values([*action.inputs, *open_inputs(self.ruleset, action)], is_needed)

    def _players(self, action: Action) -> dict[str, str]:
        sent, needed = self.sent, needed_roles(action)
        chosen = {r: sent.needed(ROLE + r, CHOOSE) if r in needed else sent.optional(ROLE + r) for r in action.roles}
        return {role: names for role, names in chosen.items() if names != NOBODY}

    def do_action(self, name: str) -> list[str]:
        action = self._action(name)
        return ["do", action.name, *assignments(self._players(action)), *assignments(self.inputs(name))]

    def do_amend(self, _: str) -> list[str]:
        """Only what differs is said, so a target that was picked at random stays."""
        session = self.look.playing
        call = log.before_last_action(session.store, session.rows)[1]["call"]
        action = self._action(call["action"])
        were = {role: ",".join(f"#{id}" for id in ids) for role, ids in call["players"].items()}
        players = {role: names for role, names in self._players(action).items() if names != were.get(role, "")}
        inputs = self.sent.values([*action.inputs, *open_inputs(self.ruleset, action)])
        corrects = [CORRECT] * bool(self.sent.optional("correct"))
        return ["amend", *assignments(players), *assignments(inputs, with_blanks=True), *corrects]

    def do_health(self, id: str) -> list[str]:
        health = self.ruleset.screen.health
        action = self._action(health.get(self.sent.optional("how") or "harm", ""))
        amount = amount_of(action) or AMOUNT
        text = self.sent.value("amount", amount, is_needed=True)
        return ["do", action.name, f"{action.roles[0]}=#{self._thing(id).id}", f"{amount.name}={text}"]

    def do_sheet(self, id: str) -> list[str]:
        kind, sent = self._thing(id).kind, self.sent
        needed = [name for name in correctable(self.ruleset, kind) if FIELD + name in sent.fields]
        if not (values := sent.values(fillable(self.ruleset, kind).values(), lambda each: each.name in needed)):
            raise BadCall(M("Nothing was changed in the form."))
        return ["set", f"#{id}", *assignments(values, with_blanks=True), *[CORRECT] * bool(needed)]

    def do_rename(self, id: str) -> list[str]:
        return ["rename", f"#{id}", self.sent.checked("name", check_name, is_needed=True)]

    def _side(self) -> str:
        return "side=" + (self.sent.checked("new_side", self._check_side) or self.sent.needed("side", CHOOSE))

    def _check_side(self, name: str) -> None:
        if (side := self.names.starting(check_name(name), "side")) and not self.names.spells(name, ["side"]):
            raise BadCall(M('This is the start of "{name}"', name=str(side)), M("choose another name"))

    def do_side(self, id: str) -> list[str]:
        return ["set", f"#{id}", self._side()]

    def do_add(self, about: str) -> list[str]:
        """It is about `character` or `monster`, and perhaps after a colon the one that it is like."""
        sent, (sort, _, like) = self.sent, about.partition(":")
        specimen = specimens(self.look.rules, self.folder.collections(), sort == "character").get(like)
        usual = specimen.blueprint.values if specimen else {}
        name = sent.checked("name", check_name, is_needed=True)
        count = sent.value("count", COUNT_FIELD._replace(low=1))
        if count in ("", "1"):
            has_number = specimen and specimen.blueprint.number
            count = "1" if sort == "monster" and (has_number or self.names.spells(name, ["creature"])) else ""
        fields = fillable(self.ruleset, "creature").values()
        presets = {key: typed(value) for key, value in presets_for(self.ruleset, sort, usual).items()}
        values = presets | sent.values(fields, lambda each: each.required and each.name not in usual)
        said = [*filter(None, [count]), self._side(), *assignments(values)]
        if specimen and specimen.file:
            return ["load", specimen.file, specimen.key, f"name={name}", *said]
        return ["add", name, *said, *[f"like={like}"] * bool(specimen)]

    def do_load(self, _: str) -> list[str]:
        return ["load", self.sent.needed("file", CHOOSE)]

    def do_gear(self, id: str) -> list[str]:
        sent, fields = self.sent, fillable(self.ruleset, "item").values()
        item = self._count_and_name()
        values = sent.values(fields) | {"like": sent.optional(MEANT)}
        words = ["gear", f"#{id}", *item, *assignments(values)]
        sent.finish()
        placings = [] if values.get(self.ruleset.screen.held) else self._placings(words, self._thing(id))
        return next((words + each for each in placings if after(self.look.playing, words + each)), words)

    def _count_and_name(self) -> list[str]:
        """Return a new item's words. A name that starts with a number is read as it would be at the prompt."""
        sent = self.sent
        counted = re.fullmatch(r"\d+ +(?P<name>.+)", sent.optional("name"))
        if counted and not sent.optional("count"):
            return sent.checked("name", lambda _: check_name(counted["name"])).split()
        name, count = sent.checked("name", check_name, is_needed=True), sent.value("count", AMOUNT)
        return [count, name] if count else [name]

    def _placings(self, words: list[str], holder: Thing) -> list[list[str]]:
        """A first weapon is taken in hand, and what cannot be carried loose is stowed."""
        session, held, container = self.look.playing, self.ruleset.screen.held, self.ruleset.sheets["item"].container
        board = Board(session, self.sent.writer)
        if later := after(session, words):
            new = [each for each in later.engine.world.all("item") if not self.look.thing(each.id)]
            is_weapon = new and Board(later, self.sent.writer).is_one_of("weapons", new[0])
            is_first = held and is_weapon and holder.kind == "creature" and not board.weapons_held(holder)
            return [[f"{held}=true"]] if is_first else []
        bags = (each for each in held_by(holder) if container and each.kind == "item")
        loose = [f"{held}=false"] * bool(held)
        return [[f"{container}=#{each.id}", *loose] for each in bags if board.is_one_of("containers", each)]

    def do_hand(self, id: str) -> list[str]:
        """It is handed over loose, since the other's hands may be full."""
        count, loose = self.sent.value("count", AMOUNT), filter(None, [self.ruleset.screen.held])
        to = self.sent.needed("to", CHOOSE)
        return ["hand", *filter(None, [count]), f"#{id}", to, *(f"{name}=false" for name in loose)]

    def _length(self, is_needed: bool) -> list[str]:
        unit = self.sent.optional("unit")
        if unit == "fight":
            return ["end", "of", "fight"]
        count = self.sent.value("count", AMOUNT, is_needed or bool(unit))
        return [count, self.sent.needed("unit", CHOOSE)] if count else []

    def do_give(self, id: str) -> list[str]:
        condition = self.sent.checked("condition", check_name, is_needed=True)
        return ["give", f"#{id}", self.sent.optional(MEANT) or condition, *self._length(False)]

    def do_pass(self, _: str) -> list[str]:
        return ["pass", *self._length(True)]

    def do_timer(self, _: str) -> list[str]:
        return ["timer", self.sent.needed("text"), *self._length(True)]

    def do_date(self, _: str) -> list[str]:
        day, year = (self.sent.value(name, AMOUNT._replace(name=name), True) for name in ("day", "year"))
        return ["date", day, self.sent.needed("month", CHOOSE), year]

    def do_note(self, _: str) -> list[str]:
        return ["note", self.sent.needed("text")]

    def do_roll(self, _: str) -> list[str]:
        return ["roll", self.sent.needed("roll")]

    def do_totals(self, verb: str) -> list[str]:
        ids = [name for name in self.sent.fields if name.startswith("#")]
        total = AMOUNT._replace(name="total", low=None)
        return ["next" if verb == "next" else "fight", *assignments({id: self.sent.value(id, total) for id in ids})]

    def do_order(self, _: str) -> list[str]:
        return ["order", *(self.sent.needed(name, CHOOSE) for name in ("moved", "place", "anchor"))]

    def do_ruleset(self, _: str) -> list[str]:
        return ["ruleset", self.sent.needed("ruleset", CHOOSE)]

    def do_line(self, _: str) -> list[str]:
        return split(self.sent.needed("line"))
