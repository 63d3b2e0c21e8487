"""Round numbers: for ticks, slider ranges and dragged values."""

import math


def round_step(at_least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is not below `at_least`."""
    exponent = math.floor(math.log10(at_least))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= at_least * (1 - 1e-9))


def to_multiple(value: float, step: float) -> float:
    """The decimal that one would type: 0.15, not 0.15000000000000002."""
    return round(round(value / step) * step, 2 - math.floor(math.log10(step))) + 0.0


def next_multiple(value: float, step: float, count: int) -> float:
    """Moves `count` steps; a value between two multiples first goes to the next one."""
    position = round(value / step, 6)
    return to_multiple(((math.floor(position) if count > 0 else math.ceil(position)) + count) * step, step)


def to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def multiples_between(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [to_multiple(index * step, step) for index in range(first, last + 1)]


def rounded_inwards(value: float, sense: int) -> float:
    """To four digits: up for the lower end of a range, with sense 1, and down for the upper end."""
    if value == 0 or math.isinf(value):
        return value
    step = 10.0 ** (math.floor(math.log10(abs(value))) - 3)
    return to_digits(sense * math.ceil(round(sense * value / step, 6)) * step, 4)
