"""Jass in the words of the table."""

from cardtable.games.jass.cards import FIRST_CALL, PUSH, rank_of, suit_of
from cardtable.language import N_, _

_CONTRACTS = {
    "french": (N_("Spades"), N_("Hearts"), N_("Clubs"), N_("Diamonds")),
    "swiss": (N_("Shields"), N_("Roses"), N_("Bells"), N_("Acorns")),
}
_NO_TRUMPS = N_("Obenabe"), N_("Undenufe")
_LOW = N_("Six"), N_("Seven"), N_("Eight"), N_("Nine")
_RANKS = {
    "french": (*_LOW, N_("Ten"), N_("Jack"), N_("Queen"), N_("King"), N_("Ace")),
    "swiss": (*_LOW, N_("Banner"), N_("Under"), N_("Ober"), N_("King"), N_("Ace")),
}


def contract_name(contract: int, deck: str) -> str:
    return _((*_CONTRACTS[deck], *_NO_TRUMPS)[contract])


def rank_name(rank: int, deck: str) -> str:
    return _(_RANKS[deck][rank])


def move_name(move: int, deck: str) -> str:
    if move == PUSH:
        return _("Push")
    if move >= FIRST_CALL:
        return contract_name(move - FIRST_CALL, deck)
    rank, suit = rank_name(rank_of(move), deck), contract_name(suit_of(move), deck)
    return _("{rank} of {suit}").format(rank=rank, suit=suit)
