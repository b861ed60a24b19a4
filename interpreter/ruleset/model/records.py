"""A checked ruleset. Names are resolved to slots of a frame, and nothing here changes once it is built.

Tables, events and the roll for the order of a fight are all reduced to actions, so one evaluator runs them.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ...expressions.tree import Dice, Expr, RowKey, RowOf
from ...expressions.types import OwnDie, SpanStyle, Type, Value
from ...files.yaml_tree import Origin
from ...messages import Text

SHEETS = ("creature", "item", "side", "scene")
Words = Mapping[str, Mapping[str, str]]


class Formula(NamedTuple):
    node: Expr
    text: str
    place: str = ""


class DoubtBounds(NamedTuple):
    """A number beyond these was probably meant as something else, as `say` explains."""

    above: Value
    below: Value
    say: Text


class Input(NamedTuple):
    """An input of an action, or a field of a sheet."""

    name: str
    type: Type
    origin: Origin
    slot: int = 0
    required: bool = False
    default: Value = None
    source: Formula | None = None
    needs: tuple[int, ...] = ()
    """The slots of the roles that `source` reads."""
    low: Value = None
    high: Value = None
    about: Text | None = None
    until: "Duration | None" = None
    least_rolled: Value = None
    helper: bool = False
    doubt: DoubtBounds | None = None


class Duration(NamedTuple):
    """A Span whose amount is still to be worked out."""

    style: SpanStyle | Literal["campaign"]
    rounds: int
    amount: Expr | None
    text: str


class Modifier(NamedTuple):
    """A term added to a step, or an adjustment made to it afterwards."""

    name: str
    origin: Origin
    value: Formula
    when: Formula | None
    needs: tuple[int, ...]
    kind: str = ""
    """Those of one kind do not stack."""


class Refusal(NamedTuple):
    name: str
    origin: Origin
    when: Formula
    say: Text
    needs: tuple[int, ...]


class ActionCall(NamedTuple):
    action: str
    cast: tuple[Expr, ...]
    """Who plays each of the called action's roles."""
    insists: tuple[int, ...]
    """The places in the cast that the action cannot do without: the call is skipped if one of them is nothing."""
    inputs: tuple[tuple[str, Expr], ...]
    outputs: tuple[tuple[str, int], ...]
    carry: tuple[str, ...] = ()
    repeats: tuple[str, ...] = ()
    """The outcomes after which the action runs again."""
    counter: int = 0
    """The slot that counts the runs."""


class Effect(NamedTuple):
    """A change to the state: what to `set`, `give`, `clear`, `make`, `discard` or `pass`."""

    target: Expr | None
    keys: tuple[str, ...] = ()
    """The field or the conditions; for `make`, the list and the kind of item."""
    values: tuple[tuple[str, Expr], ...] = ()
    until: tuple[Duration | None, ...] = ()
    giver: Expr | None = None
    tallies: tuple[int, ...] = ()
    """For `pass`: the slots of the rounds that `passed`, and of those `left`."""
    now: bool = False
    place: str = ""
    """For `set`: that of the value."""
    word: Expr | None = None
    """For `set`: what chooses one of the keys."""
    number: Expr | None = None
    """For `make`, of a creature of the bestiary: how many."""


class Selection(NamedTuple):
    """Some of a list: the dice to `reroll`, or the `best` so many."""

    members: Expr
    marks: Expr
    """For each member: whether it is rolled again, or how it ranks."""
    into: int
    amount: Expr | None = None
    rest: int = 0
    thrown: tuple[Expr, ...] = ()
    """Dice that must be a plain sum, for a reroll to have a total."""


class Insert(NamedTuple):
    """What is rolled into a text: a value, or so many rolls on a table."""

    value: Formula
    table: str = ""


class Draw(NamedTuple):
    """Several rolls on a table. If they are `different`, it has so many rows that can come up."""

    times: Expr
    different: int = 0


class Step(NamedTuple):
    name: str
    verb: str
    origin: Origin
    slot: int
    needs: tuple[int, ...] = ()
    when: Formula | None = None
    otherwise: Formula | None = None
    value: Formula | None = None
    modifiers: tuple[Modifier, ...] = ()
    then: tuple[Modifier, ...] = ()
    natural: int = 0
    whole: bool = False
    """Whether it is a whole number, once its modifiers are added."""
    call: ActionCall | None = None
    effect: Effect | None = None
    say: Text | None = None
    each: Formula | None = None
    where: Formula | None = None
    it: int = 0
    secret: bool = False
    dice: int = 0
    """The slot of its kept dice."""
    joined: tuple[int, ...] = ()
    """The slots of the dice of earlier steps that it adds, which count among its own."""
    selection: Selection | None = None
    draw: Draw | None = None
    inserts: tuple[Insert, ...] = ()
    template: Mapping[str, tuple[str | int, ...]] = {}
    """For one that says something with inserts: by language, the pieces of text and the places of the inserts."""
    counted: Expr | None = None
    """For one that goes over a list: each member, and whether it counted."""


