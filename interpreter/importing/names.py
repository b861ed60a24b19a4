"""Names the tables of a file after their titles."""

import os
import re
from collections.abc import Collection, Sequence

from ..expressions.lexer import DICE_WORD
from ..messages import fold
from ..ruleset.check.context import RESERVED
from . import headings
from .grid import Grid
from .numbers import NAMED_DIE

MOST_WORDS = 6
LONGEST_TITLE = 80


def name_from(title: str, prefix: str = "table") -> str:
    """Return a name that expressions can use. It starts with `prefix` if the title's own words would not do."""
    words = re.findall(r"[^\W_]+", fold(NAMED_DIE.sub("", without_asides(title))))
    name = "_".join(list(dict.fromkeys(words))[:MOST_WORDS])
    return f"{prefix}_{name}" if name[:1].isdigit() or name in RESERVED or DICE_WORD.match(name) else name


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    candidates = (name, *(f"{name}_{count}" for count in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def title_of(grid: Grid) -> str:
    """Return the first of the lines above a table that is short enough to be its title."""
    return next((title.rstrip(":") for title in grid.titles if len(title) < LONGEST_TITLE and name_from(title)), "")


def without_asides(title: str) -> str:
    """Return a title without such words as "(1d4 hours)", whose die is not the table's."""
    return re.sub(r"\(\S+ [^\W\d][^)]*\)", "", title)


def stem_name(path: str) -> str:
    return name_from(os.path.splitext(os.path.basename(path))[0])


def own_names(grids: Sequence[Grid], path: str) -> dict[str, Grid]:
    """Return the tables by name: that of the title, or else of the one telling heading, or else of the file."""
    named: dict[str, Grid] = {}
    generic = headings.TEXT | headings.ROLL
    for grid in grids:
        telling = [heading for heading in grid.header.cells if name_from(heading) and fold(heading) not in generic]
        heading = telling[0] if len(telling) == 1 and len(grids) > 1 else ""
        name = name_from(title_of(grid) or heading) or stem_name(path) or "imported"
        named[free_name(name, named)] = grid
    return named


def chosen_names(own: Collection[str], asked: str | None) -> dict[str, str]:
    """Return what to call each table that comes in. `asked` picks the one that it names, or starts the name of each."""
    if asked is None:
        return {name: name for name in own}
    wanted = asked if re.fullmatch(r"[^\W\d]\w*", asked) else name_from(asked) or "imported"
    if name_from(asked) in own:
        return {name_from(asked): wanted}
    return {name: wanted if len(own) == 1 else f"{wanted}_{name}" for name in own}
