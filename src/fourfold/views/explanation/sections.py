"""What an explanation says, section by section."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from fourfold.messages import Message, Text, Voice
from fourfold.messages import explain as say
from fourfold.messages import metrics as about
from fourfold.messages import report as words
from fourfold.results.figures import amount, figure, percent
from fourfold.results.lesson import Fraction, Lesson
from fourfold.results.table import Table
from fourfold.views import console, wording
from fourfold.views.explanation.blocks import Block, Formula, Grid, Section, Stressed
from fourfold.views.explanation.matrix import marked_matrix
from fourfold.views.wording import COUNTS, RATES

_MOST_TERMS = 4
_MOST_LISTED = 6


def sections(lesson: Lesson, voice: Voice) -> list[Section]:
    return list(_Teller(lesson, voice).sections())


def _quoted(label: object) -> str:
    cut = console.label(label, 30).plain
    return f"'{cut}'" if isinstance(label, str) else cut


def _rows(count: float) -> Message:
    return (say.ONE_ROW if count == 1 else say.ROWS)(count=amount(count))


def _division(fraction: Fraction) -> str:
    return f"{amount(fraction.top)} / {amount(fraction.bottom)} = {percent(fraction.value)}"


def _added(terms: Sequence[str], count: int) -> str:
    """The first few of `count` terms, in brackets."""
    return f"({' + '.join(terms if count <= _MOST_TERMS else [*terms[: _MOST_TERMS - 1], '…'])})"


class _Teller:
    def __init__(self, lesson: Lesson, voice: Voice) -> None:
        self.lesson, self.report, self.voice = lesson, lesson.report, voice
        self.label, self.kind = _quoted(lesson.label), lesson.report.task.kind
        self.counts = {name: amount(count) for name, count in lesson.counts.items()}

    def sections(self) -> Iterator[Section]:
        lesson, voice = self.lesson, self.voice

        def section(code: str, title: Text, blocks: Iterator[Block]) -> Section:
            return Section(code, voice(title(label=self.label)), list(blocks))

        yield Section("read", None, list(self._read()))
        yield section("counts", say.FOUR_COUNTS, self._four_counts())
        yield section("accuracy", say.HOW_OFTEN_RIGHT, self._accuracy())
        yield section("class", say.ONE_CLASS, self._one_class())
        if lesson.counts["tp"] > 0:
            equal = math.isclose(lesson.counts["fp"], lesson.counts["fn"])
            yield section("precision-and-recall", say.WHY_EQUAL if equal else say.WHY_DIFFERENT, self._why(equal))
        yield section("averages", say.AVERAGES, self._averages())
        yield section("imbalance", say.FLATTERS, self._imbalance())
        if lesson.thresholds is not None and lesson.auc is not None:
            yield section("threshold", say.MOVING, self._threshold(lesson.thresholds))
            auc = say.AUC(auc=figure(lesson.auc, 0.5), share=percent(lesson.auc))
            yield Section(
                "roc", voice(say.ROC_AND_AUC), [voice(say.ROC), voice(auc if lesson.auc >= 0 else say.NO_AUC)]
            )
        if notes := [voice(note.message) for note in self.report.notes if note.code != "imbalanced"]:
            yield Section("notes", voice(words.NOTES), notes)

    def _said(self, *sentences: Message | Text | None) -> str:
        return " ".join(map(self.voice, filter(None, sentences)))

    def _title(self, name: str) -> str:
        return wording.metric_title(name, self.kind, self.voice)

    def _read(self) -> Iterator[Block]:
        yield self._said(*wording.what_was_read(self.report))
        yield from map(self.voice, wording.how_rows_were_classified(self.report)[:1])
        if self.report.per_class.rows.dtype.kind == "f":
            yield self.voice(say.WEIGHTS)

    def _four_counts(self) -> Iterator[Block]:
        yield self.voice((say.HOW_TO_READ_LABELS if self.kind == "multilabel" else say.HOW_TO_READ)(label=self.label))
        yield marked_matrix(self.lesson, self.voice)
        key: list[list[str | Stressed]] = [
            [Stressed(name.upper(), name.upper()), self.counts[name], self.voice(text)]
            for name, text in say.REGIONS.items()
        ]
        yield Grid(None, key, left=(0, 2))
        many = self.kind == "multiclass" and len(self.report.task.classes) > 2
        yield self._said(say.LETTERS, say.OTHER_MISTAKES(label=self.label) if many else None)

    def _formula(self, name: str, steps: Sequence[str], sentence: Text) -> Formula:
        fraction = self.lesson.fractions[name]
        if math.isnan(fraction.value):
            return self._undefined(name, steps)
        top = (say.IS if fraction.top == 1 else say.ARE)(count=amount(fraction.top))
        reading = sentence(label=self.label, top=top, bottom=_rows(fraction.bottom), sum=_division(fraction))
        return Formula(self._title(name), [*steps, percent(fraction.value)], self.voice(reading))

    def _undefined(self, name: str, steps: Sequence[str]) -> Formula:
        reading = say.NOTHING_TO_DIVIDE(reason=self.lesson.fractions[name].value.why)
        return Formula(self._title(name), [*steps, self.voice(say.UNDEFINED)], self.voice(reading))

    def _filled(self, formula: str) -> list[str]:
        """A formula over ``{tp}`` and the like, in letters and then in numbers."""
        total = amount(self.lesson.fractions["accuracy"].bottom)
        letters = {name: name.upper() for name in self.counts}
        return [formula.format(**letters, all=self.voice(say.ALL)), formula.format(**self.counts, all=total)]

    def _accuracy(self) -> Iterator[Block]:
        right, wrong = self._filled("({tp} + {tn}) / {all}"), self._filled("({fp} + {fn}) / {all}")
        if self.kind == "multiclass":
            diagonal, errors = self.report.per_class.counts["tp"], self.lesson.fractions["error_rate"]
            few = len(diagonal) <= _MOST_LISTED
            terms = f"({' + '.join(map(amount, diagonal))})" if few else amount(diagonal.sum())
            right = [self.voice(say.DIAGONAL), f"{terms} / {amount(errors.bottom)}"]
            wrong = [self.voice(say.OFF_DIAGONAL), f"{amount(errors.top)} / {amount(errors.bottom)}"]
        elif self.kind == "binary":
            right.insert(0, self.voice(say.DIAGONAL))
        yield self._formula("accuracy", right, say.ACCURACY)
        yield self._formula("error_rate", wrong, say.ERROR_RATE)
        if self.kind == "multilabel":
            share = percent(self.report.metrics["subset_accuracy"])
            yield self.voice(say.SUBSET_ACCURACY(label=self.label, share=share))

    def _one_class(self) -> Iterator[Block]:
        yield self._formula("precision", self._filled("{tp} / ({tp} + {fp})"), say.PRECISION)
        yield self._formula("recall", self._filled("{tp} / ({tp} + {fn})"), say.RECALL)
        yield self._formula("specificity", self._filled("{tn} / ({tn} + {fp})"), say.SPECIFICITY)
        yield self._f1()
        precision, recall = (wording.interval_text(self.lesson.fractions[name].value) for name in RATES[:2])
        if precision and recall:
            interval = wording.interval_title(self.report.level)
            yield self.voice(say.HOW_SURE(interval=interval, precision=precision, recall=recall))

    def _f1(self) -> Formula:
        precision, recall, f1 = (figure(self.lesson.fractions[name].value) for name in RATES)
        if self.lesson.counts["tp"] == 0:
            steps = self._filled("2 × {tp} / (2 × {tp} + {fp} + {fn})")
            if self.lesson.fractions["f1"].bottom == 0:
                return self._undefined("f1", steps)
            return Formula(self._title("f1"), [*steps, f1], self.voice(say.F1_FROM_COUNTS))
        harmonic, names = "2 × {0} × {1} / ({0} + {1})", (about.PRECISION.title, about.RECALL.title)
        steps = [harmonic.format(*(self.voice(name).lower() for name in names)), harmonic.format(precision, recall), f1]
        mean = figure(self.lesson.plain_mean)
        return Formula(
            self._title("f1"), steps, self._said(say.HARMONIC, say.PLAIN_MEAN(mean=mean) if mean != f1 else None)
        )

    def _why(self, equal: bool) -> Iterator[Block]:
        lesson, alarms = self.lesson, self.lesson.counts["fp"] > self.lesson.counts["fn"]
        predicted, true = (_rows(lesson.fractions[name].bottom) for name in RATES[:2])
        yield self.voice(say.SAME_TOP(label=self.label, tp=self.counts["tp"], predicted=predicted, true=true))
        cause = say.AS_MANY if equal else say.MORE_FALSE_ALARMS if alarms else say.MORE_MISSES
        source = None
        if lesson.rival is not None and not equal:
            other, count = lesson.rival
            source = (say.ALARMS_FROM if alarms else say.MISSES_TO)(other=_quoted(other), rows=_rows(count))
        yield self._said(cause(label=self.label, **self.counts), source)

    def _averages(self) -> Iterator[Block]:
        averages, table, voice = self.lesson.averages, self.report.per_class, self.voice
        classes, values, count = averages.classes, averages.values, len(averages.classes)
        listed = classes if count <= _MOST_LISTED else classes[: _MOST_TERMS - 1]
        names = console.labels([self.report.task.classes[at] for at in listed])
        rows: list[list[str | Stressed]] = [
            [name, amount(table.rows[at]), *(figure(table.metrics[rate].value[at]) for rate in RATES)]
            for name, at in zip(names, listed, strict=True)
        ]
        rows += [["…", "", "", "", ""]] if len(listed) < count else []
        for how, title in say.AVERAGE_NAMES.items():
            cells = [voice(title), "", *(figure(values[f"{rate}_{how}"]) for rate in RATES)]
            rows.append([Stressed(cell, "bold") for cell in cells])
        yield Grid([voice(words.CLASS), voice(words.ROWS), *map(self._title, RATES)], rows)
        if any(np.isnan(table.metrics[rate].value[classes]).any() for rate in RATES):
            yield voice(say.ZERO_IN_AVERAGES)

        def formula(name: str, working: str, *reading: Message | Text | None) -> Formula:
            return Formula(self._title(name), [working, figure(values[name])], self._said(*reading))

        first = classes[:_MOST_TERMS]
        precisions, f1s = ([*map(figure, np.nan_to_num(table.metrics[n].value[first]))] for n in ("precision", "f1"))
        products = [f"{amount(rows)} × {value}" for rows, value in zip(table.rows[first], precisions, strict=True)]
        tp, fp, fn = (averages.pooled[name] for name in ("tp", "fp", "fn"))
        is_accuracy = self.kind != "multilabel" and math.isclose(fp, fn)
        yield formula("precision_macro", f"{_added(precisions, count)} / {count:,}", say.MACRO)
        yield formula("precision_weighted", f"{_added(products, count)} / {amount(tp + fn)}", say.WEIGHTED)
        pooled = f"{amount(tp)} / ({amount(tp)} + {amount(fp)})"
        yield formula("precision_micro", pooled, say.MICRO, say.MICRO_IS_ACCURACY if is_accuracy else None)
        harmonic = figure(np.nan_to_num(averages.harmonic))
        reading = say.MACRO_F1_AGREES if harmonic == figure(values["f1_macro"]) else say.MACRO_F1
        yield formula("f1_macro", f"{_added(f1s, count)} / {count:,}", reading(harmonic=harmonic))

    def _imbalance(self) -> Iterator[Block]:
        constant, accuracy = self.lesson.constant, self.lesson.fractions["accuracy"]
        if constant.balanced_accuracy == 1:
            yield self.voice(say.ONLY_ONE_CLASS)
            return
        text, label = say.ALWAYS, _quoted(constant.answer)
        if self.kind == "multilabel":
            text, label = say.ALWAYS_GIVEN if constant.answer else say.NEVER_GIVEN, self.label
        verdict = say.BEATS if accuracy.top > constant.accuracy.top else say.DOES_NOT_BEAT
        yield self._said(text(label=label, sum=_division(constant.accuracy)), verdict(accuracy=percent(accuracy.value)))
        balanced, chance = percent(self.lesson.balanced_accuracy), percent(constant.balanced_accuracy)
        yield self.voice(say.BALANCED(balanced=balanced, chance=chance))

    def _threshold(self, table: Table) -> Iterator[Block]:
        yield self.voice((say.NOT_CUT if self.report.threshold is None else say.CUT)(label=self.label))
        rates, lines = RATES[:2], list(table)
        rows: list[Sequence[str | Stressed]] = []
        for line in lines:
            cells = [line["text"], *(amount(line[name]) for name in COUNTS), *(percent(line[name]) for name in rates)]
            rows.append([Stressed(cell, "bold") for cell in (">", *cells)] if line["chosen"] else ["", *cells])
        header = ["", self.voice(words.THRESHOLD_COLUMN), *map(str.upper, COUNTS), *map(self._title, rates)]
        yield Grid(header, rows, left=(0, 1))
        lowering = None
        if len(lines) > 1:
            high, low = lines[-2:]
            lowering = say.LOWERING(
                high=high["text"],
                low=low["text"],
                **{name: amount(low[name] - high[name]) for name in ("tp", "fp")},
                **{name: percent(high[name]) for name in rates},
                **{f"new_{name}": percent(low[name]) for name in rates},
            )
        yield self._said(lowering, say.TRADE)
        yield self.voice(say.WHICH_MATTERS)
