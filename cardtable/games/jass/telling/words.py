"""This module names Jass cards and contracts in the viewer's language, and sorts their hand.

The names depend on the deck that the viewer prefers, which has French or Swiss suits. A kind of
call is a trump suit or one of the four contracts without trump.
"""

from cardtable.engine.viewer import Preference, Viewer
from cardtable.games.jass.calls import KIND, KINDS, OPENING, SLALOM
from cardtable.games.jass.cards import JACK, NINE, NO_CONTRACT, rank_of, strength, suit_of
from cardtable.language import N_

_DECKS = {"french": N_("French suits"), "swiss": N_("Swiss suits")}
_ORDERS = {
    "rising": N_("Low to high"),
    "falling": N_("High to low"),
    "strength": N_("Trumps first"),
}
DECK = Preference("deck", N_("Jass cards"), _DECKS, "french", defaults_by_language={"de": "swiss"})
SORTING = Preference("sorting", N_("Jass hand order"), _ORDERS, "rising")
_CONTRACTS = {
    "french": (N_("Spades"), N_("Hearts"), N_("Clubs"), N_("Diamonds")),
    "swiss": (N_("Shields"), N_("Roses"), N_("Bells"), N_("Acorns")),
}
_NO_TRUMPS = N_("Obenabe"), N_("Undenufe"), N_("Slalom"), N_("Guschti")
_SWISS_SUITS = "shields", "roses", "bells", "acorns"
_LOW = N_("Six"), N_("Seven"), N_("Eight"), N_("Nine")
_RANKS = {
    "french": (*_LOW, N_("Ten"), N_("Jack"), N_("Queen"), N_("King"), N_("Ace")),
    "swiss": (*_LOW, N_("Banner"), N_("Under"), N_("Ober"), N_("King"), N_("Ace")),
}
_PLURALS = {
    "french": (N_("tens"), N_("jacks"), N_("queens")),
    "swiss": (N_("Banners"), N_("Unders"), N_("Obers")),
}
_TRUMP_RANKS = {JACK: N_("Puur"), NINE: N_("Nell")}


def contract_name(viewer: Viewer, contract: int) -> str:
    """Return the name of a kind of call. A suit has the number of the call that makes it trump."""
    return viewer.say((*_CONTRACTS[viewer.prefers(DECK)], *_NO_TRUMPS)[contract])


def call_name(viewer: Viewer, call: int) -> str:
    """Return a call's name, which for Slalom and Guschti includes the first trick's direction."""
    name = contract_name(viewer, KIND[call])
    return name if call < SLALOM else f"{name} {contract_name(viewer, OPENING[call])}"


def suit_art(deck: str, kind: int) -> str:
    """Return the name that a suit or a kind of call has in the art's file names."""
    return _SWISS_SUITS[kind] if deck == "swiss" and kind < len(_SWISS_SUITS) else KINDS[kind]


def sign(viewer: Viewer, kind: int) -> str:
    """Return the name of the art that shows the symbol of a kind of call."""
    return f"jass/pips/{suit_art(viewer.prefers(DECK), kind)}"


def teams(viewer: Viewer) -> dict[int, str]:
    """Return the two teams' names by team, with the viewer's first."""
    return {viewer.me % 2: viewer.say("Us"), 1 - viewer.me % 2: viewer.say("Them")}


def rank_name(viewer: Viewer, rank: int) -> str:
    """Return a rank's name in the viewer's deck."""
    return viewer.say(_RANKS[viewer.prefers(DECK)][rank])


def plurals(viewer: Viewer) -> dict[str, str]:
    """Return the plurals of the ranks whose names depend on the deck, to fill a sentence's gaps."""
    names = map(viewer.say, _PLURALS[viewer.prefers(DECK)])
    return dict(zip(("tens", "jacks", "queens"), names, strict=True))


def short_name(viewer: Viewer, card: int, contract: int) -> str:
    """Return a card's name without its suit, such as "King", or "Puur" for the jack of trumps."""
    if suit_of(card) == contract and rank_of(card) in _TRUMP_RANKS:
        return viewer.say(_TRUMP_RANKS[rank_of(card)])
    return rank_name(viewer, rank_of(card))


def card_name(viewer: Viewer, card: int, contract: int) -> str:
    """Return a card's whole name, such as "Puur of Roses"."""
    rank, suit = short_name(viewer, card, contract), contract_name(viewer, suit_of(card))
    if suit_art(viewer.prefers(DECK), suit_of(card)) == "shields":
        # In French this suit alone begins with a vowel, which shortens the word before it.
        return viewer.say("{rank} of Shields", rank=rank)
    return viewer.say("{rank} of {suit}", rank=rank, suit=suit)


def corner(viewer: Viewer, card: int) -> str:
    """Return the number or letter that is printed in the card's corner."""
    letters = "U O K A" if viewer.prefers(DECK) == "swiss" else viewer.say("J Q K A")
    return f"6 7 8 9 10 {letters}".split()[rank_of(card)]


def sorted_hand(viewer: Viewer, hand: tuple[int, ...], contract: int) -> list[int]:
    """Return the cards in the order in which the viewer likes to hold them."""
    if (sorting := viewer.prefers(SORTING)) == "strength":
        trumps_first = lambda c: (suit_of(c) != contract, suit_of(c), -strength(c, contract))
        return sorted(hand, key=trumps_first)
    way = 1 if sorting == "rising" else -1
    return sorted(hand, key=lambda card: (suit_of(card), way * strength(card, NO_CONTRACT)))
