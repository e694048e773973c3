"""The fields that the people benchmark asks for, and how our answers map to the data sets' labels."""

# A name, the seeds, the data set, its labels that are in the field, and those that are neither in nor out.
FIELDS = [
    (
        "economics, English",
        ["economics", "finance", "monetary policy", "inflation", "trade"],
        "wiki_fields",
        ["economics"],
        [],
    ),
    (
        "psychology, English",
        ["psychology", "cognition", "psychotherapy", "perception", "memory"],
        "wiki_fields",
        ["psychology"],
        [],
    ),
    (
        "politics, English",
        ["elections", "democracy", "international relations", "public policy"],
        "wiki_fields",
        ["political science"],
        [],
    ),
    ("economics, Chinese", ["经济学", "金融", "审计", "保险", "货币政策"], "fudan_authors", ["economics"], []),
    ("medicine, Chinese", ["医学", "临床", "外科", "药物", "肿瘤"], "cae_members", ["医药卫生学部"], ["工程管理学部"]),
    ("literature, Chinese", ["古代文学", "小说", "汉语", "诗歌"], "ruc_teachers", ["文学院"], []),
]
MORE_FIELDS = [
    (
        "sociology, English",
        ["sociology", "social class", "inequality", "social movements"],
        "wiki_fields",
        ["sociology"],
        [],
    ),
    (
        "anthropology, English",
        ["anthropology", "ethnography", "kinship", "culture"],
        "wiki_fields",
        ["anthropology"],
        [],
    ),
    ("law, Chinese", ["民法", "刑法", "诉讼", "宪法"], "ruc_teachers", ["法学院"], []),
    ("journalism, Chinese", ["新闻", "传播", "媒体", "舆论"], "ruc_teachers", ["新闻学院"], []),
    ("computing, Chinese", ["数据库", "算法", "机器学习", "软件"], "ruc_teachers", ["信息学院"], []),
    ("business, Chinese", ["企业管理", "会计", "营销", "财务"], "ruc_teachers", ["商学院"], []),
    ("agriculture, Chinese", ["农业", "作物", "育种", "畜牧", "林业"], "cae_members", ["农业学部"], ["工程管理学部"]),
    ("building, Chinese", ["水利", "建筑", "桥梁", "岩土"], "cae_members", ["水利与建筑工程学部"], ["工程管理学部"]),
    (
        "electronics, Chinese",
        ["通信", "计算机", "雷达", "电子"],
        "cae_members",
        ["信息与电子工程学部"],
        ["工程管理学部"],
    ),
    ("arts, Chinese", ["艺术", "音乐", "美术", "文学", "戏剧"], "fudan_authors", ["arts"], []),
    ("politics, Chinese", ["政治学", "国际关系", "外交", "马克思主义"], "fudan_authors", ["politics"], []),
    (
        "electronics, English",
        ["circuits", "signal processing", "wireless", "power electronics"],
        "faculty_pages",
        ["electrical engineering"],
        [],
    ),
    (
        "sport, English",
        ["tennis", "football", "championship", "Olympic"],
        "wiki_notables",
        ["sports and games people"],
        [],
    ),
    (
        "exploring, English",
        ["expedition", "voyage", "explorer", "navigation"],
        "wiki_notables",
        ["geographers and explorers"],
        [],
    ),
]
# For some of these, the bundled field that is taken out to measure one that the hierarchy lacks.
UNKNOWN = {
    "economics, English": "economics",
    "psychology, English": "psychology",
    "politics, English": "politics",
    "economics, Chinese": "economics",
    "medicine, Chinese": "medicine",
    "literature, Chinese": "language and literature",
}

_OCCUPATIONS = {
    "economist": "political economist, macroeconomist, microeconomist, econometrician, economic historian",
    "sociologist": "social theorist, criminologist, demographer",
    "political scientist": "political theorist, international relations scholar, political analyst",
    "psychologist": "neuropsychologist, cognitive scientist",
    "anthropologist": "ethnologist, ethnographer, paleoanthropologist, palaeoanthropologist, primatologist",
    "philosopher": "logician, ethicist",
    "historian": "art historian, medievalist",
    "politician": "statesman, stateswoman, prime minister, senator, legislator, member of parliament, mayor",
    "activist": "campaigner, social reformer, reformer, suffragist, revolutionary, trade unionist",
    "physician": "doctor, medical doctor, psychiatrist, neurologist, surgeon, pediatrician",
    "journalist": "columnist, reporter, correspondent",
    "mathematician": "",
    "linguist": "philologist",
    "psychotherapist": "psychoanalyst, therapist",
    "statistician": "",
    "businessperson": "businessman, businesswoman, entrepreneur, industrialist, merchant, business executive, investor",
    "lawyer": "jurist, attorney, barrister, judge, legal scholar",
    "neuroscientist": "neurobiologist",
    "diplomat": "ambassador",
    "literary writer": "novelist, poet, playwright, dramatist, essayist",
    "banker": "central banker, investment banker, financier",
    "civil servant": "public servant, government official",
    "theologian": "",
    "archaeologist": "archeologist",
}
OCCUPATION_LABELS = {
    name: label for label, names in _OCCUPATIONS.items() for name in [label, *names.split(", ")] if name
}

SUBFIELD_LABELS = {
    **{name: name for name in ("macroeconomics", "econometrics", "finance", "microeconomics", "political economy")},
    **{name: name for name in ("game theory", "economic history")},
    **{f"{name} economics": name for name in ("labour", "international", "public", "development")},
    **{f"{name} economics": name for name in ("environmental", "behavioural")},
    "money and banking": "monetary",
    "history of economic thought": "history of thought",
}
