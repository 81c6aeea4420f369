import pytest

rule = pytest.mark.rule
"""`@rule("C2")` names the rules whose text gives a test its answer."""
