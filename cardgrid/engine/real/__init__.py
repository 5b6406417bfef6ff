"""Games played with real cards.

`notation` is their text, which a dealt game can write too. `game` is told it line by line, and
`reading` takes a whole text or file.
"""
