"""Where rule files are."""

import os

from ..messages import BadCall, M, did_you_mean, fold

ENDINGS = (".yaml", ".yml")
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def data_folder(name: str) -> str:
    """Return the path of a folder of data, such as `rulesets`.

    It is inside the package when that is installed, and beside it in a clone.
    """
    inside = os.path.join(PACKAGE, name)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(PACKAGE), name)


def bundled_names() -> list[str]:
    """Return the names of the games that come with arbitro."""
    files = os.listdir(data_folder("rulesets"))
    return sorted(file.removesuffix(".yaml") for file in files if file.endswith(".yaml"))


def is_bundled(path: str) -> bool:
    return os.path.dirname(os.path.realpath(path)) == os.path.realpath(data_folder("rulesets"))


def is_path(reference: str) -> bool:
    """Return whether a reference to a ruleset is a file's path, and not the name of a bundled game."""
    return "/" in reference or "\\" in reference or reference.lower().endswith(ENDINGS)


def locate(reference: str, beside: str = "") -> tuple[str, str]:
    """Return the name to show for a ruleset, and its path. A relative path is taken from the file `beside`."""
    if is_path(reference):
        if not beside:
            return reference, os.path.abspath(reference)
        path = os.path.join(os.path.dirname(beside), reference.replace("\\", "/"))
        return os.path.normpath(path), os.path.abspath(path)
    names = bundled_names()
    for name in names:
        if fold(name) == fold(reference):
            return f"{name}.yaml", os.path.join(data_folder("rulesets"), f"{name}.yaml")
    hint = did_you_mean(reference, names + yaml_files_beside(os.path.join(os.path.dirname(beside), reference)))
    raise BadCall(M('there is no bundled game called "{name}"', name=reference), hint)


def reference_from(ruleset: str, file: str) -> str:
    """Return the reference by which `file` can name a ruleset: its bundled name, or a path from that file."""
    if not is_path(ruleset):
        return ruleset
    try:
        return os.path.relpath(ruleset, os.path.dirname(file) or ".").replace(os.sep, "/")
    except ValueError:  # Windows has no path from one drive to another.
        return os.path.abspath(ruleset).replace(os.sep, "/")


def yaml_files_beside(path: str) -> list[str]:
    """Return the names of the YAML files in a path's folder, or none if that cannot be listed."""
    try:
        return sorted(file for file in os.listdir(os.path.dirname(path) or ".") if file.lower().endswith(ENDINGS))
    except (OSError, ValueError):
        return []
