"""Marks the parts of a record that the players may see, as things stand when it is made. The rest is the referee's."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from ...compiler.program import Program
from ...play.descriptions import Describer, SheetChange, secrecy_of
from ...play.engine import Engine
from ...play.world import holder_of, items_of, side_of
from ...ruleset.model.records import Action, Modifier, Ruleset, Step
from ...ruleset.model.walks import aimed_role, all_steps
from ...runtime.purposes import OpenCall, RolledFor
from ...runtime.records import CallRecord, ModifierRecord, Record, StepRecord, calls_in
from ...runtime.state import HIDDEN, Thing
from ..parties import is_in_view, known_party
from .definitions import Id
from .taint import Taint

PLAIN_TYPES = ("integer", "number", "flag", "dice", "choice", "series")
"""A text may be the referee's note, and a field that names someone may name a secret."""
Given = frozenset[tuple[str, bool]]


def plain_fields(ruleset: Ruleset, kind: str, names: Collection[str]) -> list[str]:
    """Return those of some fields, stored or derived, whose type is fit for players to see."""
    sheet = ruleset.sheets[kind]
    types = {name: field.type for name, field in sheet.fields.items()}
    types |= {name: rule.type for name, rule in sheet.derived.items()}
    return [name for name in names if name in types and types[name].kind in PLAIN_TYPES]


def own_sheet_groups(ruleset: Ruleset) -> Mapping[str, Sequence[str]]:
    """Return the fields that a player sees of their own character, under their headings."""
    fields = ruleset.sheets["creature"].fields
    usual = {"": [name for name, field in fields.items() if not (field.helper or field.until)]}
    groups = ruleset.screen.groups.get("creature") or usual
    return {title: plain_fields(ruleset, "creature", names) for title, names in groups.items()}


def item_columns(ruleset: Ruleset) -> Sequence[str]:
    return ruleset.screen.columns or ruleset.sheets["item"].card


def ids_in_view(engine: Engine) -> dict[Id, bool]:
    """Return whether the players see each creature, side and item. They see an item if they see its holder."""
    found = {}
    for thing in (*engine.world.all("side"), *engine.world.all("creature")):
        found[thing.id] = is_in_view(thing)
        found |= dict.fromkeys((item.id for item in items_of(thing)), found[thing.id])
    return found


@lru_cache(maxsize=1024)
def _taint(program: Program, action: str, own_roles: frozenset[str], given: Given) -> Taint:
    return Taint(program.ruleset, program.ruleset.action(action), own_roles, given)


def may_a_player_throw(program: Program, is_own: Callable[[Thing], bool], rolled_for: RolledFor) -> bool:
    """Return whether a player's faces may go to some dice. Else an error, or what is left over, could tell a secret."""
    if rolled_for.call is None:
        return True
    if _has_someone_hidden(rolled_for.call):
        return False
    taint = _taint_of(program, is_own, rolled_for.call)
    step = taint.steps.get(rolled_for.path) if taint else None
    return taint is not None and step is not None and taint.has_clean_dice(step)


def _has_someone_hidden(call: OpenCall) -> bool:
    players = [thing for player in call.cast.values() for thing in (player if isinstance(player, tuple) else [player])]
    if any(isinstance(thing, Thing) and HIDDEN in thing.values for thing in players):
        return True
    return call.caller is not None and _has_someone_hidden(call.caller)


def _taint_of(program: Program, is_own: Callable[[Thing], bool], call: OpenCall) -> Taint | None:
    """Return the taint of an action that a player has set off and that is still running; or None for anything else."""
    if call.kind != "action":
        return None
    players = {role: player if isinstance(player, tuple) else (player,) for role, player in call.cast.items() if player}
    own_roles = frozenset(role for role, things in players.items() if all(map(is_own, things)))
    given: set[tuple[str, bool]] = set()  # What the player gave is clean.
    if call.caller:
        caller = _taint_of(program, is_own, call.caller)
        calling = caller.steps.get(call.called_by.path) if caller and call.called_by else None
        any_input = {(input_.name, False) for input_ in program.ruleset.action(call.name).inputs}
        given = caller.passed_by(calling) if caller and calling else any_input
    return _taint(program, call.name, own_roles, frozenset(given))


