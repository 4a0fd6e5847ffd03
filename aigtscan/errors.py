"""The errors that a user can act on. Each message is one line with the cause."""


class AigtscanError(Exception):
    """Base of every error that aigtscan raises on purpose."""


class UsageError(AigtscanError, ValueError):
    """A path, option or output that cannot be used as given."""


class ModelError(AigtscanError):
    """The model is missing or damaged, or cannot be fetched or run."""
