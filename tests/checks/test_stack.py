import random
from decimal import Decimal

import pytest

from crossfoot.checks.totals.stack import _signings


@pytest.mark.parametrize("seed", range(40))
def test_meeting_from_both_halves_finds_what_trying_every_sign_does(seed):
    chance = random.Random(seed)
    parts = [Decimal(chance.randint(-9, 30)) for _ in range(chance.randint(0, 9))]
    slacks = [Decimal(chance.randint(0, 1)) for _ in parts]
    target = sum((chance.choice((1, -1)) * part for part in parts), Decimal())

    def total(count, bits):
        return sum(-part if bits >> bit & 1 else part for bit, part in enumerate(parts[:count]))

    assert list(_signings(parts, target, slacks)) == [
        (count, bits)
        for count in range(1, len(parts) + 1)
        for bits in range(1, 2**count - 1)
        if abs(total(count, bits) - target) <= slacks[count - 1]
    ]
