"""Mistakes that have their own HTTP status. Any other `InputError` is a 400."""

from semsieve.errors import InputError


class Refusal(InputError):
    """`code` lets the pages say it in the user's language."""

    status, code = 400, "input"


class NeedsToken(Refusal):
    status, code = 401, "token"


class Foreign(Refusal):
    status, code = 403, "foreign"


class NotFound(Refusal):
    status, code = 404, "missing"


class Cancelled(Refusal):
    status, code = 409, "cancelled"


class NothingToUndo(Refusal):
    status, code = 409, "undo"


class InUse(Refusal):
    status, code = 409, "used"


class TooLarge(Refusal):
    status, code = 413, "large"
