import pytest

from cardtable.presenter.guard import InputGuard


def after(cause):
    """A guard whose moment began at the time 10, by that press or by itself."""
    guard = InputGuard(same_spot=12)
    guard.show("before")
    assert not cause or guard.counts(cause, harmless=False)
    guard.show("now")
    guard.tick(10)
    return guard


@pytest.mark.parametrize(
    ("cause", "press", "harmless", "counts"),
    [
        ((5, 5), (9, 9), False, False),
        ((5, 5), (50, 5), False, True),
        ((5, 5), "confirm", False, True),
        ("confirm", "confirm", False, False),
        (None, (5, 5), False, False),
        (None, "confirm", True, True),
    ],
)
def test_an_early_press_counts_unless_it_was_meant_for_before(cause, press, harmless, counts):
    guard = after(cause)
    guard.tick(10.4)
    assert guard.counts(press, harmless) == counts
    guard.tick(11)
    assert guard.counts(press, harmless)


def test_drumming_never_gets_through_but_a_deliberate_choice_does():
    guard = after("confirm")
    for tenths in range(1, 30):
        guard.tick(10 + tenths / 10)
        assert not guard.counts("confirm", harmless=False)
    guard.deliberate()
    assert guard.counts("confirm", harmless=False)
