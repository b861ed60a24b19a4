"""A world as JSON to be shown: what changed, whose go it is, the status, and one sheet."""

from typing import Any

from ..messages import Error, Json
from ..ruleset.check.declarations import BUILT_IN_FIELDS
from ..ruleset.names.values import plain, shown
from ..runtime.state import ABSENT, HIDDEN, ConditionKey, EventKey, Thing
from .calendar import date_of
from .engine import Engine
from .world import END_OF_FIGHT, AfterGoes, Group, full_name, held_by, holder_of


class Views:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.world, self.ruleset = engine, engine.world, engine.rules.ruleset

    def changes(self) -> list[Json]:
        """Each difference from before the command. `passing` marks what is too short-lived to be worth telling."""
        first: dict[tuple[Thing, str], Any] = {}
        for thing, key, value, _ in self.world.journal:
            first.setdefault((thing, key), value)
        expired = {
            (thing, key) for thing, key, _, end in self.world.journal if end is not None and end <= self.world.clock
        }
        changes, scene, present = [], self.world.scene, set(self.world.present())
        for kind in ("side", "creature", "item"):
            now, old = self.world.all(kind), first.get((scene, kind + "s"), self.world.all(kind))
            old = dict.fromkeys(() if old is ABSENT else old)
            changes += [self._who(each) | {"added": True, "card": self.card(each)} for each in now if each not in old]
            changes += [self._who(each) | {"removed": True} for each in old if each not in present]
            present -= set(now) - set(old)
        for (thing, key), before in first.items():
            if (
                thing in present
                and not isinstance(key, EventKey)
                and before != (after := thing.values.get(key, ABSENT))
            ):
                changes += filter(None, [self._change(thing, key, before, after, (thing, key) in expired)])
        return changes

    def _who(self, thing: Thing) -> Json:
        holder = holder_of(thing)
        return {"id": thing.id, "kind": thing.kind, "name": str(thing), "of": holder and str(holder)}

    def _change(self, thing: Thing, key: str, before: Any, after: Any, expired: bool) -> Json | None:
        if isinstance(key, ConditionKey):
            name = key.name
            until = self.ruleset.conditions[name].until if name in self.ruleset.conditions else None
            passing = expired and after is ABSENT and until is not None and until.style == "end"
            return self._who(thing) | {
                "condition": name,
                "before": before is True,
                "after": after is True,
                "passing": passing,
            }
        field = self.ruleset.sheets[thing.kind].fields.get(key)
        if field and field.helper:
            return None
        before, after = (shown(field and field.default if each is ABSENT else each) for each in (before, after))
        if (
            before == after
            or (field and field.type.kind == "list")
            or (thing.kind == "scene" and key in BUILT_IN_FIELDS["scene"])
        ):
            return None
        until = field and field.until
        is_tally = until is not None and until.style in ("end", "fight")
        passing = bool(until and is_tally and (until.rounds == 1 or key not in thing.values))
        return self._who(thing) | {"field": key, "before": before, "after": after, "passing": passing}

    def _read(self, thing: Thing, name: str) -> Any:
        try:
            return shown(self.engine.rules.read(thing, name))
        except Error:
            return "?"

    def card(self, thing: Thing) -> Json:
        sheet = self.ruleset.sheets[thing.kind]
        names = sheet.card or [name for name, field in sheet.fields.items() if field.required]
        return {name: self._read(thing, name) for name in names}

    def summary(self, thing: Thing) -> Json:
        conditions = []
        for key in thing.conditions():
            end = self.world.timers.get((thing, key), END_OF_FIGHT)
            left = {"rounds_left": None if end == END_OF_FIGHT else end - self.world.clock}
            goes = {"goes_left": end.goes} if isinstance(end, AfterGoes) else {}
            conditions.append({"name": key.name, **left, **goes})
        hidden = {"hidden": True} if HIDDEN in thing.values else {}
        return self._who(thing) | {"card": self.card(thing), "conditions": conditions} | hidden

    def turn(self) -> Json | None:
        fight, scene, rules = self.world.fight, self.world.scene, self.ruleset.fight
        if fight is None:
            return None

        def go(group: Group, state: str) -> Json:
            standing = [each for each in group.members if not self.engine.is_out(each)]
            side = group.members[0].values["side"]
            whole = rules and rules.order.of == "sides" and set(group.members) == set(side.values["members"])
            name = str(side) if whole else ", ".join(map(str, standing or group.members))
            return {
                "name": name,
                "members": [each.id for each in group.members],
                "total": plain(group.total),
                "state": state if standing or state == "now" else "out",
            }

        coming = {member for group in (fight.go, *fight.waiting) if group for member in group.members}
        order = [
            go(group, "done" if fight.ordered else "waiting")
            for group in fight.order
            if coming.isdisjoint(group.members) and (fight.ordered or not (rules and rules.order.each == "round"))
        ]
        order += [
            go(group, "now" if group is fight.go else "waiting")
            for group in (fight.go, *fight.waiting)
            if group and group.members
        ]
        sides = {each.values["side"] for each in self.world.all("creature") if not self.engine.is_out(each)}
        return {"round": scene.values.get("round", 0), "phase": fight.phase, "order": order, "decided": len(sides) < 2}

    def clock(self) -> Json:
        """Which day, turn and so on it is, each counted from 1 within the next larger unit."""
        parts, left = {}, self.world.clock
        for unit, size in sorted(self.ruleset.units.items(), key=lambda pair: -pair[1]):
            count, left = divmod(left, size)
            parts[unit] = count + 1
        clock: Json = {"rounds": self.world.clock, "parts": parts}
        if date := date_of(self.ruleset.calendar, self.world):
            time = "{:02}:{:02}".format(*divmod(date.minute, 60))
            clock["date"] = {
                "year": date.year,
                "month": date.month.name,
                "day": date.day,
                "weekday": date.weekday,
                "time": time,
            }
        return clock

    def status(self) -> Json:
        sides = []
        for side in self.world.all("side"):
            members = [
                self.summary(each) | {"out": self.engine.is_out(each)} for each in side.values.get("members", ())
            ]
            sides.append(self.summary(side) | {"creatures": members})
        marked = [self.summary(item) for item in self.world.all("item") if item.conditions()]
        return {
            "game": self.ruleset.name,
            "clock": self.clock(),
            "scene": self.summary(self.world.scene),
            "sides": sides,
            "items": marked,
            "fight": self.turn(),
        }

    def sheet(self, thing: Thing) -> Json:
        sheet = self.ruleset.sheets[thing.kind]
        fields = {
            name: self._read(thing, name)
            for name, field in sheet.fields.items()
            if field.type.kind != "list" and name not in BUILT_IN_FIELDS[thing.kind]
        }
        derived = {name: self._read(thing, name) for name in sheet.derived}
        stated = [
            name
            for name in (*fields, *derived)
            if name in thing.values and (name in derived or thing.values[name] != sheet.fields[name].default)
        ]
        items = [self.sheet(each) for each in held_by(thing) if each.kind == "item"] if thing.kind != "scene" else []
        return self.summary(thing) | {
            "typed": full_name(thing),
            "fields": fields,
            "derived": derived,
            "stated": stated,
            "items": items,
        }
