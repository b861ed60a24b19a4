"""A player's view, as text."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...campaign.records import SeenRoll, SeenStep
from ...campaign.sharing import Ask
from ...campaign.views.figures import Figure
from ...campaign.views.player_view import OwnSheet, SeenCreature, SeenItem
from ...messages import Json, M
from ...runtime.run import spelled
from .play import Described, PlayWriter, joined_with

WOUNDS = {"none": M("no wounds"), "some": M("some wounds"), "bad": M("bad wounds")}


class PlayerWriter(PlayWriter):
    """Writes what a player may see. It is given nothing else."""

    def _lines_of_reply(self, reply: Json) -> list[str]:
        if "party" in reply:
            return self._table(reply)
        if "sheet" in reply:
            return self._own_sheet(reply["sheet"])
        if "entries" in reply:
            return [line for entry in reply["entries"] for line in self._seen(entry)] or [
                self.say(M("The log is empty."))
            ]
        lines = self._seen(reply)
        if not reply["rolls"] and reply["command"] == "do":
            lines.insert(0, self.say(M("The referee has the result.")))
        clock = [self.clock(reply["clock"])] if reply["clock"] else []
        return lines + self.dice_notes([], reply["unused"]) + clock + self.turn(reply["fight"])

    def _seen(self, entry: Described) -> list[str]:
        lines = []
        for roll in entry["rolls"]:
            lines.append(joined_with(": ", self.title_of(roll), self.outcome_of(roll).upper()))
            lines += self.columns(self.rows_of(roll), "  ")
        changes = [(f"= {self.name(change['name'])}", self.change(change)) for change in entry["changes"]]
        return lines + self.columns(changes, "  " if lines else "")

    def own_changes(self, changes: Iterable[Json]) -> str:
        """Return some changes to a player's character and to their items, on one line."""
        told = []
        for change in changes:
            told.append(
                joined_with(" ", self.name(change["name"]) if change["kind"] == "item" else "", self.change(change))
            )
        return "; ".join(told)

    def title_of(self, roll: SeenRoll) -> str:
        if roll["action"] is None:
            return joined_with(": ", self.cast(roll), self.say(M("Dice")))
        return joined_with(", ", self.cast(roll), self.label(roll["action"], roll["rule"] or ""))

    def outcome_of(self, roll: SeenRoll) -> str:
        call: Any = roll
        if roll["outcome"]:
            return self.outcome(call)
        return self.say(M("cut short")) if roll.get("cut_short") else ""

    def rows_of(self, roll: SeenRoll) -> list[tuple[str, str]]:
        """Return a label and the working of each step that was rolled; or else a table's row, or the results."""
        if roll["text"]:
            return [("", self.say(roll["text"]))]
        if not roll["action"]:
            return [(self.name(step["who"] or ""), self._working(step)) for step in roll["steps"]]
        # Numbers are in the working, if there is any.
        results = {
            name: value for name, value in roll["results"].items() if isinstance(value, str) or not roll["steps"]
        }
        rows = [
            (self.label(name, f"{roll['rule']}.results.{name}"), self.value(value))
            for name, value in results.items()
            if value
        ]
        return rows + [(self._label_of(step, roll["steps"]), self._working(step)) for step in roll["steps"]]

    def _label_of(self, step: SeenStep, steps: Sequence[SeenStep]) -> str:
        """Return who rolled a step, and what for. One that is rolled several times goes by what called for it."""
        ways_to_it = {other.get("via") for other in steps if other["rule"] == step["rule"]}
        rule = step["via"] if len(ways_to_it) > 1 and "via" in step else None
        label = self.label(rule.rpartition(".")[2], rule) if rule else self.label(step["name"], step["rule"])
        return joined_with(", ", self.name(step["who"] or ""), label)

    def _working(self, step: SeenStep) -> str:
        record: Any = step
        text = self.dice_in(record)
        for modifier in record["modifiers"]:
            text += f" {self.amount_of(modifier)} {self.label(modifier['name'], modifier['rule'])}"
        dice = [die for part in step["roll"] if isinstance(part, dict) for die in part["dice"]]
        is_its_own_sum = len(dice) == 1 and (isinstance(step["sum"], bool) or dice[0]["faces"] == [step["sum"]])
        if step["sum"] is not None and not step["pool"] and (step["modifiers"] or not is_its_own_sum):
            text += f" = {self.value(step['sum'])}"
        elif step["sum"] is None and step["modifiers"]:
            text += " …"
        for part in step["then"]:
            text += f" → {self.value(part['value'])} {self.label(part['name'], part['rule'])}"
        return text

    def tags_of(self, creature: SeenCreature) -> list[str]:
        """Return the conditions of one of the party; and of anyone else, roughly how they are."""
        if creature["health"] or creature["conditions"]:
            return self.conditions(creature)
        if creature["state"] == "out":
            return [self.say(M("out of the fight"))]
        return [self.say(WOUNDS[creature["wounds"]])] if creature["wounds"] else []

    def dice_asked(self, ask: Ask) -> str:
        return f"{ask.how_many if ask.how_many > 1 else ''}d{spelled(ask.sides)}"

    def purpose_of(self, ask: Ask) -> str:
        """Return who throws some dice, in which action, and for which step of it."""
        steps = [self.label(*step) for step in ask.steps if step.name not in ("", "total", ask.action.name)]
        whose = joined_with(", ", self.name(ask.roller), self.label(*ask.action))
        return joined_with(": ", whose, ", ".join(dict.fromkeys(steps)))

    def place_of(self, item: SeenItem) -> str:
        if item["inside"]:
            return self.say(M("in {container}", container=self.name(item["inside"])))
        return self.say(M("in the hand")) if item["is_held"] else ""

    def _figures(self, figures: Iterable[Figure | None]) -> list[str]:
        gauges = self.gauges(figure for figure in figures if figure)
        return [joined_with(" ", gauge.label, gauge.text) for gauge in gauges]

    def _details(self, creature: SeenCreature) -> str:
        return ", ".join([*self._figures([creature["health"], *creature["figures"]]), *self.tags_of(creature)])

    def _table(self, table: Described) -> list[str]:
        lines = [f"{self.say(table['game'])} · {self.clock(table['clock'])}"]
        scene = self._figures(table["scene"])
        for light in table["lights"]:
            scene.append(
                " ".join([f"{self.name(light['name'])} ({self.name(light['of'])})", *self._figures(light["figures"])])
            )
        if scene:
            lines.append("  " + ", ".join(scene))
        for heading, creatures in ((M("The party"), table["party"]), (M("Others"), table["others"])):
            rows = [(self.name(creature["name"]), self._details(creature)) for creature in creatures]
            lines += [self.say(heading), *self.columns(rows, "  ")] if rows else []
        return lines + self.turn(table["fight"])

    def _own_sheet(self, sheet: OwnSheet) -> list[str]:
        rows = [("", self._details(sheet))]
        rows += [(self.label(title), ", ".join(self._figures(figures))) for title, figures in sheet["groups"].items()]
        rows.append((self.say(M("Inventory")), ", ".join(self._figures(sheet["load"]))))
        for item in sheet["items"]:
            details = joined_with(", ", self.place_of(item), *self._figures(item["figures"]))
            rows.append((self.name(item["name"]), details or "-"))
        return [self.name(sheet["name"]), *self.wrapped(rows)]
