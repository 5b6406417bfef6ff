"""A class's bots in a league.

`event` runs it. `entries` finds each bot, and the `arena` gives it a process, whose own side is
`player`. `results` and `page` are what the teacher gets. Students' processes import this file, so
it imports nothing.
"""
