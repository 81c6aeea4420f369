"""Curves of time. Each takes a share of some duration, and holds still outside 0 to 1."""


def clamped(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def smooth(share: float) -> float:
    """From rest at 0 to rest at 1."""
    share = clamped(share)
    return share * share * (3 - 2 * share)


def slowing(share: float) -> float:
    """From speed at 0 to rest at 1."""
    return 1 - (1 - clamped(share)) ** 3


def arching(share: float) -> float:
    """Up from 0 to 1 and down again, as a thrown thing goes."""
    share = clamped(share)
    return 4 * share * (1 - share)
