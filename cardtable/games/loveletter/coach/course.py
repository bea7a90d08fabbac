"""The course that teaches Love Letter to someone who has never played.

Its first part takes each card in turn, and its second deduction and bluffing. Most rounds have
three players, and the learner begins unless a round says otherwise.
"""

from cardtable.engine.course import Chapter, Step
from cardtable.games.loveletter.coach import stage
from cardtable.games.loveletter.coach.stage import FIRST_RIVAL, SECOND_RIVAL, Round, aims_at, plays
from cardtable.games.loveletter.rules.cards import (
    COUNTESS,
    GUARD,
    HANDMAID,
    KING,
    PRIEST,
    PRINCE,
    SPY,
)
from cardtable.language import N_

_CARDS, _THINKING = N_("Love Letter, card by card"), N_("Deduction and bluffing")
_PUT_OUT, _NO_RISK = (
    N_("Put a rival out for certain."),
    N_("Make sure that this turn doesn’t put you out."),
)
_PUTS_OUT = [stage.best_chance_to_put_out]
_AFTER_A_LOOK = "priest 1, guard 2 priest, guard 1 priest"
"""The learner has looked at the first rival's card, and the rivals have guessed wrong."""

_HIGH_CARD = (
    Step(
        N_(
            "You hold one secret card, and on your turn you draw a second, play one and keep the "
            "other."
        ),
        N_("Keep the card with the higher number: play the other one."),
        Round("countess guard priest", "handmaid"),
        N_("A played card stays face up, and does what its text says."),
        [stage.keeps_the_highest],
    ),
    Step(
        N_(
            "When the pile is empty, the highest card that is still held wins the *round*, and a "
            "*token*."
        ),
        N_("You have drawn the last card. Keep the higher one."),
        Round(
            "handmaid guard",
            "priest priest guard guard guard guard baron countess king handmaid",
            "priest 0, priest 1, guard 0 king, guard 1 prince, guard 0 baron, guard 1 princess, "
            "guard 0 prince, handmaid, baron",
            first=FIRST_RIVAL,
        ),
        N_(
            "Your 7 beats the 6. In a tie, the higher sum of played cards wins. A full row of "
            "tokens wins the game."
        ),
        [stage.keeps_the_highest],
    ),
)
_PRIEST_AND_GUARD = (
    Step(
        N_("The *Priest* lets you look at the card of one rival."),
        N_("See what {first} holds: play the Priest, and then choose that player."),
        Round("priest king baron", "handmaid"),
        N_("Only you have seen it, and the table remembers it for you."),
        [plays(PRIEST), aims_at(FIRST_RIVAL)],
    ),
    Step(
        N_(
            "With the *Guard* you name a rival’s card, other than a Guard, and if you are right, "
            "that rival is *out*."
        ),
        N_("You have seen what {first} holds. Put that player out."),
        Round("priest king baron", "handmaid guard guard guard", _AFTER_A_LOOK),
        N_("Whoever is out waits for the next round. A wrong guess would have done nothing."),
        _PUTS_OUT,
    ),
    Step(
        N_("You also win the round, at once, when all your rivals are out."),
        N_("Win the round now."),
        Round("priest prince baron", "handmaid guard guard", "priest 1, guard 2 baron"),
        N_("You are the last one left, so your own card doesn’t matter."),
        _PUTS_OUT,
    ),
)
_BARON = (
    Step(
        N_(
            "The *Baron* compares the card that you keep with a rival’s, in secret, and the lower "
            "one is out."
        ),
        _PUT_OUT,
        Round("priest handmaid king", "countess guard guard baron", _AFTER_A_LOOK),
        N_("Your 7 beats the 4 that you had seen. In a tie, nobody is out."),
        _PUTS_OUT,
    ),
    Step(
        N_("If you would keep a low card, the Baron is likely to put you out yourself."),
        _NO_RISK,
        Round("baron king prince", "priest"),
        N_("The Baron can wait until you draw a high card."),
        [stage.takes_no_risk],
    ),
)
_HANDMAID_AND_PRINCE = (
    Step(
        N_("The *Handmaid* protects you until your next turn: nobody may choose you for a card."),
        N_("Make yourself safe."),
        Round("priest king baron", "handmaid"),
        N_("If all rivals are protected, a card that needs one is played without effect."),
        [plays(HANDMAID)],
    ),
    Step(
        N_(
            "The *Prince* makes any player, even you, *discard* their card without its effect and "
            "draw a new one."
        ),
        N_("{first} holds a high card. Make that player discard it."),
        Round("priest king baron", "handmaid guard guard prince", _AFTER_A_LOOK),
        N_("That 6 is gone, and the new card is likely to be lower."),
        [plays(PRINCE), aims_at(FIRST_RIVAL)],
    ),
)
_HIGHEST_THREE = (
    Step(
        N_("The *King* swaps the card that you keep with a rival’s."),
        N_("Get the 7 that {first} holds."),
        Round("priest countess baron", "handmaid guard guard king", _AFTER_A_LOOK),
        N_("You have the higher card now, but each of you knows what the other holds."),
        [plays(KING), aims_at(FIRST_RIVAL)],
    ),
    Step(
        N_(
            "The *Countess* does nothing, but if your other card is the King or a Prince, you "
            "must play her."
        ),
        N_("Play a card that is allowed."),
        Round("king guard baron", "countess"),
        N_("You had to play her, although she was the higher card."),
    ),
    Step(
        N_("The *Princess* is the highest card, but if you play or discard her, you are out."),
        _NO_RISK,
        Round("princess guard baron", "prince"),
        N_("Hold on to her until the pile is empty, and the round is yours."),
        [stage.takes_no_risk],
    ),
    Step(
        N_("So a Prince puts out whoever holds the Princess."),
        _PUT_OUT,
        Round("priest princess baron", "handmaid guard guard prince", _AFTER_A_LOOK),
        N_("The highest card is only safe as long as nobody knows where it is."),
        _PUTS_OUT,
    ),
)
_NEW_CARDS = (
    Step(
        N_(
            "The 2019 edition adds the *Spy*: a token for you, if nobody else who is still in at "
            "the end has played one."
        ),
        N_("Try for that extra token."),
        Round("handmaid guard baron", "spy", rules="2019"),
        N_("Now you must stay in until the round ends, but you needn’t win it."),
        [plays(SPY)],
    ),
    Step(
        N_(
            "It also adds the *Chancellor*: you draw two more cards, keep one, and put the other "
            "two under the pile."
        ),
        N_("You have played the Chancellor. Keep the highest card."),
        Round("chancellor guard baron", "priest king guard", "chancellor", rules="2019"),
        N_("You also know the last two cards of the pile now."),
        [stage.keeps_the_highest],
    ),
)
_FIRST_ROUND = Step(
    N_("In each round one card is set aside unseen, so that nobody can work them all out."),
    N_("Play a whole round. It doesn’t matter who wins."),
    Round(
        "handmaid baron guard",
        "priest guard priest guard guard prince king guard countess baron princess handmaid",
    ),
    N_("You can play Love Letter! Start a game from the menu, or go on to deduction."),
    whole_hand=True,
)

