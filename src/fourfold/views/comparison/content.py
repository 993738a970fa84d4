"""What every view says about a comparison, as plain text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fourfold.messages import Message, Voice, listed
from fourfold.messages import comparison as say
from fourfold.messages import report as words
from fourfold.results.comparison import Changes, ComparisonReport, Difference, GroupDifferences
from fourfold.results.figures import UNDEFINED, amount, figure
from fourfold.results.report import OUTPUTS, Kind, Report
from fourfold.views import wording


@dataclass(frozen=True, slots=True)
class Listing:
    """A table. Columns in `left` hold text, and those in `given` users' own. Any `verdicts` go with the rows."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    given: Sequence[int] = ()
    remark: str = ""
    verdicts: Sequence[str | None] = ()


def what_was_read(report: ComparisonReport, voice: Voice) -> str:
    readings = [model.reading for model in report.models.values()]
    sources = list({voice(reading.source): reading.source for reading in readings if reading.source}.values())
    outputs = dict.fromkeys(pair for reading in readings for pair in reading.columns.items() if pair[0] in OUTPUTS)
    columns = {role: names for role, names in readings[0].columns.items() if role not in OUTPUTS}
    columns |= {f"{role}:{place}": names for place, (role, names) in enumerate(outputs)}
    reading = replace(readings[0], source=say.SOURCES(sources=sources) if sources else None, columns=columns, blank=0)
    lines = wording.what_was_read(replace(report.first, reading=reading))
    return " ".join(map(voice, [*lines, report.pairing, say.BASELINE(model=listed([report.baseline]))]))


def how_rows_were_classified(report: ComparisonReport, voice: Voice) -> list[str]:
    """A line for each model, or one for all where they are alike."""

    def line(model: Report) -> str:
        first, *rest = [*map(voice, wording.how_rows_were_classified(model))] or [""]
        blanks = [voice(words.BLANK(count=model.reading.blank))] if model.reading.blank else []
        return " ".join(filter(None, [first and f"{first}.", *rest, *blanks]))

    lines = {name: line(model) for name, model in report.models.items()}
    if len(set(lines.values())) == 1:
        return [*filter(None, [lines[report.baseline]])]
    return [voice(say.OF_MODEL(model=name, text=text)) for name, text in lines.items() if text]


def ordered(report: ComparisonReport, model: str) -> list[Difference]:
    """A model's differences, the main metrics first."""
    own = {difference.metric: difference for difference in report.of_model(model)}
    return [own[name] for name in wording.main_first(report.first.task.kind, own)]


def title_of(kind: Kind, difference: Difference, voice: Voice) -> str:
    return wording.metric_title(difference.metric, kind, voice) + "*" * difference.expected


def headline(report: ComparisonReport, model: str) -> Message:
    verdicts = [difference.verdict for difference in report.of_model(model)]
    better, worse = verdicts.count("better"), verdicts.count("worse")
    text = say.HEADLINES["mixed" if better and worse else "better" if better else "worse" if worse else "neither"]
    text = say.AGAINST if report.first.intervals == "none" else text
    return text(model=model, baseline=report.baseline, better=better, worse=worse, count=len(verdicts))


def findings(report: ComparisonReport, model: str, voice: Voice) -> str:
    """Which metrics are shown to be better and worse, in a sentence or two."""
    differences, kind = ordered(report, model), report.first.task.kind
    if report.first.intervals == "none":
        return ""
    sentences = [
        text(metrics=("; " if any("," in title for title in titles) else ", ").join(titles))
        for verdict, text in say.FOUND.items()
        if (titles := [wording.metric_title(one.metric, kind, voice) for one in differences if one.verdict == verdict])
    ]
    return " ".join(map(voice, sentences or [say.NOTHING_FOUND()]))


def remarks(report: ComparisonReport) -> list[Message]:
    """How to read the differences, and what is doubtful."""
    lines = [say.CROSS_FITTED()] if any(difference.expected for difference in report.differences) else []
    return [*lines, *adjustment(report), *(note.message for note in report.notes)]


