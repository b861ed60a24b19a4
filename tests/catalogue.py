"""Finds every message of the source and the templates."""

import ast
import re
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "interpreter"


def messages():
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "M":
                if isinstance(node.args[0], ast.Constant):
                    found.setdefault(node.args[0].value, path.name)
                assert not isinstance(node.args[0], ast.JoinedStr), f"{path}:{node.lineno} cannot be translated"
    for path in sorted(SOURCE.rglob("*.html")):
        for _, text in re.findall(r"""\bM\((["'])(.*?)\1""", path.read_text(encoding="utf-8")):
            found.setdefault(text, path.name)
    return found
