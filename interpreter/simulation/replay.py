"""One of a run's fights, played again with a trace, and written down as the commands that a referee would type."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

from ..compiler.program import Program
from ..messages import Json
from ..play.rules import PlayRules
from ..play.views import Views
from ..play.world import World
from ..ruleset.encounters import Encounter
from ..ruleset.sheets import Rolled
from ..runtime.run import dice_json
from ..runtime.state import Thing
from .batches import BATCH, Arena
from .battles import Battle, FightOver, battle_run
from .moves import Move, cast_of
from .setup import Parties, stage


class ToldBattle(Battle):
    entries: list[Json]

    def _record(self, words: list[str], do: Callable[[], Any], moves: bool = False) -> None:
        run, rolled = self.run, len(self.run)
        run.trace = []
        self.muster.turn_page()
        over = None
        try:
            do()
        except FightOver as error:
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

    def fight_it_out(self) -> NoReturn:
        """It waits wherever a referee who typed the same commands would."""
        fighting, phases = self.fighting, sorted(self.phases)
        stop, named = (
            fighting.at_phase(phases),
            {each.name: each for each in (*fighting.phases, self.rules.opening) if each},
        )
        self._record(["fight", *phases], lambda: fighting.start(stop), moves=True)
        while True:
            if phase := named.get(fighting.fight.phase):
                self.act(phase, fighting.fight.go)
            self.judge()
            self._record(["next", *phases], lambda: fighting.advance(stop), moves=True)

    def prepared(self, move: Move) -> Move:
        tactic, roles = move.tactic, self.rules.ruleset.actions[move.tactic.action].roles
        inputs = [f"{name}={'nothing' if value is None else value}" for name, value in tactic.given.items()]

        def take(actor: Thing, target: Thing | None) -> None:
            def do() -> None:
                move.take(actor, target)
                self.follow_through()

            cast = zip(roles, cast_of(roles, actor, target), strict=True)
            self._record(["do", tactic.action, *(f"{role}={each}" for role, each in cast if each), *inputs], do)
            self.muster.turn_page()

        return move._replace(take=take)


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
    decision = battle.play()
    winner = str(decision.standing[0]) if len(decision.standing) == 1 else None
    return {
        "fight": number,
        "seed": seed,
        "winner": winner,
        "rounds": decision.rounds,
        "entries": battle.entries,
        "refusals": [each.json() | {"count": count} for each, count in Counter(battle.refusals).most_common()],
        "end": Views(battle.engine).status(),
    }
