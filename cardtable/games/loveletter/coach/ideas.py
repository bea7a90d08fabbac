"""These are the ideas that Love Letter's coach teaches. `lessons` decides which one applies."""

from cardtable.engine.idea import Idea
from cardtable.language import N_


def _idea(name: str, title: str) -> Idea:
    return Idea(name, title, lambda _pair: None, ())


IDEAS = (
    KEEP_THE_PRINCESS := _idea("keep-the-princess", N_("Never let the Princess go")),
    USE_WHAT_YOU_KNOW := _idea("use-what-you-know", N_("Use what you know")),
    DUEL_WITH_A_HIGH_CARD := _idea("duel-with-a-high-card", N_("Duel only with a high card")),
    GUESS_WHAT_BEATS_YOU := _idea("guess-what-beats-you", N_("Guess the card that beats you")),
    COUNT_THE_CARDS := _idea("count-the-cards", N_("Count before you guess")),
    READ_THEIR_PLAY := _idea("read-their-play", N_("Read what they played")),
    GUARD_YOURSELF := _idea("guard-yourself", N_("Guess to protect yourself")),
    SHED_A_KNOWN_CARD := _idea("shed-a-known-card", N_("Get rid of a known card")),
    TAKE_SHELTER := _idea("take-shelter", N_("Take shelter")),
    HIDE_BEHIND_A_GUARD := _idea("hide-behind-a-guard", N_("A Guard can’t be guessed")),
    END_THE_ROUND := _idea("end-the-round", N_("End the round yourself")),
    THE_KING_TELLS := _idea("the-king-tells", N_("The King gives you away")),
    A_DUEL_TELLS := _idea("a-duel-tells", N_("A won duel gives you away")),
    AIM_AT_THE_THREAT := _idea("aim-at-the-threat", N_("Aim at the dangerous rival")),
    ATTACK := _idea("attack", N_("Attack when the odds are good")),
    KEEP_THE_HIGH_CARD := _idea("keep-the-high-card", N_("Keep the high card")),
    TRADE_UP := _idea("trade-up", N_("Trade up for the showdown")),
    SET_UP_YOUR_NEXT_MOVE := _idea("set-up-your-next-move", N_("Set up your next move")),
)
