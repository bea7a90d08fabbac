"""This module has the errors whose message is meant for the person who ran the program."""


class CardtableError(Exception):
    """This is the base of every expected failure. Its message says what is wrong."""


class SetupError(CardtableError):
    """A game, rule set or player is unknown, or an option or argument is impossible."""


class RecordError(CardtableError):
    """A record or a move can't be read."""


class IllegalMoveError(CardtableError):
    """A move can be read, but the rules forbid it."""


class ModelError(CardtableError):
    """A network file is missing, damaged or made for something else."""


class BotError(CardtableError):
    """Somebody's own bot has raised an error, hung, or given no legal move."""

    row = 0
    """The bot failed in this row of the batch that it was asked about."""

    def at(self, record: str) -> "BotError":
        """Return this error with the position added, as a record on a line of its own."""
        return BotError(f"{self}\nThe position:\n{record}")


class StorageError(CardtableError):
    """The saved games can't be read or written."""
