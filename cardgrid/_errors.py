"""Bad input is always a ValueError. These are also what Python itself would have raised."""


class WrongType(ValueError, TypeError):
    """An argument is not the kind of thing that was wanted."""


class NotFound(ValueError, KeyError):
    """A key is not among those that can be looked up."""

    __str__ = ValueError.__str__  # a KeyError would put the sentence in quotes


class FileTrouble(ValueError, OSError):
    """The system refused a file."""
