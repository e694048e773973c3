"""Function words, which say nothing of a text's topic."""

ADVERBS = "adverb#2"
# By class, named as `WordNet.find` takes it.
_ENGLISH = {
    "determiner#2": """
        a an the this that these those each every either neither some any no all both few many much more most less least
        other others another such own same several enough
    """,
    "pronoun": """
        i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers
        herself it its itself they them their theirs themselves one ones oneself who whom whose which what whatever
        whichever whoever when whenever where wherever why how however anybody anyone anything anywhere everybody
        everyone everything everywhere nobody none nothing nowhere somebody someone something somewhere somehow
        sometimes somewhat
    """,
    "auxiliary verb": """
        be am is are was were been being have has had having do does did doing done can cannot could may might must
        ought shall should will would s t d m ll re ve aren couldn didn doesn don hadn hasn haven isn mustn needn
        shouldn wasn weren wouldn ain aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't
        needn't shan't shouldn't wasn't weren't won't wouldn't ain't i'm i've i'll i'd you're you've you'll you'd he's
        he'll he'd she's she'll she'd it's it'll we're we've we'll we'd they're they've they'll they'd that's there's
        here's what's who's let's arent cant couldnt didnt doesnt dont hasnt havent isnt shouldnt wasnt wont wouldnt im
        ive youre theyre thats gonna wanna gotta
    """,
    "preposition": """
        about above across after against along amid among amongst around as at before behind below beneath beside
        besides between beyond by despite down during except for from in inside into near of off on onto out outside
        over per since than through throughout till to toward towards under unless unlike until up upon versus via vs
        with within without
    """,
    "conjunction#3": """
        and but or nor so yet if because although though while whilst whereas whereby whether
    """,
    ADVERBS: """
        not only also just even ever never always often again already almost still then there here now thus hence
        therefore thereby therein moreover furthermore nevertheless nonetheless meanwhile otherwise instead indeed else
        too very quite rather really perhaps maybe anyway etc eg ie et al
    """,
    "interjection": """
        yes yeah oh ok okay hey
    """,
}
ENGLISH_FUNCTION_WORDS = {word: name for name, words in _ENGLISH.items() for word in words.split()}
ENGLISH_STOP_WORDS = frozenset(ENGLISH_FUNCTION_WORDS)

CHINESE_STOP_WORDS = frozenset(
    """
    的 地 得 之 了 着 过 吗 呢 吧 啊 呀 啦 嘛 哦 么 等 等等 所 似的 的话 而已
    我 你 您 他 她 它 咱 我们 你们 他们 她们 它们 咱们 们 自己 大家 其 其他 其它 其中 其余 此 该 本 各 每 某 另 另外
    这 那 哪 这个 那个 哪个 这些 那些 哪些 这样 那样 这么 那么 这里 那里 哪里 这种 那种 这次 这是 各种 任何 所有
    谁 什么 怎么 怎样 怎么样 如何 为什么 为何 多少 几
    是 有 没 没有 不 不是 不会 不能 未 无 非 别 能 能够 会 可 可以 可能 要 应 应该 将 将会 已 已经 曾 曾经 正 正在
    在 于 从 自 到 至 向 往 对 对于 关于 由 由于 为 为了 以 把 被 让 给 使 比 按 按照 据 根据 通过 随着 除了 作为 当
    和 与 及 以及 跟 同 或 或者 还是 并 并且 而 而且 而是 但 但是 可是 不过 然而 却 则 即 因 因为 因此 所以 于是 从而
    如 如果 若 虽 虽然 尽管 即使 无论 不论 不管 只要 只有 不仅 不但 然后 同时 此外 以便 就是 也是 都是 还有 只是
    也 都 就 才 又 再 还 只 仅 很 更 最 太 较 非常 十分 比较 更加 仍 仍然 一直 甚至 其实 当然 也许
    一 一个 一些 一种 一样 一点 一下 有些 有的 个 些 上 下 中 里 内 来 去 之后 之前 之间 之一 以后 以前 以来 以上 以下
    不要 不可 是不是 并非 更是 要是 再次 再也 应当 来说 来看 所说 用于 用来 自身 彼此 某种 任何人 什么样 甚么 啥 咋 何
    既 虽 若 仅仅 前 后 外 间 者 次 位 名 种 般 嗯 哇 哎 呵 噢 喔 呃 呗 嘿
    """.split()
)