class Audience:
    """Marks one record. Whoever was hidden when its command began, or is now, counts as hidden."""

    def __init__(self, before: Engine, after: Engine, typed: Collection[str], lifts_secrecy: bool = False) -> None:
        """Prepare to mark a command that was given the inputs in `typed`."""
        self.before = before
        self.engine = after
        self.program = after.rules.program
        self.ruleset = self.program.ruleset
        self.typed = typed
        self.players_own: Collection[str] = ()
        """Those of them that a player gave."""
        self.lifts_secrecy = lifts_secrecy
        """Whether the referee is showing it, so that only hidden creatures and the foes' numbers are kept back."""
        self.in_view = _true_throughout(ids_in_view(before), ids_in_view(after))
        self.own = _true_throughout(_ids_of_the_party(before), _ids_of_the_party(after))

    def mark_trace(self, trace: Sequence[Record]) -> None:
        for call in calls_in(trace):
            if "rule" not in call and call.get("of") != "input":
                _mark_bare_roll(call)
            elif call.get("of") == "event":
                self._mark_event(call)
            elif call.get("of") == "action" and self._is_done_in_the_open(call):
                is_clean = self._is_among_the_party(call)  # Else a number that was typed may be a foe's.
                self._mark_action(call, frozenset((name, is_clean or name in self.players_own) for name in self.typed))

    def _is_among_the_party(self, call: CallRecord) -> bool:
        """Return whether only the party take part in an action. One with nobody to aim at may be at an unnamed foe."""
        aimed = aimed_role(self.ruleset.action(call["action"]))
        is_aimed_at_nobody = bool(aimed) and aimed not in call.get("ids", {})
        return bool(_ids(call)) and self.own.issuperset(_ids(call)) and not is_aimed_at_nobody

    def _mark_event(self, event: CallRecord) -> None:
        """Mark the actions that an event took. Who ties with whom for the order might give away someone hidden."""
        if event["name"] == "order" or not self._may_be_seen(event):
            return
        for call in calls_in(event["trace"]):
            if call.get("of") == "action" and self._is_done_in_the_open(call):
                declared = self.ruleset.events.get(event["name"])
                given = _inputs_passed(declared.action, call) if declared else None
                names = (
                    [input_.name for input_ in self.ruleset.action(call["action"]).inputs] if given is None else given
                )
                self._mark_action(call, frozenset((name, False) for name in names))

    def _may_be_seen(self, call: CallRecord) -> bool:
        return self.in_view.issuperset(_ids(call)) and (self.lifts_secrecy or not call.get("secret"))

    def _is_done_in_the_open(self, call: CallRecord) -> bool:
        """Return whether an action is for the players to see. A foe's roll that touches nobody else is not."""
        ids = set(_ids(call))
        is_a_foe_alone = len(ids) == 1 and not ids & self.own
        is_book_keeping = self.ruleset.action(call["action"]).helper
        return self._may_be_seen(call) and (self.lifts_secrecy or not (is_a_foe_alone or is_book_keeping))

    def _mark_action(self, call: CallRecord, given: Given, inherits_own: bool = False) -> None:
        """Mark an action and those that it called. One with no roles is the party's if its caller is."""
        action = self.ruleset.action(call["action"])
        own_roles = frozenset(role for role, ids in call.get("ids", {}).items() if self.own.issuperset(ids))
        taint = _taint(self.program, action.name, own_roles, given)
        is_own = action.roles[0] in own_roles if _ids(call) else inherits_own
        plain_results = [result for result in action.results if is_own and result.type.kind in PLAIN_TYPES]
        results = [result.name for result in plain_results if taint.is_clean(result.value.node)]
        call["seen"] = {"outcome": self.lifts_secrecy or taint.shows_outcome, "results": results}
        for record in call["trace"]:
            if record["kind"] == "step" and record["rule"] in taint.steps:
                step = taint.steps[record["rule"]]
                self._mark_step(record, step, taint, step.rolled_by in own_roles if step.rolled_by else is_own)
            elif record["kind"] == "call" and record.get("of") == "action" and self._may_be_seen(record):
                calling = taint.steps.get(record.get("step", ""))
                if calling and calling.call:
                    passed = taint.passed_by(calling) | self._typed_for(record["action"])
                    self._mark_action(record, frozenset(passed), is_own)

    def _typed_for(self, called: str) -> set[tuple[str, bool]]:
        """Return the inputs that were typed for a called action, as in `hurt.splinter`. None counts as clean."""
        return {(name.removeprefix(f"{called}."), False) for name in self.typed if name.startswith(f"{called}.")}

    def _mark_step(self, record: StepRecord, step: Step, taint: Taint, is_own: bool) -> None:
        """Mark a roll's dice; and, if the party made it, what is clean of its modifiers, its sum and what followed."""
        has_dice = any(isinstance(part, dict) for part in record["roll"])
        is_secret = step.secret and not self.lifts_secrecy
        if not has_dice or is_secret or step.verb != "roll" or not taint.has_clean_dice(step):
            return
        clean = [modifier for modifier in step.modifiers if is_own and taint.is_clean_modifier(modifier, step)]
        # Of two that do not stack, the one that counts would tell of the other.
        unclean_kinds = {modifier.kind for modifier in step.modifiers if modifier.kind and modifier not in clean}
        _mark_modifiers(record["modifiers"], [modifier for modifier in clean if modifier.kind not in unclean_kinds])
        shows_sum = len(clean) == len(step.modifiers)
        record["seen"] = "sum" if shows_sum else "roll"
        if shows_sum and is_own:
            _mark_modifiers(
                record["then"], list(takewhile(lambda part: taint.is_clean_modifier(part, step), step.then))
            )

    def mark_changes(self, changes: Sequence[SheetChange]) -> None:
        """Mark the changes that a player would see on their own sheet."""
        things = self.before.world.by_id() | self.engine.world.by_id()
        for change in changes:
            thing = things[change["id"]]
            character = holder_of(thing) if thing.kind == "item" else thing
            if (
                character
                and character.kind == "creature"
                and character.id in self.own
                and self._is_shown(change, thing)
            ):
                change["seen_by"] = character.id

    def _is_shown(self, change: SheetChange, thing: Thing) -> bool:
        ruleset = self.ruleset
        if change.get("passing") or change.get("condition", change.get("field")) in ruleset.screen.quiet:
            return False
        if "condition" in change:
            return secrecy_of(change["condition"]) not in thing.values
        if "field" not in change:
            return thing.kind == "item"
        if thing.kind == "item":
            return change["field"] in plain_fields(ruleset, "item", [*item_columns(ruleset), ruleset.screen.held])
        on_the_card = [*Describer(self.engine).card_names("creature"), ruleset.screen.health.get("field", "")]
        groups = [plain_fields(ruleset, "creature", on_the_card), *own_sheet_groups(ruleset).values()]
        return any(change["field"] in names for names in groups)


