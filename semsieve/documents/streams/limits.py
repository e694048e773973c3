"""What is refused, so that no file can fill the memory or the disk."""

from semsieve.documents.problems import Unreadable

# Several times the longest novel, and small enough that a file without line ends cannot fill the memory.
RECORD_LIMIT = 32 << 20
TOO_LARGE = f"larger than the limit of {RECORD_LIMIT >> 20} MB for one record; split it"
# For a file of many records that its library can only parse in one piece.
WHOLE_FILE_LIMIT = 512 << 20
ARCHIVE_DEPTH = 4

# Text shrinks 3 to 30 times. Below the floor, any ratio is harmless.
RATIO, _FLOOR = 200, 128 << 20


class Allowance:
    """How far one input has been unpacked, archives within archives included, and how far it may be.

    `read` counts the bytes that have been made into records.
    """

    def __init__(self) -> None:
        self.stored = self.unpacked = self.read = 0

    @property
    def left(self) -> int:
        return max(_FLOOR, RATIO * self.stored) - self.unpacked

    def check(self, size: int) -> None:
        if size > self.left:
            raise Unreadable(
                f"unpacks to over {RATIO} times its size, the limit; if you trust it, unpack it or save it as CSV"
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self.unpacked += size
