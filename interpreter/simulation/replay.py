"""One of a run's fights, played again with a trace, and written down as the commands that a referee would type."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from ..compiler.program import Program
from ..messages import Json
from ..play.descriptions import Describer
from ..play.rules import PlayRules
from ..play.world import World
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import Rolled
from ..runtime.run import Run, dice_json
from ..runtime.state import Thing
from .batches import BATCH, Arena
from .battles import Battle, FightOver, battle_run
from .moves import Move, cast_of, phase_of
from .setup import Parties, stage


class ToldBattle(Battle):
    """A battle that is played through `Fighting`, as a campaign's is, with one of the `entries` for each command."""

    entries: list[Json]

    def _record(self, words: list[str], do: Callable[[], Any] | None = None, moves: bool = False) -> None:
        """Do what a command does, unless that is done already, and add its entry.

        The entry of one that `moves` the fight on says whose turn it then is.
        """
        run = self.run
        rolled_before = len(run)
        run.trace = []
        self.world.journal = []
        over = None
        try:
            if do:
                do()
        except FightOver as error:
            over = error
        dice = dice_json(run[rolled_before:])
        views = Describer(self.engine)
        line = [*words, *(["--dice", ",".join(str(die["face"]) for die in dice)] if dice else [])]
        entry = {"words": line, "dice": dice, "unused": [], "trace": run.trace, "changes": views.changes()}
        self.entries.append(entry | {"fight": views.turn() if moves and not over else None})
        if over:
            raise over

    def reroll(self) -> None:
        super().reroll()
        if self.absent:
            self._record(["remove", *map(str, self.absent)])
        for thing, blueprint in self.rolled:
            if thing in self.absent:
                continue
            sources = [key for key, field in self.rules.ruleset.sheets[thing.kind].fields.items() if field.source]
            keys = [
                key
                for key in (*blueprint.values, *sources)
                if isinstance(blueprint.values.get(key), Rolled | None) and key in thing.values
            ]
            values = [f"{key}={thing.values[key]}" for key in keys]
            allowances = [allowance.name for owner, allowance, _ in self.allowances_left if owner is thing]
            values += [f"{name}={self.rules.read(thing, name)}" for name in allowances]
            self._record(["set", str(thing), *values])

    def with_stops(self, encounter: Encounter, run: Run) -> NoReturn:
        """Play a fight until FightOver is raised, stopping wherever a referee who typed its commands would."""
        fighting = self.fighting
        fighting.before_round = self._before_round
        phases = sorted({phase_of(tactic, self.rules) for side in encounter.sides for tactic in side.tactics})
        stop = fighting.at_phase(phases)
        self._record(["fight", *phases], lambda: fighting.start(stop), moves=True)
        fight = fighting.fight
        last_stop = None
        while True:
            go = fight.go
            this_stop = self.world.scene.values["round"], go
            if this_stop != last_stop and self.acted:  # A new go has begun.
                self.acted.clear()
            last_stop = this_stop
            turns = self.turns.get(fight.phase, {})
            for creature in go.members if go else self.world.all("creature"):
                if take := turns.get(self.kins[creature]):
                    take(run, [creature])
            self.judge()
            self._record(["next", *phases], lambda: fighting.advance(stop), moves=True)

    def _before_round(self) -> None:
        self.judge()
        if self.world.scene.values.get("round", 0) >= self.limit:
            raise FightOver

    def prepared(self, move: Move) -> Move:
        """Return a move that also records its `do` command."""
        tactic = move.tactic
        action = self.rules.ruleset.actions[tactic.action]
        inputs = [f"{name}={'nothing' if value is None else value}" for name, value in tactic.given.items()]

        def take(actor: Thing, target: Thing | None) -> None:
            assert move.take
            words = ["do", tactic.action]
            for role, player in zip(action.roles, cast_of(action, actor, target), strict=True):
                if player:
                    names = map(str, player if isinstance(player, tuple) else [player])
                    words.append(f"{role}={','.join(names)}")
            self._record([*words, *inputs], partial(move.take, actor, target))

        return move._replace(take=take)


def tell(encounter: Encounter, parties: Parties, seed: int, number: int) -> Json:
    """Return the JSON account of one of a seed's fights, which count from 1.

    The earlier ones of its batch are played first, to bring the dice to the same point.
    """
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
    standing, rounds = battle.play(partial(battle.with_stops, encounter))
    winner = str(standing[0]) if len(standing) == 1 else None
    return {
        "fight": number,
        "seed": seed,
        "winner": winner,
        "rounds": rounds,
        "entries": battle.entries,
        "refusals": [lost.json() | {"count": count} for lost, count in Counter(battle.refusals).most_common()],
        "end": Describer(battle.engine).status(),
    }
