"""What a first-time player is told, at the moment that it matters."""

from collections.abc import Iterator

from cardtable.games.jass.cards import OBENABE
from cardtable.games.jass.game import Jass
from cardtable.language import _
from cardtable.ui.board import Turn
from cardtable.ui.jass.story import Picture


def tips(game: Jass, p: Picture, turn: Turn | None) -> Iterator[tuple[str, str]]:
    welcome = _(
        "You and the player opposite are partners. Win tricks with valuable cards in them: "
        "the first side to reach {target} points wins."
    )
    yield _("Welcome to Jass"), welcome.format(target=game.target)
    if turn and p.contract < 0:
        yield (
            _("Choose trump"),
            _(
                "A trump beats every other suit. Call a suit in which you hold several cards, best "
                "with its jack or nine. With a weak hand, push if you may: your partner then calls."
            ),
        )
    if 0 <= p.contract < OBENABE:
        yield (
            _("Trump is called"),
            _(
                "It stands at the top left. Among trumps the jack is highest (20 points), then the "
                "nine (14), then the ace. In the other suits the ace is highest."
            ),
        )
    elif p.contract >= OBENABE:
        yield (
            _("No trump"),
            _("In Obenabe the highest card of the suit led wins, and in Undenufe the lowest."),
        )
    if turn and p.contract >= 0 and not p.trick:
        yield (
            _("Your lead"),
            _(
                "Lead any card. If your side called, lead a high trump to draw the other side’s. "
                "Otherwise an ace is a good start. H gives a hint."
            ),
        )
    if turn and p.trick:
        yield (
            _("Following"),
            _(
                "Follow the suit led, or play a trump. Dark cards are not allowed now: click one "
                "to see why. The ringed card on the table is winning so far. H gives a hint."
            ),
        )
    if turn and p.trick and (p.trick[-1].taker - turn.view.seat[0]) % 4 == 2:
        yield (
            _("Your partner is winning"),
            _("If the trick looks safe, add points to it: a ten is worth 10, and a king 4."),
        )
    if p.announced:
        yield (
            _("Melds"),
            _(
                "Runs of three or more, and fours of a kind, are announced by themselves. Only the "
                "side with the best meld scores its melds."
            ),
        )
    if p.taken:
        yield (
            _("Points"),
            _(
                "Whoever takes a trick leads the next. The cards hold 157 points in all, and the "
                "slate keeps the score. The book at the top has all the rules."
            ),
        )