def adjustment(report: ComparisonReport) -> list[Message]:
    return [say.HOLM(count=len(report.changes))] if len(report.changes) > 1 and report.first.intervals != "none" else []


def _values(one: Difference, *limits: float) -> list[str]:
    """Both models' values and their difference, with the digits of its interval."""
    before, after = (wording.value_text(one, *limits, of=value) for value in (one.baseline_value, one.model_value))
    return [before, after, ("+" if one > 0 else "") + wording.value_text(one, *limits)]


def p_text(p: float | None, level: float) -> str:
    if p is None:
        return UNDEFINED
    return "<0.001" if p < min(0.001, 1 - level) else "1" if p > 0.9995 else figure(p, 1 - level)


def _compared(
    report: ComparisonReport,
    title: str,
    first: str,
    names: Sequence[str],
    differences: Sequence[Difference],
    voice: Voice,
) -> Listing:
    level, limits = report.first.level, [requirement.limit for requirement in report.requirements]
    header = [first, report.baseline, differences[0].model, voice(say.DIFFERENCE)]
    rows = [[name, *_values(one, *limits)] for name, one in zip(names, differences, strict=True)]
    if report.first.intervals == "none":
        return Listing(title, header, rows)
    header += [voice(wording.interval_title(level)), "p", voice(say.VERDICT)]
    for row, one in zip(rows, differences, strict=True):
        verdict = say.UNDEFINED if math.isnan(one) else say.VERDICTS[one.verdict or "cannot tell"]
        row += [wording.interval_text(one, *limits), p_text(one.p, level), voice(verdict)]
    return Listing(title, header, rows, (0, 6), verdicts=[one.verdict for one in differences])


def difference_listing(report: ComparisonReport, model: str, voice: Voice) -> Listing:
    differences = ordered(report, model)
    title = voice(say.AGAINST(model=model, baseline=report.baseline))
    names = [title_of(report.first.task.kind, one, voice) for one in differences]
    listing = _compared(report, title, voice(words.METRIC), names, differences, voice)
    sentences = [findings(report, model, voice), *map(voice, _about_tests(differences, names))]
    return replace(listing, remark=" ".join(filter(None, sentences)))


def _about_tests(differences: Sequence[Difference], titles: Sequence[str]) -> Iterator[Message]:
    """The test behind AUC's verdict, which a paper has to name, and the metrics that have none."""
    for one in differences:
        if one.metric == "roc_auc" and one.method in say.AUC_TESTS:
            yield say.AUC_TESTED_BY(test=say.AUC_TESTS[one.method])
    untested = {
        title: one.why for one, title in zip(differences, titles, strict=True) if one.why and not math.isnan(one)
    }
    if untested:
        yield say.NO_TEST(metrics="; ".join(untested), reason=next(iter(untested.values())))


def _own_listings(report: ComparisonReport, voice: Voice) -> Iterator[Listing]:
    """Each model's own intervals, two models to a table: of the main metrics and those asked for, unless tuned."""
    kind, limits = report.first.task.kind, [requirement.limit for requirement in report.requirements]
    texts = {
        name: {metric: wording.with_interval(model.metrics[metric], *limits) for metric in _untuned(model)}
        for name, model in report.models.items()
    }
    models = [name for name, own in texts.items() if own and report.first.intervals != "none"]
    title = voice(say.EACH_ALONE(interval=wording.interval_title(report.first.level)))
    for start in range(0, len(models), 2):
        pair = models[start : start + 2]
        metrics = wording.main_first(kind, {metric: None for name in pair for metric in texts[name]})
        rows = [
            [wording.metric_title(one, kind, voice), *(texts[name].get(one, "") for name in pair)] for one in metrics
        ]
        remark = voice(say.OVERLAP_IS_NO_TEST) if start + 2 >= len(models) > 1 else ""
        yield Listing(title, [voice(words.METRIC), *pair], rows, remark=remark)