class Outcome(NamedTuple):
    name: str
    origin: Origin
    when: Formula | None
    steps: tuple[Step, ...] = ()
    say: Text | None = None
    forwards: int = 0
    """For a row that leads to another table: the slot with that table's outcome, which replaces this one."""


class Output(NamedTuple):
    name: str
    value: Formula
    type: Type


class Example(NamedTuple):
    name: str
    origin: Origin
    given: Mapping[str, Value]
    dice: tuple[int, ...]
    outcome: str | None
    results: Mapping[str, Value]


class Action(NamedTuple):
    name: str
    origin: Origin
    frame: tuple[Value, ...]
    """The value of every slot before anything has run."""
    kind: str = "action"
    roles: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    steps: tuple[Step, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    outcome_names: tuple[str, ...] = ()
    results: tuple[Output, ...] = ()
    examples: tuple[Example, ...] = ()
    about: Text | None = None
    source: str = ""
    phase: str = ""
    secret: bool = False
    together: tuple[str, ...] = ()
    """The roles that a group fills, one member each, so as to take the action once."""
    switch: RowOf | None = None
    """For a table: which of its outcomes, one for each row, it comes to."""
    role_types: tuple[Type, ...] = ()
    helper: bool = False
    readings: Mapping[str, Text] = {}
    """How gaps in the text were filled, by its own name and those of the blocks that it uses."""

    def type_of(self, role: str) -> Type:
        return self.role_types[self.roles.index(role)]


class Rule(NamedTuple):
    """An expression with a frame of its own: a function, a derived field, a limit, or a question about a creature."""

    name: str
    origin: Origin
    value: Formula
    type: Type
    parameters: tuple[Type, ...]
    """They have the slots from FIRST_ROLE on."""
    about: Text | None = None
    cost: int = 1
    given_to: str = ""
    """For a derived field that is worked out from what people give for it: the one that takes what they give."""


class Table(NamedTuple):
    action: Action
    roll: Formula | None
    rows: tuple[tuple[str, Text, str], ...]
    """For showing: each row's key, text, and other columns."""
    key: Type
    keys: tuple[RowKey, ...]
    cells: tuple[Expr, ...]
    """Empty unless every row is one plain value, as a look-up needs."""
    type: Type
    columns: Mapping[str, tuple[tuple[Expr, ...], Type]] = {}
    """The cells of those that every row has."""


class Ruling(NamedTuple):
    name: str
    origin: Origin
    type: Type
    value: Value
    about: Text | None
    low: Value = None
    high: Value = None

    @property
    def as_input(self) -> Input:
        """What a new value for it has to fit."""
        return Input(self.name, self.type, self.origin, default=self.value, low=self.low, high=self.high)


class Guidance(NamedTuple):
    name: str
    origin: Origin
    about: Text | None
    source: str


class Condition(NamedTuple):
    name: str
    origin: Origin
    until: Duration | None
    per_giver: bool
    about: Text | None
    bearers: tuple[str, ...] = ()
    """The kinds of sheet on which some rule reads or changes it."""


class Stacking(NamedTuple):
    """Items that pass the test, and differ only in this field, are one item."""

    field: str
    when: Rule | None
    stay: tuple[str, ...]
    """The fields that are not copied to some that are taken off."""


class Sheet(NamedTuple):
    fields: Mapping[str, Input]
    derived: Mapping[str, Rule]
    limits: Mapping[str, Rule]
    kinds: Mapping[str, Mapping[str, Value]]
    card: tuple[str, ...]
    ours: Rule | None = None
    container: str = ""
    """The field that names the item in which an item is kept."""
    stacks: Stacking | None = None
    samples: tuple[str, ...] = ()
    known_as: Mapping[str, str] = {}
    """For each name that people use outside the rules: the field, or the kind of item, that it stands for."""


class Event(NamedTuple):
    name: str
    action: Action
    at: str
    after: tuple[tuple[str, str], ...]
    every: int
    subject: str
    """The role for each of whose players the event runs."""
    once_per: Duration | None
    stop_on: tuple[str, ...]


class Order(NamedTuple):
    of: str
    each: str
    roll: Action
    ties: tuple[tuple[str, str, Rule | None], ...]
    """Each tie-break's name, its kind (`first`, `highest` or `reroll`) and its rule."""
    questions: Mapping[str, Rule]


class FightRules(NamedTuple):
    opening: str
    order: Order
    phases: tuple[tuple[str, Rule | None], ...]
    questions: Mapping[str, Rule]


class Tactic(NamedTuple):
    name: str
    action: str
    target: str
    questions: Mapping[str, Rule]
    given: Mapping[str, Value]
    about: Text | None


class Named(NamedTuple):
    """A field's value that is another creature or item, known so far only by name."""

    name: str


class Rolled(NamedTuple):
    dice: Dice


class Blueprint(NamedTuple):
    """`values` may hold Named and Rolled. `items` are by the list that holds them."""

    name: str
    values: Mapping[str, Value]
    conditions: tuple[str, ...] = ()
    items: Mapping[str, tuple["Blueprint", ...]] = {}
    number: int | Rolled | None = None
    taken_for: str = ""
    """For an item: the kind that lent it figures, if that is a sample or has another name."""


class Month(NamedTuple):
    name: str
    days: int
    values: Mapping[str, Value]
    """The scene's fields that are set when it begins."""


class Calendar(NamedTuple):
    week: tuple[str, ...]
    months: tuple[Month, ...]
    day: int
    """In rounds."""
    dawn: int
    """The hour at which a day begins."""


class Screen(NamedTuple):
    """What matters to a referee at the table. No rule reads it."""

    health: Mapping[str, str] = {}
    """The `field` that wounds lower, and the actions that `harm`, `heal` and `correct` it."""
    bars: Mapping[str, Rule] = {}
    """By a creature's field: what its bar is full at."""
    offers: Mapping[str, Rule] = {}
    """By action: a test of whoever plays its first role, or of the scene."""
    arrivals: tuple[tuple[str, str], ...] = ()
    """The outcomes, each with its action, which mean that creatures turn up."""
    asks: Mapping[str, tuple[str, ...]] = {}
    """The fields to fill in for a new `character` or `monster`."""
    presets: Mapping[str, Mapping[str, Value]] = {}
    groups: Mapping[str, Mapping[str, tuple[str, ...]]] = {}
    """By kind of sheet, then heading: the fields that people fill in."""
    columns: tuple[str, ...] = ()
    load: tuple[str, ...] = ()
    held: str = ""
    item_tests: Mapping[str, Rule] = {}
    """Which items are `containers`, and which `weapons`."""
    draw: str = ""
    """The action that changes weapon."""
    lights: tuple[str, ...] = ()
    """The conditions of the party's items that players see."""
    in_view: tuple[str, ...] = ()
    """The scene's fields that they see."""
    quiet: tuple[str, ...] = ()
    """Conditions and fields that are only book-keeping."""
    words: Words = {}


class Source(NamedTuple):
    """One file of a ruleset. `parents` are the places, in the same list, of the files that it extends.

    A file of a bestiary has one, which is below 0: the complement of the place of the file that names it.
    """

    name: str
    path: str
    text: str
    parents: tuple[int, ...] = ()
    stamp: str = ""
    """Of its bytes, so that they need not be decoded to see that it is unchanged."""

    @property
    def is_bestiary(self) -> bool:
        return min(self.parents, default=0) < 0

    @property
    def named_by(self) -> int:
        """For a bestiary: the place of the rule file that names it."""
        return ~self.parents[0]


class Ruleset(NamedTuple):
    name: Text
    about: Text | None
    sources: tuple[Source, ...]
    words: Words
    units: Mapping[str, int]
    rulings: Mapping[str, Ruling]
    functions: Mapping[str, Rule]
    tables: Mapping[str, Table]
    actions: Mapping[str, Action]
    notes: Mapping[str, Guidance]
    conditions: Mapping[str, Condition]
    sheets: Mapping[str, Sheet]
    events: Mapping[str, Event]
    fight: FightRules | None
    tactics: Mapping[str, Tactic]
    warnings: tuple[Value, ...]
    dice: Mapping[str, OwnDie] = {}
    bestiary: Mapping[str, Blueprint] = {}
    bestiary_files: tuple[Source, ...] = ()
    calendar: Calendar | None = None
    screen: Screen = Screen()

    @property
    def files(self) -> tuple[Source, ...]:
        return *self.bestiary_files, *self.sources

    @property
    def base_files(self) -> tuple[Source, ...]:
        """Those of the game without its house rules."""
        return *(each for each in self.bestiary_files if each.named_by == 0), self.sources[0]

    def action(self, name: str) -> Action:
        """An action, or a table as the action that rolls on it."""
        return self.actions[name] if name in self.actions else self.tables[name].action

    def tactics_for(self, action: str) -> list[Tactic]:
        return [each for each in self.tactics.values() if each.action == action]

    def offered(self) -> list[str]:
        """The actions and tables that indexes and menus show."""
        return [name for name in (*self.actions, *self.tables) if not self.action(name).helper]

    def rule(self, sheet: str, name: str) -> Rule:
        """A derived field or, with no sheet, a function."""
        return self.sheets[sheet].derived[name] if sheet else self.functions[name]


NO_RULES = Ruleset({}, None, (), {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, None, {}, ())


def sheet_of(role: str) -> str:
    """A role is a creature's unless its name ends in a kind of sheet, as `side` and `other_side` do."""
    return kind if (kind := role.rpartition("_")[2]) in SHEETS else "creature"
