"""Small invented notebooks, for the tests of the teacher's tools."""

import nbformat
from nbformat import v4


def code(text, *tags, **metadata):
    return v4.new_code_cell(text, metadata=metadata | ({"tags": list(tags)} if tags else {}))


def solved(solution, then="", *tags):
    return code(f"# BEGIN SOLUTION\n{solution}\n# END SOLUTION\n{then}".strip(), *tags)


text, raw = v4.new_markdown_cell, v4.new_raw_cell


def notebook(*cells, **metadata):
    return v4.new_notebook(cells=list(cells), metadata=metadata)


def saved(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook(*cells), path)
    return path
