"""Errors whose message is meant for the person who ran the program."""


class CardtableError(Exception):
    """Base of every expected failure."""


class SetupError(CardtableError):
    """An unknown game, rule set or player, or an impossible option."""


class RecordError(CardtableError):
    """A record or a move that can't be read."""


class IllegalMoveError(CardtableError):
    """A readable move that the rules forbid."""


class ModelError(CardtableError):
    """A network file that is missing, damaged or made for something else."""


class BotError(CardtableError):
    """Somebody's own bot has raised, hung, or given no legal move."""

    row = 0
    """Of the batch that it was asked about."""

    def at(self, record: str) -> "BotError":
        """With the position, as a record on a line of its own."""
        return BotError(f"{self}\nThe position:\n{record}")


class StorageError(CardtableError):
    """The saved games can't be read or written."""
