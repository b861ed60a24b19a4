"""For the commands that take a ruleset, an action and its inputs."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..api.calls import Calls
from ..messages import BadCall, Error, M, system_language
from ..ruleset.model.records import Action
from ..ruleset.names.arguments import read_arguments
from .options import ShellCommand, game_names


def read_call(game: Calls, words: Sequence[str], command: ShellCommand) -> tuple[Action, dict[str, Any]]:
    if not words or words[0].startswith("--"):
        raise BadCall(M("name an action"), M("`rules show RULESET` lists them"))
    action = game.find_action(words[0], words[1:])
    return action, read_arguments(game.glossary, action, words[1:], options=[name[2:] for name in command.options()])


def takes_an_action(command: ShellCommand, rulesets: int = 1) -> None:
    """Give a command completion and help for the action that follows its rulesets."""

    def complete(words: Sequence[str]) -> list[str]:
        if len(words) < rulesets:
            return game_names(())
        game, lang = Calls.of(words[rulesets - 1]), system_language()
        if len(words) == rulesets:
            return [game.glossary.typed(name, lang, f"actions.{name}") for name in game.ruleset.offered()]
        action = game.find_action(words[rulesets])
        options = {
            "--" + game.glossary.typed(input_.name, lang, input_.origin.path): input_ for input_ in action.inputs
        }
        members = options[words[-1]].type.members if words[-1] in options else ()
        return [game.glossary.typed(member, lang) for member in members] or list(options)

    def more_help(words: Sequence[str], lang: str) -> str:
        from ..report.rulebook.reference import Reference

        if len(words) < rulesets:
            return ""
        game = Calls.of(words[rulesets - 1])
        reference = Reference(game.ruleset, lang)
        if len(words) == rulesets:
            index = reference.index()
            return index._replace(sections=index.sections[:1]).text(100)
        page = reference.rule(game.find_action(words[rulesets]).name)
        return page._replace(sections=page.sections[:1]).text(100)

    def has_own_output(words: Sequence[str]) -> bool:
        with suppress(Error, IndexError):
            game = Calls.of(words[rulesets - 1])
            return bool(
                game.glossary.find("output", [input_.name for input_ in game.find_action(words[rulesets]).inputs])
            )
        return False

    command.complete, command.more_help, command.has_own_output = complete, more_help, has_own_output