def _untuned(model: Report) -> list[str]:
    kind, tuned = model.task.kind, model.threshold is not None and model.threshold.goal is not None
    names = wording.main_metrics(kind, model.metrics, model.asked)
    return [name for name in names if not tuned or wording.metric_named(name, kind).needs != "labels"]


def detail_listings(report: ComparisonReport, voice: Voice, most: int) -> Iterator[Listing]:
    """Each model alone, what changed, and the groups, in tables of at `most` so many rows."""
    yield from _own_listings(report, voice)
    for changes in report.changes:
        yield _class_listing(changes, voice, most)
        if len(changes.examples) and {"id", "row"} & set(changes.examples.columns):
            yield _row_listing(report, changes, voice, most)
        if report.groups is not None:
            yield _group_listing(report, report.groups, changes.model, voice, most)


def _class_listing(changes: Changes, voice: Voice, most: int) -> Listing:
    table, remark = changes.by_class, []
    if len(table) > most:
        remark.append(say.MORE_CLASSES(shown=most, count=len(table)))
        table = table.take(np.lexsort((table["fixed"], -table["broken"]))[:most])
    if len(changes.examples) and not {"id", "row"} & set(changes.examples.columns):
        remark.append(say.ID_LISTS_ROWS())
    return Listing(
        voice(say.CHANGES(model=changes.model, fixed=changes.fixed, broken=changes.broken)),
        [*map(voice, (words.CLASS, words.ROWS, *say.CHANGE.values()))],
        [[str(row["class"]), *(amount(row[name]) for name in ("rows", *say.CHANGE))] for row in table],
        given=(0,),
        remark=" ".join(map(voice, remark)),
    )


def _row_listing(report: ComparisonReport, changes: Changes, voice: Voice, most: int) -> Listing:
    table = changes.examples
    key = "id" if "id" in table.columns else "row"
    shown = np.concatenate([np.flatnonzero(table["change"] == change)[: most // 2] for change in ("broken", "fixed")])

    def answer(row: dict[str, float], role: str) -> str:
        label = wording.key_text([row[f"{role}_pred"]], voice)
        return f"{label} ({figure(row[f'{role}_score'])})" if f"{role}_score" in row else label

    return Listing(
        voice(say.FIRST_CHANGES(model=changes.model)),
        [
            voice(words.ROLES["id"] if key == "id" else say.ROW),
            voice(say.CHANGE_COLUMN),
            voice(words.TRUE),
            report.baseline,
            changes.model,
        ],
        [
            [
                str(row[key]),
                voice(say.CHANGE[row["change"]]),
                str(row["truth"]),
                answer(row, "baseline"),
                answer(row, "model"),
            ]
            for row in table.take(shown)
        ],
        left=range(5),
        given=(0, 2, 3, 4),
    )


def _group_listing(report: ComparisonReport, groups: GroupDifferences, model: str, voice: Voice, most: int) -> Listing:
    kind = report.first.task.kind
    own = {one.metric: one for one in groups.differences if one.model == model}
    found = next(own[name] for name in (*report.first.asked, "f1", "f1_macro") if name in own)
    sign = -1 if wording.metric_named(found.metric, kind).best == "low" else 1
    order = np.lexsort((sign * found.estimates.value, found.verdict != "worse"))[:most].tolist()
    differences = [found[at] for at in order]
    title = voice(say.GROUPS(model=model, metric=title_of(kind, differences[0], voice)))
    names = [wording.key_text([key[at] for key in groups.keys.values()], voice) for at in order]
    remark = [say.MORE_GROUPS(shown=most, count=len(groups.rows))] if len(groups.rows) > most else []
    remark += [] if report.first.intervals == "none" else [say.GROUPS_ADJUSTED()]
    listing = _compared(report, title, " / ".join(groups.keys), names, differences, voice)
    return replace(listing, given=(0,), remark=" ".join(map(voice, remark)))
