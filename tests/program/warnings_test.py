"""A file that has another reading gets a warning, which --strict refuses and a flag settles."""
import json

import numpy as np
import scipy.io

from array_files import (B, C, SAMPLES, SCIKIT, SQUARE, W, FormatTest, hdf5, log_z, matlab_7_3, npz,
                         safetensors, saved)

USUAL = ["weights", "visible_bias", "hidden_bias"]


class Warnings(FormatTest):
    def assert_warns(self, model, saying, *settling, parameters=(W, B, C)):
        """With a warning it is read; under --strict it is refused, until the flags settle it."""
        self.write("model", model)
        done = self.run_program("eval", "model", "--json", "-")
        warnings = json.loads(done.stdout)["warnings"]
        self.assertEqual(done.stderr, "".join(f"warning: {warning}\n" for warning in warnings))
        for word in [saying, settling[0]]:
            self.assertIn(word, done.stderr)
        self.assertEqual(self.assert_refused("eval", "model", "--strict", saying=saying).stdout, "")
        self.assert_reads(model, "--strict", *settling, parameters=parameters)

    def test_a_square_matrix_under_names_that_libraries_use_both_ways(self):
        w, b, c = SQUARE
        self.assert_warns(npz(**dict(zip(USUAL, [w.T, b, c]))), "square", "--rows", "visible",
                          parameters=SQUARE)
        self.assert_reads(npz(**dict(zip(USUAL, [w + w.T, b, c]))), "--strict", parameters=(w + w.T, b, c))
        self.assert_reads(npz(**dict(zip(SCIKIT, SQUARE))), "--strict", parameters=SQUARE)

    def test_unused_arrays_that_fit_a_side(self):
        for name, array in [("offset_v", B), ("sigma", C), ("sigma", 0.5), ("above", np.ones((2, 5))),
                            ("temperature", 2)]:
            self.assert_warns(npz(**SCIKIT, **{name: array}), f"'{name}'", "--ignore", name)
        self.assert_warns(npz(W=W, b=B, c=C, offset_v=B, offset_h=C), "'offset_h'", "--ignore", "offset_*")
        self.assert_warns(npz(**SCIKIT, **{"old_" + name: array for name, array in SCIKIT.items()}),
                          "--stack", "--ignore", "old_*")
        said = self.assert_reads(npz(**SCIKIT, errors=np.ones(7), epoch=3, sigma=1.0, units=2,
                                     h_samples_=np.ones((10, 2))), "--strict")
        self.assertIn("not used: 'errors'", said)

    def test_missing_biases_are_zero(self):
        none = "--visible-bias", "none", "--hidden-bias", "none"
        for model in [npz(weight_matrix=W.T), npz(J=W), saved(np.save, W)]:
            self.assert_warns(model, "bias", *none, parameters=(W, 0 * B, 0 * C))
            self.assert_holds(self.run_json("eval", "model")["log_z"], log_z(W, 0 * B, 0 * C))
        self.assert_warns(npz(W=W, b=B), "no hidden bias", *none[2:], parameters=(W, B, 0 * C))
        self.assert_warns(npz(W=W, b=B, sigma=C), "'sigma'", "--ignore", "sigma", *none[2:],
                          parameters=(W, B, 0 * C))
        self.assert_model_refused(npz(W=W, b=B, c=np.ones(5)), "--hidden-bias none")
        self.assert_model_refused(npz(J=SQUARE[0]), "square", "--data", "data.npy")

    def test_stored_units_are_honoured(self):
        as_json = {"kind": "rbm", "units": "spin", **dict(zip(USUAL, [W.tolist(), B.tolist(), C.tolist()]))}
        for model in [npz(**SCIKIT, units="spin"), npz(**SCIKIT, units=b"Ising"), as_json,
                      saved(scipy.io.savemat, {"rbm": {**SCIKIT, "units": "spin"}}, do_compression=True),
                      matlab_7_3({**SCIKIT, "units": "spin"}), hdf5(SCIKIT, units="spin"),
                      hdf5({**SCIKIT, "visible_type": "Spin", "hidden_type": "Spin"}),
                      safetensors(SCIKIT, edit=lambda header: header["__metadata__"].update(units="spin"))]:
            result = self.run_json("eval", self.write("model", model), "--strict")
            self.assertEqual(result["units"], "spin")
            self.assert_holds(result["log_z"], log_z(states=(-1, 1)))
            self.assert_refused("eval", "model", "--units", "binary", saying="contradict")

    def test_units_of_other_kinds(self):
        self.assert_model_refused(hdf5({**SCIKIT, "visible_type": "Spin", "hidden_type": "Binary"}),
                                  "contradicts")
        for name, word in [("units", "gaussian"), ("hidden_type", "ReLU"), ("model_type", "BGRBM")]:
            self.assert_warns(hdf5({**SCIKIT, name: word}), word, "--units", "binary")

    def test_data_never_swap_the_sides_that_a_file_names(self):
        self.write("two.txt", "10\n")
        for arrays, name in [({"Dense/kernel": W.T, "Dense/bias": C, "visible_bias": B}, "visible_bias"),
                             ({"W": W, "v_bias": B, "h_bias": C}, "v_bias"), ({"W": W, "v": B, "h": C}, "v"),
                             ({"W": W.T, "a": B, "bHid": C}, "a"), ({"vishid": W.T, "a": B, "b": C}, "a")]:
            self.assert_reads(npz(**arrays), "--strict")
            self.assert_refused("eval", "model", "--data", "two.txt", saying=f"units, by its '{name}'")
        self.assert_model_refused(npz(W=W, bv=B, bh=C), "does not fit", "--rows", "visible")

    def test_a_bare_column_says_its_bit_order(self):
        result = self.run_json("eval", "rbm.npz", "--strict", "--target", self.write("t", "0.125\n" * 8))
        self.assertIn("first unit is the most significant", " ".join(result["notes"]))

    def test_every_command_that_reads_files_takes_strict(self):
        self.write("doubtful.csv", "0,1\n1,1\n")
        self.write("two.npz", npz(**dict(zip(SCIKIT, [W.T, C, B]))))
        for command in [["build", "rbm", "--kl", "0.1", "-o", "out.json"], ["sharing", "--w", "5"],
                        ["improve", "two.npz", "-o", "out.json"], ["eval", "two.npz"]]:
            command += ["--data", "doubtful.csv"]
            (self.folder / "out.json").unlink(missing_ok=True)
            self.assert_refused(*command, "--strict", saying="--header")
            self.assertFalse((self.folder / "out.json").exists())
            self.assertIn("--header", self.run_json(*command)["warnings"][0])
            self.assertEqual(self.run_json(*command, "--strict", "--header", "no")["warnings"], [])

    def test_counts_beside_the_data(self):
        self.write("both.npz", npz(X=SAMPLES, counts=[1, 2, 3, 4]))
        self.assert_refused("eval", "rbm.npz", "--data", "both.npz", "--strict", saying="'counts'")
        self.run_program("eval", "rbm.npz", "--data", "both.npz", "--strict", "--array", "X")
        self.write("both.npz", npz(vectors=np.ones((8, 3)), p=np.ones(8)))
        self.assert_refused("eval", "rbm.npz", "--target", "both.npz", "--strict", saying="'vectors'")
