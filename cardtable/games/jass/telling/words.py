"""Cards and contracts in the words of the table."""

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
    """Of any kind of call. A suit is named as the contract that makes it trump."""
    return viewer.say((*_CONTRACTS[viewer.prefers(DECK)], *_NO_TRUMPS)[contract])


def call_name(viewer: Viewer, call: int) -> str:
    """Slalom and Guschti come with the direction that they start in."""
    name = contract_name(viewer, KIND[call])
    return name if call < SLALOM else f"{name} {contract_name(viewer, OPENING[call])}"


def suit_art(deck: str, kind: int) -> str:
    """What the art calls a suit or a kind of call."""
    return _SWISS_SUITS[kind] if deck == "swiss" and kind < len(_SWISS_SUITS) else KINDS[kind]


def sign(viewer: Viewer, kind: int) -> str:
    """The name of the picture for a kind of call."""
    return f"jass/pips/{suit_art(viewer.prefers(DECK), kind)}"


def teams(viewer: Viewer) -> dict[int, str]:
    """The two teams' names, with the viewer's first."""
    return {viewer.me % 2: viewer.say("Us"), 1 - viewer.me % 2: viewer.say("Them")}


def rank_name(viewer: Viewer, rank: int) -> str:
    """In the viewer's deck."""
    return viewer.say(_RANKS[viewer.prefers(DECK)][rank])


def plurals(viewer: Viewer) -> dict[str, str]:
    """Of the ranks whose names depend on the deck."""
    names = map(viewer.say, _PLURALS[viewer.prefers(DECK)])
    return dict(zip(("tens", "jacks", "queens"), names, strict=True))


def short_name(viewer: Viewer, card: int, contract: int) -> str:
    """Without its suit, such as "Puur"."""
    if suit_of(card) == contract and rank_of(card) in _TRUMP_RANKS:
        return viewer.say(_TRUMP_RANKS[rank_of(card)])
    return rank_name(viewer, rank_of(card))


def card_name(viewer: Viewer, card: int, contract: int) -> str:
    """Such as "Puur of Roses"."""
    rank, suit = short_name(viewer, card, contract), contract_name(viewer, suit_of(card))
    return viewer.say("{rank} of {suit}", rank=rank, suit=suit)


def corner(viewer: Viewer, card: int) -> str:
    """The number or letter that is printed on the card."""
    letters = "U O K A" if viewer.prefers(DECK) == "swiss" else viewer.say("J Q K A")
    return f"6 7 8 9 10 {letters}".split()[rank_of(card)]


def sorted_hand(viewer: Viewer, hand: tuple[int, ...], contract: int) -> list[int]:
    """As the viewer likes to hold it."""
    if (sorting := viewer.prefers(SORTING)) == "strength":
        return sorted(
            hand, key=lambda c: (suit_of(c) != contract, suit_of(c), -strength(c, contract))
        )
    way = 1 if sorting == "rising" else -1
    return sorted(hand, key=lambda card: (suit_of(card), way * strength(card, NO_CONTRACT)))
