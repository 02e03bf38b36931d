"""The home page: play, learn, class."""

from starlette.responses import Response

from voice_balance.display.visit import Visit, action, page
from voice_balance.language.language import load_language
from voice_balance.language.texts import languages


def show_home(visit: Visit) -> Response:
    others = {code: load_language(code).traits.name for code in languages() if code != visit.lang}
    return visit.render("home.html", other_languages=others)


def play(visit: Visit) -> Response:
    visit.wait(visit.host.play())
    return visit.redirect("/")


def change_language(visit: Visit) -> Response:
    visit.wait(visit.host.change_settings({"lang": visit.fields.get("lang", "")}))
    return visit.redirect("/home")


ROUTES = (page("/home", show_home), action("/play", play), action("/language", change_language))
