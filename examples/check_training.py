"""Checks a hand-written gradient and an AIS estimate against certified values, at each epoch of training.

    python3 examples/check_training.py

Each estimator also runs with a planted bug, of a kind that leaves its output looking plausible.
It exits with 0 if the sound versions pass at every epoch, and both bugs are caught.
"""
import sys

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM

import boltzcheck

Array = NDArray[np.float64]
EPOCHS = 6
GRADIENT_TOLERANCE = 1e-9  # It is a sum over all states, so only rounding is allowed for.
AIS_TOLERANCE = 0.05  # In nats: several standard errors.


def sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def weight_gradient(w: Array, b: Array, c: Array, data: Array, planted_bug: bool) -> Array:
    """Of the mean log-likelihood, with the model's term summed over the hidden states."""
    hidden = (np.arange(2**len(c))[:, None] >> np.arange(len(c)) & 1).astype(np.float64)
    inputs = hidden @ w + b
    logs = hidden @ c + np.logaddexp(0, inputs).sum(axis=1)
    law = np.exp(logs - np.logaddexp.reduce(logs))
    if planted_bug:  # The mean of a product, taken for the product of the means.
        model_term = np.outer(law @ hidden, law @ sigmoid(inputs))
    else:
        model_term = (hidden.T * law) @ sigmoid(inputs)
    return np.asarray(sigmoid(data @ w.T + c).T @ data / len(data) - model_term)


def ais_log_z(w: Array, b: Array, c: Array, planted_bug: bool, chains: int = 200, steps: int = 1000) -> float:
    """Annealed importance sampling, from the RBM that has only the visible biases."""
    random = np.random.default_rng(0)
    log_weights = np.zeros(chains)
    hidden: Array = np.zeros((chains, len(c)))
    betas = np.linspace(0, 1, steps + 1)
    for before, beta in zip(betas, betas[1:]):
        visible = random.random((chains, len(b))) < sigmoid(before * hidden @ w + b)
        inputs = visible @ w.T + c
        log_weights += (np.logaddexp(0, beta * inputs) - np.logaddexp(0, before * inputs)).sum(axis=1)
        # The bug: each hidden unit takes its likelier value, and is not sampled.
        thresholds = np.full(hidden.shape, 0.5) if planted_bug else random.random(hidden.shape)
        hidden = (thresholds < sigmoid(beta * inputs)).astype(np.float64)
    base = np.logaddexp(0, b).sum() + len(c) * np.log(2)
    return float(base + np.logaddexp.reduce(log_weights) - np.log(chains))


def main() -> int:
    data = 1.0 * (load_digits().data > 7)  # 8 x 8 pixels, black or white.
    rbm = BernoulliRBM(n_components=12, learning_rate=0.05, random_state=0)
    passes = []
    print("epoch  log-likelihood  gradient  with bug  AIS       with bug")
    for epoch in range(1, EPOCHS + 1):
        for batch in np.array_split(data, 180):
            rbm.partial_fit(batch)

        truth = boltzcheck.evaluate(rbm, data=data, moments=True)
        assert truth.log_z and truth.log_likelihood and truth.gradient
        w, b, c = rbm.components_, rbm.intercept_visible_, rbm.intercept_hidden_
        row = [truth.gradient.weights.distance(weight_gradient(w, b, c, data, bug)) < GRADIENT_TOLERANCE
               for bug in (False, True)]
        row += [truth.log_z.distance(ais_log_z(w, b, c, bug)) < AIS_TOLERANCE for bug in (False, True)]
        passes.append(row)
        marks = "".join(f"{'ok' if ok else 'WRONG':10}" for ok in row)
        print(f"{epoch:5}  {truth.log_likelihood.lo:14.2f}  {marks.rstrip()}")

    if np.all(passes, axis=0).tolist() != [True, False, True, False]:
        print("A sound estimator failed, or a bug went unnoticed.")
        return 1
    print("The sound estimators pass, and both bugs are caught.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
