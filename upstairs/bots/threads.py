"""The environment for any process of ours in which the evaluation may run."""

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
"""Without this, numpy keeps every core busy, and the evaluation's small sums are none the faster."""
