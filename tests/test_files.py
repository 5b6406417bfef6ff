"""How the kit writes a user's file."""

import os

import pytest

from cardgrid import _files


@pytest.mark.parametrize("links", [True, False])
def test_a_name_that_is_taken_during_the_write_is_left_alone(links, tmp_path, monkeypatch):
    path = tmp_path / "mine.txt"
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"theirs"))
    if not links:
        monkeypatch.delattr(os, "link")
    with pytest.raises(_files.WouldOverwrite):
        _files.write(path, b"ours")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"theirs"]
