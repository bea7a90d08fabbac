"""The course that teaches Schieber, the usual Jass, to someone who has never held a card.

Its second part, on how club players think, is in `club_course`. In a deal, hearts are trump and the
player on the right leads, unless it says otherwise, so the learner plays the trick's last card.
"""

from functools import partial

from cardtable.engine.course import LEARNER, Chapter, Step
from cardtable.games.jass.cards import SUITS
from cardtable.games.jass.course import goals, quizzes
from cardtable.games.jass.course.display import Taught, suits, tricks_so_far, trump_ladder
from cardtable.games.jass.course.stage import PARTNER
from cardtable.games.jass.partnership.moves import CALLED
from cardtable.games.jass.schieber.coach import club_course, stage
from cardtable.games.jass.schieber.coach.stage import Deal
from cardtable.language import N_

_PART = N_("Schieber (Chibre) from nothing")
_TAKE, _ALLOWED = N_("Take the trick."), N_("Play a card that is allowed.")
_CHEAPLY = N_("Take the trick with the weakest card that can.")
_COUNT, _MELD = N_("How many points are in this trick?"), N_("What is your meld worth?")
_LONGEST, _GOOD = N_("Call the suit of which you hold the most cards."), N_("Make a good call.")
_CALL_OR_PUSH = N_("Make a good call, or push if you have none.")
_TAKES, _TAKES_CHEAPLY = [goals.takes_the_trick], [goals.takes_the_trick, goals.cheapest_winner]
_CALLS_WELL, _CALLS_LONGEST = [goals.good_call(CALLED)], [goals.calls_the_longest(CALLED)]
_SUITS = ",".join(SUITS)

# The first chapters have no trumps, which is Obenabe, though they don't call it so.
_one_suit = partial(Deal, contract="obenabe", taught=Taught.TRICKS)
_no_trumps = partial(Deal, contract="obenabe", taught=Taught.SUITS)
_trumps = partial(Deal, taught=Taught.TRUMPS)
_points = partial(Deal, taught=Taught.POINTS)
_to_call = partial(Deal, contract="", lead=LEARNER, aid=goals.good_calls, buttons=_SUITS)
_to_push = partial(_to_call, buttons=f"{_SUITS},push")
_any_call = partial(_to_call, aid=suits, buttons=f"{_SUITS},obenabe,undenufe")
_melding = partial(Deal, contract="clubs", lead=LEARNER, melds=True, aid=stage.meld_values)

