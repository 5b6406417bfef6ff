"""All that the kit says can be printed on a console that has few characters."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import cardgrid as cg
from cardgrid.i18n import LANGUAGES, read_catalogue
grids = ["9 9 ? ? / ? ? ? ? / ? ? ? ?", "0 0 ? ? / ? ? ? ? / ? ? ? ?"]
advice = cg.advise(cg.Position(grids, [12]))
print(advice, advice["take A1"].reason, "<", "−3 ✓ é 日", ">")
for (_, english), french in read_catalogue(LANGUAGES["fr"].catalogue).items():
    print(english, french)
"""


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("cp1252", "-3 [v] é ?"), ("ascii", "-3 [v] e ?"), ("utf-8", "−3 ✓ é 日")],
)
def test_nothing_raises_and_a_minus_stays_a_minus(encoding, shown, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    printed = subprocess.check_output([sys.executable, tmp_path / "script.py"], env=settings)
    assert f"< {shown} >" in printed.decode(encoding)
