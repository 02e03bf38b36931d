"""What all pages share while the display runs."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from voice_balance.display.appearance import load_appearance
from voice_balance.display.changes import Changes
from voice_balance.language.texts import capitalised, texts
from voice_balance.table.host import Host


class Site:
    """`notices` has, for a page's path, what to tell whoever opens it next."""

    def __init__(self, host: Host, folder: Path) -> None:
        self.host, self.folder = host, folder
        self.appearance = load_appearance(folder)
        self.changes = Changes()
        self.notices: dict[str, str] = {}
        self._templates = Environment(
            loader=PackageLoader("voice_balance.display"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters["capitalised"] = capitalised

    def render(self, template: str, lang: str, /, **values: object) -> str:
        """Each template gets `lang`, `appearance`, the display's words `ui`, and `texts(area)` for others."""
        shared = {"lang": lang, "appearance": self.appearance, "ui": texts(lang, "display")}
        return self._templates.get_template(template).render(shared | values, texts=partial(texts, lang))
