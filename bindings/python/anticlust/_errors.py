"""Exceptions and warnings."""
import inspect
import warnings


class AnticlustError(Exception):
    """The base of every exception that this package raises."""


class InputError(AnticlustError, ValueError):
    """A bad argument, option or cell."""


class LimitError(AnticlustError, MemoryError):
    """Out of memory, or past a stated limit or the `memory` option."""


class CancelledError(AnticlustError):
    """The `progress` function cancelled a call that had nothing to return yet."""


class ImpossibleError(AnticlustError):
    """The rules are proved impossible. Each line after the first is one rule of the conflict."""


class NotFoundError(AnticlustError):
    """No partition that keeps the rules was found, though one may exist."""


class AnticlustWarning(UserWarning):
    """The call worked, but perhaps not on the data as you meant it."""


def warn(message: str) -> None:
    """Warns at the user's own line, however deep in this package the cause was found."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, AnticlustWarning, stacklevel=level)
