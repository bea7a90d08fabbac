"""This module adds to a seat's knowledge what matters in a Jass of two teams."""

from cardtable.games.jass.cards import suit_mask
from cardtable.games.jass.deduction.knowledge import Knowledge
from cardtable.games.jass.partnership.state import View

_CALL = 0.25
"""Having called trumps makes a seat about so much likelier to hold one than the count says."""


class TeamKnowledge(Knowledge):
    """Also knows the seat's partner and rivals, who called, and the tricks of each team."""

    def __init__(self, view: View, first_ply: int) -> None:
        super().__init__(view, first_ply)
        self.view, self.team = view, self.seat & 1
        self.partner, self.rivals = self.others[1], self.others[::2]
        self.next = self.others[0]
        """This rival plays right after the seat."""
        self.caller = int(view.caller[0])
        self.our_call = self.caller & 1 == self.team
        self.tricks: list[int] = view.tricks[0].tolist()
        self.bonus_teams: tuple[int, ...] = () if view.no_match_bonus[0] else (0, 1)
        """These teams get a bonus if they take all nine tricks."""
        self.partner_ahead = bool(self.table) and self.taker == self.partner

    def may_trump(self, seat: int) -> bool:
        """Tell whether another seat can hold a trump. A Puur that it kept back doesn't count."""
        trumps = self.possible[seat] & self.trumps
        has_failed = any(self.suit_led(at) == self.contract for at in self.discards(seat))
        return bool(trumps) and (not has_failed or self.chance(seat, trumps) == 1)

    @property
    def trumping_rivals(self) -> list[int]:
        """Return the rivals that can hold a trump, with the likelier one first."""
        able = filter(self.may_trump, self.rivals)
        return sorted(able, key=lambda s: -self.chance(s, self.trumps) - _CALL * (s == self.caller))

    def can_be_drawn(self, seat: int) -> bool:
        """Tell whether another seat can hold a trump that it would have to play to a trump lead."""
        return bool(self.possible[seat] & self.trumps & ~self.puur)

    def best_out(self, suit: int) -> int | None:
        """Return the strongest card of a suit that another seat holds, if there is one."""
        return next(iter(self.ranked(self.out & suit_mask(suit))), None)

    @property
    def one_trump_out(self) -> bool:
        """Tell whether the other seats hold exactly one trump between them."""
        return (self.out & self.trumps).bit_count() == 1
