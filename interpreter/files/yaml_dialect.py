"""ruamel.yaml's Python parser, widened to read all that its C parser reads. This is what a rule file's YAML is.

Each method mends one place where the Python parser would refuse what the C parser takes, put a value elsewhere, or
fail without a position.
"""

import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.events import ScalarEvent
from ruamel.yaml.parser import Parser
from ruamel.yaml.scanner import Scanner, ScannerError
from ruamel.yaml.tokens import (
    AliasToken,
    DocumentEndToken,
    FlowMappingEndToken,
    FlowSequenceEndToken,
    ScalarToken,
    ValueToken,
)

BLANKS = re.compile(r"[ \t]*")
GAP = re.compile(r"[ \t\n]*")
DOCUMENT_MARKER = re.compile(r"(---|\.\.\.)[ \t\n\0]")
BLOCK_HEADER = re.compile(r"([+-][1-9]?|[1-9][+-]?)?(?=[\t#])")
EMPTY_LINES = re.compile(r"( *\r?\n)* *")
ALIAS_AS_KEY = re.compile(r"\*([\w-]+):", re.ASCII)
VERSION = re.compile(r"[ \t]*1\.([12])(?=[ \t\r\n\0])")


class WideScanner(Scanner):
    """The scanner, with the tabs, colons and escapes that the C parser takes."""

    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self.anchor_names: set[str] = set()
        self.last_token: Any = None

    def _ahead(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.reader.buffer, self.reader.pointer)

    def _skip(self, pattern: re.Pattern[str]) -> str:
        """Move past what a pattern matches here, and return that text."""
        found = self._ahead(pattern)
        text = found[0] if found else ""
        self.reader.forward(len(text))
        return text

    def fetch_more_tokens(self) -> None:
        super().fetch_more_tokens()
        self.last_token = self.tokens[-1]

    def scan_to_next_token(self) -> None:
        """Let a tab part two things on a line, as in `1:<TAB>A rat`. It may not indent."""
        if not self.allow_simple_key:
            self._skip(BLANKS)
        super().scan_to_next_token()

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        """Let unquoted text have tabs between its words, and after the indentation of its later lines."""
        gap = self._ahead(GAP)
        if not gap or "\t" not in gap[0] or (self.flow_level and self.reader.peek(len(gap[0])) == ":"):
            return super().scan_plain_spaces(indent, start_mark)
        blanks = self._skip(BLANKS)
        breaks = 0
        while self.reader.peek() == "\n":
            self.reader.forward()
            self.allow_simple_key = True
            breaks += 1
            if self._ahead(DOCUMENT_MARKER):
                return []
            while self.reader.peek() == " ":
                self.reader.forward()
            if self.flow_level or self.reader.column >= indent:
                self._skip(BLANKS)
        if not breaks:
            return [blanks]
        # YAML folds one line break to a space, and drops the first of several.
        return [" "] if breaks == 1 else ["\n" * (breaks - 1)]

    def check_value(self) -> Any:
        """Take a colon with no space after it if it follows a quoted name, as in `["name":1]`."""
        is_quoted = isinstance(self.last_token, ScalarToken) and not self.last_token.plain
        is_closed = isinstance(self.last_token, FlowSequenceEndToken | FlowMappingEndToken | AliasToken)
        return bool(self.flow_level and (is_quoted or is_closed)) or super().check_value()

    def scan_anchor(self, token_class: Any) -> Any:
        """Leave the colon of `*name: 1` out of the name, unless something above is marked `&name:`."""
        as_key = self._ahead(ALIAS_AS_KEY)
        if as_key and as_key[1] in self.anchor_names and f"{as_key[1]}:" not in self.anchor_names:
            start = self.reader.get_mark()
            self.reader.forward(len(as_key[1]) + 1)
            return AliasToken(as_key[1], start, self.reader.get_mark())
        token = super().scan_anchor(token_class)
        self.anchor_names.add(token.value)
        return token

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        """Let a tab or a comment come straight after `|` or `>-`."""
        if not self._ahead(BLOCK_HEADER):
            return super().scan_block_scalar_indicators(start_mark)
        header = self._skip(BLOCK_HEADER)
        keeps_ending = None
        if "+" in header:
            keeps_ending = True
        elif "-" in header:
            keeps_ending = False
        digit = header.strip("+-")
        return keeps_ending, int(digit) if digit else None

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        self._skip(BLANKS)
        return super().scan_block_scalar_ignored_line(start_mark)

    def scan_block_scalar_indentation(self) -> Any:
        """Let the empty lines that open a block of text have fewer spaces than its first words."""
        start = self.reader.get_mark()
        *empty_lines, margin = self._skip(EMPTY_LINES).replace("\r", "").split("\n")
        widest = max(len(line) for line in [*empty_lines, margin])
        return ["\n"] * len(empty_lines), widest, start

    def scan_flow_scalar(self, style: str) -> Any:
        """Join the two escapes in which JSON writes an emoji, and refuse one past the end of Unicode."""
        start = self.reader.get_mark()
        try:
            token = super().scan_flow_scalar(style)
            token.value = token.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        except (ValueError, OverflowError):
            raise ScannerError("while scanning a quoted scalar", start, "found an invalid escape", start) from None
        return token

    def scan_yaml_directive_value(self, start_mark: Any) -> Any:
        """Refuse `%YAML` with a version other than 1.1 and 1.2, by an error that has a position."""
        version = self._ahead(VERSION)
        if not version:
            raise ScannerError("while scanning a directive", start_mark, "found an unknown version", start_mark)
        self._skip(VERSION)
        self._skip(BLANKS)
        self.yaml_version = (1, int(version[1]))
        return self.yaml_version


class WideParser(Parser):
    """The parser, with the C parser's positions for values that are left out."""

    def parse_block_mapping_value(self) -> Any:
        """Place a value that is left out just after its colon, and not at whatever comes next."""
        colon = self.scanner.peek_token()
        event = super().parse_block_mapping_value()
        if isinstance(colon, ValueToken) and _is_left_out(event):
            return self.process_empty_scalar(colon.end_mark)
        return event

    def parse_flow_mapping_value(self) -> Any:
        return self._placed_in_brackets(super().parse_flow_mapping_value())

    def parse_flow_sequence_entry_mapping_value(self) -> Any:
        return self._placed_in_brackets(super().parse_flow_sequence_entry_mapping_value())

    def _placed_in_brackets(self, event: Any) -> Any:
        """Place a value that is left out inside brackets at the comma or the bracket that follows."""
        return self.process_empty_scalar(self.scanner.peek_token().start_mark) if _is_left_out(event) else event

    def parse_document_end(self) -> Any:
        """Let `...` be repeated."""
        event = super().parse_document_end()
        while self.scanner.check_token(DocumentEndToken):
            self.scanner.get_token()
        return event


def _is_left_out(event: Any) -> bool:
    return isinstance(event, ScalarEvent) and not (event.value or event.style or event.anchor or event.ctag)


def python_parser() -> YAML:
    """Return a new reader for one text. It never uses the C extension."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner, yaml.Parser = WideScanner, WideParser
    return yaml
