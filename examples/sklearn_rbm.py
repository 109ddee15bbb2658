"""Trains a scikit-learn BernoulliRBM on handwritten digits, saves it, and gates on its certified likelihood.

    python3 examples/sklearn_rbm.py [PROGRAM]

It writes digits-rbm.npz and digits-test.npy to the current folder, and exits as `boltzcheck eval` does.
"""
import subprocess
import sys

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM


def main(program: str = "boltzcheck") -> int:
    images = load_digits().data > 7  # 8 x 8 pixels, black or white.
    train, test = images[:1400], images[1400:]
    rbm = BernoulliRBM(n_components=16, learning_rate=0.02, n_iter=60, random_state=0).fit(train)

    np.savez("digits-rbm.npz", components_=rbm.components_, intercept_visible_=rbm.intercept_visible_,
             intercept_hidden_=rbm.intercept_hidden_)
    np.save("digits-test.npy", test)

    # The gate: on unseen images, the RBM must beat a model of independent pixels by two nats.
    on = (train.sum(axis=0) + 1) / (len(train) + 2)
    independent = np.where(test, np.log(on), np.log1p(-on)).sum(axis=1).mean()
    return subprocess.call([program, "eval", "digits-rbm.npz", "--data", "digits-test.npy",
                            "--require", f"log_likelihood > {independent:.2f} + 2"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
