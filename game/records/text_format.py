"""Formatting of numbers, distances, lists and names as English text."""

from collections.abc import Iterable

LIVERY_NAMES = ("Blue", "Yellow", "Violet", "White", "Rose", "Teal")
"""The crews' colours, in the order in which they are given out."""


def count(number: int, noun: str) -> str:
    """A number with its noun, as in "1 Wound", "3 Wounds" and "2 Successes"."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number} {noun if number == 1 else plural}"


def dice_count(number: int) -> str:
    """A number of dice, as in "1 die" and "4 dice"."""
    return f"{number} {'die' if number == 1 else 'dice'}"


def inches(length: float, digits: int = 1) -> str:
    """A length, as in "4”" and "3.1”"."""
    return f"{round(length, digits) + 0.0:.10g}”"


def inch_range(least: float, most: float, digits: int = 1) -> str:
    """A weapon's limits, as in "12”" and "3–8”"."""
    return (f"{least:g}–" if least else "") + inches(most, digits)


def shortened(name: str, letters: int) -> str:
    """A name truncated to so many letters, with "…" in place of what is cut."""
    return name if len(name) <= letters else f"{name[: letters - 1].rstrip()}…"


def capitalised(words: str) -> str:
    """Words with their first letter in upper case. Unlike `str.capitalize`, it lowers no other."""
    return words[:1].upper() + words[1:]


def possessive(name: str) -> str:
    """A crew's name in the possessive, as in "Ana’s" and "Otters’"."""
    return f"{name}’" if name.endswith(("s", "S")) else f"{name}’s"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a list, as in "Sol, Bram and Ines"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def percent(chance: float) -> str:
    """Formats a chance in whole percents, never rounding an uncertain one to 0% or 100%."""
    if 1e-9 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1 - 1e-9:
        return ">99%"
    return f"{chance:.0%}"


def signed(number: int) -> str:
    """A number with its sign, as in "+50" and "−10", with a true minus sign."""
    return f"{number:+}".replace("-", "−")
