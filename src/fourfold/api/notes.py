"""Point out what makes an evaluation doubtful."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fourfold.api.findings import Findings
from fourfold.inference.measure import quietly
from fourfold.messages import listed
from fourfold.messages import notes as say
from fourfold.metrics.probability import EPSILON, chances, over_labels
from fourfold.results.figures import figure
from fourfold.results.report import Note
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Steps

FEW_ROWS = 10
IMBALANCED_FROM = 0.8


@quietly
def notes_on(findings: Findings) -> list[Note]:
    return [*_on_scores(findings), *_on_threshold(findings), *_on_classes(findings), *_on_clipping(findings)]


def _on_scores(findings: Findings) -> Iterator[Note]:
    rankings = findings.summary.rankings
    if rankings and all(map(_is_hard, rankings)):
        yield Note("hard-labels-as-scores", say.HARD_LABELS())
    if (
        rankings
        and (auc := findings.value("roc_auc" if findings.task.kind == "binary" else "roc_auc_macro")) < 0.5 - 1e-12
    ):
        text = say.AUC_BELOW_HALF if findings.task.kind == "binary" else say.MACRO_AUC_BELOW_HALF
        yield Note("auc-below-half", text(auc=figure(auc, 0.5)))


def _is_hard(ranking: Ranking) -> bool:
    lowest, highest = ranking.extremes
    return (
        lowest < highest
        and lowest.is_integer()
        and highest.is_integer()
        and sum(ranking.fold(lambda s: len(s.score))) == 2
    )


def _on_threshold(findings: Findings) -> Iterator[Note]:
    if findings.choice is not None and findings.choice.tunings:
        yield Note("threshold-tuned-here", say.TUNED_HERE())


def _on_classes(findings: Findings) -> Iterator[Note]:
    task, confusion = findings.task, findings.overall.confusion
    c, squares, labels = confusion.counts.pick(0), confusion.squares.pick(0), np.array(task.classes, object)
    true, predicted = c.tp + c.fn, c.tp + c.fp
    if task.kind != "multilabel" and 1 > (largest := float(true.max() / true.sum())) >= IMBALANCED_FROM:
        accuracy, label = findings.value("accuracy"), listed([labels[true.argmax()]])
        yield Note("imbalanced", say.IMBALANCED(label=label, share=figure(largest), accuracy=figure(accuracy, largest)))
    averaged = np.ones(len(labels), bool) if task.kind == "multilabel" else true + predicted > 0
    if (never := averaged & (predicted == 0)).any():
        text = say.NEVER_PREDICTED if task.kind == "binary" else say.NEVER_PREDICTED_AVERAGED
        yield Note("never-predicted", text(labels=listed(labels[never], 5)))
    if task.kind != "binary" and (never := averaged & (true == 0)).any():
        yield Note("never-true", say.NEVER_TRUE(labels=listed(labels[never], 5)))
    rows = np.nan_to_num(true * true / (squares.tp + squares.fn))
    if (few := (rows < FEW_ROWS - 1e-9) & ((true > 0) | (task.kind == "binary"))).any():
        text = say.FEW_ROWS if confusion.units.weight is None else say.FEW_EFFECTIVE_ROWS
        yield Note("few-positives", text(labels=listed(labels[few], 5), limit=FEW_ROWS))


def _on_clipping(findings: Findings) -> Iterator[Note]:
    summary = findings.summary
    if summary.scale not in ("probability", "logit"):
        return
    if (ranking := summary.ranking) is None:
        assert summary.scored is not None
        clipped = bool(over_labels(summary.scored, lambda given: given < EPSILON).any())
    else:
        logits = ranking.scale == "logit"

        def certain_and_wrong(s: Steps) -> bool:
            given = chances(s.score, logits)
            return bool(s.pos[given.pos < EPSILON].any() or s.neg[given.neg < EPSILON].any())

        clipped = np.min(chances(np.array(ranking.extremes), logits)) < EPSILON and any(ranking.fold(certain_and_wrong))
    if clipped:
        yield Note("log-loss-clipped", say.LOG_LOSS_CLIPPED())
