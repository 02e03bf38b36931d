"""What can go wrong with a model."""

from voice_balance.errors import UserError


class ModelError(UserError):
    """A model could not be found, fetched or installed."""

    def __init__(self, key: str, **values: str | int | list[str]) -> None:
        super().__init__("models", key, **values)


class ModelMissing(ModelError):
    """The language's model is not on this computer."""


class ModelDamaged(ModelError):
    """The archive or folder does not hold a whole model."""
