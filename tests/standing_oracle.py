"""What the standing rules of a generated game mean, worked out from its YAML and the stored values alone.

It shares nothing with the checker, and remembers nothing: each question is answered from the beginning.
"""

import re
from collections import defaultdict

from arbitro.runtime.state import ConditionKey


class Sheet:
    """A creature, item, side or scene, whose attributes are its fields as the rules read them."""

    def __init__(self, game, world, thing):
        self.game, self.world, self.thing = game, world, thing
        self.declared = game["sheets"][thing.kind]

    def other(self, thing):
        return Sheet(self.game, self.world, thing)

    def __getattr__(self, name):
        if name in self.declared.get("allowances", {}):
            return max(0, self.most(name) - self.thing.values.get(f"{name}_spent", 0))
        if name in ("side", "owner"):
            return self.other(self.thing.values[name])
        if name in ("gear", "members"):
            return [self.other(thing) for thing in self.thing.values.get(name, ())]
        field = self.declared["fields"].get(name, {})
        return self.thing.values.get(name, field["one_of"][0] if "one_of" in field else field.get("default", 0))

    def __getitem__(self, name):
        """Look up a name in an expression. An event calls its subject by its role."""
        if name == "scene":
            return self.other(self.world.scene)
        return self if name in ("self", "actor", "it", self.thing.kind) else getattr(self, name)

    def value(self, text):
        amount, _, test = re.sub(r" has (\w+)", r".has('\1')", str(text)).partition(" if ")
        return eval(amount, {}, self) if not test or eval(test, {}, self) else 0

    def was_given(self, name):
        return ConditionKey.of(name) in self.thing.values

    def has(self, name):
        return self.was_given(name) or bool(self.value(self.game["conditions"][name].get("whenever", False)))

    @property
    def hurt(self):
        return sum(member.value(self.declared["derived"]["hurt"]["count"]) for member in self.members)

    @property
    def guard(self):
        return self.thing.values.get("guard", self.grit) + self.added_to("guard")

    @property
    def in_use(self):
        test = self.declared["in_use"]
        if not self.value(test):
            return False
        if "worn" not in self.declared or self.place == "nowhere":
            return True
        rivals = [item.thing for item in self.owner.gear if item.place == self.place and item.value(test)]
        return rivals[0] is self.thing

    def most(self, allowance):
        added = self.added_to(allowance) if self.thing.kind == "creature" else 0
        return self.value(self.declared["allowances"][allowance]["most"]) + added

    def causes(self):
        """Yield the rules of each condition and item that binds a creature, with whose fields they read."""
        bearers = {"creature": self, "side": self.side, "scene": self["scene"]}
        for name, rules in self.game["conditions"].items():
            bearer = bearers.get(rules.get("of", "creature"))
            if bearer is not None and bearer.has(name):
                yield rules, bearer
        for item in self.gear:
            if item.in_use:
                yield self.game["sheets"]["item"]["kinds"][item.like], item

    def added_to(self, field):
        total, by_kind = 0, defaultdict(list)
        for rules, bearer in self.causes():
            modifier = rules.get("modifies", {}).get(field, 0)
            if isinstance(modifier, dict):
                by_kind[modifier["kind"]].append(bearer.value(modifier["add"]))
            else:
                total += bearer.value(modifier)
        return total + sum(max(0, *amounts) + min(0, *amounts) for amounts in by_kind.values())

    def is_forbidden(self, action):
        names = {action, *self.game["actions"][action].get("uses", ())}
        return any(
            (rules.get("forbids") == "anything" or names & set(rules.get("forbids", ())))
            and not names & set(rules.get("except", ()))
            for rules, _ in self.causes()
        )
