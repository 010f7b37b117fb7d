"""Fits the weights of a model that chooses one of several candidates by their features."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

FEWEST_USES = 2


class Choice(NamedTuple):
    """For each candidate: its features, its score before any weights, and whether it is right."""

    features: list
    priors: list
    right: list


def fit(choices, penalty, smallest):
    candidates = [features for choice in choices for features in choice.features]
    uses = Counter(name for features in candidates for name in features)
    columns = {name: at for at, name in enumerate(sorted(name for name in uses if uses[name] >= FEWEST_USES))}
    cells = [(row, columns[name]) for row, features in enumerate(candidates) for name in features if name in columns]
    matrix = csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(candidates), len(columns)))
    priors, right = (np.concatenate([choice[field] for choice in choices]) for field in (1, 2))
    owner = np.repeat(np.arange(len(choices)), [len(choice.right) for choice in choices])

    def loss(weights):
        odds = np.exp(matrix @ weights + priors)
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = matrix.T @ (odds / every[owner] - odds * right / good[owner])
        return np.log(every / good).sum() + penalty * weights @ weights, slope + 2 * penalty * weights

    weights = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return {name: round(float(weights[at]), 2) for name, at in columns.items() if abs(weights[at]) >= smallest}


def write_weights(path, weights, note):
    rows = "".join(f"{name}\t{weight}\n" for name, weight in weights.items())
    path.write_text(f"# {note}\nfeature\tweight\n{rows}", "utf-8")
