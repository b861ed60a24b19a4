"""Runs the examples in the docs. A YAML block that starts `# name.yaml` is saved under that name."""

import doctest
import re

import arbitro
import pytest
from conftest import ROOT, rules, write

PAGES = [ROOT / "README.md", ROOT / "README.pt-BR.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def exchanges(page):
    """Each command of a page, what it prints, and what the page says that it prints."""
    for kind, text in blocks(page):
        if kind == "yaml":
            write(re.match(r"# (\S+\.yaml)\n", text)[1], text)
        elif kind == "text":
            write(*text.removeprefix("# ").split("\n", 1))
        elif kind == "console":
            for line, shown in re.findall(r"^\$ rules (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                ran = rules(line)
                yield f"$ rules {line}", ran.out + ran.err, shown
        elif kind == "play":
            campaign = arbitro.Campaign(
                re.search(r"campaign new (\S+)", page.read_text(encoding="utf-8"))[1], cache=True
            )
            pairs = re.findall(r"^> (.*)\n((?:(?!> ).*\n)*)", text, re.M)
            assert pairs, "a play block shows each line after >, and then its reply"
            for line, shown in pairs:
                yield f"> {line}", campaign.run(line).text("pt" if ".pt" in page.name else "en") + "\n", shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_is_shown(page, folder):
    for line, printed, shown in exchanges(page):
        if shown.endswith("...\n"):
            assert shown != "...\n" and printed.startswith(shown.removesuffix("...\n")), line
        else:
            assert printed == shown, line


def test_the_library_page(folder):
    ((_, text),) = blocks(ROOT / "docs/library.md")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "library", None, 0))
    assert outcome.attempted and not outcome.failed


def test_the_library_page_names_every_export():
    text = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert [name for name in arbitro.__all__ if not re.search(rf"\b{name}\b", text) or not getattr(arbitro, name)] == []


def test_the_dice_of_the_reference_roll():
    table = (ROOT / "docs/expressions.md").read_text(encoding="utf-8").partition("A term has")[0]
    written = [each for row in re.findall(r"^\| (`.*?) \|", table, re.M) for each in re.findall("`(.*?)`", row)]
    assert len(written) > 20
    assert all(
        arbitro.roll(each, seed=1).results["total"] in arbitro.odds(each).results["total"].distribution
        for each in written
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
