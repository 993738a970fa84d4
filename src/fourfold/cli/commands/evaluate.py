"""`fourfold evaluate`."""

from fourfold.api.evaluate import evaluate
from fourfold.cli import flags
from fourfold.cli.output import check_outputs, deliver, exit_by, refusing


def command(
    files: flags.Files,
    truth: flags.Truth = None,
    pred: flags.Pred = None,
    score: flags.Score = None,
    logits: flags.Logits = None,
    weight: flags.Weight = None,
    count: flags.Count = None,
    cluster: flags.Cluster = None,
    by: flags.By = None,
    id: flags.Id = None,
    positive: flags.Positive = None,
    classes: flags.Classes = None,
    task: flags.Task = None,
    missing: flags.Missing = "error",
    prevalence: flags.Prevalence = None,
    threshold: flags.Threshold = None,
    guarantee: flags.Guarantee = None,
    smooth: flags.Smooth = False,
    cost_fp: flags.CostFp = None,
    cost_fn: flags.CostFn = None,
    metrics: flags.Metrics = None,
    intervals: flags.Intervals = "auto",
    level: flags.Level = 0.95,
    seed: flags.Seed = 0,
    require: flags.Require = None,
    inconclusive: flags.Inconclusive = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    no_header: flags.NoHeader = False,
    separator: flags.Separator = None,
    decimal: flags.Decimal = None,
    quotes: flags.Quotes = None,
    labels: flags.Labels = "auto",
    as_json: flags.Json = False,
    outputs: flags.Outputs = None,
    lang: flags.Lang = "en",
) -> None:
    """Evaluate a file of predictions: the confusion matrix, the metrics and the best threshold.

    Example: `fourfold evaluate preds.csv --truth label --score p --positive spam --threshold f1`
    """
    with refusing(lang) as voice:
        check_outputs(outputs, files)
        evaluation = evaluate(
            truth,
            pred,
            score=score,
            logits=logits,
            data=files,
            positive=positive,
            classes=flags.class_list(classes),
            task=task,
            threshold=flags.threshold_request(threshold, guarantee, smooth, cost_fp, cost_fn),
            weight=weight,
            count=count,
            cluster=cluster,
            by=by,
            id=id,
            prevalence=prevalence,
            metrics=metrics,
            require=require,
            inconclusive=inconclusive,
            missing=missing,
            intervals=intervals,
            level=level,
            seed=seed,
            lang=lang,
            labels=labels,
            **flags.file_options(encoding, sheet, no_header, separator, decimal, quotes),
        )
        deliver(evaluation, voice, as_json, outputs)
        exit_by(evaluation.gate)
