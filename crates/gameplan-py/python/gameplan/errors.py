"""What gameplan raises. A wrong argument raises ``ValueError`` or ``TypeError``."""


class GameplanError(Exception):
    """Something could not be done, as when there is no such game."""


class InputError(GameplanError, ValueError):
    """A file or a text was refused. ``line`` counts from 1, and is ``None`` for the whole file."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class OutOfBudget(GameplanError):
    """An agent has spent this tick's budget, and has to answer now."""


class GameplanWarning(UserWarning):
    """The input could be used, but probably holds a mistake."""
