"""Replacing injectable functions."""

import pytest

from game.injectables import injectable, injected


@injectable
def double(n):
    return 2 * n


def test_the_innermost_replacement_is_called_and_each_ends_with_its_block():
    with injected({double: lambda n: n + 1}):
        with pytest.raises(ZeroDivisionError), injected({double: lambda n: n / 0}):
            double(5)
        assert double(5) == 6
    assert double(5) == 10


def test_a_function_that_is_not_injectable_is_refused_and_nothing_is_replaced():
    with pytest.raises(KeyError), injected({double: abs, len: abs}):
        pass
    assert double(5) == 10
