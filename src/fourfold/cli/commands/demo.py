"""`fourfold demo`."""

from dataclasses import replace

import numpy as np

from fourfold.api.evaluate import evaluate
from fourfold.cli import flags
from fourfold.cli.output import deliver, refusing
from fourfold.inputs.scores import sigmoid
from fourfold.messages import command as say

_MESSAGES = 2000
_SPAM_SHARE = 0.25


def command(
    threshold: flags.Threshold = "f1",
    as_json: flags.Json = False,
    outputs: flags.Outputs = None,
    lang: flags.Lang = "en",
) -> None:
    """Evaluate a simulated spam filter. Needs no file or network."""
    with refusing(lang) as voice:
        random = np.random.default_rng(0)
        spam = random.random(_MESSAGES) < _SPAM_SHARE
        score = sigmoid(random.normal(np.where(spam, 1.8, -3.2), 2.0))
        evaluation = evaluate(
            np.where(spam, "spam", "ham"), score=score, positive="spam", threshold=threshold, lang=lang
        )
        evaluation.reading = replace(evaluation.reading, source=say.SIMULATED())
        deliver(evaluation, voice, as_json, outputs)
        if not as_json:
            print(f"\n{voice(say.TRY_YOUR_OWN)}")
            print("  fourfold evaluate preds.csv --truth label --score p --positive spam \\\n    --threshold f1")
