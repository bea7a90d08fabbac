"""These are the ideas that Love Letter's coach teaches. `lessons` decides which one applies."""

from cardtable.engine.idea import Idea
from cardtable.language import N_

IDEAS = (
    KEEP_THE_PRINCESS := Idea("keep-the-princess", N_("Never let the Princess go")),
    USE_WHAT_YOU_KNOW := Idea("use-what-you-know", N_("Use what you know")),
    DUEL_WITH_A_HIGH_CARD := Idea("duel-with-a-high-card", N_("Duel only with a high card")),
    GUESS_WHAT_BEATS_YOU := Idea("guess-what-beats-you", N_("Guess the card that beats you")),
    COUNT_THE_CARDS := Idea("count-the-cards", N_("Count before you guess")),
    READ_THEIR_PLAY := Idea("read-their-play", N_("Read what they played")),
    GUARD_YOURSELF := Idea("guard-yourself", N_("Guess to protect yourself")),
    SHED_A_KNOWN_CARD := Idea("shed-a-known-card", N_("Get rid of a known card")),
    TAKE_SHELTER := Idea("take-shelter", N_("Take shelter")),
    HIDE_BEHIND_A_GUARD := Idea("hide-behind-a-guard", N_("A Guard can’t be guessed")),
    END_THE_ROUND := Idea("end-the-round", N_("End the round yourself")),
    THE_KING_TELLS := Idea("the-king-tells", N_("The King gives you away")),
    A_DUEL_TELLS := Idea("a-duel-tells", N_("A won duel gives you away")),
    AIM_AT_THE_THREAT := Idea("aim-at-the-threat", N_("Aim at the dangerous rival")),
    ATTACK := Idea("attack", N_("Attack when the odds are good")),
    KEEP_THE_HIGH_CARD := Idea("keep-the-high-card", N_("Keep the high card")),
    TRADE_UP := Idea("trade-up", N_("Trade up for the showdown")),
    SET_UP_YOUR_NEXT_MOVE := Idea("set-up-your-next-move", N_("Set up your next move")),
    NAME_YOUR_OWN_CARD := Idea("name-your-own-card", N_("Bluff with your own card")),
    USE_THE_CHANCELLOR := Idea("use-the-chancellor", N_("Choose with the Chancellor")),
    PRINCESS_TOO_EARLY := Idea("princess-too-early", N_("The Princess is a burden early on")),
)
