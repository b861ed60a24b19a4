"""Click's commands and options, with help in either language and names that forgive case, accents and `_`."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from ..files.locations import bundled_names
from ..messages import LANGUAGES, BadCall, Error, M, Wording, did_you_mean, fold, say
from ..ruleset.names.options import OptionKind, Scanned, Takes, scan_options

TERMINALS = ("--json", "--lang")
"""The options that the terminal has already read."""
HelpRows = Iterable[tuple[str, Wording]]


class Option(click.Option):
    """A flag, unless it has a `metavar`. `read` turns its text into a value."""

    def __init__(
        self, name: str, about: Wording, metavar: Wording = "", read: Callable[[str], Any] | None = None, key: str = ""
    ) -> None:
        def convert(ctx: click.Context, _: Any, text: Any) -> Any:
            return read(text) if read and text is not None and not ctx.resilient_parsing else text

        names = [name, key] if key else [name]
        super().__init__(
            names,
            is_flag=not metavar or None,
            metavar=say(metavar, "en") or None,
            callback=convert,
            expose_value=name not in TERMINALS,
        )
        self.about = about
        self.value_name = metavar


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
OUTPUT = Option("--output", M("Write it to this file, as UTF-8, in place of printing it."), M("FILE"))
FORCE = Option("--force", M("Overrule the rules' refusals."))


class ShellCommand(click.Command):
    """A command of `rules`. Its function gets the terminal, the words that are no options, and the options."""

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
        """Give click the command's own options. The rest, such as an action's inputs and `-1d4`, stay words."""
        try:
            scanned = scan_options(args, self._recognise)
        except BadCall:
            if not ctx.resilient_parsing:
                raise
            scanned = Scanned([], args)
        own = [name if value is None else f"{name}={value}" for name, value, _ in scanned.options]
        faces = [value for name, value, _ in scanned.options if name == "--dice" and value]
        if len(faces) > 1:
            own.append("--dice=" + ",".join(faces))  # Click keeps the last.
        return super().parse_args(ctx, [*own, "--", *scanned.rest])

    def _recognise(self, word: str, has_value: bool) -> OptionKind | None:
        name = "--" + fold(word).replace("_", "-")
        for option in self._options():
            if option.opts[0] == name:
                takes_value = Takes.FACES if name == "--dice" else Takes.VALUE
                return OptionKind(name, Takes.NOTHING if option.is_flag else takes_value)
        return None

    def _options(self) -> list[Option]:
        return [param for param in self.params if isinstance(param, Option)]

    def invoke(self, ctx: click.Context) -> Any:
        options = dict(ctx.params)
        words = list(options.pop("words"))
        output = options.pop("output", None)
        if output is not None and self.has_own_output(words):
            words += ["--output", output]
            output = None
        if options.pop("wants_help"):
            return ctx.obj.print(self._help(ctx, words))
        if output is None:
            return self.run(ctx.obj, words, **options)
        from .output import written_to

        with written_to(output, words, options.get("csv", False), ctx.obj):
            return self.run(ctx.obj, words, **options)

    def _help(self, ctx: click.Context, words: Sequence[str]) -> str:
        lang = ctx.obj.lang
        rows = [
            (f"{option.opts[0]} {say(option.value_name, lang)}".strip(), option.about) for option in self._options()
        ]
        usage = f"{ctx.command_path} {say(self.usage, lang)}"
        blocks = [help_text(usage, self.about, M("Options"), rows, lang), self.more_help(words, lang)]
        return "\n\n".join(block for block in blocks if block)

    def options(self) -> list[str]:
        return [option.opts[0] for option in self._options()]

    def positional(self, words: Sequence[str], fewest: int, most: int | None) -> Sequence[str]:
        """Return the words of a command that has no options but its own, if there are neither too few nor too many."""
        for word in words:
            if word.startswith("--"):
                raise BadCall(M("there is no option {option}", option=word), did_you_mean(word, self.options()))
        if len(words) < fewest:
            raise self.misused()
        if most is not None and len(words) > most:
            raise self.misused(words[most])
        return words

    def expression(self, words: Sequence[str]) -> str:
        """Return the expression that some words make. It may start with minus signs, as an option does."""
        unsigned = [word.lstrip("-") if re.match(r"--+([0-9(]|[dD][0-9%F])", word) else word for word in words]
        self.positional(unsigned, 1, None)
        return " ".join(words)

    def misused(self, extra: str = "") -> BadCall:
        message = M('it is not clear what "{word}" is for', word=extra) if extra else M("something is missing")
        hint = M("write rules {command} {usage}", command=self.name, usage=self.usage)
        if extra:
            hint = M("{message}; {hint}", message=hint, hint=M("put a name that has spaces in quotes"))
        return BadCall(message, hint)

    def _complete_word(self, ctx: click.Context, _: Any, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        try:
            offers = [offer for offer in self.complete(ctx.params.get("words") or ()) if offer.startswith(incomplete)]
        except Error:
            offers = []
        if offers or incomplete.startswith("-"):
            return [CompletionItem(offer) for offer in offers]
        return [CompletionItem(incomplete, type="file")]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        return [*super().shell_complete(ctx, incomplete), *self._complete_word(ctx, None, incomplete)]


def command(
    name: str, usage: Wording, about: Wording, *options: Option
) -> Callable[[Callable[..., int | None]], ShellCommand]:
    return lambda run: ShellCommand(name, usage, about, options, run)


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
            rows = [(name, found.about) for name, found in commands.items() if isinstance(found, ShellCommand)]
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
