"""The commands that give someone a new item, or hand one over."""

from collections.abc import Mapping

from ...expressions.types import Value
from ...messages import BadCall, M, Remedy
from ...play.builder import Builder
from ...play.inventory import Inventory
from ...play.limits import breaches
from ...play.world import holder_of, items_of
from ...ruleset.check.sheets import check_complete
from ...ruleset.model.records import Blueprint
from ...ruleset.names.abbreviations import unknown_name
from ...ruleset.names.item_kinds import ItemKinds, KindNamed
from ...ruleset.names.name_matching import same_word
from ...ruleset.names.values import read_input
from ...runtime.state import Thing
from .context import CommandContext
from .creatures import tell_taken_for
from .definitions import AddItem, HandOver
from .values import HOW_MANY_ITEMS, check_name


def add_item(context: CommandContext, command: AddItem) -> None:
    ruleset, glossary = context.ruleset, context.glossary
    kinds, inventory = ItemKinds(ruleset, glossary), Inventory(context.engine)
    name = check_name(command.name)
    given = context.with_things(command.values) | _counted(context, kinds, command)
    usual = _fields_like(context, kinds, command.like) if command.like else _fields_by_name(context, kinds, name, given)
    values = {**usual, **given}
    check_complete(ruleset, glossary, "item", name, values)
    builder = Builder(context.engine)
    name = same_word(name, kinds.sheet.kinds, glossary) or name
    if command.at:
        item = builder.loose_item(Blueprint(name, values))
        builder.finish()
        context.departures += [(item, command.at)] if context.is_elsewhere(command.at) else []
        return
    holder = context.thing(command.holder, "creature", "side")
    was_unarmed = holder.kind == "creature" and not inventory.weapons_held(holder)
    item = builder.item(Blueprint(name, values), holder, inventory.list_of(holder))
    builder.finish()
    if _is_placed(context, given):
        return
    may_be_held = command.holds_a_first_weapon and ruleset.screen.held and ruleset.screen.held not in given
    if not (may_be_held and was_unarmed and inventory.is_weapon(item) and _fits(context, item, _held(context, True))):
        _stow_if_too_much(context, item)


def _counted(context: CommandContext, kinds: ItemKinds, command: AddItem) -> dict[str, Value]:
    """Return the field that counts a new item, if the command says how many."""
    if command.count is None:
        return {}
    count = context.amount(command.count, HOW_MANY_ITEMS)
    if not kinds.count_field:
        hint = M('put the number in the name, as in "{name} ({count})"', name=command.name, count=count)
        raise BadCall(M("this game does not count items"), hint, input="count")
    if command.values.get(kinds.count_field, count) != count:
        raise BadCall(M('"{name}" is given twice', name=kinds.count_field), input="count")
    return {kinds.count_field: read_input(count, kinds.sheet.fields[kinds.count_field], context.glossary)}


def _fields_like(context: CommandContext, kinds: ItemKinds, word: str) -> Mapping[str, Value]:
    kind = kinds.named(word)
    if kind is None:
        raise unknown_name(word, context.glossary.hint(word, kinds.all))
    return kind.values


def _fields_by_name(
    context: CommandContext, kinds: ItemKinds, name: str, given: Mapping[str, Value]
) -> Mapping[str, Value]:
    """Return the fields of the kind that a name is. One that only resembles a kind is asked about."""
    kind = kinds.named(name, given)
    meant = [] if kind or context.run.force else kinds.resembled(name, given)
    if meant:
        hint = M(
            "did you mean {names}? Write that, or add like={first}; if not, add --force",
            names=[f'"{spelling}"' for spelling in meant],
            first=meant[0].replace(" ", "_"),
        ).coded("did_you_mean")
        message = M('the game has no "{name}"', name=name).coded("resembles")
        raise BadCall(message, hint, input="name").offering(Remedy.FORCE, meant=meant)
    _tell_kind(context, kinds, name, kind, given)
    return kind.values if kind else {}


def _tell_kind(
    context: CommandContext, kinds: ItemKinds, name: str, kind: KindNamed | None, given: Mapping[str, Value]
) -> None:
    """Say what an item was taken for, unless its name or its fields have said so."""
    has_no_figures = given.keys() <= {kinds.count_field, kinds.sheet.container, context.ruleset.screen.held}
    if kind and kind.is_everyday and kind.fields:
        tell_taken_for(context, name, kind.kind)
    elif kind is None and kinds.all and has_no_figures:
        context.tell(M('"{name}" is of no kind that the game knows, so it is a plain item.', name=name))


def hand_over(context: CommandContext, command: HandOver) -> None:
    inventory = Inventory(context.engine)
    count = context.amount(command.count, HOW_MANY_ITEMS)
    receiver = context.thing(command.to, "creature", "side")
    items = context.things(command.items, "item")
    values = context.with_things(command.values)
    for item in items:
        if holder_of(item) is receiver:
            raise BadCall(M('{who} has "{name}" already', who=str(receiver), name=str(item)), input="to")
    for item in items:
        if holder_of(item) is receiver:  # It was inside one that has been handed over.
            continue
        handed = inventory.split(item, count) if count else item
        inventory.hand_over(handed, receiver)
        Builder(context.engine).fill(handed, values)
        if not _is_placed(context, values):
            _stow_if_too_much(context, handed)


def _is_placed(context: CommandContext, given: Mapping[str, Value]) -> bool:
    """Return whether a command says where an item is to go: into a container, or into the hand."""
    return context.ruleset.sheets["item"].container in given or bool(given.get(context.ruleset.screen.held))


def _held(context: CommandContext, is_held: bool) -> dict[str, Value]:
    """Return the field that says whether an item is in the hand, if the game has one."""
    return {context.ruleset.screen.held: is_held} if context.ruleset.screen.held else {}


def _stow_if_too_much(context: CommandContext, item: Thing) -> None:
    """Put an item that cannot be carried loose into the first of its holder's containers that has room."""
    inventory, holder = Inventory(context.engine), holder_of(item)
    container_field = context.ruleset.sheets["item"].container
    if not container_field or holder is None or context.run.force or _fits(context, item, {}):
        return
    its_own = inventory.with_contents([item])
    for container in items_of(holder):
        is_possible = container not in its_own and inventory.is_container(container)
        if is_possible and _fits(context, item, {container_field: container} | _held(context, False)):
            names = {"name": context.glossary.text(str(item)), "container": context.glossary.text(str(container))}
            context.tell(M("{name}: stowed in {container}, since it cannot be carried loose.", **names))
            return
    context.why_not_stowed = M("no container of theirs has room for all of it")


def _fits(context: CommandContext, item: Thing, values: Mapping[str, Value]) -> bool:
    """Set some fields of an item if no limit is then broken, and return whether they were set."""
    world = context.world
    before = world.mark()
    Builder(context.engine).fill(item, values)
    before_merging = world.mark()
    Inventory(context.engine).merge_stacks()
    fits = not breaches(context.engine)
    world.roll_back(before_merging if fits else before)
    return fits
