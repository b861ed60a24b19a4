"""Click's commands and options, with help in either language and names that forgive case, accents and `_`."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from ..files.locations import bundled_names
from ..messages import LANGUAGES, BadCall, Error, M, Wording, did_you_mean, fold, say

TERMINALS = ("--json", "--lang")
"""The options that the terminal has already read."""
HelpRows = Iterable[tuple[str, Wording]]


class Option(click.Option):
    """A flag, unless it has a `metavar`. `read` turns its text into a value."""

    def __init__(
        self, name: str, about: Wording, metavar: str = "", read: Callable[[str], Any] | None = None, key: str = ""
    ) -> None:
        def convert(ctx: click.Context, _: Any, text: Any) -> Any:
            return read(text) if read and text is not None and not ctx.resilient_parsing else text

        names = [name, key] if key else [name]
        super().__init__(
            names,
            is_flag=not metavar or None,
            metavar=metavar or None,
            callback=convert,
            expose_value=name not in TERMINALS,
        )
        self.about = about


def whole_number(option: str, low: int | None = None, high: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.removeprefix("-").isdecimal() and len(text) < 100):
            raise BadCall(M('{name} takes a whole number, not "{text}"', name=option, text=text[:60]))
        if low is not None and int(text) < low:
            raise BadCall(M("{name} is {value}, and must be at least {low}", name=option, value=text, low=low))
        if high is not None and int(text) > high:
            raise BadCall(M("{name} is {value}, and must be at most {high}", name=option, value=text, high=high))
        return int(text)

    return read


def _check_language(text: str) -> None:
    if text.lower().replace("_", "-").partition("-")[0] not in LANGUAGES:
        raise BadCall(
            M('{name} cannot be "{text}"', name="--lang", text=text), M("choose from: {names}", names=LANGUAGES)
        )


JSON = Option("--json", M("Print JSON, for programs."))
LANG = Option("--lang", M("The language: en or pt."), "en|pt", _check_language)
HELP = Option("--help", M("Show this help."), key="wants_help")
SEED = Option("--seed", M("Roll the same dice again."), "N", whole_number("--seed"))
OUTPUT = Option("--output", M("Write it to this file, as UTF-8, in place of printing it."), "FILE")
FORCE = Option("--force", M("Overrule the rules' refusals."))


class Command(click.Command):
    """Its function gets the terminal, the words that are no options of its own, and the options."""

    def __init__(
        self, name: str, usage: Wording, about: Wording, options: Sequence[Option], run: Callable[..., int | None]
    ) -> None:
        words = click.Argument(["words"], nargs=-1, type=click.UNPROCESSED, shell_complete=self._complete_word)
        super().__init__(name, params=[words, *options, LANG, HELP], add_help_option=False, short_help=say(about, "en"))
        self.usage, self.about, self.run = usage, about, run
        self.complete: Callable[[Sequence[str]], Iterable[str]] = lambda words: ()
        """What could come after some words."""
        self.more_help: Callable[[Sequence[str], str], str] = lambda words, lang: ""
        self.has_own_output: Callable[[Sequence[str]], bool] = lambda words: False
        """Whether `--output` after some words is an action's input."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click gets the command's own options. The rest, such as an action's inputs and `-1d4`, stay words."""
        options = {each.opts[0]: each for each in self.params if isinstance(each, Option)}
        own, rest, waiting = list[str](), list[str](), list(args)
        while waiting and (word := waiting.pop(0)) != "--":
            name, equals, value = word.partition("=")
            name = fold(name).replace("_", "-")
            if not word.startswith("--") or name not in options:
                rest.append(word)
            elif options[name].is_flag or equals:
                own.append(name + equals + value)
            elif waiting:
                own.append(f"{name}={waiting.pop(0)}")
                while name == "--dice" and waiting and re.fullmatch("[0-9,]+", waiting[0]):
                    own[-1] += "," + waiting.pop(0)
            elif not ctx.resilient_parsing:
                raise BadCall(M("{option} needs a value", option=name))
        if len(lots := [each.partition("=")[2] for each in own if each.startswith("--dice=")]) > 1:
            own.append("--dice=" + ",".join(lots))
        return super().parse_args(ctx, [*own, "--", *rest, *waiting])

    def invoke(self, ctx: click.Context) -> Any:
        options = dict(ctx.params)
        words = list(options.pop("words"))
        if (output := options.pop("output", None)) is not None and self.has_own_output(words):
            output, words = None, [*words, "--output", output]
        if not options.pop("wants_help"):
            if output is not None:
                from .output import written_to

                with written_to(output, words, options.get("csv", False), ctx.obj):
                    return self.run(ctx.obj, words, **options)
            return self.run(ctx.obj, words, **options)
        rows = [
            (f"{each.opts[0]} {each.metavar or ''}".strip(), each.about)
            for each in self.params
            if isinstance(each, Option)
        ]
        usage = f"{ctx.command_path} {say(self.usage, ctx.obj.lang)}"
        blocks = [help_text(usage, self.about, M("Options"), rows, ctx.obj.lang), self.more_help(words, ctx.obj.lang)]
        return ctx.obj.print("\n\n".join(filter(None, blocks)))

    def options(self) -> list[str]:
        return [each.opts[0] for each in self.params if isinstance(each, Option)]

    def positional(self, words: Sequence[str], fewest: int, most: int | None) -> Sequence[str]:
        """Checks the words of a command that has no options but its own."""
        for word in words:
            if word.startswith("--"):
                raise BadCall(M("there is no option {option}", option=word), did_you_mean(word, self.options()))
        if len(words) < fewest or (most is not None and len(words) > most):
            raise self.misused(words[most] if len(words) > fewest and most is not None else "")
        return words

    def expression(self, words: Sequence[str]) -> str:
        """Words that make an expression, which may start with minus signs."""
        self.positional(
            [word.lstrip("-") if re.match(r"--+([0-9(]|[dD][0-9%F])", word) else word for word in words], 1, None
        )
        return " ".join(words)

    def misused(self, extra: str = "") -> BadCall:
        message = M('it is not clear what "{word}" is for', word=extra) if extra else M("something is missing")
        return BadCall(message, M("write rules {command} {usage}", command=self.name, usage=self.usage))

    def _complete_word(self, ctx: click.Context, _: Any, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        try:
            offers = [each for each in self.complete(ctx.params.get("words") or ()) if each.startswith(incomplete)]
        except Error:
            offers = []
        return [CompletionItem(each) for each in offers] or [CompletionItem(incomplete, type="file")] * (
            incomplete[:1] != "-"
        )

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        return [*super().shell_complete(ctx, incomplete), *self._complete_word(ctx, None, incomplete)]


def command(
    name: str, usage: Wording, about: Wording, *options: Option
) -> Callable[[Callable[..., int | None]], Command]:
    return lambda run: Command(name, usage, about, options, run)


class CommandGroup(click.Group):
    def __init__(self, name: str, about: Wording) -> None:
        super().__init__(
            name, params=[LANG, HELP], add_help_option=False, invoke_without_command=True, callback=self._show_help
        )
        self.about = about

    def _show_help(self, wants_help: bool) -> None:
        ctx = click.get_current_context()
        if wants_help or not ctx.invoked_subcommand:
            commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
            rows = [(name, each.about) for name, each in commands.items() if isinstance(each, Command)]
            usage = f"{ctx.command_path} " + say(M("COMMAND ... [--help]"), ctx.obj.lang)
            ctx.obj.print(help_text(usage, self.about, M("Commands"), rows, ctx.obj.lang))
            ctx.exit()

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None:
            raise BadCall(
                M('there is no command "{name}"', name=args[0]), did_you_mean(args[0], self.list_commands(ctx))
            )
        return super().resolve_command(ctx, args)


def help_text(usage: str, about: Wording, heading: Wording, rows: HelpRows, lang: str) -> str:
    from ..report.pages import Page, Section

    section = Section(say(heading, lang), [(name, say(text, lang)) for name, text in rows])
    return Page(say(M("Usage"), lang) + f": {usage}", say(about, lang), [section]).text(100)


def game_names(words: Sequence[str]) -> list[str]:
    return [] if words else bundled_names()
