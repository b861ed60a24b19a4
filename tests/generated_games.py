"""Small random games with state, events and fights, one for each seed. They use most of the language at once."""

import json
from random import Random

import generated_pools
from conftest import write

FIELDS = ("life", "grit", "luck")
CONDITIONS = ("dazed", "bold", "down", "weak")
DICE = ("1d2", "1d3", "1d4", "2d2", "2d2kh1", "2d3kl1", "1d3ro1", "1dF", "2d2cs>=2", "1d2 + 1")
LONG = 33
"""Rounds, in a fight that outlasts the rules as they are first folded."""
ENDS = ("good", "bad", "plain")
WHOLE = "1 + 100 * (it.life + 50) + 10000 * (it.grit + 50) + 1000000 * (it.luck + 50) + 100000000 * it.charms"
WHOLE += "".join(f" + (if it has {name} then {2 << bit} else 0)" for bit, name in enumerate(CONDITIONS))
"""All of a creature as one number, so that a report of health is a report of everything."""


class Scope:
    """What an expression may read, and random expressions over it."""

    def __init__(self, random, numbers=(), tests=(), creatures=(), shared=True):
        self.random, self.shared = random, shared
        self.numbers, self.tests, self.creatures = list(numbers), list(tests), list(creatures)

    def having(self, numbers=(), creatures=()):
        return Scope(self.random, [*self.numbers, *numbers], self.tests, [*self.creatures, *creatures], self.shared)

    def number(self, depth=2):
        random = self.random
        if depth == 0 or random.random() < 0.25:
            fields = [f"{each}.{field}" for each in self.creatures for field in (*FIELDS, "might", "side.spirit")]
            fields += [f"{each}.{field}" for each in self.creatures for field in (f"({each}.knack)", "ranks.(2)")]
            kinds = [[str(random.randint(0, 3)), "rulings.edge"], self.numbers, self.numbers, fields]
            return random.choice(random.choice([each for each in kinds if each]))
        first, second = self.number(depth - 1), self.number(depth - 1)
        forms = [
            f"({first} {random.choice('+-')} {second})",
            f"{random.choice(['min', 'max'])}({first}, {second})",
            f"{random.choice(['floor', 'ceil', 'round'])}({first} / 2)",
            f"(if {self.test(depth - 1)} then {first} else {second})",
            random.choice([f"abs({first})", f"(2 * {first})", f"(-{first})", f"clamp({first}, -1, 2)"]),
            *[random.choice([f"blend({first}, {second})", f"ladder({first})"])] * self.shared,
        ]
        return random.choice(forms)

    def test(self, depth=1):
        random = self.random
        known = [*self.tests, *(f"{each} has {name}" for each in self.creatures for name in CONDITIONS[:2])]
        known += [f"{each}.knack in {self.creatures[0]}.gifts" for each in self.creatures[-1:]]
        if known and random.random() < 0.3:
            return random.choice(known)
        if depth and random.random() < 0.35:
            return f"({random.choice(['', 'not '])}{self.test(0)} {random.choice(['and', 'or'])} {self.test(0)})"
        if random.random() < 0.1:
            return f"{self.number(0)} in [0, 2]"
        return f"{self.number(depth)} {random.choice(['<', '<=', '>', '>=', '!=', '=='])} {self.number(0)}"


