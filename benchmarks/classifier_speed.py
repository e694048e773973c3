"""Training and classifying beside the peers, all on one core. The peers do only a fifth of their training.

python benchmarks/classifier_speed.py DATA/classify/naics_index.jsonl.gz ...
"""

import os
import sys
from functools import partial

from classifier_peers import PEERS
from classifier_quality import read_split
from threadpoolctl import threadpool_limits
from timing import least_seconds, seconds_of

from semsieve import Classifier

os.environ["SEMSIEVE_THREADS"] = "1"
threadpool_limits(1)
Classifier().fit(["a cook", "a nurse"], ["c1", "c2"]).classify(["a chef"])
for path in sys.argv[1:]:
    training, (records, _) = read_split(path)
    models = {name: make() for name, make in {"semsieve": Classifier, **PEERS}.items()}
    options = {name: {"part": 5} if name in PEERS else {} for name in models}
    fitting = [seconds_of(partial(model.fit, *training, **options[name])) for name, model in models.items()]
    classifying = least_seconds(*(partial(model.classify, records) for model in models.values()))
    print(path)
    for name, fit, classify in zip(models, fitting, classifying, strict=True):
        print(
            f"  {name:10} trains in {fit:6.1f} s, classifies {len(records) / classify:7,.0f} records a second",
            flush=True,
        )