_TRICKS = (
    Step(
        N_(
            "Four players lay one card each, and the strongest card takes all four: that is a "
            "*trick*."
        ),
        N_("Your cards are at the bottom. Play the one that takes this trick."),
        _one_suit("H6 H10", "H7 H8 H9"),
        N_("Yours is the strongest of the four cards, so the trick is yours."),
        _TAKES,
    ),
    Step(
        N_(
            "Above the 10 come the {jack}, the {queen}, the King and the Ace, as the list on the "
            "left shows."
        ),
        _TAKE,
        _one_suit("C10 CJ CK", "C8 C7 CQ"),
        N_("The King stands one place above the {queen}."),
        _TAKES,
    ),
    Step(
        N_("A strong card can still take a trick later, so don’t spend more than you need."),
        _CHEAPLY,
        _one_suit("S9 SQ SA", "S7 S6 SJ"),
        N_("That was enough, and you still hold your Ace."),
        _TAKES_CHEAPLY,
    ),
)
_FOLLOWING = (
    Step(
        N_(
            "The first player *leads* one of the four *suits*, and you must *follow* with that "
            "suit if you can."
        ),
        _ALLOWED,
        _no_trumps("SA CK D7", "D9 D6 DK", aid=suits),
        N_("You had to follow with {diamonds}, even though that card loses."),
    ),
    Step(
        N_(
            "If you hold no card of the suit led, you *throw* any other card, which can’t take "
            "the trick."
        ),
        N_("Throw your weakest card."),
        _no_trumps("SA C6 DK", "H8 H7 H10"),
        N_("Even your Ace would have lost here, so you were right to keep it."),
        [goals.weakest],
    ),
    Step(
        N_("So only the cards of the suit led compete for the trick."),
        N_("Who takes this trick?"),
        _no_trumps("H8 D6", "C9 SA C10 C7"),
        N_("The Ace was only thrown, so the strongest card of the suit led wins."),
        quiz=quizzes.who_takes_the_trick,
    ),
    Step(
        N_(
            "Whoever takes a trick leads any card to the next, and the others play in the order "
            "of the arrows."
        ),
        N_("It is your lead. Play a card that nobody can beat."),
        _no_trumps("S7 CA D9", "? C8 C6 CJ", lead=LEARNER),
        N_("Nothing in its suit beats the Ace, so you will lead again."),
        [goals.unbeatable],
    ),
)
_TRUMPS = (
    Step(
        N_(
            "Usually one suit is *trump*, here {hearts}, and its weakest card beats every card of "
            "the other suits."
        ),
        _TAKE,
        _trumps("H6 CA D8", "SK S7 SA"),
        N_("Even the Six of trumps beats an Ace of another suit."),
        _TAKES,
    ),
    Step(
        N_("You may play a trump even when you could follow suit."),
        _TAKE,
        _trumps("H7 C8 CK", "C10 C6 CA"),
        N_("Following was allowed too, but only the trump beats that Ace."),
        _TAKES,
    ),
    Step(
        N_(
            "Once someone has played a trump on another suit, you may add a stronger trump, but "
            "not *undertrump* with a weaker one."
        ),
        _TAKE,
        _trumps("S6 H8 HK", "DA D7 HQ"),
        N_("The stronger trump wins. You may undertrump only if you hold nothing but trumps."),
        _TAKES,
    ),
    Step(
        N_("When a trump is led, you must follow with a trump if you hold one."),
        _ALLOWED,
        _trumps("SA H7 CK", "HA H6 H10", aid=suits),
        N_("Even a trump that loses has to follow. That doesn’t count as undertrumping."),
    ),
)
_PUUR_AND_NELL = (
    Step(
        N_(
            "Trumps have their own order: the {jack}, called *Puur*, and the Nine, called *Nell*, "
            "jump above the Ace."
        ),
        _TAKE,
        _trumps("H10 HJ HQ", "HK H6 HA", aid=trump_ladder),
        N_("The Puur is the strongest card of all."),
        _TAKES,
    ),
    Step(
        N_("The Puur beats the Nell, and the Nell beats every other card."),
        _CHEAPLY,
        _trumps("H9 HJ DA", "D10 D8 HK", aid=trump_ladder),
        N_("The Nell was enough, and your Puur is sure of another trick."),
        _TAKES_CHEAPLY,
    ),
    Step(
        N_("In the suits that aren’t trump, the {jack} and the Nine stay in their usual places."),
        _TAKE,
        _trumps("S9 SJ SK", "S10 S7 SQ"),
        N_("There is only one Puur and one Nell, and both are trumps."),
        _TAKES,
    ),
    Step(
        N_("If the Puur is your only trump, you may hold it back even when a trump is led."),
        N_("Keep your Puur for later."),
        _trumps("HJ C6 D7", "H7 H6 H8", aid=trump_ladder),
        N_("No other trump has this right."),
        [goals.keeps_trumps],
    ),
)
_POINTS = (
    Step(
        N_(
            "What counts in the end is the *points* of the cards in your tricks, which the list "
            "on the left shows."
        ),
        _COUNT,
        _points("C7 D8", "SK S7 S10 SA"),
        N_("Your Ace takes all 25. Note that the 10 is a weak card that counts a lot."),
        quiz=quizzes.points_in_the_trick,
    ),
    Step(
        N_("Trumps count the same, except that the Puur is worth 20 points and the Nell 14."),
        _COUNT,
        _points("C7 D8", "HA H9 H6 HJ", aid=trump_ladder),
        N_("Your Puur brings home 45 points with one trick."),
        quiz=quizzes.points_in_the_trick,
    ),
    Step(
        N_("Whoever takes the trick gets the points of your card too."),
        N_("You can’t take this trick. Give away as few points as you can."),
        _points("C10 CJ CQ", "CK C6 CA"),
        N_("Your weakest card would have cost 10 points, and this one costs 2."),
        [goals.fewest_points],
    ),
    Step(
        N_("You have few trumps, so save them for tricks with about ten points or more."),
        N_("This trick has no points. Keep your trump, and give nothing away."),
        _points("S6 H8 C10", "D7 D6 D9"),
        N_("You have lost nothing, and your trump can still catch an Ace."),
        [goals.keeps_trumps, goals.fewest_points],
    ),
)
_PARTNER = (
    Step(
        N_(
            "The player opposite is your *partner*: your points count together, against the two "
            "*opponents*."
        ),
        N_("Your partner is winning this trick. Add as many points as you can."),
        Deal("S6 S10 SK", "S7 SA S8"),
        N_("Those 10 points are safe with your partner."),
        [goals.best_for_the_side],
    ),
    Step(
        N_("If your partner is sure to take the trick, don’t spend a trump on it."),
        N_("Add as many points as you can, but keep your trump."),
        Deal("S7 HA D10", "C9 CA C6"),
        N_("Your side gets the points, and your trump can take a trick of its own."),
        [goals.keeps_trumps, goals.best_for_the_side],
    ),
    Step(
        N_("So before you play, look at whose card has the golden ring: it is winning so far."),
        N_("Play the card that is best for your side’s points."),
        Deal("D7 D10 DJ", "D6 DK DA"),
        N_("An opponent had beaten your partner’s King, so you gave nothing."),
        [goals.best_for_the_side],
    ),
)
_CALLING = (
    Step(
        N_(
            "Everyone is dealt nine cards, and before the first trick one player, the *forehand*, "
            "*calls* which suit is trump."
        ),
        _LONGEST,
        _to_call("S7 S8 H6 C7 C9 CJ CQ CA D10", aid=suits),
        N_("You hold five of the nine trumps, and the other three players share four."),
        _CALLS_LONGEST,
    ),
    Step(
        N_("A *good call* is a suit in which you hold the Puur and at least three more cards."),
        _GOOD,
        _to_call("S6 S8 SQ SK H8 D7 D10 DJ DA"),
        N_("Two suits were equally long, but this one makes your {jack} the Puur."),
        _CALLS_WELL,
    ),
    Step(
        N_("Without the Puur, a good call needs the Nell and at least four more cards."),
        _GOOD,
        _to_call("S6 SJ H7 H9 H10 HQ HA C8 CJ"),
        N_("Five trumps with the Nell are worth more than two with the Puur."),
        _CALLS_WELL,
    ),
)
_PUSHING = (
    Step(
        N_("If you have no good call, you may *push*: then your partner has to call."),
        _CALL_OR_PUSH,
        _to_push("S6 S10 SK H7 HQ C8 CA D7 D9"),
        N_("Pushing gives the game its name: “schieben” is German for it."),
        _CALLS_WELL,
    ),
    Step(
        N_("Your partner’s cards may be worse than yours, so never push a good call away."),
        _CALL_OR_PUSH,
        _to_push("S7 S9 SJ SA H8 HK C6 D10 DQ"),
        N_("With the Puur, the Nell and the Ace you hold the three strongest trumps."),
        _CALLS_WELL,
    ),
    Step(
        N_("When your partner pushes to you, you can’t push back, even without a good call."),
        _LONGEST,
        _to_call("S8 H6 H10 HQ HK C7 CA D6 D9", lead=PARTNER, pushed=True),
        N_("Length is the best that you have. Your partner is still the forehand, and so leads."),
        _CALLS_LONGEST,
    ),
)
_NO_TRUMPS = (
    Step(
        N_(
            "At many tables you may also call *Obenabe*, “from the top”, in which no suit is trump."
        ),
        _TAKE,
        Deal("C8 CJ CK", "C9 C7 CQ", contract="obenabe"),
        N_("There is no Puur or Nell here. To make up for their points, each Eight counts 8."),
        _TAKES,
    ),
    Step(
        N_("*Undenufe*, “from the bottom”, has no trump either, and the order is upside down."),
        _TAKE,
        Deal("D7 D10 DA", "D9 DK D8", contract="undenufe"),
        N_("The lowest card wins. Here the Six counts 11 points, and the Ace nothing."),
        _TAKES,
    ),
    Step(
        N_(
            "Obenabe is a good call with five *sure tricks*: in each suit, count from the Ace down "
            "until a card is missing."
        ),
        _GOOD,
        _any_call("SQ SK SA HK HA C7 CA D8 D10"),
        N_("Three Aces, two Kings and the {queen} make six sure tricks."),
        _CALLS_WELL,
    ),
    Step(
        N_("For the sure tricks in Undenufe, count from each Six up until a card is missing."),
        _GOOD,
        _any_call("S6 S7 S8 H6 H7 C10 CK D6 DQ"),
        N_("Three Sixes, two Sevens and the Eight make six sure tricks."),
        _CALLS_WELL,
    ),
)
_MELDS = (
    Step(
        N_(
            "Three or more cards in a row, in one suit and in the usual order, are a *meld* and "
            "bring extra points."
        ),
        _MELD,
        _melding("S7 S8 S9 S10 H6 HQ C8 CA DK"),
        N_("Your {spades} run from the 7 to the 10: four in a row."),
        quiz=stage.worth_of_the_meld,
    ),
    Step(
        N_("In Schieber, any four cards of a kind, one from each suit, are a meld too."),
        _MELD,
        _melding("S6 SK H8 HK C10 CK D7 D9 DK"),
        N_("You hold all four Kings. In play, your melds are found and announced for you."),
        quiz=stage.worth_of_the_meld,
    ),
    Step(
        N_(
            "Everyone announces their best meld in the first trick, and only the side with the "
            "very best one scores."
        ),
        N_("Which side scores its melds?"),
        _melding(
            "S10 SJ SQ SK SA H8 D6 D8",
            "HA H6 H7 HJ",
            others=["S6 S9 H9 C6 C9 D9 D10 DQ", "S7 HQ C10 CJ CQ CK CA D7", ""],
        ),
        N_(
            "The opponents score all their melds, and your side none. Of equal melds the longer "
            "wins, then the better rank, then trump."
        ),
        quiz=stage.whose_melds_count,
    ),
    Step(
        N_(
            "If you hold both the King and the {queen} of trumps, that is *Stöck*: 20 points when "
            "you play the second."
        ),
        N_("You have played the King of trumps. Now score Stöck."),
        Deal("SQ HQ DK", "HA H7 H8 HK, C10 C6 CK", stoeck=True, aid=tricks_so_far),
        N_("Stöck always counts, whoever has the best meld."),
        [stage.scores_stoeck],
    ),
)
_SLATE = (
    Step(
        N_(
            "Nine tricks make a *hand*, and with 5 extra points for the last trick, each hand has "
            "157."
        ),
        N_("This hand is over, and the opponents have {theirs} points. How many has your side?"),
        Deal("", "S7 S9 SJ SK"),
        N_(
            "So you count only one side’s tricks. Whoever holds the Seven of {hearts} is forehand "
            "in the first hand, and then each player in turn."
        ),
        quiz=stage.points_of_the_side,
    ),
    Step(
        N_(
            "Many tables multiply all points of a hand by a number that depends on what was "
            "called, the *contract*."
        ),
        N_("Your side took {ours} points with {spades} as trump. What does that count?"),
        Deal("", "D7 D9 DJ DK", contract="spades", rules="schieber", aid=stage.multipliers),
        N_("The opponents’ points are doubled too, so a high call is also a risk."),
        quiz=quizzes.written_for_the_hand,
    ),
    Step(
        N_(
            "After each hand the points are chalked on a *slate*, as strokes on the three lines "
            "of a Z."
        ),
        N_("The left half is your side’s. How many points are on it?"),
        Deal(
            "S7 SQ H6 H10 HK C8 CA D9 DJ",
            contract="",
            lead=LEARNER,
            totals=[270, 150],
            aid=stage.strokes,
        ),
        N_("What is too little for a stroke is written beside the Z, as a number."),
        quiz=stage.chalked_total,
    ),
    Step(
        N_("The first side to reach the *target* wins at once, even in the middle of a hand."),
        N_("Reach the target with this trick."),
        Deal("SQ SK SA", "S8 S6 SJ", totals=[0, 840], needed=12, aid=stage.standing),
        N_(
            "This was no time to save the Ace: your side has won. Half the target is called the "
            "Berg, and a side that loses with less is Schneider."
        ),
        [stage.reaches_the_target],
    ),
    Step(
        N_("All nine tricks are a *Match*, which brings 100 points more."),
        N_("Your side has taken every trick. What does this hand count?"),
        Deal(
            "",
            "HJ H6 H7 H8, H9 H10 HQ HK, SA S6 S7 S8, SK S9 S10 SJ, CA C6 C7 C8, CK C9 C10 CJ, "
            "DA D6 D7 D8, DK D9 D10 DJ, HA SQ CQ DQ",
            lead=LEARNER,
        ),
        N_("A Match ends only this hand. The whole match goes on until a side reaches the target."),
        quiz=stage.worth_of_the_match,
    ),
    Step(
        N_(
            "*Chibre*, the Schieber of French-speaking Switzerland, has no Obenabe or Undenufe, "
            "and only {spades} count double."
        ),
        N_("Your side took {ours} points with {clubs} as trump. What does that count in Chibre?"),
        Deal("", "D7 D9 DJ DK", contract="clubs", rules="chibre", aid=stage.multipliers),
        N_(
            "Also, four Sixes, Sevens or Eights are no meld there. The book at the top always has "
            "the rules in play."
        ),
        quiz=quizzes.written_for_the_hand,
    ),
)
_FIRST_HAND = Step(
    N_("You know enough to play now, and in this hand a dark card is one that you may not play."),
    N_("Make the call, and play all nine tricks. It doesn’t matter who wins."),
    Deal(
        "S8 SA H6 H9 HJ HK HA C7 D10",
        contract="",
        lead=LEARNER,
        rules="schieber",
        melds=True,
        stoeck=True,
        aid=goals.good_calls,
    ),
    N_("You can play Schieber! Start a game from the menu, or go on to the club course."),
    whole_hand=True,
)

COURSE = (
    Chapter("take-the-trick", N_("Take the trick"), _PART, _TRICKS),
    Chapter("follow-suit", N_("Follow suit"), _PART, _FOLLOWING),
    Chapter("trump-in", N_("Play a trump"), _PART, _TRUMPS),
    Chapter("puur-and-nell", N_("Puur and Nell"), _PART, _PUUR_AND_NELL),
    Chapter("give-nothing", N_("Count the points"), _PART, _POINTS),
    Chapter("feed-your-partner", N_("Feed your partner"), _PART, _PARTNER),
    Chapter("choose-your-trump", N_("Call the trump"), _PART, _CALLING),
    Chapter("push-a-weak-hand", N_("Push or call"), _PART, _PUSHING),
    Chapter("without-trumps", N_("Obenabe and Undenufe"), _PART, _NO_TRUMPS),
    Chapter("melds", N_("Melds and Stöck"), _PART, _MELDS),
    Chapter("the-slate", N_("Keep the score"), _PART, _SLATE),
    Chapter("first-hand", N_("A whole hand"), _PART, [_FIRST_HAND]),
    *club_course.CHAPTERS,
)
