"""The rules once more, compiled by numba. Here alone speed beats looks.

`table` is the state and `moves` the rules, built with `compiling` and `vectors`. Tests hold them
equal to the engine. Their players are `bots.compiled` and `expert.compiled`, and their entry point
is `simulation.compiled`. All of these need numba, so ask `can_compile` before importing one.
"""


def can_compile() -> bool:
    """Is numba there, and switched on?"""
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT
