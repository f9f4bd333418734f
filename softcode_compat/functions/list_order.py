"""Sorting lists, and treating them as sets."""

from collections.abc import Callable
from itertools import groupby
from operator import and_, itemgetter, or_, sub, xor
from typing import Any

from softcode_compat import lists
from softcode_compat.frame import Frame
from softcode_compat.library import function
from softcode_compat.sorting import order_for, sorted_by


@function("sort")
def sort(
    f: Frame, list_: str, type_: str = "", separator: str = "", output_separator: str | None = None
) -> str:
    """Sort a list. Types: a (text), i (ignoring case), n (integers), f (numbers), d (dbrefs);
    in PennMUSH also m (mixed), lattr, name, namei, conn, idle, owner, loc, ctime, mtime, attr:X
    and attri:X, with - in front for descending. With no type, it goes by the items."""
    if not list_:
        return ""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    return lists.joined(f, sorted_by(f, type_, found, found), output)


@function("unique")
def unique(
    f: Frame,
    list_: str,
    type_: str = "a",
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """Drop each item that equals the one before it, by a sort type: unique(a a b a) is a b a."""
    if not list_:
        return ""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    keyed = zip(order_for(f, type_, found).keys(f, found), found, strict=True)
    return lists.joined(f, (next(run)[1] for _, run in groupby(keyed, itemgetter(0))), output)


def _declare(name: str, combine: Callable[[Any, Any], Any], gives: str) -> None:
    def run(
        f: Frame,
        list_: str,
        other: str,
        separator: str = "",
        type_: str | None = None,
        output_separator: str | None = None,
    ) -> str:
        if not list_ and not other:
            return ""
        if f.mux:
            type_, output_separator = "a" if output_separator is None else output_separator, type_
        elif type_ == "" and output_separator is None:
            output_separator = ""  # Old code gave the output separator fourth.
        between, output = lists.separators(f, separator, output_separator)
        left, right = lists.items(f, list_, between), lists.items(f, other, between)
        order = order_for(f, type_ or "", left + right)
        # Reversed, so that the first of equal items is the one kept.
        ours, theirs = (
            dict(zip(order.keys(f, found), found, strict=True))
            for found in (left[::-1], right[::-1])
        )
        spelled = ours | theirs if f.mux and combine is or_ else theirs | ours
        keys = sorted(combine(ours.keys(), theirs.keys()), reverse=order.descending)
        return lists.joined(f, [spelled[key] for key in keys], output)

    run.__doc__ = (
        f"The items {gives}, sorted and without repeats. See sort() for the types.\n"
        "TinyMUX takes the output separator before the type."
    )
    function(name)(run)


_declare("setunion", or_, "in either list")
_declare("setinter", and_, "in both lists")
_declare("setdiff", sub, "in the first list but not the other")
_declare("setsymdiff", xor, "in just one of two lists")
