"""`rules campaign` and `rules play`."""

import os
import sys
from collections.abc import Sequence

from ..campaign.verbs import VERBS
from ..files.locations import ENDINGS
from ..messages import BadCall, M, fold, say
from .campaign_files import FILE_COMMANDS, file_command
from .options import JSON, OUTPUT, Option, command, help_text
from .terminal import Terminal

OWN = {
    "new": (M("FILE --ruleset RULESET"), M("Start a campaign.")),
    "import": (M("FILE EXPORT.yaml"), M("Make a new campaign from an export.")),
}
DOCUMENTS = ("export", "exportar", "log", "registro", "status", "situacao", "sheet", "ficha")
RULESET = Option("--ruleset", M("The game of a new campaign."), "RULESET")


@command(
    "campaign", M("COMMAND FILE ..."), M("Start a campaign, or run one command of play on it."), RULESET, OUTPUT, JSON
)
def campaign_command(terminal: Terminal, words: list[str], ruleset: str | None) -> None:
    from ..api.campaign_files import CampaignFile
    from ..api.campaigns import Campaign

    if len(words) < 2:
        raise campaign_command.misused()
    if os.path.isfile(words[0]) and "." in words[0] and not os.path.exists(words[1]):
        words[:2] = words[1], words[0]
    name, file, rest = fold(words[0]), words[1], words[2:]
    if on_the_file := file_command(name):
        on_the_file.run(terminal, CampaignFile(file), rest)
    elif name in OWN:
        made = _new(words, ruleset) if name == "new" else _imported(words)
        done = M("The campaign is ready. To play: rules play {file}", file=f'"{made}"' if " " in made else made)
        terminal.report(lambda: {"written": [made]}, lambda: say(done, terminal.lang), bold=False)
    else:
        reply = Campaign(file, cache=True).run([words[0], *rest, ruleset] if ruleset else [words[0], *rest])
        terminal.report(lambda: reply.json(terminal.lang), lambda: reply.text(terminal.lang))


def _new(words: Sequence[str], ruleset: str | None) -> str:
    """Start a campaign, and return its file."""
    from ..api.campaigns import Campaign

    _, file = campaign_command.positional(words, 2, 2)
    if not ruleset:
        usage = M("write rules {command} {usage}", command="campaign new", usage=OWN["new"][0])
        raise BadCall(M("{name} is missing", name="--ruleset"), usage)
    Campaign.new(file, ruleset, cache=True)
    return file


def _imported(words: Sequence[str]) -> str:
    """Make a campaign from an export, which may be named first or second, and return its file."""
    from ..api.campaigns import Campaign

    _, file, export = campaign_command.positional(words, 3, 3)
    if file.lower().endswith(ENDINGS):
        file, export = export, file
    Campaign.from_export(file, export, cache=True)
    return file


def _commands_help(words: Sequence[str], lang: str) -> str:
    rows = [(f"{name} {say(usage, lang)}", about) for name, (usage, about) in OWN.items()]
    for commands in (FILE_COMMANDS, VERBS):
        for name, verb in commands.items():
            called = verb.portuguese if lang == "pt" else name
            rows.append((" ".join([called, say(M("FILE"), lang), say(verb.usage, lang)]), verb.about))
    rows.append((say(M("ACTION FILE NAME ..."), lang), M("Take any action of the game.")))
    return help_text("", "", M("Commands"), rows, lang).partition("\n\n")[2]


campaign_command.more_help = _commands_help
campaign_command.has_own_output = lambda words: {*map(fold, words[:2])}.isdisjoint(DOCUMENTS)
campaign_command.complete = lambda words: [] if words else [*OWN, *FILE_COMMANDS, *VERBS]


@command(
    "play",
    M("CAMPAIGN"),
    M("Play a campaign at a prompt."),
    Option("--script", M("Play the lines of this file, in place of the prompt."), M("FILE")),
    JSON,
)
def play_command(terminal: Terminal, words: list[str], script: str | None) -> int:
    from ..files.text import read_text
    from .closing import unwinding_on_close
    from .prompt import Prompt, piped_lines

    (path,) = play_command.positional(words, 1, 1)
    is_interactive = script is None and sys.stdin.isatty() and sys.stdout.isatty()
    prompt = Prompt(path, terminal)
    prompt.file.back_up()
    try:
        with unwinding_on_close():
            if is_interactive:
                return prompt.converse()
            lines = piped_lines(sys.stdin.buffer) if script is None else read_text(script, script).split("\n")
            return prompt.follow(lines)
    finally:
        for warning in prompt.file.back_up():
            terminal.print(warning, sys.stderr)
