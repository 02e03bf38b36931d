"""The one kind of error that is meant for the user."""


class UserError(Exception):
    """Names a sentence of a text catalogue, so that it can be told in the user's language."""

    def __init__(self, area: str, key: str, /, **values: object) -> None:
        super().__init__(area, key)
        self.area, self.key, self.values = area, key, values

    def explain(self, lang: str) -> str:
        """The cause and the fix."""
        from voice_balance.language.texts import texts  # Late: the language package raises these too.

        return texts(lang, self.area)(self.key, **self.values)
