"""How often the first sense of a common Chinese word is a right everyday one.

python benchmarks/senses_judged.py [--list]

It draws 300 of the 5,000 commonest Chinese words. The verdicts in WRONG are model-labelled: a first sense is right if
its gloss, or for a predicted sense its leading sememe, gives a meaning that the word commonly has today. The draw was
made after the corrections to common Chinese words, and no word was corrected for having been drawn.
"""

import argparse
import sys
import zlib

import numpy as np

from semsieve.knowledge.compile.listed import ADDED_WORDS, CORRECTIONS, read_rows
from semsieve.knowledge.store import SememeStore

COMMONEST, DRAWN, SEED = 5000, 300, 20270104
WRONG = "抑制 或 形式 甚至 流通 儿童 站 杰出 深刻 格式 伊 有时 世上 一个个 封闭 风格 祭"
# The sense is right, but the sememe at the top of its tree misleads: 参观 is not a factory.
WRONG_HEAD = """绘画 快速 等于 提前 账户 匿名 几乎 差不多 单一 之一 甲 旗下 为主 半年 参观 没什么 基因 任职
    共享 网上 读者 亲自 没事 跟着 后者 参 挑战 搜 有机 修正 一定 运行 峰 欣赏 坐"""
# Of the drawn words with their glosses, as they were judged.
CHECKSUM = 2942156589


def main() -> int | str:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--list", action="store_true", help="print each word with its verdict and first sense")
    options, store = parser.parse_args(), SememeStore.default()
    vocabulary = store.lexicon.vocabulary
    rows = np.argsort(-vocabulary.frequency, kind="stable")
    drawn = np.random.default_rng(SEED).choice(rows[vocabulary.is_chinese[rows]][:COMMONEST], DRAWN, replace=False)
    firsts = {word: store.senses(word)[0] for word in (vocabulary.words[row] for row in drawn)}
    if options.list:
        for word, sense in firsts.items():
            print("wrong" if word in WRONG.split() else "right", word, sense.tree.full_name, sense.gloss, sep="\t")
    checksum = zlib.crc32(repr([(word, sense.gloss) for word, sense in firsts.items()]).encode())
    if checksum != CHECKSUM:
        return f"the first senses have changed (checksum {checksum}); judge them again, with a new SEED if need be"
    right = len(firsts.keys() - WRONG.split())
    print(f"{right} of {DRAWN} first senses are right: {right / DRAWN:.1%}")
    fitting = right - len(firsts.keys() & WRONG_HEAD.split())
    print(f"{fitting} are right and also have a fitting sememe at the top of their tree: {fitting / DRAWN:.1%}")
    print(f"{len(firsts.keys() & listed_words())} of the drawn words are in the store's model-labelled lists")
    return 0


def listed_words() -> set[str]:
    rows = (row for name in (CORRECTIONS, ADDED_WORDS) for row in read_rows(name))
    return {word for words, _ in rows for word in words.split(", ")}


if __name__ == "__main__":
    sys.exit(main())
