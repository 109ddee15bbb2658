"""The Python package in a process that does other things: floating-point modes, threads and Ctrl-C."""
import contextlib
import ctypes
import platform
import signal
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np

from python_package import PythonTest, Tensor, boltzcheck

LIBM = ctypes.CDLL("libm.so.6")
# Bits of x86-64's MXCSR register, which is the last word of glibc's fenv_t.
FLUSH, DOWN, UP, TO_ZERO = 0x8040, 0x2000, 0x4000, 0x6000
MODES = [FLUSH, DOWN, UP, TO_ZERO, FLUSH | UP]


def environment():
    words = (ctypes.c_uint32 * 8)()
    LIBM.fegetenv(words)
    return words


def current_mode():
    return environment()[7] & (FLUSH | TO_ZERO)


@contextlib.contextmanager
def in_mode(mode):
    before, changed = environment(), environment()
    changed[7] |= mode
    LIBM.fesetenv(changed)
    try:
        yield
    finally:
        LIBM.fesetenv(before)


def figures_of_many_threads():
    """Sums that are long enough to be shared out, and a proof."""
    random = np.random.default_rng(1)
    rbm = boltzcheck.RBM(random.normal(size=(22, 90)), random.normal(size=90), random.normal(size=22))
    data = random.integers(2, size=(5000, 90))

    def figures():
        result = boltzcheck.evaluate(rbm, data, moments=True)
        ends = [result.log_z.lo, result.kl.hi, *result.gradient.weights.lo.flat]
        return np.array(ends).tobytes().hex(), list(boltzcheck.verify("lb.eq12-as-printed", n=[1, 2]))

    return figures


@unittest.skipUnless(platform.machine() == "x86_64", "the modes are set as on x86-64")
class FloatingPointModes(PythonTest):
    def test_a_subnormal_mass_counts(self):
        single = np.array([1, 2.0**-140], np.float32)
        np.save(self.folder / "single.npy", single)
        # The likelihood is the second mass times the bias, to far more digits than are shown.
        for bias, target, truth in [(-1e308, [1, 1e-310], Fraction(-1e308) * Fraction(1e-310)),
                                    (-2.0**140, single, -1), (-2.0**140, Tensor(single), -1),
                                    (-2.0**140, self.folder / "single.npy", -1)]:
            for mode in MODES:
                with self.subTest(mode=mode, target=type(target)):
                    with in_mode(mode):
                        result = boltzcheck.evaluate(boltzcheck.RBM([[0]], [bias], [0]), target=target)
                    self.assertIn(truth, result.log_likelihood)
                    self.assertLess(result.log_likelihood.hi - result.log_likelihood.lo, 1e-9)

    def test_no_end_can_be_flushed_to_zero(self):
        with in_mode(FLUSH):
            marginal = boltzcheck.evaluate(boltzcheck.RBM([[0]], [-720], [0]), marginal=True).marginal
            self.assertGreater(marginal.hi[1], 0)

    def test_a_subnormal_value_is_compared_as_it_is(self):
        interval, below = boltzcheck.Interval(0.0, 1.0), -1e-310
        with in_mode(FLUSH):
            inside, distance = below in interval, interval.distance(below)
        self.assertEqual((inside, distance), (False, 1e-310))

    def test_the_mode_is_given_back_even_after_an_error(self):
        rbm = boltzcheck.RBM([[1]], [0], [0])
        for mode in MODES:
            with in_mode(mode):
                boltzcheck.evaluate(rbm)
                self.assert_error("visible unit", boltzcheck.evaluate, rbm, [[0, 1]])
                self.assertEqual(current_mode(), mode)

    def test_threads_that_were_born_in_another_mode_give_the_same_bits(self):
        process = self.start("-c", f"""if True:
            import sys
            sys.path.append({str(Path(__file__).parent)!r})
            from python_host_test import *
            figures = figures_of_many_threads()
            with in_mode(FLUSH | UP):
                found = figures()
            print(found)""")
        self.assertEqual(process.communicate(timeout=300)[0], f"{figures_of_many_threads()()}\n")


class Jobs(PythonTest):
    def test_one_job_takes_one_core_and_gives_the_same_bits(self):
        process = self.start("-c", """if True:
            import time, numpy as np, boltzcheck as b
            random = np.random.default_rng(1)
            sizes = [(40, 14), (14, 30)]
            stack = [b.RBM(random.normal(size=(m, n)), np.ones(n), np.ones(m)) for n, m in sizes]
            data = random.integers(2, size=(2000, 40))
            start, used = time.perf_counter(), time.process_time()
            alone = b.evaluate(stack, data, moments=True, jobs=1)
            cores = (time.process_time() - used) / (time.perf_counter() - start)
            print(cores < 1.3, alone == b.evaluate(stack, data, moments=True))""")
        self.assertEqual(process.communicate(timeout=120)[0], "True True\n")


class CtrlC(PythonTest):
    def test_it_ends_the_work_of_a_long_call_and_the_next_call_works(self):
        wide = "b.RBM(np.ones((17, 17)), np.ones(17), np.ones(17), rows='hidden')"
        for call in ("b.evaluate(b.RBM(np.eye(47), np.ones(47), np.ones(47)), moments=True)",
                     f"b.evaluate([{wide}] * 4, marginal=True)",
                     f"b.evaluate([{wide}] * 4, np.ones((1, 17)), moments=True)",
                     "b.verify_text('claim a \"\" {\\n param k in 1..9\\n forall x: real\\n"
                     " show sum([sigm(x + i) for i in 1..2000]) > -k\\n}', k=range(9000))"):
            with self.subTest(call):
                # The timer's line appears only if the call has released the GIL.
                process = self.start("-c", f"""if True:
                    import signal, threading, time, numpy as np, boltzcheck as b
                    signal.signal(signal.SIGINT, signal.default_int_handler)
                    threading.Timer(0.5, lambda: print("busy", flush=True)).start()
                    try:
                        {call}
                    except KeyboardInterrupt:
                        start = time.process_time()
                        for thread in set(threading.enumerate()) - {{threading.current_thread()}}:
                            thread.join()
                        print(time.process_time() - start < 1, b.verify("lb.eq8", n=1)[0].verdict)""")
                self.assertEqual(process.stdout.readline(), "busy\n")
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.communicate(timeout=120)[0], "True proved\n")
                self.assertEqual(process.returncode, 0)

    def test_the_signal_may_reach_any_thread(self):
        process = self.start("-c", """if True:
            import signal, threading, numpy as np, boltzcheck as b
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
            try:
                b.evaluate(b.RBM(np.eye(47), np.ones(47), np.ones(47)), moments=True)
            except KeyboardInterrupt:
                print("stopped")""")
        self.assertEqual(process.communicate(timeout=120)[0], "stopped\n")
