import json

import lightgbm
import numpy as np
import pytest

from vfit.errors import InputError
from vfit.learn import boosting
from vfit.learn.localizers import read_model
from vfit.learn.recipe import Boosting, LabelledLines, Recipe
from vfit.localize.rankers import Trees

FEATURES = ("mending", "length", "coverage")


def test_the_stored_trees_score_as_lightgbm_does(monkeypatch):
    random, trained, train = np.random.default_rng(0), [], lightgbm.train
    tables = random.random((80, 12, 3)).round(2)
    faulty = [np.arange(12) == (each[:, 0] - each[:, 1]).argmax() for each in tables]
    examples = [LabelledLines(np.arange(12), *each) for each in zip(tables, faulty, strict=True)]
    monkeypatch.setattr(lightgbm, "train", lambda *e: trained.append(train(*e)) or trained[0])
    recipe = Recipe(FEATURES, boosting=Boosting(30, min_data_in_leaf=5, feature_fraction=1))
    trees = boosting.fit_trees(examples, recipe, lambda: None)
    stored = Trees.from_document(json.loads(json.dumps({"features": FEATURES, **trees.document()})))
    table = random.random((200, 3))
    assert stored.scores(table) == pytest.approx(trained[0].predict(table), abs=1e-4)
    assert (stored.scores(table + np.array([0.2, 0, 0])) >= stored.scores(table)).all()


def test_a_tree_that_leads_back_is_refused(tmp_path):
    trees = {"roots": [0], "feature": [0, -1], "value": [0.5, 1], "higher": [0, 0]}
    model = {"format_version": 1, "features": ["mending"], "trees": trees, "trained_on": []}
    (tmp_path / "m.json").write_text(json.dumps(model))
    with pytest.raises(InputError, match="each leading to a later one"):
        read_model(tmp_path / "m.json")
