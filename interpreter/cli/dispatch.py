"""Finds the command, and turns whatever goes wrong into a message and an exit status."""

import os
import sys
from contextvars import copy_context
from importlib import import_module
from typing import Any

import click

from ..messages import Error, M, did_you_mean, fold, system_language
from ..ruleset.load.loader import LISTENER
from .options import CommandGroup
from .terminal import Terminal

COMMANDS = {
    "eval": "rolls",
    "roll": "rolls",
    "odds": "odds",
    "diff": "odds",
    "show": "rulebook",
    "new": "rulebook",
    "import": "importing",
    "validate": "rulebook",
    "test": "rulebook",
    "schema": "rulebook",
    "simulate": "simulate",
    "campaign": "campaign",
    "play": "campaign",
    "serve": "serve",
}


class RootCommand(CommandGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = fold(cmd_name)
        return (
            getattr(import_module(f".{COMMANDS[name]}", __package__), f"{name}_command") if name in COMMANDS else None
        )


def _version(ctx: click.Context, _: Any, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        ctx.obj.print(f"arbitro {version('arbitro')}")
        ctx.exit()


rules = RootCommand("rules", M("Runs tabletop role-playing rules from YAML. Try: rules eval resumao attack --ac 14"))
rules.params.append(click.Option(["--version"], is_flag=True, expose_value=False, callback=_version, hidden=True))


def dispatch(words: list[str]) -> int:
    terminal = Terminal(_language(words), "--json" in map(str.lower, words))
    try:
        status = copy_context().run(_run, words, terminal)
        sys.stdout.flush()
    except OSError as error:
        status = 0 if _is_closed_pipe(error) else 1
        if status:
            terminal.complain(
                M("{file} cannot be written: {reason}", file=error.filename or "stdout", reason=error.strerror)
            )
        # Python flushes again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == 22)


def _run(words: list[str], terminal: Terminal) -> int:
    LISTENER.set(None if "_RULES_COMPLETE" in os.environ else terminal.warn)
    try:
        if "_RULES_COMPLETE" in os.environ:
            rules.main(words, "rules", obj=terminal)
        with rules.make_context("rules", words or ["--help"], obj=terminal) as ctx:
            return int(rules.invoke(ctx) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        terminal.fail(_usage_error(error))
        return 2
    except Error as error:
        return terminal.fail(error)
    except (RecursionError, MemoryError):
        terminal.complain(M("this is too large or too deeply nested to work out"))
        return 2
    except KeyboardInterrupt:
        return 130


def _language(words: list[str]) -> str:
    """Needed before the words are parsed, since parsing can fail."""
    joined = [
        part
        for word in map(str.lower, words)
        for part in (word.split("=", 1) if word.startswith("--lang=") else [word])
    ]
    chosen = [after[:2] for word, after in zip(joined, joined[1:], strict=False) if word == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in ("en", "pt") else system_language()


def _usage_error(error: click.UsageError) -> Error:
    """Click's complaints, in our words and languages."""
    command = error.ctx.command_path if error.ctx else "rules"
    see_help = M("see {command} --help", command=command)
    if isinstance(error, click.NoSuchOption):
        known = [name for param in error.ctx.command.params for name in param.opts] if error.ctx else []
        return Error(
            M("there is no option {option}", option=error.option_name),
            did_you_mean(error.option_name, known) or see_help,
        )
    if isinstance(error, click.BadOptionUsage):
        wrong = M("{option} needs a value", option=error.option_name)
        return Error(
            wrong if "require" in error.message else M("{option} takes no value", option=error.option_name), see_help
        )
    return Error(M("these are not the arguments that {command} takes", command=command), see_help)
