"""What the two games' state machines share: playing a line, reading its trace, and watching the goes of a round."""

import re
import shutil
import tempfile
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import arbitro
from conftest import Table
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine


def chance_for(machine, seed):
    """Return the dice for one step. Hypothesis repeats its seeds, so the lines played so far are mixed in."""
    return Random(f"{seed} {machine.lines_played}")


# Hypothesis's own draws favour a few values, and would seldom get deep into a fight.
CHANCE = st.builds(chance_for, st.runner(), st.integers())


def budget(examples, steps):
    """Shrinking would replay for minutes. A failure lists its lines instead, and they can be pasted at the prompt."""
    return settings(
        max_examples=examples, stateful_step_count=steps, phases=[Phase.generate], report_multiple_bugs=False
    )


class Call(NamedTuple):
    """An action that a line set off, as its trace tells it."""

    action: str
    who: dict
    outcome: str
    results: dict
    faces: dict
    sides: dict
    cause: "Call | None"
    unasked: bool
    clock: int


def calls(trace, clock, cause=None, unasked=False):
    for entry in trace:
        if entry["kind"] != "call":
            continue
        inner = entry.get("trace") or []
        if entry["of"] == "event":
            yield from calls(inner, entry.get("clock", clock), cause, True)
            continue
        terms = {
            step["name"]: term
            for step in inner
            for term in step.get("roll") or ()
            if isinstance(term, dict) and term.get("dice")
        }
        faces = {step: term["dice"][0]["faces"][0] for step, term in terms.items()}
        sides = {step: sides_of(term["term"]) for step, term in terms.items() if step == "damage"}
        told = entry.get("who") or {}, entry.get("outcome"), entry.get("results") or {}
        call = Call(entry["action"], *told, faces, sides, cause, unasked, clock)
        yield call
        yield from calls(inner, clock, call, unasked)


def conditions(thing):
    return {each["name"] for each in thing.get("conditions") or ()}


def sides_of(dice):
    """Return 8 for "1d8", and 6 for "2-in-6"."""
    return int(re.findall(r"\d+", dice)[-1])