_COUNTING = (
    Step(
        N_(
            "The golden marks on the left count the cards that you haven’t seen, so name one of "
            "which many are left."
        ),
        N_("Make the guess that has the best chance."),
        Round("baron king guard", "priest handmaid guard", "priest 2, handmaid", FIRST_RIVAL),
        N_(
            "Both Princes were unseen, so that guess had twice the chance of any other, right or "
            "wrong."
        ),
        [plays(GUARD), stage.best_chance_to_put_out],
    ),
    Step(
        N_("A wrong guess tells everyone one card that its target doesn’t hold."),
        N_("Count without the aids, and make the best guess at the card of {first}."),
        Round(
            "prince handmaid king",
            "priest guard guard",
            "priest 2, guard 1 baron",
            FIRST_RIVAL,
            aids=False,
        ),
        N_("Two Barons and two Handmaids were unseen, and the Baron had been ruled out."),
        [plays(GUARD), aims_at(FIRST_RIVAL), stage.best_chance_to_put_out],
    ),
)
_READING = (
    Step(
        N_("Whoever survives a Baron holds a higher card than the one that the loser lays down."),
        _PUT_OUT,
        Round("countess princess king", "baron guard", "baron 2", FIRST_RIVAL, aids=False),
        N_("Only two cards beat the King, and you hold the other one."),
        _PUTS_OUT,
    ),
    Step(
        N_(
            "Nobody likes to give up a 7, so a rival who plays the Countess was probably forced to."
        ),
        N_("Name a card that would have forced {second}."),
        Round("priest baron prince", "countess guard", "countess", SECOND_RIVAL, aids=False),
        N_("The King or a Prince would explain it, and there are two Princes."),
        [plays(GUARD), aims_at(SECOND_RIVAL), stage.names_what_forces_the_countess],
    ),
)
_HIDING = (
    Step(
        N_("A rival who has seen your card can name it with a Guard, so don’t keep it."),
        N_("End your turn with a card that nobody knows."),
        Round("priest baron king", "priest guard prince", "priest 0, guard 1 prince", FIRST_RIVAL),
        N_("What {first} saw is of no use any more."),
        [stage.hides_the_card],
    ),
)
_BLUFFING = (
    Step(
        N_("You may play the Countess even when nothing forces you, as a *bluff*."),
        N_("Make your rivals believe that you hold the King or a Prince."),
        Round("countess guard baron", "priest"),
        N_("Their Guards may now name the wrong card, but the bluff has cost you a 7."),
        [plays(COUNTESS)],
    ),
    Step(
        N_("Rivals assume that you don’t hold the card that you name with a Guard."),
        N_("Use your Guard to make them think that you lack the Princess."),
        Round("princess priest baron", "guard"),
        N_("You gave up one guess to hide the card that wins the round."),
        [stage.takes_no_risk, stage.names_the_own_card],
    ),
)
_LAST_ROUND = Step(
    N_("With real cards, nobody counts or remembers for you."),
    N_("Play a whole round without the memory aids."),
    Round(
        "guard prince priest",
        "priest guard handmaid baron guard guard countess king guard princess handmaid prince",
    ),
    N_("You are ready for a real table. In the settings you can switch the aids off for good."),
    whole_hand=True,
    as_at_a_club=True,
)

