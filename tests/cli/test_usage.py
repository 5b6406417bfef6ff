"""The commands' help and usage errors follow --lang."""

import argparse

import pytest

from cardgrid.cli import COMMANDS, main


def said(capsys, *words):
    with pytest.raises(SystemExit):
        main(words)
    return " ".join("".join(capsys.readouterr()).split())


@pytest.mark.parametrize("command", COMMANDS)
def test_the_help_is_wholly_in_french(command, capsys):
    english, french = said(capsys, command, "-h"), said(capsys, command, "-h", "--lang=fr")
    assert COMMANDS[command].SUMMARY in english
    assert "afficher cette aide" in french
    assert not {"the", "to", "of", "and", "or"} & set(french.split())


def test_a_usage_error_is_in_french_and_other_programs_are_left_alone(capsys):
    assert "erreur : il manque ces arguments : handins" in said(capsys, "mark", "--lang", "fr")
    assert "invalid choice" in said(capsys, "mark", "x", "--lang", "de")
    assert argparse._.__module__ == "gettext"
