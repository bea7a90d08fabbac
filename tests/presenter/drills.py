"""Positions at which a drill is due."""

from tests.support import jass

HANDS = [
    "HJ H9 HK SA SK CA CK DA D6",
    "H6 H10 S6 S9 C6 C9 D7 D10 DQ",
    "H7 HQ HA S7 S10 C7 C10 D8 DJ",
    "H8 S8 SJ SQ C8 CJ CQ D9 DK",
]
TRICKS = ["HJ H6 H7 H8", "SA S6 S7 S8", "SK S9 S10 SJ", "CA C6 C7 C8", "CK C9 C10 CJ"]


def before_a_drill(name, rules="tournament", **more):
    """Hearts are trump. Out are Ace, Queen and Ten, or else seat 0 has taken 74 points."""
    moves = " ".join(TRICKS[: 2 if name == "trumps" else 5])
    opening = "predict_90 " * 4 if "trump" in more else "hearts"
    return jass(HANDS, f"{opening} {moves}", rules, **more)
