"""What import-linter cannot see."""

import ast
from collections import Counter

import pytest
from conftest import ROOT


@pytest.fixture(scope="module")
def folders():
    """Every node of the source, by its top folder."""
    return {
        folder.name: [node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))]
        for folder in (ROOT / "interpreter").iterdir()
        if (folder / "__init__.py").exists()
    }


def on_self(attribute):
    return getattr(attribute.value, "id", "") == "self"


def test_no_folder_reaches_for_a_private_member_of_another(folders):
    for folder, nodes in folders.items():
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        own = {node.attr for node in attributes if on_self(node)} | {
            "_replace",
            "_asdict",
            "_fields",
            "_field_defaults",
        }
        own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        reached = {node.attr for node in attributes} - own
        reached |= {each.name for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names}
        assert [name for name in reached if name.startswith("_") and not name.endswith("__")] == [], folder


def test_a_class_name_means_one_thing(folders):
    names = Counter(node.name for nodes in folders.values() for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
