"""The simulated class."""

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom import sheets
from cardgrid.classroom.sheets import samples


def test_the_shipped_samples_are_what_their_command_makes():
    made = samples.files()
    assert {name: (shipped("data") / name).read_text(encoding="utf-8") for name in made} == made
    assert all("Simulated" in text for text in made.values())


def test_the_samples_read_back_as_the_games_that_were_played():
    for n, sheet in enumerate(cg.read_class(sheets.SAMPLES)):
        played = samples._play(samples.TABLES[n], samples.SEED + n).rounds
        assert sheet.rounds == [list(each.scores) for each in played]
        assert sheet.closers == [each.closer for each in played]
        assert (sheet.doubled, sheet.notes) == ([each.doubled for each in played], [])
