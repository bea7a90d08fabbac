"""The course that teaches Schieber, the usual Jass, to someone who has never played.

Each chapter has a text, and the coach's idea whose positions the learner then practises.
"""

from cardtable.engine.idea import Chapter
from cardtable.games.jass.partnership.coach import follows, leads
from cardtable.games.jass.schieber.coach import calling
from cardtable.language import N_

COURSE = (
    Chapter(
        follows.take_the_trick.idea,
        N_(
            "You and the player across from you are a team. Everyone plays one card, following "
            "the suit led if they can, and the highest card of that suit takes all four: a trick. "
            "The cards in your tricks are your points, 157 in all, so take a trick when you can."
        ),
    ),
    Chapter(
        follows.trump_in.idea,
        N_(
            "One suit is trump, and any trump beats every card of the other suits. You may play a "
            "trump even when you could follow suit. You have only a few, so spend them on tricks "
            "that hold points."
        ),
    ),
    Chapter(
        follows.give_nothing.idea,
        N_(
            "An Ace counts 11, a ten 10, a King 4, the next two cards 3 and 2, and the small ones "
            "nothing. When the opponents are going to take a trick, give them your cheapest card."
        ),
    ),
    Chapter(
        follows.feed_your_partner.idea,
        N_(
            "Your partner’s tricks are yours too. When your partner is sure to take one, put in a "
            "card that counts much and won’t win a trick by itself, such as a ten."
        ),
    ),
    Chapter(
        leads.cash_your_winners.idea,
        N_(
            "Whoever takes a trick leads to the next. Watch what has fallen: once the Ace is "
            "gone, the King is the best card of its suit. When nobody can trump it, lead such a "
            "winner before you lose the lead."
        ),
    ),
    Chapter(
        leads.draw_trumps.idea,
        N_(
            "The best trumps are the Puur, worth 20, and the Nell, worth 14. Then come the Ace "
            "and the rest. If your side called, lead trumps first: the opponents must follow, and "
            "can’t cut your Aces later."
        ),
    ),
    Chapter(
        leads.leave_partners_trumps.idea,
        N_(
            "There are nine trumps, so count them. When both opponents have failed to follow "
            "trump, stop: another round only takes your partner’s, which could each have won a "
            "trick."
        ),
    ),
    Chapter(
        follows.keep_your_winners.idea,
        N_(
            "When you can’t follow suit, you may throw any card. Look ahead to the last tricks: "
            "keep the cards that nothing can beat, and let the hopeless ones go."
        ),
    ),
    Chapter(
        calling.choose_your_trump.idea,
        N_(
            "Before the first card, one player names the trump suit. Choose a long suit with high "
            "trumps: the Puur with three more, or five cards with the Nell, is a good call. Aces "
            "in the other suits help."
        ),
    ),
    Chapter(
        calling.push_a_weak_hand.idea,
        N_(
            "If you are asked first and have no good suit, push: then your partner has to call. "
            "Push with short suits and without a Puur, and call yourself when you can count on "
            "four or five tricks."
        ),
    ),
)
