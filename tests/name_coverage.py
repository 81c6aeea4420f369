"""Checks that a test module has a test named after each thing that the game ships."""

import re


def untested(names, module):
    """The names, or ids, that no test in a module's `globals()` begins with."""

    def prefix(name):
        return "test_" + re.sub(r"\W+", "_", name.lower()) + "_"

    return [name for name in names if not any(each.startswith(prefix(name)) for each in module)]
