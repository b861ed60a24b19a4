"""What each part of an action means, said once in the statements of the IR.

The result holds for every way of calling the action. Folding narrows it to who plays the roles, and what is given.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from ..expressions.tree import (
    FIRST_ROLE,
    NONE,
    SCENE,
    TRUE,
    ZERO,
    Aside,
    Const,
    DiceTerm,
    Expr,
    Given,
    IfElse,
    Junction,
    Operation,
    Reroll,
    Slot,
    is_something,
    over,
    part_of,
    rolls,
    slots_read,
    stacked,
    weight,
)
from ..expressions.types import Span, Value
from ..messages import Refused
from ..ruleset.model.records import (
    KIND,
    Action,
    ActionCall,
    Draw,
    Duration,
    Effect,
    Formula,
    Input,
    Insert,
    Modifier,
    Outcome,
    Refusal,
    Ruleset,
    Selection,
    Step,
)
from ..ruleset.model.walks import action_nodes, all_steps, called_by, step_nodes, taking
from ..ruleset.names.glossary import Glossary
from ..ruleset.names.values import missing_input, out_of_bounds
from ..runtime import effects
from ..runtime.state import ABSENT, ConditionKey
from . import notes, reasons
from .ir import (
    OPERATIONS_IN_A_STEP,
    Alter,
    Assign,
    Block,
    Branch,
    Call,
    ForEach,
    If,
    Note,
    Part,
    Procedure,
    Refuse,
    Repeat,
    Roll,
    Statement,
    Store,
    played,
    when,
)
from .shown_arithmetic import marked, with_working
from .targets import target_notes

Statements = Iterator[Statement]


def span_of(duration: Duration | None) -> Expr:
    """Return the expression for a duration as a Span, or for nothing if it has no end."""
    if duration is None or duration.style == "campaign":
        return NONE
    if duration.amount is None:
        return Const(Span(duration.style, duration.rounds))
    return Operation("span", (Const(duration.style), Const(duration.rounds), duration.amount))


def _place(formula: Formula | None) -> str:
    return formula.place if formula else ""


def _if(test: Expr, body: Block, otherwise: Block = (), place: str = "") -> Block:
    """Return the statements that run `body` if a test holds. A test that is TRUE needs no If."""
    return body if test is TRUE else (when(test, body, otherwise, place),)


class Lowering:
    """Lowers one part of an action to a procedure.

    A variable called `mark` is a slot for the length of the trace, so that a later note can find what was added since.
    """

    def __init__(self, ruleset: Ruleset, glossary: Glossary, action: Action) -> None:
        self.ruleset = ruleset
        self.glossary = glossary
        self.action = action
        self.frame = list(action.frame)
        self.roles = tuple(range(FIRST_ROLE, FIRST_ROLE + len(action.roles)))
        self.cast = tuple(map(Slot, self.roles))
        self.outcome = self.temporary()
        """The slot for the name of the outcome."""
        self.matched = self.temporary()
        """The slot for the place of that outcome, or of a table's row."""
        self.notes = notes.Narrator(ruleset, action)
        self.reasons = reasons.Reasons(action)

    def temporary(self, first: Value = None) -> int:
        """Return a new slot, which holds `first` until it is written."""
        self.frame.append(first)
        return len(self.frame) - 1

    def _held(self, node: Expr) -> int:
        """Return a slot for a value that is needed twice: the one that it is in, or else a new one."""
        return node.number if isinstance(node, Slot) and node.number != SCENE else self.temporary()

    def procedure(self, part: Part, is_heard: bool) -> Procedure:
        """Return a part of the action as a procedure of the roles. Folding adds the inputs that are given.

        The action `is_heard` if some event comes after it.
        """
        action = self.action
        own = action
        if action.switch:  # Each row of a table is a procedure of its own.
            own = action._replace(outcomes=(action.outcomes[part],) if isinstance(part, int) else ())
        self.read = slots_read(*action_nodes(own))
        for step in reversed(all_steps(own)):
            if step.dice in self.read:
                self.read.update(step.joined)
        self.only_dice = notes.only_dice(own, self.read)
        if isinstance(part, int):
            row = action.outcomes[part]
            body = self._outcome(part, row)
            results = Slot(self.outcome), *(result.value.node for result in action.results)
            cost = len(row.steps) * weight(*chain(*map(step_nodes, row.steps)))
        elif part == "opening":
            body = tuple(self._opening())
            results = tuple(Slot(input_.slot) for input_ in action.inputs)
            cost = 1
        else:
            results = Slot(self.outcome), *(Slot(self.temporary()) for _ in action.results)
            body = tuple(self._whole(results, is_heard))
            cost = len(all_steps(own)) + weight(*action_nodes(own))
        return Procedure(self.roles, body, results, tuple(self.frame), cost)

    def _whole(self, ending: tuple[Slot, ...], is_heard: bool) -> Statements:
        """Yield the whole action, which leaves its outcome and then its results in the slots of `ending`."""
        action = self.action
        mark = self.temporary()
        yield Note(partial(notes.begin_call, action), self.cast, slot=mark)
        yield from self._opening()
        yield from self._steps(action.steps)
        reached = self.temporary()
        yield from target_notes(self.ruleset, action, mark, reached, self.temporary)
        before_outcomes, after_record = self.reasons.notes(self.temporary(), reached)
        yield from before_outcomes
        if action.switch:
            columns = [0 if result.name == "total" else min(slots_read(result.value.node)) for result in action.results]
            yield Assign(self.matched, action.switch, action.origin.place)
            yield Call(action, (), self.cast, (self.outcome, *columns), action.origin.place, Slot(self.matched))
        else:
            yield If(tuple(self._branch(number, outcome) for number, outcome in enumerate(action.outcomes)))
        for result, slot in zip(action.results, ending[1:], strict=True):
            yield Assign(slot.number, self._watched(result.value), result.value.place)
        yield self.notes.closing((Slot(mark), Slot(self.matched), *self.cast, *ending))
        yield from after_record
        if rounds_left := self._rounds_left():
            yield Note(notes.mark_if_cut_short, rounds_left)
        if is_heard:
            yield Alter(effects.finish, (Const(action.name), Const(len(self.cast)), *self.cast, *ending))

    def _rounds_left(self) -> tuple[Slot, ...]:
        """Return the slot of what is left of each span of time that passes in the action's midst."""
        steps = [] if self.action.switch else all_steps(self.action)
        return tuple(Slot(step.effect.tallies[1]) for step in steps if step.effect and step.effect.now)

    def _branch(self, number: int, outcome: Outcome) -> Branch:
        test = self.reasons.weighed(self._watched(outcome.when), number) if outcome.when else TRUE
        return Branch(test, self._outcome(number, outcome), _place(outcome.when))

    def _watched(self, formula: Formula | None) -> Expr:
        """Return a formula's expression, with notes of the rulings that sway it. A missing test is TRUE."""
        return self.notes.watched(formula.node) if formula else TRUE

    def _opening(self) -> Statements:
        for input_ in self.action.inputs:
            yield from self._input(input_)
        yield from map(self._refusal, self.action.refusals)

    def _input(self, input_: Input) -> Statements:
        """Yield the statements that fill in an input that was not given, and hold it to its bounds."""
        slot = input_.slot
        value = Slot(slot)
        missing = Refuse(partial(missing_input, self.action, input_, self.glossary))
        found: Block = (missing if input_.required else Assign(slot, Const(input_.default)),)
        if input_.source:
            read: Block = (Assign(slot, self._watched(input_.source), input_.source.place),)
            if input_.type.kind in ("dice", "choice"):  # A sheet may have nothing for one of these.
                read += (when(is_something(value), (), found),)
            found = _if(played(input_.needs), read, found)
        yield when(Given(input_.name), (), found)
        for sign, bound in (("<", input_.low), (">", input_.high)):
            if bound is not None:
                fault = Refuse(partial(out_of_bounds, input_, self.glossary), (value,))
                yield when(Operation(sign, (value, Const(bound))), (fault,))

    def _refusal(self, refusal: Refusal) -> Statement:
        refuse = Refuse(partial(Refused, refusal.say), forcible=True), Note(partial(notes.forced, refusal))
        return when(Junction("and", (played(refusal.needs), refusal.when.node)), refuse, (), refusal.when.place)

    def _outcome(self, number: int, outcome: Outcome) -> Block:
        name = Slot(outcome.forwards) if outcome.forwards else Const(outcome.name)
        return *self._steps(outcome.steps), Assign(self.outcome, name), Assign(self.matched, Const(number))

    def _steps(self, steps: Sequence[Step]) -> Statements:
        """Yield each step, with what happens instead if its test fails or a role that it needs is not played."""
        for step in steps:
            body: Block = tuple(self._for_each(step, step.each) if step.each else self._step(step, step.slot))
            if step.call:
                mark = self.temporary()
                begin = Note(partial(notes.begin_calling_step, step), slot=mark)
                body = begin, *body, Note(partial(notes.called, step), (Slot(mark),))
            skipped: Block = () if step.effect or step.say else (Note(partial(notes.skipped, step)),)
            unplayed: Block = (Note(partial(self.notes.unplayed, step), self.cast),)
            if step.selection and step.verb == "reroll":
                yield Assign(step.dice, step.selection.members)
                unchanged = tuple(self._totalled(step))
                skipped += unchanged
                unplayed = unchanged
            if step.otherwise:
                skipped += (Assign(step.slot, self._watched(step.otherwise), step.otherwise.place),)
                unplayed = tuple(self._valued(Step(step.name, "value", step.origin, step.slot), step.otherwise))
            if step.verb == "pass" and step.effect:
                unplayed += self._passed_with_no_clock(step, step.effect)
            yield from _if(
                played(step.needs), _if(self._watched(step.when), body, skipped, _place(step.when)), unplayed
            )

    def _passed_with_no_clock(self, step: Step, effect: Effect) -> Block:
        """Return what a `pass` comes to outside a campaign, where nothing can cut it short, if any rule reads that."""
        passed, _ = effect.tallies
        whole: Block = (Assign(step.slot, TRUE),) if step.slot in self.read else ()
        if passed in self.read:
            whole += (Assign(passed, part_of(span_of(effect.until[0]), "rounds"), step.origin.place),)
        has_no_clock = Operation("==", (Slot(SCENE), NONE))
        return (when(has_no_clock, _if(self._watched(step.when), whole, (), _place(step.when))),) if whole else ()

    def _for_each(self, step: Step, members: Formula) -> Statements:
        """Yield a step that is done for each member of a list. Its value is how many it was done for."""
        count = self.temporary(0)
        happened = self.temporary()
        refused = Note(partial(notes.refused_for, step), (Slot(step.it),))
        body = (
            Assign(happened, TRUE),
            Note(notes.for_member, (Slot(step.it),)),
            *self._step(step, self.temporary(), happened),
            Note(notes.for_member, (NONE,)),
            when(Slot(happened), (Assign(count, Operation("next", (Slot(count),))),), (refused,)),
        )
        yield ForEach(
            step.it,
            self._watched(members),
            _if(self._watched(step.where), body, (), _place(step.where)),
            OPERATIONS_IN_A_STEP,
            members.place,
        )
        yield Assign(step.slot, Slot(count))

    def _step(self, step: Step, slot: int, happened: int = 0) -> Statements:
        """Yield what a step does. With a slot for whether it `happened`, a call in it is an attempt."""
        if step.selection:
            yield from self._selected(step, step.selection)
        elif step.value:
            yield from self._valued(step, step.value)
        elif step.call:
            yield from self._called(step, step.call, slot, happened)
        elif step.effect:
            yield from self._effect(step, step.effect, slot)
        else:
            pieces = [self.temporary() for _ in step.inserts]
            yield from chain(*map(partial(self._inserted, step), step.inserts, pieces))
            yield from (Note(partial(notes.said, step), tuple(map(Slot, pieces))), Assign(slot, TRUE))

    def _inserted(self, step: Step, insert: Insert, piece: int) -> Statements:
        """Yield the roll for an insert in a text, which leaves what to write in the slot `piece`.

        A table is in a loop even if it is rolled once, since odds leave loops out, and a table may name itself.
        """
        value = Slot(self.temporary())
        mark = self.temporary()
        place = insert.value.place or step.origin.place
        yield from self._valued(Step("", "roll", step.origin, value.number), insert.value)
        yield Note(notes.length, slot=mark)
        if insert.table:
            table = self.ruleset.action(insert.table)
            players = dict(zip(self.action.roles, self.cast, strict=True))
            cast = tuple(players.get(role, NONE) for role in table.roles)
            roll = Call(table, (), cast, (), place)
            yield ForEach(self.temporary(), Operation("range", (value,)), (roll,), OPERATIONS_IN_A_STEP, place)
        yield Note(partial(notes.inserted, self.glossary, bool(insert.table)), (Slot(mark), value), slot=piece)

    def _selected(self, step: Step, selection: Selection) -> Statements:
        """Yield a step that takes the best members of a list, or rerolls some of its dice."""
        marks = Slot(self.temporary())
        into = Slot(selection.into)
        place = _place(step.value)
        yield Note(partial(notes.begin_step, self.action, step, step.slot in self.only_dice))
        yield Assign(marks.number, self.notes.watched(selection.marks), place)
        if selection.amount:
            for slot, is_best in ((into.number, True), (selection.rest, False)):
                yield Assign(slot, Operation("taken", (marks, selection.amount, Const(is_best))), place)
            yield Note(notes.parted, (into, Slot(selection.rest)))
        else:
            yield Roll(into.number, Reroll(into, marks, shown=True), place)
            if step.slot not in self.only_dice:
                for dice in selection.thrown:
                    yield Assign(self.temporary(), Operation("adds up", (dice,)), place)
        yield from self._totalled(step)
        yield from (Note(notes.summed, (Slot(step.slot),)), Note(notes.end_step, (Slot(step.slot),)))

    def _totalled(self, step: Step) -> Statements:
        """Yield the total of a step that selects, and its natural roll if that is read."""
        assert step.value
        yield Assign(step.slot, step.value.node, step.value.place)
        if step.natural and step.natural in self.read:
            die = self.temporary()
            yield Assign(step.natural, over("sum", die, Slot(step.dice), part_of(Slot(die), "face")))

    def _valued(self, step: Step, formula: Formula) -> Statements:
        """Yield a step that rolls or works out a formula, adds its modifiers, and then adjusts the sum."""
        slot, node, place = step.slot, formula.node, formula.place
        total = Slot(slot)
        natural = step.natural if step.natural in self.read else 0
        dice = step.dice if step.dice and step.dice in self.read else 0
        yield Note(partial(notes.begin_step, self.action, step, step.slot in self.only_dice))
        if not rolls(node):
            yield Assign(slot, with_working(node, self.notes.watched), place)
        elif natural and not dice and isinstance(node, DiceTerm):
            yield from (Roll(slot, with_working(node, self.notes.watched), place), Assign(natural, total))
        else:
            yield Roll(
                slot, with_working(marked(node) if natural or dice else node, self.notes.watched), place, natural, dice
            )
        if dice and step.joined:
            yield Assign(dice, Operation("joined", tuple(map(Slot, (*step.joined, dice)))))
        if step.counted:
            yield Note(partial(notes.counted, step), asides=(Aside(step.counted),))
        amounts = []
        for modifier in step.modifiers:
            amount = self.temporary(0)
            amounts.append((modifier.kind, Slot(amount)))
            yield from _if(played(modifier.needs), tuple(self._modifier(modifier, amount)))
        if amounts:
            yield Assign(slot, Operation("+", (total, *stacked(amounts)), step.whole), place)
        if any(kind for kind, _ in amounts):
            yield Note(partial(notes.unstacked, step), tuple(amount for _, amount in amounts))
        yield Note(notes.summed, (total,))
        for adjustment in step.then:
            met = self.temporary()
            before = self.temporary()
            mark = self.temporary()
            yield from _if(
                played(adjustment.needs),
                (
                    Assign(met, self._watched(adjustment.when), adjustment.origin.place),
                    Assign(before, total),
                    Note(notes.length, slot=mark),
                    when(Slot(met), (Assign(slot, self._watched(adjustment.value), adjustment.origin.place),)),
                    Note(partial(notes.adjusted, adjustment), (Slot(met), Slot(before), total, Slot(mark))),
                ),
            )
        yield Note(notes.end_step, (total,))

    def _modifier(self, modifier: Modifier, amount: int) -> Statements:
        """Yield what leaves a modifier's amount in a slot. Its dice are rolled only if its test holds."""
        met = Slot(self.temporary())
        place = modifier.origin.place
        yield Assign(met.number, self._watched(modifier.when), place)
        if rolls(modifier.value.node):
            mark = self.temporary()
            yield Note(notes.length_of_working, slot=mark)
            yield when(met, (Roll(amount, with_working(modifier.value.node, self.notes.watched), place),))
            yield Note(partial(notes.modified_by_dice, modifier), (met, Slot(amount), Slot(mark)))
        else:
            yield Assign(amount, IfElse(met, self._watched(modifier.value), ZERO), place)
            yield Note(partial(notes.modified, modifier), (met, Slot(amount)))

    def _called(self, step: Step, call: ActionCall, slot: int, happened: int) -> Statements:
        """Yield a step that runs an action or a table: once, while its outcome says to repeat, or for some draws."""
        place = step.origin.place
        cast = [self._held(node) for node in call.cast]
        inputs = {name: self.temporary() for name, _ in call.inputs}
        yield from (Assign(player, node, place) for player, node in zip(cast, call.cast, strict=True))
        action, handed = self._handed_down(self.ruleset.action(call.action))
        results = dict(call.outputs)
        outputs = slot, *(results.get(result.name, 0) for result in action.results)
        inputs |= {name: inputs.get(name) or self.temporary() for name in handed}
        args = tuple(map(Slot, (*cast, *inputs.values())))
        run: Statement = Call(action, tuple(inputs), args, outputs, place, happened=happened)
        if step.verb == "repeat":
            carried = (Assign(inputs[name], Slot(results[name])) for name in call.carry)
            test = Assign(self.temporary(), Operation("in", (Slot(slot), *map(Const, call.repeats))))
            run = Repeat((run, *carried, test), test.slot, call.counter or self.temporary(), place)
        elif step.draw and isinstance(run, Call):
            run = self._drawn(step, step.draw, run)
        given = (
            Assign(inputs[name], self.notes.watched(node), place) for name, node in (dict(call.inputs) | handed).items()
        )
        yield from _if(played([cast[role] for role in call.insists]), (*given, run))

    def _drawn(self, step: Step, draw: Draw, call: Call) -> Statement:
        """Return the loop that rolls on a table, or runs an action, several times.

        Results that are numbers are added up. The outcome, the total and the rest are those of the last time.
        """
        table = self.ruleset.tables.get(call.action.name)
        place = call.place
        left = Slot(self.temporary())
        seen = Slot(self.temporary(frozenset()))
        again = self.temporary()
        sums = {
            slot: self.temporary()
            for slot, result in zip(call.outputs[1:], call.action.results, strict=True)
            if result.name != "total" and (table or result.type.kind in ("integer", "number"))
        }
        body: Block = (
            call.but(outputs=tuple(sums.get(slot, slot) for slot in call.outputs)),
            *(Assign(total, Operation("+", (Slot(total), Slot(one))), place) for total, one in sums.items()),
            Assign(left.number, Operation("+", (left, Const(-1)), whole=True, small=True)),
        )
        if draw.different and table and table.roll and call.action.switch:
            # The key is rolled here, so that a row that has come up already is not run.
            key = Slot(self.temporary())
            row = Slot(self.temporary())
            keyed = body[0].but(given=("key",), args=(*call.args, key))
            body = (
                *self._valued(Step(step.name, "roll", step.origin, key.number, secret=call.action.secret), table.roll),
                Assign(row.number, call.action.switch.but(key=key), place),
                when(
                    Operation("among", (row, seen)),
                    (),
                    (keyed, *body[1:], Assign(seen.number, Operation("including", (seen, row)))),
                ),
            )
        more = Operation(">", (left, ZERO))
        loop = Repeat((*body, Assign(again, more)), again, self.temporary(), place)
        start = Assign(left.number, Operation("draws", (draw.times, Const(draw.different))), place)
        return when(TRUE, (start, when(more, (loop,))))

    def _handed_down(self, called: Action) -> tuple[Action, dict[str, Expr]]:
        """Return a called action, and the inputs that were typed for it or for those that it calls in turn.

        Their names are `action.input`. The action that is returned also takes those that it has to pass on.
        """
        handed: dict[str, Expr] = {}
        for input_ in self.action.inputs:
            owner, dot, name = input_.name.partition(".")
            if dot and owner == called.name:
                handed[name] = Slot(input_.slot)
            elif dot and owner in called_by(self.ruleset, called):
                called = taking(called, input_)
                handed[input_.name] = Slot(input_.slot)
        return called, handed

    def _effect(self, step: Step, effect: Effect, slot: int) -> Statements:
        """Yield a step that changes the world.

        Its value is whether there was something to do it to, or whether all its time passed.
        """
        place = effect.place or step.origin.place
        if step.verb == "pass":
            passed, left = effect.tallies
            args = span_of(effect.until[0]), Const(effect.now)
            yield Alter(effects.wait, args, (passed, left if effect.now else 0), place=place)
            yield Assign(slot, Operation("==", (Slot(left), ZERO)))
            if effect.so_far:
                yield from self._effect(step._replace(verb="set"), effect.so_far, self.temporary())
        else:
            assert effect.target
            target = Slot(self._held(effect.target))
            yield Assign(target.number, effect.target, place)
            yield when(is_something(target), (*self._changes(step.verb, effect, target, place), Assign(slot, TRUE)))

    def _changes(self, verb: str, effect: Effect, target: Slot, place: str) -> Statements:
        """Yield what an effect does to a target that is there."""
        values = dict(effect.values)
        if effect.number:
            args = target, Const(effect.keys[0]), effect.number, Const(tuple(values)), *values.values()
            yield Alter(effects.summon, args, (), frozenset({"creatures", "members", "sides", "items"}), place)
        elif verb == "make":
            key, kind = effect.keys
            fixed = map(Const, (key, kind, {**self.ruleset.sheets["item"].kinds[kind], KIND: kind}, tuple(values)))
            yield Alter(effects.make, (target, *fixed, *values.values()), (), frozenset({key, "items"}), place)
        elif verb == "move":
            keys = self._keys_that_hold_items() | {"side", "owner", "members"}
            yield Alter(effects.move, (target, *values.values()), (), keys, place)
        elif verb == "discard":
            yield Alter(effects.discard, (target,), (), self._keys_that_hold_items(), place)
        else:
            yield from self._stores(verb, effect, target, place)

    def _keys_that_hold_items(self) -> frozenset[str]:
        fields = (field for sheet in self.ruleset.sheets.values() for field in sheet.fields.values())
        return frozenset(field.name for field in fields if field.type.sheet == "item")

    def _stores(self, verb: str, effect: Effect, target: Slot, place: str) -> Statements:
        """Yield the stores of a step that changes fields or conditions. Of fields, a word may pick the one to set."""
        values = dict(effect.values)
        if effect.word:
            word = Slot(self.temporary())
            yield Assign(word.number, effect.word, place)
        for name, until in zip(effect.keys, effect.until, strict=True):
            if values:
                is_chosen = Operation("==", (word, Const(name))) if effect.word else TRUE
                yield from _if(is_chosen, (Store(target, name, None, values[name], span_of(until), place),))
            elif verb == "give":
                yield Store(target, ConditionKey.of(name), effect.giver, TRUE, span_of(until), place)
            else:
                assert verb == "clear", verb
                for giver in dict.fromkeys([None, effect.giver]):
                    yield Store(target, ConditionKey.of(name), giver, Const(ABSENT), NONE, place)
