"""One of a run's fights, played again with a trace, and written down as the commands that a referee would type."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ..messages import Json
from ..play.rules import PlayRules
from ..play.views import Views
from ..play.world import World
from ..rolling.program import Program
from ..rolling.run import dice_json
from ..rolling.state import Cast
from ..ruleset.encounters import Encounter
from ..ruleset.sheets import Rolled
from .batches import BATCH, Arena
from .battles import Battle, Move, Over, battle_run
from .setup import Parties, stage


class ToldBattle(Battle):
    entries: list[Json]

    def _record(self, words: list[str], do: Callable[[], Any], moves: bool = False) -> None:
        run, rolled = self.run, len(self.run)
        run.trace, self.world.journal = [], []
        over = None
        try:
            do()
        except Over as error:
            over = error
        dice, views = dice_json(run[rolled:]), Views(self.engine)
        line = [*words, *(["--dice", ",".join(str(die["face"]) for die in dice)] if dice else [])]
        entry = {"words": line, "dice": dice, "unused": [], "trace": run.trace, "changes": views.changes()}
        self.entries.append(entry | {"fight": views.turn() if moves and not over else None})
        if over:
            raise over

    def reroll(self) -> None:
        super().reroll()
        for thing, blueprint in self.rolled:
            sources = [key for key, field in self.rules.ruleset.sheets[thing.kind].fields.items() if field.source]
            keys = [
                key
                for key in (*blueprint.values, *sources)
                if isinstance(blueprint.values.get(key), Rolled | None) and key in thing.values
            ]
            values = [f"{key}={thing.values[key]}" for key in keys]
            self._record(["set", str(thing), *values], list)

    def move_on(self, first: bool) -> None:
        self._record(
            ["fight" if first else "next", *sorted(self.moves)], lambda: Battle.move_on(self, first), moves=True
        )

    def take(self, move: Move, cast: Cast) -> None:
        tactic, roles = move.tactic, self.rules.ruleset.actions[move.tactic.action].roles
        players = [f"{role}={thing}" for role, thing in zip(roles, cast, strict=True) if thing]
        inputs = [f"{name}={'nothing' if value is None else value}" for name, value in tactic.given.items()]
        self._record(["do", tactic.action, *players, *inputs], lambda: Battle.take(self, move, cast))


def tell(encounter: Encounter, parties: Parties, seed: int, number: int) -> Json:
    """Fights count from 1. The earlier ones of its batch are played first, to bring the dice to the same point."""
    batch, earlier = divmod(number - 1, BATCH)
    arena = Arena(encounter, parties)
    arena.batch(seed, batch, earlier)
    world = World()
    rolled = stage(encounter, parties, world)
    battle = ToldBattle(
        encounter,
        PlayRules(Program(encounter.ruleset, traced=True, stateful=True), battle_run(arena.generator)),
        world,
        rolled,
    )
    battle.entries = []
    ending = battle.play()
    winner = str(ending.standing[0]) if len(ending.standing) == 1 else None
    return {
        "fight": number,
        "seed": seed,
        "winner": winner,
        "rounds": ending.rounds,
        "entries": battle.entries,
        "refusals": [each.json() | {"count": count} for each, count in Counter(battle.refusals).most_common()],
        "end": Views(battle.engine).status(),
    }
