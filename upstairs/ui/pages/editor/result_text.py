"""The figures of a test or a search as text for the browser's store. docs/formats.md describes it."""

import base64
import json
import zlib
from collections import Counter
from operator import index
from typing import Any, NamedTuple

from upstairs.analysis.simulation.report import Arrangements, Report, Summary, summary_of
from upstairs.analysis.simulation.tally import Result, Tally, Trace
from upstairs.analysis.simulation.trial import Trial
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules, flags_on

FORMAT = 1
_MOST_BYTES = 30_000_000
"""Of the unpacked figures. The largest test that the editor offers has a third of that."""
_COUNTS = ("passed", "guarded", "lost")
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, zlib.error)


class ResultEntry(NamedTuple):
    """What a result is about, and its figures, which are unpacked only when they are to be shown."""

    kind: str
    """Either "test" or "search"."""
    tower: Layout
    origin: int | None
    """Which editor it was made in, as a draft's options say it."""
    draft: str
    """The key of the tower's draft, if it had one."""
    saved: float
    figures: str


def dumps(entry: ResultEntry) -> str:
    return json.dumps({"format": FORMAT, **entry._asdict(), "tower": entry.tower.dumps()})


def loads(text: str) -> ResultEntry | None:
    """None for an entry that a later version has written. Raises ValueError for a damaged one."""
    try:
        table = json.loads(text)
        if index(table["format"]) > FORMAT:
            return None
        kind, draft, figures = (str(table[key]) for key in ("kind", "draft", "figures"))
        origin = None if table["origin"] is None else index(table["origin"])
        return ResultEntry(kind, Layout.loads(table["tower"]), origin, draft, float(table["saved"]), figures)
    except _DAMAGE as error:
        raise ValueError(str(error)) from error


def pack(summary: Summary) -> str:
    """Only for games of bundled players, since a user's own cannot be stored."""
    table: dict[str, object] = {
        "reports": list(map(_report_data, summary.reports)),
        "versions": summary.versions,
    }
    if isinstance(summary, Arrangements):
        table |= {"aim": summary.aim, "pinned": summary.pinned}
    text = json.dumps(table, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def unpack(figures: str) -> Summary:
    """Raises ValueError if they are damaged."""
    try:
        summary = _summary(
            json.loads(zlib.decompressobj().decompress(base64.b64decode(figures), _MOST_BYTES))
        )
        # Whatever does not fit together must fail here, and not when the page shows it.
        str(summary), summary.to_dict()
    except _DAMAGE as error:
        raise ValueError(str(error)) from error
    return summary


def _report_data(report: Report) -> dict[str, Any]:
    """The games' figures stand in columns, which pack better than rows."""
    trial, tally = report.trial, report.tally
    return {
        "layout": trial.layout.dumps(),
        "players": trial.players,
        "rules": flags_on(trial.rules),
        "guards": trial.guards,
        "bots": trial.bots,
        "max_rounds": trial.max_rounds,
        "starts_by_lot": trial.starts_by_lot,
        "seed": report.seed,
        "results": list(zip(*tally.results, strict=True)),
        "traces": list(zip(*tally.traces, strict=True)),
        **{name: getattr(tally, name) for name in _COUNTS},
    }


def _summary(table: Any) -> Summary:
    reports = tuple(map(_report, table["reports"]))
    versions = tuple(None if one is None else index(one) for one in table["versions"])
    if "aim" in table:
        return Arrangements(reports, aim=table["aim"], pinned=tuple(table["pinned"]))
    return summary_of(reports, versions)


def _report(table: Any) -> Report:
    trial = Trial(
        Layout.loads(table["layout"]),
        rules=Rules(**dict.fromkeys(table["rules"], True)),
        bot=table["bots"],
        **{name: table[name] for name in ("players", "guards", "max_rounds", "starts_by_lot")},
    )
    results = [
        Result(rounds, ending, winner, tuple(map(Field, starts)))
        for rounds, ending, winner, starts in zip(*table["results"], strict=True)
    ]
    traces = [
        Trace(tuple(moves), tuple(visitors), tuple((when, Field(field)) for when, field in traps), ways)
        for moves, visitors, traps, ways in zip(*table["traces"], strict=True)
    ]
    passed, guarded, lost = (Counter({Field(f): n for f, n in table[name].items()}) for name in _COUNTS)
    return Report(trial, index(table["seed"]), Tally(results, passed, guarded, lost, traces))
