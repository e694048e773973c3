"""How each name is written and built, and which of the store's words speaks for it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from semsieve.expander.indexing.incidence import Counts, Incidence
from semsieve.expander.indexing.names import Names
from semsieve.expander.reading.corpus import CAPITAL, Corpus
from semsieve.expander.reading.structure import LONGEST_NAME
from semsieve.expander.reading.words import CONNECTOR, VERB, Words, name_keys
from semsieve.knowledge.senses import SenseTable
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Bools, Ints, Keys, Saved, mixed
from semsieve.text.vocabulary import Tag

# The parts of a page that are not its content, as folded letters. Words that also name things are not among them.
_FURNITURE = """
    more readmore seemore showmore learnmore viewmore loadmore seeall viewall showall moreinfo clickhere next previous
    prev nextpage previouspage back backtotop top home homepage mainpage about aboutus contact contactus login logout
    signin signup signout register subscribe sitemap privacy privacypolicy termsofuse termsofservice faq help search
    menu edit hide show seealso references externallinks citationneeded skiptocontent other others total na
    更多 查看更多 了解更多 加载更多 显示更多 更多内容 阅读全文 查看全部 全部 详细 详情 查看详情 展开 收起 首页 主页
    返回 返回首页 返回顶部 上一页 下一页 尾页 末页 上一篇 下一篇 登录 注册 退出 关于我们 联系我们 网站地图 版权声明
    免责声明 友情链接 设为首页 加入收藏 帮助 搜索 编辑 其他 其它 合计 总计
"""
# A sense speaks for a name in the search for candidates by its heaviest sememes only.
_LIGHTEST_SEMEME = 0.25


@dataclass(frozen=True, eq=False)
class Forms(Saved):
    """`rows` is the store's row for the name where a lexicon defines it (`is_defined`), else for its head, else -1.

    The head is the word that says what the name is (Bank in Bank of Italy). `endings` has that word or, in Chinese,
    the last character. `letters` has a bit for each letter that the name holds.
    """

    rows: Ints
    is_defined: Bools
    endings: Ints
    lengths: Ints
    letters: Keys
    is_han: Bools
    is_plural: Bools
    is_verb: Bools
    is_furniture: Bools
    kin: Incidence
    """Names by their sememes and their endings."""

    def defined_rows(self, names: Ints) -> Ints:
        """The store's row for each name itself, or -1."""
        return np.where(self.is_defined[names], self.rows[names], -1)

    @classmethod
    def build(cls, corpus: Corpus, words: Words, names: Names, store: SememeStore) -> Self:
        starts, sizes = names.examples.starts, names.examples.sizes
        lasts = corpus.stream[starts + sizes - 1]
        heads, lengths, letters = lasts.copy(), np.zeros(len(names), np.int16), np.zeros(len(names), np.uint64)
        for step in reversed(range(LONGEST_NAME)):
            longer = np.flatnonzero(sizes > step)
            here = corpus.stream[starts[longer] + step]
            lengths[longer] += words.lengths[here]
            letters[longer] |= words.letters[here]
            linked = longer[(words.roles[here] == CONNECTOR) & (step > 0)]
            heads[linked] = corpus.stream[starts[linked] + step - 1]

        table, is_han = store.sense_table, words.is_han[lasts]
        has_senses = np.append(np.diff(table.word_offsets) > 0, False)
        own = np.where(sizes == 1, words.rows[lasts], -1)
        is_defined = (own >= 0) & table.is_defined[own]
        rows = words.rows[heads]
        # Air Canada is no kind of Canada.
        misleads = ~is_defined & (store.lexicon.vocabulary.tags[rows] == Tag.PROPER_NOUN)
        rows[misleads | ~has_senses[rows]] = -1
        leads_on = (
            words.spelt(["more", "更多"])[corpus.stream[starts]]
            & (sizes > 1)
            & (is_han | (corpus.flags[starts + sizes - 1] & CAPITAL == 0))
        )
        endings = np.where(is_han, -words.finals[lasts], heads)
        return cls(
            rows=rows,
            is_defined=is_defined,
            endings=endings,
            lengths=lengths,
            letters=letters,
            is_han=is_han,
            is_plural=words.finals[lasts] == ord("s"),
            is_verb=(words.roles[lasts] >= VERB) & (names.capitals < 0.5),
            is_furniture=np.isin(names.keys, name_keys(_FURNITURE.split())) | leads_on,
            kin=_kin(table, np.where(is_defined, rows, -1), np.where((sizes > 1) | is_han, endings, 0), names),
        )


def _kin(table: SenseTable, rows: Ints, endings: Ints, names: Names) -> Incidence:
    defined = np.flatnonzero(rows >= 0)
    senses = table.word_matrix[rows[defined]]
    senses.data **= 0.3
    sememes = (senses @ table.sense_matrix).tocsc()
    sememes.data = np.minimum(sememes.data, 0.6) * (sememes.data >= _LIGHTEST_SEMEME)
    sememes.eliminate_zeros()
    by_sememe = Counts(np.diff(sememes.indptr), defined[sememes.indices], sememes.data, sememes.indices)
    ending = np.flatnonzero((endings != 0) & (names.bounded > 0))
    by_ending = Counts.of(mixed(endings[ending]), ending, ending)
    counts = Counts.stacked([by_sememe, by_ending._replace(counts=by_ending.counts / 2)])
    return Incidence.build(counts, counts.counts, len(names))
