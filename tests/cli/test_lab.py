"""`cardgrid lab`, up to the moment JupyterLab starts. The browser tests take it from there."""

import json
import os
from pathlib import Path
from unittest import mock

import pytest
from jupyter_core.paths import jupyter_path
from jupyterlab.commands import get_app_dir
from jupyterlab.labapp import LabApp
from jupyterlab_server.config import get_federated_extensions
from jupyterlab_server.settings_utils import _get_overrides

from cardgrid.cli import main
from cardgrid.teaching.course import FIRST

LESSONS = Path("cardgrid-lessons")
TRANSLATION = "@jupyterlab/translation-extension:plugin"


@pytest.fixture(autouse=True)
def launched(small_course, tmp_path, monkeypatch):
    """The options and the default settings that JupyterLab was started with."""
    seen = {}

    def launch(argv):
        seen.update(options=argv, settings=_get_overrides(str(tmp_path))[0])
        extension = get_federated_extensions(jupyter_path("labextensions"))["cardgrid"]
        seen.update(catalogue=read(Path(extension["ext_path"], "locale", "fr.po")))

    monkeypatch.setattr(LabApp, "launch_instance", launch)
    with mock.patch.dict(os.environ, JUPYTER_CONFIG_DIR=str(tmp_path / "config")):
        yield seen


def read(path):
    return Path(path).read_text(encoding="utf-8")


def test_the_student_gets_every_lesson_with_no_solution_and_no_output(launched):
    assert main(["lab"]) == 0
    assert sorted(os.listdir(LESSONS)) == [FIRST, "01-next.ipynb"]
    cell = json.loads(read(LESSONS / FIRST))["cells"][1]
    assert "6 * 7" not in "".join(cell["source"])
    assert cell["outputs"] == []
    assert f"--ServerApp.root_dir={LESSONS.absolute()}" in launched["options"]
    assert f"--LabApp.default_url=/lab/tree/{FIRST}" in launched["options"]
    assert TRANSLATION not in launched["settings"]


def test_jupyterlab_gets_the_extension_and_a_setting_that_it_knows(launched):
    main(["lab"])
    assert "Réveiller la leçon" in launched["catalogue"]
    plugin = "@jupyterlab/apputils-extension:kernels-settings"
    schema = json.loads(read(Path(get_app_dir(), "schemas", *f"{plugin}.json".split(":"))))
    assert launched["settings"][plugin] == {"commsOverSubshells": "disabled"}
    assert "disabled" in str(schema["properties"]["commsOverSubshells"]["oneOf"])


def test_solutions_are_the_notebooks_as_shipped(small_course):
    assert main(["lab", "my class/été", "--solutions"]) == 0
    assert read(f"my class/été/{FIRST}") == read(small_course / FIRST)


def test_french_has_french_menus_and_english_for_what_is_not_translated(launched, tmp_path):
    assert main(["lab", "--lang", "fr"]) == 0
    assert "Salut, Zoé" in read(LESSONS / FIRST)
    assert "Next" in read(LESSONS / "01-next.ipynb")
    assert launched["settings"][TRANSLATION] == {"locale": "fr_FR"}
    assert not (tmp_path / "config").exists()


@pytest.mark.parametrize("flags", [[], ["--solutions"], ["--lang", "fr"]])
def test_running_again_keeps_the_work_and_restores_what_was_deleted(flags, capsys):
    main(["lab"])
    (LESSONS / FIRST).write_text("my work")
    (LESSONS / "01-next.ipynb").unlink()
    assert main(["lab", *flags]) == 0
    assert read(LESSONS / FIRST) == "my work"
    assert "Next" in read(LESSONS / "01-next.ipynb")
    assert ("--solutions" in capsys.readouterr().out) == bool(flags)


def test_other_options_go_to_jupyterlab_and_are_not_taken_for_the_folder(launched):
    assert main(["lab", "--port", "8890", "--solutions", "--no-browser"]) == 0
    assert launched["options"][-3:] == ["--port", "8890", "--no-browser"]
    assert os.listdir() == [LESSONS.name]


@pytest.mark.parametrize(("user", "added"), [(0, ["--allow-root"]), (1000, [])])
def test_only_root_gets_allow_root_and_nothing_else_is_loosened(user, added, launched, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    main(["lab"])
    assert launched["options"][2:] == added


def test_copy_only_starts_nothing(launched):
    assert main(["lab", "hub", "--copy-only"]) == 0
    assert Path("hub", FIRST).exists()
    assert not launched


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--no-browser", "late"], "before the options"),
        (["--lesson", "08", "--copy-only"], "Did you mean --lessons?"),
        (["--solution"], "Did you mean --solutions?"),
        (["--language=fr"], "Did you mean --lang?"),
        (["my", "lessons"], "Give one folder"),
        (["a-file"], "Could not make the folder"),
        (["a-file", "--lang", "fr"], "Impossible de créer"),
    ],
)
def test_a_bad_folder_is_refused_in_one_line(words, said, launched, capsys):
    Path("a-file").write_text("mine")
    assert main(["lab", *words]) == 2
    assert said in capsys.readouterr().err
    assert (os.listdir(), read("a-file"), launched) == (["a-file"], "mine", {})


@pytest.mark.parametrize("words", [[], ["lab", "--lang", "de"], ["site", "x", "--port", "1"]])
def test_a_bad_command_line_gets_the_usage(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert "usage: cardgrid" in capsys.readouterr().err


def test_no_option_of_jupyterlabs_is_taken_for_a_misspelling():
    from jupyterlab.labapp import LabApp

    from cardgrid.cli.lab import _refuse_misspelt

    theirs = [f"--{name}" for name in [*LabApp.flags, *LabApp.aliases]]
    assert "--no-browser" in theirs
    _refuse_misspelt(theirs)