COURSE = (
    Chapter("keep-the-high-card", N_("Keep the high card"), _CARDS, _HIGH_CARD),
    Chapter("use-what-you-know", N_("Priest and Guard"), _CARDS, _PRIEST_AND_GUARD),
    Chapter("duel-with-a-high-card", N_("The Baron"), _CARDS, _BARON),
    Chapter("handmaid-and-prince", N_("Handmaid and Prince"), _CARDS, _HANDMAID_AND_PRINCE),
    Chapter("the-highest-three", N_("King, Countess and Princess"), _CARDS, _HIGHEST_THREE),
    Chapter("spy-and-chancellor", N_("Spy and Chancellor"), _CARDS, _NEW_CARDS),
    Chapter("first-round", N_("A whole round"), _CARDS, [_FIRST_ROUND]),
    Chapter("count-the-cards", N_("Count before you guess"), _THINKING, _COUNTING),
    Chapter("read-the-rivals", N_("Read your rivals"), _THINKING, _READING),
    Chapter("shed-a-known-card", N_("Get rid of a known card"), _THINKING, _HIDING),
    Chapter("bluff", N_("Mislead your rivals"), _THINKING, _BLUFFING),
    Chapter("last-round", N_("A round without aids"), _THINKING, [_LAST_ROUND]),
)
