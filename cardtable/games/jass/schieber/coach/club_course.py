"""The second part of Schieber's course, on what club players count and how they signal.

Each deal is written from its first trick. Hearts are trump and the learner leads first, unless it
says otherwise.
"""

from functools import partial

from cardtable.engine.course import LEARNER, Chapter, Step
from cardtable.games.jass.course import goals, quizzes
from cardtable.games.jass.course.display import tricks_so_far, trump_ladder
from cardtable.games.jass.course.stage import PARTNER, RIGHT
from cardtable.games.jass.schieber.coach.stage import Deal
from cardtable.language import N_

_PART, _LEAD_A_BOCK = N_("The club course"), N_("Lead a Bock.")
_deal = partial(Deal, lead=LEARNER, aid=tricks_so_far)
_obenabe = partial(_deal, contract="obenabe")

_BOCKS = (
    Step(
        N_("A card is a *Bock* when no other player can still hold a stronger one of its suit."),
        _LEAD_A_BOCK,
        _obenabe("S9 SK H7 HK C8 CQ D6 DK", "SA S6 S7 S8, ? S10 SJ SQ"),
        N_("The Ace went in the first trick, so this King is now the strongest of its suit."),
        [goals.unbeatable],
    ),
    Step(
        N_(
            "The others’ cards make Bocks for you too, so watch every trick: here they are listed "
            "on the left."
        ),
        _LEAD_A_BOCK,
        _obenabe("S7 SK H8 HQ CQ DQ", "CA C6 C7 C8, CK C9 D6 C10, D7 D8 D9 DA, ? CJ", lead=RIGHT),
        N_("The Ace and the King of that suit are both gone."),
        [goals.unbeatable],
    ),
)
_DRAWING = (
    Step(
        N_(
            "When your side has called, *draw trumps*: lead them until the opponents have none "
            "for your Aces."
        ),
        N_("Draw trumps with one that nobody can beat."),
        _deal("SK SA H6 H7 H9 HJ HK CA D8", "? H8 H10 HQ", aid=trump_ladder),
        N_("Each opponent has lost a trump, and you still have the lead."),
        [goals.leads_a_trump, goals.unbeatable],
    ),
    Step(
        N_(
            "After a push you still lead first: lead your best trump, so that your partner needn’t "
            "wonder who has it."
        ),
        N_("Your partner has called. Lead your strongest trump."),
        _deal(
            "S7 SA H6 H9 C6 C8 CQ D7 D10",
            "? H7 H10 H8",
            pushed=True,
            others=["", "HJ HA HK", ""],
            aid=trump_ladder,
        ),
        N_("Now your partner needn’t fear the Nell."),
        [goals.leads_a_trump, goals.strongest],
    ),
)
_NONE_LEFT = _deal("S8 SA HQ HK C7 CA D9", "HJ H6 H7 H8, H9 S6 H10 D6", others=["S7 C6", "", ""])
_COUNTING = (
    Step(
        N_(
            "There are nine trumps: take away those that are played and your own, and the rest "
            "are still *out*."
        ),
        N_("How many trumps are still out?"),
        _deal("S8 SA H9 H10 HK C7 CK D6", "HJ H6 H7 H8"),
        N_("Nine, less four in the first trick and three of your own, leaves two."),
        quiz=quizzes.count_of_trumps_out,
    ),
    Step(
        N_("Remember which high trumps are gone, since that tells you whether yours are Bocks."),
        N_("Which is the strongest trump that is still out?"),
        _deal("S8 SA H10 C7 CK D6 D9", "HJ H6 H7 H9, HK HA H8 S6"),
        N_("It is the only one left, and it beats your last trump."),
        quiz=quizzes.strongest_trump_out,
    ),
    Step(
        N_("Whoever throws a card when trumps are led has no trump left, except perhaps the Puur."),
        N_("One trump is still out. Who holds it?"),
        _NONE_LEFT,
        N_("Both opponents failed to follow, and the Puur is gone."),
        quiz=quizzes.who_may_hold_a_trump,
    ),
    Step(
        N_("Once the opponents have no trumps, stop drawing: you would only take your partner’s."),
        N_("Leave the trumps alone, and lead a Bock."),
        _NONE_LEFT,
        N_("No opponent can trump it, and your side’s trumps will take tricks one by one."),
        [goals.keeps_trumps, goals.unbeatable],
    ),
)
_THROWING = (
    Step(
        N_(
            "When you can’t follow, look ahead: keep your Bocks, and throw a card that will take "
            "nothing."
        ),
        N_("Keep your Bocks, and give away no points."),
        _obenabe("H6 HK HA C8 CA D7 D10 DJ", "SA S6 S7 S8, SK S9 S10", lead=RIGHT),
        N_("That costs nothing, and three Bocks are waiting for your lead."),
        [goals.keeps_bocks, goals.fewest_points],
    ),
    Step(
        N_(
            "A King needs a small card beside it, its *guard*, which you can play when the Ace is "
            "led."
        ),
        N_("Keep both Kings guarded, and give away no points."),
        _obenabe("H6 HK C7 CK D6 D8 D9 DJ", "SA S6 S7 S8, SK S9 S10", lead=RIGHT),
        N_("Each King can now outlive its Ace."),
        [goals.keeps_guards, goals.fewest_points],
    ),
)
# The opponent throws, and doesn't trump, because that trick has no points.
_SHOWN_OUT = _deal("SK SA H7 C6 CJ D8 DA", "C7 C8 C9 CA, S9 D6 S7 S8, ? D7 D10 D9", lead=RIGHT)
_READING = (
    Step(
        N_(
            "A thrown card tells you that its player has no card of the suit led, except perhaps "
            "the Puur."
        ),
        N_("Who has no {spades} left?"),
        _SHOWN_OUT,
        N_("That stays true for the rest of the hand, so remember it."),
        quiz=quizzes.who_lacks_the_last_suit,
    ),
    Step(
        N_("An opponent who lacks a suit may trump it, however strong your card is."),
        N_("Lead a Bock in a suit that no opponent is known to lack."),
        _SHOWN_OUT,
        N_("Your King is a Bock too, but it is safer once the trumps are gone."),
        [goals.unbeatable, goals.both_opponents_follow],
    ),
)
_SIGNALS = (
    Step(
        N_(
            "*Verwerfen* is a signal: the first suit that you throw is one that your partner "
            "should not lead."
        ),
        N_("Throw a card of the suit in which you have no Bock."),
        _deal("S7 SK SA C8 CA D6 D8 D9", "HJ H6 H7 H8, H9 H10 ? HQ", lead=PARTNER),
        N_("Your partner will now avoid {diamonds}, and find one of your Aces."),
        [goals.suit_without_a_bock],
    ),
    Step(
        N_("Your partner signals in the same way, so look at what was thrown before you lead."),
        N_("Keep your trumps, and lead a suit that your partner may want."),
        _deal("HK HA C7 C9 D7 D9 DJ", "HJ H6 H7 H8, H9 H10 D6 HQ, ? C6 CA C8"),
        N_("Your partner threw {diamonds}, and was waiting with an Ace in {clubs}."),
        [goals.keeps_trumps, goals.heeds_the_discard],
    ),
    Step(
        N_(
            "*Anziehen* is the opposite signal: you lead a small card of your strong suit, to ask "
            "for that suit."
        ),
        N_("Show your longest suit, with a card that costs no points."),
        _deal("S7 S9 SQ SK HA C8 D6", "HJ H6 H7 H8, H9 H10 HQ HK, ? S6 SA S8"),
        N_("The Ace is gone, your King is a Bock, and your partner knows what to lead."),
        [goals.leads_the_longest, goals.fewest_points],
    ),
    Step(
        N_("When your partner has asked for a suit like that, lead it back as soon as you can."),
        N_("Lead the suit that your partner has asked for."),
        _deal(
            "S7 S9 SJ C8 D8 DQ", "HJ H6 H7 H8, H9 H10 HQ HK, C7 C9 CA C6, ? C10 CK CJ", lead=PARTNER
        ),
        N_("Your partner’s King was waiting for it."),
        [goals.returns_the_suit],
    ),
)
_MATCH = (
    Step(
        N_("A Match is worth 100 points more, so don’t let go while you have every trick."),
        N_("No trump is out. Lead a card that is sure to take the trick."),
        _deal("SQ HA CQ DK", "HJ H6 H7 H8, H9 H10 HQ HK, SA S6 S7 S8, SK S9 S10 SJ, CA C6 C7 C8"),
        N_(
            "Sure tricks come first: meanwhile the opponents may throw the very card that beats "
            "you."
        ),
        [goals.unbeatable],
    ),
    Step(
        N_(
            "With a Match in reach, overtake your partner’s card if an opponent could still beat "
            "it."
        ),
        N_("{right} plays after you. Make sure of this trick."),
        _obenabe(
            "SQ D9 DA",
            "SA S6 S7 S8, SK S9 S10 SJ, HA H6 H7 H8, HK H9 H10 HJ, CA C6 C7 C8, CK C9 C10 CJ, DJ "
            "D6 ? D7",
            lead=PARTNER,
        ),
        N_("That is the seventh trick, and you hold a Bock for the eighth."),
        [goals.unbeatable],
    ),
    Step(
        N_(
            "When the opponents have every trick so far, even a trick without points is worth a "
            "trump."
        ),
        N_("Stop their Match."),
        _deal(
            "SQ H10 CQ D7",
            "HJ H6 H7 H8, SA S6 S7 S8, SK S9 S10 SJ, CA C6 C7 C8, CK C9 C10 CJ, D8 D6 D9",
            lead=RIGHT,
        ),
        N_("One trick is enough to cost them the 100 points."),
        [goals.takes_the_trick],
    ),
)
_CLUB_HAND = Step(
    N_("At a club nobody shows you the points or the last trick, so you keep count yourself."),
    N_("Play a whole hand without aids. You will be asked what you have counted."),
    _deal(
        "S6 S9 SJ SQ HK HA C7 C10 D8",
        contract="",
        rules="schieber",
        melds=True,
        stoeck=True,
        aid=goals.good_calls,
    ),
    N_("You are ready for a club evening. In the settings you can switch the aids off for good."),
    whole_hand=True,
    as_at_a_club=True,
)

CHAPTERS = (
    Chapter("cash-your-winners", N_("Know your Bocks"), _PART, _BOCKS),
    Chapter("draw-trumps", N_("Draw trumps first"), _PART, _DRAWING),
    Chapter("leave-partners-trumps", N_("Count the trumps"), _PART, _COUNTING),
    Chapter("keep-your-winners", N_("Throw the right card"), _PART, _THROWING),
    Chapter("read-the-discards", N_("Read what is thrown"), _PART, _READING),
    Chapter("signals", N_("Verwerfen and Anziehen"), _PART, _SIGNALS),
    Chapter("play-for-the-match", N_("Play for the Match"), _PART, _MATCH),
    Chapter("club-hand", N_("A hand at the club"), _PART, [_CLUB_HAND]),
)
