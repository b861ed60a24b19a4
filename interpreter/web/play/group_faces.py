"""The referee's faces, kept apart for each of a group, so that a die which one does not need goes to no other."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from ...campaign.store.log import purposes_of, taker_of
from ...messages import Error, Json
from ...runtime.run import Run
from ..server.served_game import Typed
from .dry_run import Performance


class GroupFaces(deque[int]):
    """It stands in for a run's faces, and gives those of whoever is rolling."""

    def __init__(self, run: Run, typed: Typed) -> None:
        self.run, self.typed = run, typed
        self.left = {taker: deque(faces) for taker, faces in typed.items()}
        self.left.setdefault("", deque()).extend(run.faces or ())
        self.places: list[int] = []

    def __iter__(self) -> Iterator[int]:
        return iter(self.left.get(self.run.taker, ()))

    def __bool__(self) -> bool:
        return bool(self.left.get(self.run.taker))

    def popleft(self) -> int:
        self.places.append(len(self.run))
        return self.left[self.run.taker].popleft()

    def before_the_fault(self) -> Typed:
        """Less the face that was just refused, and those after it in its lot."""
        faces, left = self.typed.get(self.run.taker, ()), len(self.left.get(self.run.taker, ()))
        return {**self.typed, self.run.taker: faces[: max(0, len(faces) - left - 1)]}

    def in_order(self) -> tuple[list[int], Typed]:
        """One lot that plays the same, with what was rolled in the gaps; and the faces that it leaves out."""
        if not any(map(taker_of, purposes_of(self.run))):
            return [*self.typed.get("", ())], {}
        dice = enumerate(self.run[: max(self.places, default=-1) + 1])
        return [die[1] for place, die in dice if place in self.places or len(die) == 2], self.left


def dealing(performance: Performance, typed: Typed) -> Performance:
    def perform(prepare: Callable[[Run], None]) -> Json:
        def deal(run: Run) -> None:
            run.faces = GroupFaces(run, typed)
            prepare(run)

        return performance(deal)

    return perform


def faces_in_order(performance: Performance) -> tuple[list[int], Typed]:
    """Of one that is `dealing`. What was not typed is rolled, and not from the seed that the command will use."""
    runs: list[Run] = []

    def prepare(run: Run) -> None:
        runs.append(run)
        run.random = Random().random

    try:
        performance(prepare)
    except Error as error:
        if getattr(error, "input", None) == "dice" or not runs:
            raise
    lots = runs[0].faces
    return lots.in_order() if isinstance(lots, GroupFaces) else ([], {})


def as_typed(spare: Typed, faces: Iterable[int] = (), purposes: Sequence[str] = ()) -> dict[str, str]:
    """The boxes, with the faces that were used before those that were not."""
    used = [(taker_of(purposes[place]) if purposes[place:] else "", face) for place, face in enumerate(faces)]
    lots: dict[str, str] = {}
    for taker, face in [*used, *((taker, face) for taker, left in spare.items() for face in left)]:
        lots[taker] = f"{lots.get(taker, '')}{face} "
    return lots