class Author:
    def __init__(self, seed):
        self.random = Random(seed)
        self.actions = {}
        # Each of these takes a simulation down another path.
        self.has_phases, self.refuses, self.has_gear, self.takes_time = map(self.maybe, (0.5, 0.5, 0.25, 0.1))
        self.has_pools = seed % 3 == 0
        self.phases = ["ready", "early", "late"] if self.has_phases else ["go"]

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def valued(self, scope, name):
        random, rolls = self.random, self.maybe(0.6)
        step = {"roll": random.choice([*DICE, "weapon"])} if rolls else {"value": scope.number()}
        if self.maybe():
            step["modifiers"] = {"always": scope.number(1), "sometimes": f"{scope.number(1)} if {scope.test()}"}
            step["modifiers"] |= {
                f"luck{n}": {"add": scope.number(0), "kind": "luck"} for n in range(2 * self.maybe(0.3))
            }
        if self.maybe(0.4):
            inner = scope.having(["it"])
            step["then"] = {"bend": f"{random.choice(['min', 'max'])}(it, {inner.number(1)}) if {inner.test()}"}
        if self.maybe(0.4):
            step |= {"when": scope.test(), "else": f"2 + abs({scope.number(1)})"}
        scope.numbers += [name, name, *[f"natural({name})"] * rolls]
        return step

    def effect(self, scope):
        random, step = self.random, {}
        who = random.choice(scope.creatures)
        if self.has_gear and self.maybe(0.3):
            make = {"make": "charm", "to": f"{who}.gear", "with": {"power": f"clamp({scope.number(1)}, 0, 3)"}}
            return random.choice([make, make, {"discard": f"{who}.best_charm"}])
        if self.takes_time and self.maybe(0.2):
            return {"pass": "1 round"}
        if self.maybe(0.2):
            scope, step, who = scope.having(creatures=["it"]), {"for_each": f"{who}.side.members"}, "it"
            step["where"] = scope.test()
        if self.maybe(0.6):
            field = f"{who}.{random.choice([*FIELDS, f'({who}.knack)'])}"
            return step | {"set": field, "to": f"clamp({field} - {scope.number()}, -9, 9)"}
        verb, key = random.choice([("give", "to"), ("give", "to"), ("clear", "from")])
        return step | {verb: random.choice(CONDITIONS[:2]), key: who}

    def call(self, scope, name):
        """Now and then a bound of the called action is not respected."""
        random, amount = self.random, scope.number(1)
        step = {
            "do": random.choice(list(self.actions)),
            "with": {"amount": f"clamp({amount}, 0, {6 + self.maybe(0.1)})"},
        }
        if self.maybe(0.3):
            step["with"] |= {"actor": "target", "target": "actor"}
        if self.maybe(0.1):
            step["with"]["amount"] = f"5 + abs({amount})"
        if self.maybe(0.3):
            step["when"] = scope.test()
        scope.numbers.append(f"{name}.total")
        scope.tests.append(f"{name} == {random.choice(ENDS)}")
        return step

    def steps(self, scope, prefix, count):
        steps = {}
        for name in (f"{prefix}{place}" for place in range(count)):
            kind = self.random.choice(["valued", "valued", "effect", "effect", "call", "call", "other", "pool"])
            if kind == "pool" and self.has_pools:
                numbers = scope.numbers[:1]
                steps |= generated_pools.pool_steps(self.random, name, numbers, 2)
                scope.numbers += numbers
            elif kind == "effect":
                steps[name] = self.effect(scope) | ({"when": scope.test()} if self.maybe(0.3) else {})
            elif kind == "call" and self.actions:
                steps[name] = self.call(scope, name)
            elif kind == "other":
                steps[name] = self.random.choice(
                    [{"table": "omens"}, {"repeat": "climb", "with": {"height": 0}, "carry": ["height"], "while": "on"}]
                )
                scope.numbers.append(name if "table" in steps[name] else f"{name}.height")
            else:
                steps[name] = self.valued(scope, name)
        return steps

    def action(self):
        scope = Scope(self.random, ["amount"], ["eager"], ["actor", "target"])
        action = {
            "roles": ["actor", "target"],
            "phase": self.random.choice(self.phases),
            "inputs": {
                "amount": {"type": "integer", "default": 1, "min": 0, "max": 6, "from": "clamp(actor.grit, 0, 6)"},
                "eager": {"type": "flag", "from": "actor has bold"},
                "weapon": {"type": "dice", "default": "1d2", "from": "actor.weapon"},
            },
        }
        if self.maybe(0.7) and (self.refuses or len(self.actions) == 2):
            action["refuse"] = {"veto": {"when": f"{scope.test(0)} and {scope.test(0)}", "say": "Vetoed."}}
        action["steps"] = {"face": {"roll": "1d3"}}
        scope.numbers.append("face")
        action["steps"] |= self.steps(scope, "step", self.random.randint(1, 4))
        wound = {"set": "target.life", "to": f"max(-9, target.life - clamp({scope.number(1)}, 1, 3))"}
        action["outcomes"] = {
            "good": {"when": f"face == 3 or (face == 2 and {scope.test()})", "steps": {"wound": wound}},
            "bad": {"when": f"face == 2 or ({scope.test()} and amount > 1)"},
            "plain": {"when": "otherwise"},
        }
        action["outcomes"][self.random.choice(ENDS[1:])]["steps"] = self.steps(scope.having(), "later", 2)
        return action | {"results": {"total": scope.number(), "last": scope.numbers[-1]}}

    def events(self):
        random, events = self.random, {}
        for place in range(random.randint(1, 4)):
            if self.maybe():
                trigger = {"after": random.choice(list(self.actions)) + random.choice(["", ".good", ".bad"])}
                scope = Scope(random, ["total"], creatures=["actor", "target"])
            else:
                moment = f"{random.choice(['start', 'end'])} of {random.choice([*self.phases, 'go', 'round'])}"
                periods = [{"every": "2 round"}, {"every": f"{LONG - 1} round"}]
                trigger = random.choice([*[{"at": moment}] * 3, {"at": "start of fight"}, *periods])
                scope = Scope(random, creatures=["actor"])
            once = {"once_per": random.choice(["fight", "round"])} if self.maybe(0.3) else {}
            events[f"event{place}"] = trigger | once | {"when": scope.test()} | self.effect(scope)
        if self.maybe():
            cheer = {"give": "bold", "to": "it", "for_each": "side.members", "once_per": "fight"}
            events["rally"] = cheer | {
                "at": f"end of {self.phases[-1]}",
                "when": f"side.spirit < {random.randint(1, 4)}",
            }
        if self.has_gear:
            events["fade"] = {"at": "end of go", "when": "item.power > 1", "set": "item.power", "to": "item.power - 1"}
        return events

    def fight(self):
        random, by_side = self.random, self.maybe()
        order = {
            "of": "sides" if by_side else "creatures",
            "each": random.choice(["round", "fight"]),
            "roll": "1d3" if by_side else "1d3 + actor.luck",
            "ties": random.choice([{"again": "reroll"}, {"tough": {"highest": "it.grit"}, "again": "reroll"}]),
        }
        order |= random.choice([{}, {}, {"first": "it has bold"}, {"last": "it has dazed"}, {"where": "it.grit > 0"}])
        if self.maybe(0.3):
            order["ties"] = {"brave": {"first": "it has bold"}} | order["ties"]
        out = random.choice(
            ["it.life <= 0", "it.life <= 0", "it.life <= 0 or it.side.spirit < 0", "scene.round > it.life"]
        )
        fight = {"order": order, "out": out, "dead": "false", "health": WHOLE}
        return fight | ({"opening": "ready", "phases": self.phases[1:]} if self.has_phases else {})

    def tactics(self):
        random, tactics = self.random, {}
        own, about = Scope(random, creatures=["actor"]), Scope(random, creatures=["actor", "it"])
        for name in list(self.actions)[::-1]:
            extra = [{}, {"when": own.test()}, {"times": "1 + (if actor has bold then 1 else 0)"}]
            aim = [{}, {"lowest": about.number(1)}, {"highest": about.number(1)}, {"where": about.test()}]
            tactics[f"try_{name}"] = {"do": name, "target": "foes"} | random.choice(extra) | random.choice(aim)
        return tactics

    def game(self):
        random = self.random
        for name in ("nudge", "shove", "smite"):
            self.actions[name] = self.action()
        field = {"type": "integer", "default": 1}
        spirit = random.choice([{"sum": "it.grit"}, {"count": "it.life > 2"}, {"lowest": "it.luck", "else": 3}])
        return {
            "name": "Generated",
            "dice": generated_pools.DICE,
            "rulings": {"edge": {"value": random.randint(0, 2)}},
            "functions": {
                "blend": {"of": {"a": "integer", "b": "integer"}, "value": Scope(random, "ab", shared=False).number()}
            },
            "tables": {
                "ladder": {"rows": {"0 or less": 0, "1-2": 1, "3 or more": 3}},
                "omens": {"roll": "1d3", "rows": {"1": 0, "2-3": "1d2"}},
            },
            "actions": {**self.actions, "climb": CLIMB},
            "sheets": {
                "creature": {
                    "fields": {
                        "life": field,
                        "grit": field,
                        "luck": field | ({"until": "end of round"} if self.maybe(0.3) else {}),
                        "weapon": "dice",
                        "knack": {"one_of": FIELDS[1:]},
                        "gifts": {"any_of": FIELDS},
                        "ranks": {"type": "list of integer", "default": [1, 2]},
                        "gear": "list of item",
                    },
                    "derived": {
                        "charms": {"sum": "it.power", "over": "gear"},
                        "best_charm": {"first": "it.power > 0", "over": "gear"},
                        "might": Scope(random, [*FIELDS, "charms"], ["self has bold"]).number(),
                        "whole": WHOLE_OF_SELF,
                    },
                    "card": ["whole"],
                },
                "item": {"fields": {"power": field}, "kinds": {"charm": {"power": 1}}},
                "side": {"derived": {"spirit": spirit | {"over": "members", "where": "it.life > 0"}}},
            },
            "conditions": {"dazed": {"until": random.choice(LENGTHS)}, "bold": {}, "down": {}, "weak": {}},
            "events": self.events(),
            "fight": self.fight(),
            "tactics": self.tactics(),
        }

    def sides(self):
        def creature():
            values = {"life": self.random.randint(3, 7), "grit": self.random.randint(0, 3)}
            values |= {"might": self.random.randint(0, 3)} if self.maybe(0.25) else {}
            values |= {"knack": "luck", "gifts": "grit,luck", "ranks": "3"} if self.maybe(0.4) else {}
            values |= {"life": "1d4 + 3"} if self.maybe(0.2) else {}
            return values | ({"weapon": self.random.choice(DICE[:5])} if self.maybe() else {})

        sides = {side: {f"{side[0]}{letter}": creature() for letter in "xy"} for side in ("reds", "blues")}
        sides["blues"]["bz"] = sides["blues"]["by"]
        return sides


