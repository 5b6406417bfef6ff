"""The names of `cardgrid.classroom`, which load on first use."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

from cardgrid import classroom


def test_each_name_loads_from_where_editors_are_told_that_it_is():
    tree = ast.parse(Path(classroom.__file__).read_bytes())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    homes = {x.name: node.module for node in imports for x in node.names}
    for name in classroom.__all__:
        assert getattr(classroom, name) is getattr(import_module(homes[name]), name)
    with pytest.raises(AttributeError, match="slidr"):
        _ = classroom.slidr
