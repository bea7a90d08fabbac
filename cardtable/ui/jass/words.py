"""Jass in the words of the table."""

from cardtable.games.jass.cards import FIRST_CALL, JACK, NINE, PUSH, rank_of, suit_of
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
_TRUMP_RANKS = {JACK: N_("Puur"), NINE: N_("Nell")}


def contract_name(contract: int, deck: str) -> str:
    return _((*_CONTRACTS[deck], *_NO_TRUMPS)[contract])


def rank_name(rank: int, deck: str) -> str:
    return _(_RANKS[deck][rank])


def plurals(deck: str) -> dict[str, str]:
    """Of the ranks whose names depend on the deck."""
    if deck == "swiss":
        return {"tens": _("Banners"), "jacks": _("Unders"), "queens": _("Obers")}
    return {"tens": _("tens"), "jacks": _("jacks"), "queens": _("queens")}


def move_name(move: int, contract: int, deck: str) -> str:
    if move == PUSH:
        return _("Push")
    if move >= FIRST_CALL:
        return contract_name(move - FIRST_CALL, deck)
    rank, suit = rank_name(rank_of(move), deck), contract_name(suit_of(move), deck)
    if suit_of(move) == contract and rank_of(move) in _TRUMP_RANKS:
        rank = _(_TRUMP_RANKS[rank_of(move)])
    return _("{rank} of {suit}").format(rank=rank, suit=suit)