class StandingAuthor:
    """Adds standing rules to a game. Their tests and amounts keep to what `standing_oracle.py` can read.

    So that there is no circle, `weak` reads stored fields, `in_use` may read `weak`, and `guard` is modified by both.
    """

    def __init__(self, seed, game):
        self.random = Random(f"standing {seed}")
        self.author = Author(seed)
        self.author.random = self.random
        self.maybe = self.author.maybe
        self.game = game
        self.sheets = game["sheets"]

    def some(self, entries, chance=0.6):
        return {name: entry for name, entry in entries.items() if self.maybe(chance)}

    def test(self, who="self", sees_all=True):
        random = self.random
        own = "" if who == "self" else f"{who}."
        tests = [f"{own}life <= {random.randint(1, 4)}", f"{own}grit > {random.randint(0, 2)}", f"{own}luck < 1"]
        tests.append(f"{who} has dazed")
        if sees_all:
            tests += [f"{own}guard > {random.randint(0, 3)}", f"{who} has weak", f"{own}tries < 1", f"{who} has bold"]
        first = random.choice(tests)
        second = random.choice([*tests, *[f"{own}side has shaken", "scene has late", "scene.fighting"] * sees_all])
        return random.choice([first, f"not {first}", f"{first} and not {second}", f"{first} or {second}"])

    def amount(self, field="grit", may_roll=False):
        random = self.random
        amount = random.choice(["1", "2", "-1", field, *["1d2", "-1d2"] * may_roll])
        amount += random.choice(["", "", f" if {field} > 1"])
        return {"add": amount, "kind": "luck"} if self.maybe(0.3) else amount

    def reach(self, field):
        """Return what a condition or a kind of item modifies and forbids."""
        modifies = self.some({"guard": self.amount(field), "aim": self.amount(field, may_roll=True)})
        modifies |= self.some({"shove.aimed": self.amount(field), "tries": "1"}, 0.2)
        rules = {"modifies": modifies} | self.some({"against": {"aim": self.amount(field, may_roll=True)}}, 0.3)
        bans = [{"forbids": ["smite"]}, {"forbids": ["effort"]}, {"forbids": "anything", "except": ["nudge", "shove"]}]
        return rules | (self.random.choice(bans) if self.maybe(0.25) else {})

    def add_conditions(self):
        conditions = self.game["conditions"]
        conditions["weak"] = {"whenever": self.test(sees_all=False)} | self.reach("grit")
        conditions["bold"] |= self.reach("luck") | self.some({"while": self.test()}, 0.7)
        conditions["dazed"] |= self.reach("grit") | self.some({"while": self.test()}, 0.3)
        conditions["shaken"] = {"of": "side", "whenever": f"hurt > {self.random.randint(0, 1)}"} | self.reach("hurt")
        conditions["late"] = {"of": "scene", "whenever": "round > 2", "modifies": self.some({"guard": -1, "aim": 1})}
        conditions["glowing"] = {"of": "item", "while": self.random.choice(["in_use", "power > 1"])}

    def add_sheets(self):
        random, creature, item, side = self.random, *(self.sheets[kind] for kind in ("creature", "item", "side"))
        creature["derived"]["guard"] = "grit"
        creature["allowances"] = {"tries": {"each": random.choice(["round", "fight", "hour"]), "most": "2"}}
        side["derived"]["hurt"] = {"count": "it.life < 4", "over": "members"}
        side["allowances"] = {"favours": self.some({"each": "round"}) | {"most": "3 + hurt"}}
        item["fields"] |= {"held": {"type": "flag", "default": True}, "place": {"one_of": ["nowhere", "neck"]}}
        item["in_use"] = random.choice(["held", "held and power > 0", "held and not owner has weak"])
        item |= self.some({"worn": "place"})
        item["kinds"]["charm"] |= self.reach("power")
        item["kinds"]["torc"] = {"power": 2, "place": "neck"} | self.reach("power")

    def add_to_action(self, name):
        random, action = self.random, self.game["actions"][name]
        scope = Scope(random, ["amount"], ["eager"], ["actor", "target"])
        aimed = {"roll": random.choice(["1d2", "1d2 + 1", "weapon"]), "uses": ["aim"]}
        aimed |= self.some({"dice": {"best": f"maximum(it) if {scope.test(0)}", "twice": "2 * it if eager"}}, 0.3)
        aimed |= self.some({"modifiers": {"spur": f"1d2 if {scope.test(0)}"}}, 0.2)
        action["inputs"]["cover"] = {"from": "target.guard", "default": 1}
        action["steps"]["aimed"] = aimed
        action["outcomes"]["good"]["when"] += " or (face == 1 and aimed > cover + 1)"
        action["results"]["aimed"] = "aimed"
        action |= self.some({"with": {"edge": scope.number(0)}}, 0.3)
        if name == "smite" or self.maybe(0.3):
            action["uses"] = ["effort"]
        costs = [{"spends": "favours"}, {"spends": {"favours": "2 if eager"}}, {"regain": {"target.tries": "amount"}}]
        action |= random.choice([{}, *costs])
        if self.maybe(0.3):
            count = {random.choice(["spend", "regain"]): "target.tries", "amount": scope.number(0)}
            action["outcomes"]["good"]["steps"]["count"] = count
        for step in action["steps"].values():
            if "do" in step and self.maybe(0.4):
                step["times"] = random.choice(["2", "clamp(amount, 0, 2)"])

    def watch(self, subject, test):
        """Add a pair of events that keep a subject's `seen` at what a test last turned to, or MISCOUNTED."""
        sheet = self.sheets.setdefault("creature" if subject == "actor" else subject, {})
        sheet.setdefault("fields", {})["seen"] = {"type": "integer", "default": 0}
        field = f"{subject}.seen"
        for name, turn, mark, earlier in (("rises", test, TRUE, FALSE), ("sinks", f"not ({test})", FALSE, TRUE)):
            value = f"if {field} in [0, {earlier}] then {mark} else {MISCOUNTED}"
            self.game["events"][f"{subject}_{name}"] = {"becomes": turn, "set": field, "to": value}

    def add_events(self):
        self.watch("actor", self.test("actor"))
        self.watch("item", self.random.choice(["item.in_use", "item has glowing", self.test("item.owner")]))
        self.watch("side", self.random.choice(["side has shaken", "side.favours < 3"]))
        self.watch("scene", self.random.choice(["scene has late", "scene.fighting"]))
        # A campaign's creatures arrive one by one, so what has a lasting effect waits for the first round.
        turn = {"becomes": self.test("actor"), "when": "scene.round > 0"} | self.some({"once_per": "round"})
        effects = [{"give": "bold", "to": "actor"}, {"regain": "actor.tries", "once_per": "round"}]
        effects += [{"do": "nudge", "with": {"target": "actor"}, "once_per": "round"}]
        effects += [{"set": "actor.grit", "to": "min(9, actor.grit + 1)"}, {"make": "torc", "to": "actor.gear"}]
        self.game["events"]["turns"] = turn | self.random.choice(effects)

    def add_all(self):
        self.game["time"] = {"hour": "4 round"}
        self.game["shared"] = {
            "aim": {"inputs": {"edge": {"type": "integer", "default": 0}}, "modifiers": {"edge": "edge"}},
            "effort": {"spends": "tries"},
        }
        self.add_conditions()
        self.add_sheets()
        for name in ("nudge", "shove", "smite"):
            self.add_to_action(name)
        self.add_events()
        self.game["fight"]["health"] += SEEN
        self.sheets["creature"]["derived"]["whole"] += SEEN.replace("it.", "")


