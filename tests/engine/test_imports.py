import ast
import subprocess
import sys
from pathlib import Path

import cardgrid.engine


def test_the_engine_imports_only_the_standard_library():
    imported = set()
    for file in Path(cardgrid.engine.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"cardgrid"}


def test_importing_playing_and_exact_odds_load_no_other_library():
    code = """
import sys
before = set(sys.modules)
import cardgrid as cg
game = cg.Game(2, 1)
while not game.over:
    game = game.play(cg.bots.threshold(4)(game.position))
cg.odds.grid_total(game.position, 0)
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["cardgrid"]
