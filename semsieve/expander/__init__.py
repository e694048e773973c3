"""Set expansion: from a few seeds to their whole set.

`reading/` and `indexing/` run once for a corpus. A query is `from_corpus.py`: the rounds of `growth.py` use `ranking/`
and `senses/`, and `answer/` makes entries of the last. `terms/` grows a field's dictionary.
"""