def _ids_of_the_party(engine: Engine) -> dict[Id, bool]:
    """Return whether each thing is the party's: its side, a member, or an item of either."""
    party = known_party(engine)
    return {thing.id: side_of(thing) is party for thing in engine.world.present()}


def _true_throughout(before: Mapping[Id, bool], after: Mapping[Id, bool]) -> set[Id]:
    """Return the ids of which something holds both before and after a command, or at the one time that they exist."""
    return {id for id in (*before, *after) if before.get(id, True) and after.get(id, True)}


def _ids(call: CallRecord) -> list[Id]:
    return [id for ids in call.get("ids", {}).values() for id in ids]


def _inputs_passed(caller: Action, call: CallRecord) -> list[str] | None:
    """Return the names of the inputs that an action was called with, if the step that called it can be found."""
    for step in all_steps(caller):
        if step.call and step.origin.path == call.get("step"):
            return [name for name, _ in step.call.inputs]
    return None


def _mark_bare_roll(call: CallRecord) -> None:
    call["seen"] = {"outcome": False, "results": ["total"]}
    for step in call["trace"]:
        if step["kind"] == "step":
            step["seen"] = "sum"


def _mark_modifiers(records: Sequence[ModifierRecord], seen: Collection[Modifier]) -> None:
    paths = {modifier.origin.path for modifier in seen}
    for record in records:
        if record["applied"] and record["rule"] in paths:
            record["seen"] = True
