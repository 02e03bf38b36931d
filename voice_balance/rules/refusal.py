"""How the rules say no."""


class Refusal(Exception):
    """The action is not allowed, and nothing has changed. `facts` are what an explanation needs."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts
