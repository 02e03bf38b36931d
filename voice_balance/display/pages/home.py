"""The home page: play, learn, class."""

from starlette.responses import Response

from voice_balance.display.visit import Visit, action, page


def show_home(visit: Visit) -> Response:
    return visit.render("home.html")


def play(visit: Visit) -> Response:
    visit.wait(visit.host.play())
    return visit.redirect("/")


ROUTES = (page("/home", show_home), action("/play", play))