class Playing(RuleBasedStateMachine):
    """The model learns only from what was typed and from the trace: `typed_VERB` and `on_ACTION` tell it how.

    While those run, `status`, `shown` and `rows` are still as before the line. In `check` they are as after it.
    A game that refused everything would hold every invariant, so `allows_VERB` says which lines must be taken.
    """

    ruleset = blank = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.mkdtemp()
        self.table = Table(self.ruleset, path=f"{self.folder}/a.campaign")
        self.creatures, self.serial, self.lines_played = {}, 0, 0
        self.due, self.gone = set(), set()
        self.look()

    def teardown(self):
        shutil.rmtree(self.folder)

    def look(self):
        self.status, self.rows = self.table.status, self.table.state
        self.clock, self.fight = self.status["clock"]["rounds"], self.status["fight"]
        self.shown = {each["name"]: each for side in self.status["sides"] for each in side["creatures"]}
        names = {each["id"]: name for name, each in self.shown.items()}
        goes = self.fight["order"] if self.fight else ()
        self.going = {names[each] for go in goes if go["state"] == "now" for each in go["members"]}

    def play(self, line):
        """Says whether the line was taken. Any exception but a refusal fails the test."""
        note(line)
        self.lines_played += 1
        verb, *self.words = line.partition(" --seed")[0].split()
        self.given = dict(word.split("=") for word in self.words if "=" in word)
        names = [word for word in self.words if "=" not in word]
        try:
            reply = self.table.play(line)
        except (arbitro.Refused, arbitro.BadCall) as error:
            assert str(error) and self.table.state == self.rows, "a refused line changed something"
            self.check_refusal(verb, names, error)
            return False
        assert reply.text("en") and reply.text("pt")
        self.rows_before = self.rows
        data, clock, going, fought = reply.json(), self.clock, self.going, self.fight
        self.calls = [*calls(data.get("trace") or (), clock)]
        if typed := getattr(self, f"typed_{verb}", None):
            typed(*names)
        for call in self.calls:
            self.witness(call)
            if handler := getattr(self, f"on_{call.action}", None):
                handler(call, self.creatures.get(call.who.get("actor")), self.creatures.get(call.who.get("target")))
        self.look()
        assert self.clock >= clock and self.shown.keys() == self.creatures.keys()
        assert not fought or verb in ("next", "end") or self.clock == clock, "time passed in the middle of a go"
        if verb == "gear":
            self.count_new_shield(self.creatures[names[0]])
        self.check(verb, clock, fought)
        self.check_goes(verb, going, fought)
        return True

    def check_refusal(self, verb, names, error):
        """Check that a bad call was a mistake that the model can see, and that a refused line was not plainly legal."""
        if self.is_mistake(verb, names):
            return
        assert not isinstance(error, arbitro.BadCall), f"a bad call for no reason that the model knows: {error}"
        allows = getattr(self, f"allows_{verb}", None)
        if allows and not {"party", "foes"} & {*names}:
            things = [self.creatures.get(name, name) for name in names]
            assert not allows(*things), f"refused, though plainly allowed: {error}"

    def is_mistake(self, verb, names):
        """Say whether a line names what is not there, or asks for what cannot be at any table."""
        sides = {side["name"] for side in self.status["sides"] if side["creatures"]}
        if ({"party", "foes"} & {*names}) - sides:
            return True
        if any("." in word and not self.named_item(word) for word in [*names, *self.given.values()]):
            return True
        if verb in ("next", "end", "order") and not self.fight:
            return True
        if verb == "order" and len(names) == 3:
            pair = {self.shown[names[0]]["id"], self.shown[names[2]]["id"]}
            return any(pair <= {*go["members"]} for go in self.fight["order"])
        if verb == "fight":
            return bool(self.fight)
        if verb == "hand":
            return names[-2].split(".")[0] == names[-1]
        if verb == "clear":
            return names[1] not in self.creatures[names[0]].has
        return False

    def always(self, *_):
        return True

    allows_add = allows_give = allows_clear = allows_hurt = allows_next = allows_end = always

    def allows_pass(self, *_):
        return not self.fight

    def has_run_out(self, condition):
        """Say whether the last line saw the end of a made-up condition. The clock stops early for that."""
        key = f"+{condition}"
        bearers = [thing for thing, row in self.rows_before.items() if key in row.get("values", ())]
        return any(key not in self.rows[thing]["values"] for thing in bearers if thing in self.rows)

    def play_and_undo(self, line):
        """Check that undo takes back all that followed from a line, and that redo brings it back once."""
        if self.play(line) and self.rows != self.rows_before:
            self.table.play("undo")
            assert self.table.state == self.rows_before, "undo left something behind"
            self.table.play("redo")
            assert self.table.state == self.rows, "redo came out differently"

    def say(self, chance, line):
        """Now and then twice over, which is how a limit of one gets tried."""
        for _ in range(chance.choice([1, 1, 1, 2])):
            self.play(f"{line} --seed {chance.randrange(1000)}")

    def pick(self, chance, lines, actor=None):
        """One of the lines, with anyone as {a} and {b}."""
        a, b = (chance.choice([*self.creatures]) for _ in range(2))
        line = chance.choice(lines.split("|"))
        self.say(chance, line.format(a=actor or a, b=b, n=chance.randint(1, 6), item=self.item(chance, actor or a)))

    def someone(self, chance):
        """Mostly one whose go it is, or nearly every line would be refused."""
        return chance.choice(sorted(self.going if self.going and chance.random() < 0.85 else self.creatures))

    def gear(self, name):
        return {key: self.rows[key]["values"] for key in self.rows[self.shown[name]["id"]]["values"].get("gear", ())}

    def named_item(self, word):
        """Return the fields of "ana.sword", or None if there is no such thing."""
        owner, _, name = word.partition(".")
        gear = self.gear(owner).values() if owner in self.shown else ()
        return next((item for item in gear if item["name"] == name), None)

    def count_new_shield(self, creature):
        """Take a given armour class to include the first shield that is written on the sheet as held."""
        had = self.rows_before[self.shown[creature.name]["id"]]["values"].get("gear", ())
        for key, item in self.gear(creature.name).items():
            if key not in had and item is self.shield_in_use(creature) and not creature.counted_shield:
                creature.counted_shield = self.shield_bonus(creature)

    def item(self, chance, owner):
        return f"{owner}.{chance.choice([each['name'] for each in self.gear(owner).values()] or ['nothing'])}"

    def newcomer(self, chance, sheets):
        self.serial += 1
        if len(self.creatures) > 7:
            self.play(f"remove {chance.choice([*self.creatures])}")
        self.play(f"add new{self.serial}x {chance.choice(sheets)} --seed {chance.randrange(1000)}")

    def typed_add(self, name, *_):
        sheet = {key: int(value) if value.lstrip("-").isdigit() else value for key, value in self.given.items()}
        usual = {"max_hp": sheet["hp"], "ac": None, "counted_shield": 0, "has": set(), "routine": [], "damage": None}
        creature = self.creatures[name] = SimpleNamespace(**usual | self.blank() | sheet, name=name, rounds={})
        if creature.routine:
            creature.routine = creature.routine.split("/")
            creature.attacks = len(creature.routine)

    def typed_remove(self, name, *_):
        self.creatures.pop(name, None)

    def deeds(self, creature):
        """Return what a creature has done in this round. Out of a fight nothing is counted."""
        return creature.rounds.setdefault(self.clock, []) if self.fight else []

    def check_goes(self, verb, going, fought):
        """Nobody goes twice in a round, and nobody who could act all through it is skipped."""
        able = {name for name, each in self.creatures.items() if self.owed_a_go(each)}
        if not self.fight:
            return
        if not fought or fought["round"] != self.fight["round"]:
            assert not (fought and (self.due & able) - going), f"skipped: {(self.due & able) - going}"
            self.due, self.gone = able, set()
        elif verb == "order":  # A go in which nobody has acted may be put off.
            self.due |= going - self.going
        else:
            self.gone |= going - self.going
        assert not self.going & self.gone, f"going twice: {self.going & self.gone}"
        self.due = (self.due & able) - self.going
        for call in self.calls:
            if call.action in self.in_turn and not call.cause:
                assert call.who["actor"] in self.going, "acted out of turn"
