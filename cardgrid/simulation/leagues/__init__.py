"""Any number of bots, ranked, in spite of those that fail.

`request` checks what is asked. A `season` plays the `schedule`'s `matches` at a `venue`, which uses
the kernel or `workers`, to which the bots travel by `packing`. `standings` holds the answer, with
its `shares` of the wins and its `wording`.
"""
