"""This module shows the app's settings at `settings?back=ADDRESS`. A change is saved at once."""

import re

from cardtable.presenter import settings as offered
from cardtable.storage.settings import LONGEST_NAME
from cardtable.tables.portraits import FOR_PEOPLE, own_portrait
from cardtable.web.app.app import SCREENS, Fields, Redirect, Screen


def own_address(text: str) -> str:
    """Return the text if it is the address of one of the app's screens, or else the start's."""
    found = re.fullmatch(r"([a-z]*)(-\w+)?(\?.*)?", text)
    return text if found and found[1] in SCREENS else ""


def _in_the_app(rows: list[offered.Row]) -> list[offered.Row]:
    return [row for row in rows if row.name not in offered.WINDOW_ONLY]


class SettingsScreen(Screen):
    """Edits the name, the portrait, the shared settings, every game's own, and the aids."""

    def page(self, query: Fields) -> str | Redirect:
        rows, aids = _in_the_app(offered.general_rows()), _in_the_app(offered.aid_rows())
        chosen = {row.name: offered.value_of(self.app.settings, row.name) for row in rows + aids}
        known = {"portrait": own_portrait(self.app.settings.portrait), "said": offered}
        return self.app.render("app/settings", rows=rows, aids=aids, chosen=chosen, **known)

    def submit(self, query: Fields, form: Fields) -> Redirect | None:
        profile, settings = self.app.profile, self.app.settings
        name = "".join(filter(str.isprintable, form.get("name", settings.name)))[:LONGEST_NAME]
        if name != settings.name:
            profile.change("name", name)
        for portrait in set(FOR_PEOPLE) - {own_portrait(settings.portrait)}:
            if form.get("portrait") == str(portrait):
                profile.change("portrait", portrait)
        for row in _in_the_app(offered.general_rows() + offered.aid_rows()):
            if row.is_switch and form.get("switch") == row.name:
                is_on = offered.value_of(settings, row.name)
                profile.change_all(offered.changes_for(row.name, not is_on))
            elif form.get(row.name) in row.labels:
                profile.change(row.name, form[row.name])
        if "all_aids" in form:
            profile.change_all(offered.changes_for_all_aids(form["all_aids"] == "True"))
        return Redirect(own_address(query.get("back", ""))) if "done" in form else None
