"""Ridge regression by conjugate gradients, solved for one number a text."""

from collections.abc import Callable

import numpy as np

from semsieve.features.matrices import Floats


def solve_ridge(likeness: Callable[[Floats], Floats], targets: Floats, penalty: float, steps: int) -> Floats:
    """The `x` for which `likeness(x) + penalty * x` is `targets`, to within 1%. Each column is solved on its own."""
    solution, residual, direction = np.zeros_like(targets), targets, targets
    first = squares = (residual**2).sum(axis=0) + np.float32(1e-12)
    for _ in range(steps):
        image = likeness(direction) + np.float32(penalty) * direction
        step = squares / ((direction * image).sum(axis=0) + np.float32(1e-12))
        solution, residual = solution + step * direction, residual - step * image
        earlier, squares = squares, (residual**2).sum(axis=0) + np.float32(1e-12)
        if np.all(squares < 1e-4 * first):
            break
        direction = residual + squares / earlier * direction
    return solution