TRUE, FALSE, MISCOUNTED = 1, 2, 3
SEEN = " + 100000000000 * (it.seen + 4 * it.side.seen + 16 * scene.seen + 64 * abs(it.guard))"
WHOLE_OF_SELF = WHOLE.replace("it.", "").replace("it has", "self has")
LENGTHS = ("end of round", "end of next round", "2 round", "1 go", "end of fight")
CLIMB = {
    "inputs": {"height": "integer"},
    "steps": {"gain": {"roll": "1d2"}},
    "outcomes": {"on": "gain == 2 and height < 2", "off": "otherwise"},
    "results": {"height": "height + gain"},
}


def has_standing_rules(seed):
    """Half have none, since a simulation takes quicker paths without them."""
    return seed % 2 == 1


def generated(seed):
    """Return a game's text, and for each side its creatures' fields."""
    author = Author(seed)
    game = author.game()
    if has_standing_rules(seed):
        StandingAuthor(seed, game).add_all()
    return json.dumps(game, indent=1), author.sides()


def setting(seed):
    """Write the game and an encounter, and return the lines that set up the same fight in a campaign."""
    text, sides = generated(seed)
    write("game.yaml", text)
    forces = {side: {"creatures": creatures} for side, creatures in sides.items()}
    write("fight.yaml", json.dumps({"ruleset": "game.yaml", "round_limit": 5 if seed % 5 else LONG, "sides": forces}))
    return [
        ["add", name, f"side={side}", *(f"{field}={value}" for field, value in fields.items())]
        for side, creatures in sides.items()
        for name, fields in creatures.items()
    ]
