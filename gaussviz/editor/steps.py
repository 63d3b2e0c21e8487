"""Steps and slider ranges that suit a number of any size."""

from gaussviz.maths.rounding import round_step


def step_for(*sizes: float) -> float:
    """About a fiftieth of the first size that is above 0."""
    return round_step(next((size for size in sizes if size > 0), 5.0) / 50)


def slider_end(current: float, value: float, other: float) -> float:
    """Stays while it suits. Two values of like size get the same end, so their sliders can be compared."""
    sizes = [size for size in (value, other) if size > 0]
    if not sizes:
        return current
    size = value if 0 < value < max(sizes) / 100 else max(sizes)
    return current if current / 12 <= size < current else round_step(1.5 * size)
