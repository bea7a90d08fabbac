"""How a round ended."""

from cardtable.games.loveletter.cards import NO_CARD
from cardtable.games.loveletter.game import LoveLetter
from cardtable.language import _
from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, GREY, INK, NAME, ON_PAPER, SMALL, TEAL
from cardtable.ui.loveletter import words
from cardtable.ui.loveletter.faces import draw_portrait
from cardtable.ui.loveletter.seats import draw_tokens
from cardtable.ui.loveletter.story import Picture

_ROW = 52


def heading(p: Picture, game: LoveLetter, company: Company) -> tuple[str, float]:
    assert p.ended
    champions = [seat for seat, tokens in enumerate(p.tokens) if tokens >= game.target]
    if len(champions) > 1:
        title = _("The match is shared")
    elif champions:
        title = company.says(champions[0], _("You win the match!"), _("{name} wins the match"))
    else:
        title = words.who_won(p.ended.winners, company)
    return title, 60 + _ROW * game.players


def draw_result(ui: Frame, box: Box, p: Picture, game: LoveLetter, company: Company) -> None:
    assert p.ended
    shown, winners, values = p.ended.shown, p.ended.winners, game.edition.values
    by_discards = game.edition.discards_break_ties and shown.count(max(shown)) > 1
    if max(shown) == NO_CARD:
        how = _("Everyone else is out.")
    elif by_discards:
        how = _("The highest cards tie, so the sums of the discards decide.")
    else:
        how = _("The pile ran out, so the highest card wins.")
    ui.text(how, (box.x, box.y + 4), BODY, ON_PAPER.quiet, width=box.w)
    aside = _("Set aside: {card}").format(card=words.card_name(p.aside_card))
    ui.text(aside, (box.x, box.y + 28), BODY, ON_PAPER.quiet, width=box.w)
    for row, seat in enumerate(sorted(range(game.players), key=company.place)):
        line = Box(box.x, box.y + 52 + _ROW * row, box.w, _ROW - 4)
        y, gained = line.centery, p.ended.tokens[seat]
        ui.box(line, "#F6E4B8" if seat in winners else ON_PAPER.panel, 10)
        company.badge(ui, seat, (line.x + 24, y), 30, GREY if seat in p.out else None)
        ui.text(company.title(ui, seat), (line.x + 48, y), NAME, INK, width=112)
        card = p.discards[seat][-1].card if seat in p.out else shown[seat]
        facts = _("Out") if seat in p.out else _("Still in")
        if card != NO_CARD:
            draw_portrait(ui, card, around((line.x + 186, y), 36), seat in p.out)
        if shown[seat] != NO_CARD:
            facts = f"{values[card]} · {words.card_name(card)}"
            if by_discards:
                total = sum(values[held.card] for held in p.discards[seat])
                facts += " · " + _("sum {total}").format(total=total)
        if gained > (seat in winners):
            facts += " · " + _("Spy’s token")
        ui.text(facts, (line.x + 214, y), SMALL, INK, width=line.w - 214 - 166)
        if gained:
            ui.text(f"+{gained}", (line.right - 140, y), NAME, TEAL, "right")
        draw_tokens(ui, (line.right - 130, y), p.tokens[seat], game.target, 124)
