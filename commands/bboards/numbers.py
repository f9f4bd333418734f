"""Sets of post numbers."""

from collections.abc import Iterator

import attrs


@attrs.frozen
class Numbers:
    """One bit for each post, so that counting the unread among thousands reads none of them."""

    digits: str = "0"  # Hexadecimal, since Python limits how long a decimal number may be.

    @classmethod
    def span(cls, first: int, last: int) -> "Numbers":
        return cls._of((2 << last) - (1 << first) if first <= last else 0)

    @classmethod
    def only(cls, number: int) -> "Numbers":
        return cls.span(number, number)

    @classmethod
    def _of(cls, bits: int) -> "Numbers":
        return cls(f"{bits:x}")

    @property
    def _bits(self) -> int:
        return int(self.digits, 16)

    def __or__(self, other: "Numbers") -> "Numbers":
        return self._of(self._bits | other._bits)

    def __and__(self, other: "Numbers") -> "Numbers":
        return self._of(self._bits & other._bits)

    def __sub__(self, other: "Numbers") -> "Numbers":
        return self._of(self._bits & ~other._bits)

    def __contains__(self, number: int) -> bool:
        return bool(self._bits >> number & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        bits = self._bits
        while bits:
            yield (bits & -bits).bit_length() - 1
            bits &= bits - 1

    def __reversed__(self) -> Iterator[int]:
        bits = self._bits
        while bits:
            yield (highest := bits.bit_length() - 1)
            bits ^= 1 << highest


NONE = Numbers()
