"""A drop-in for the classification metrics of `sklearn.metrics`: the same names, arguments and results.

Examples
--------
>>> from fourfold.sklearn import f1_score
>>> f1_score([0, 1, 1, 1], [0, 1, 1, 0])
0.8
"""

from fourfold.sklearn import alerts
from fourfold.sklearn.agreement import (
    accuracy_score,
    balanced_accuracy_score,
    class_likelihood_ratios,
    cohen_kappa_score,
    confusion_matrix,
    hamming_loss,
    matthews_corrcoef,
    multilabel_confusion_matrix,
    zero_one_loss,
)
from fourfold.sklearn.areas import average_precision_score, roc_auc_score
from fourfold.sklearn.averages import (
    f1_score,
    fbeta_score,
    jaccard_score,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from fourfold.sklearn.curves import (
    auc,
    confusion_matrix_at_thresholds,
    det_curve,
    metric_at_thresholds,
    precision_recall_curve,
    roc_curve,
)
from fourfold.sklearn.decisions import (
    coverage_error,
    hinge_loss,
    label_ranking_average_precision_score,
    label_ranking_loss,
    top_k_accuracy_score,
)
from fourfold.sklearn.losses import brier_score_loss, d2_brier_score, d2_log_loss_score, log_loss
from fourfold.sklearn.report import classification_report

__all__ = [
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "brier_score_loss",
    "class_likelihood_ratios",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "confusion_matrix_at_thresholds",
    "coverage_error",
    "d2_brier_score",
    "d2_log_loss_score",
    "det_curve",
    "f1_score",
    "fbeta_score",
    "hamming_loss",
    "hinge_loss",
    "jaccard_score",
    "label_ranking_average_precision_score",
    "label_ranking_loss",
    "log_loss",
    "matthews_corrcoef",
    "metric_at_thresholds",
    "multilabel_confusion_matrix",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "top_k_accuracy_score",
    "zero_one_loss",
]


def __getattr__(name: str) -> type[Warning]:
    """Give `UndefinedMetricWarning` for filters: scikit-learn's own class where that is installed."""
    if name != "UndefinedMetricWarning":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from sklearn.exceptions import UndefinedMetricWarning
    except ImportError:
        return alerts.UndefinedMetricWarning
    return UndefinedMetricWarning
