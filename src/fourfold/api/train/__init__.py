"""From labelled rows to an evaluated model. Call `require_scikit_learn` before importing the modules here."""

from fourfold.messages import InputError
from fourfold.messages import training as say


class MissingExtra(InputError, ImportError):
    """An optional library is absent. The command treats it as any other refusal."""


def require_scikit_learn() -> None:
    try:
        import sklearn  # noqa: F401
    except ImportError as error:
        raise MissingExtra(say.NEEDS_SCIKIT_LEARN()) from error
