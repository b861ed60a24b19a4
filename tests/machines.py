"""What the two games' state machines share: playing a line, reading its trace, and watching the goes of a round."""

import shutil
import tempfile
from types import SimpleNamespace
from typing import NamedTuple

import arbitro
from conftest import Table
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

# Hypothesis's own draws favour a few values, and would seldom get deep into a fight.
CHANCE = st.randoms(use_true_random=True)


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
        faces = {
            step["name"]: term["dice"][0]["faces"][0]
            for step in inner
            for term in step.get("roll") or ()
            if isinstance(term, dict) and term.get("dice")
        }
        told = entry.get("who") or {}, entry.get("outcome"), entry.get("results") or {}
        yield (call := Call(entry["action"], *told, faces, cause, unasked, clock))
        yield from calls(inner, clock, call, unasked)


def conditions(thing):
    return {each["name"] for each in thing.get("conditions") or ()}


class Playing(RuleBasedStateMachine):
    """The model learns only from what was typed and from the trace: `typed_VERB` and `on_ACTION` tell it how.

    While those run, `status`, `shown` and `rows` are still as before the line. In `check` they are as after it.
    """

    ruleset = blank = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.mkdtemp()
        self.table = Table(self.ruleset, path=f"{self.folder}/a.campaign")
        self.creatures, self.serial = {}, 0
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
        try:
            reply = self.table.play(line)
        except (arbitro.Refused, arbitro.BadCall) as error:
            assert str(error) and self.table.state == self.rows, "a refused line changed something"
            self.refused(line.split())
            return False
        assert reply.text("en") and reply.text("pt")
        verb, *self.words = line.split()
        self.given = dict(word.split("=") for word in self.words if "=" in word)
        data, clock, going, fought = reply.json(), self.clock, self.going, self.fight
        self.calls = [*calls(data.get("trace") or (), clock)]
        if typed := getattr(self, f"typed_{verb}", None):
            typed(*[word for word in self.words if "=" not in word])
        for call in self.calls:
            self.witness(call)
            if handler := getattr(self, f"on_{call.action}", None):
                handler(call, self.creatures.get(call.who.get("actor")), self.creatures.get(call.who.get("target")))
        self.look()
        assert self.clock >= clock and self.shown.keys() == self.creatures.keys()
        self.check(verb, clock, fought)
        self.check_goes(verb, going, fought)
        return True

    def refused(self, words):
        """Check a refused line. A game's subclass may hold that it should have been taken."""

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

    def item(self, chance, owner):
        return f"{owner}.{chance.choice([each['name'] for each in self.gear(owner).values()] or ['nothing'])}"

    def newcomer(self, chance, sheets):
        self.serial += 1
        if len(self.creatures) > 7:
            self.play(f"remove {chance.choice([*self.creatures])}")
        self.play(f"add new{self.serial}x {chance.choice(sheets)} --seed {chance.randrange(1000)}")

    def typed_add(self, name, *_):
        sheet = {key: int(value) if value.lstrip("-").isdigit() else value for key, value in self.given.items()}
        self.creatures[name] = SimpleNamespace(**self.blank() | sheet, name=name, max_hp=sheet["hp"], rounds={})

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
