"""The home page: play, learn, class."""

from starlette.responses import Response

from voice_balance.language.language import load_language
from voice_balance.language.texts import languages
from voice_balance.web.requests.page_request import PageRequest, action, page


def show_home(request: PageRequest) -> Response:
    others = {code: load_language(code).traits.name for code in languages() if code != request.lang}
    return request.render("home.html", other_languages=others)


def leave_set_up(request: PageRequest) -> Response:
    request.wait(request.control.go_home())
    return request.redirect("/home")


def change_language(request: PageRequest) -> Response:
    request.wait(request.control.change_settings({"lang": request.fields.get("lang", "")}))
    return request.redirect("/home")


ROUTES = (
    page("/home", show_home),
    action("/home", leave_set_up),
    action("/language", change_language),
)
