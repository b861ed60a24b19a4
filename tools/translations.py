"""Brings the Portuguese catalogue up to date with the source, and compiles it.

Usage: python tools/translations.py
"""

from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

SOURCE = Path(__file__).parent.parent / "interpreter"
WRITTEN, COMPILED = SOURCE / "messages/pt.po", SOURCE / "messages/pt.mo"


def in_the_source() -> Catalog:
    found = Catalog()
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    with redirect_stderr(StringIO()):  # It warns of every f-string among a message's values.
        for _, _, message, _, _ in extract.extract_from_dir(SOURCE, methods, keywords={"M": None, "Plural": (1, 2)}):
            found.add(message)
    return found


def written() -> Catalog:
    with WRITTEN.open("rb") as file:
        return pofile.read_po(file)


if __name__ == "__main__":
    catalogue = written()
    catalogue.update(in_the_source(), no_fuzzy_matching=True, update_creation_date=False)
    with WRITTEN.open("wb") as file:
        pofile.write_po(file, catalogue, width=120, sort_output=True, ignore_obsolete=True)
    with COMPILED.open("wb") as file:
        mofile.write_mo(file, catalogue)
    for each in catalogue:
        if not all(each.string if each.pluralizable else [each.string]):
            print("To translate:", each.id)
