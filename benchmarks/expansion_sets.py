"""Further sets for benchmarks/expansion.py. They are model-labelled, from general knowledge, and incomplete.

Commas divide members, and slashes a member's aliases. No design was chosen by the UNSEEN sets.
"""

ENGLISH = {
    "planets": """
        Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune, Pluto
    """,
    "colours": """
        red, blue, green, yellow, orange, purple, pink, brown, black, white, grey/gray, gold, silver, maroon, violet,
        crimson, scarlet, navy/navy blue, teal, cyan, magenta, turquoise, beige, indigo, amber, burgundy, tan, cream,
        royal blue, light blue
    """,
    "baseball teams": """
        New York Yankees/Yankees, Boston Red Sox/Red Sox, Baltimore Orioles/Orioles, Toronto Blue Jays/Blue Jays,
        Tampa Bay Rays/Tampa Bay Devil Rays/Devil Rays/Rays, Chicago White Sox/White Sox, Cleveland Indians/Indians,
        Detroit Tigers/Tigers, Kansas City Royals/Royals, Minnesota Twins/Twins, Houston Astros/Astros,
        Los Angeles Angels/Anaheim Angels/California Angels/Los Angeles Angels of Anaheim/Angels,
        Oakland Athletics/Athletics/Philadelphia Athletics, Seattle Mariners/Mariners, Texas Rangers/Rangers,
        Atlanta Braves/Braves/Boston Braves, Florida Marlins/Miami Marlins/Marlins, New York Mets/Mets,
        Philadelphia Phillies/Phillies, Washington Nationals/Nationals, Montreal Expos/Expos, Chicago Cubs/Cubs,
        Cincinnati Reds/Reds, Milwaukee Brewers/Brewers, Pittsburgh Pirates/Pirates, St. Louis Cardinals/Cardinals,
        Arizona Diamondbacks/Diamondbacks, Colorado Rockies/Rockies, Los Angeles Dodgers/Dodgers/Brooklyn Dodgers,
        San Diego Padres/Padres, San Francisco Giants/Giants
    """,
    "sports": """
        football/association football/soccer, basketball, baseball, tennis, golf, cricket, rugby/rugby union,
        rugby league, hockey/ice hockey, field hockey, volleyball, swimming, athletics/track and field, boxing,
        wrestling, judo, cycling, rowing, sailing, fencing, gymnastics, archery, badminton, table tennis, handball,
        softball, lacrosse, skiing, weightlifting, shooting, diving, water polo, taekwondo, karate, triathlon,
        canoeing, equestrian, squash, snooker, netball, bowling, curling, figure skating, speed skating, biathlon,
        cross country, American football, beach volleyball, polo
    """,
    "airlines": """
        British Airways/BA, American Airlines, United Airlines/United, Delta Air Lines/Delta/Delta Airlines,
        Lufthansa, Air France, KLM, Qantas, Alitalia, Iberia, Ryanair, EasyJet, US Airways/USAir,
        Continental Airlines/Continental, Northwest Airlines/Northwest, Southwest Airlines/Southwest, Air Canada,
        Japan Airlines/JAL/Japan Air Lines, Singapore Airlines, Cathay Pacific, Emirates, Virgin Atlantic, Aeroflot,
        Pan Am/Pan American World Airways, TWA/Trans World Airlines, Eastern Airlines/Eastern Air Lines/Eastern,
        Piedmont/Piedmont Aviation/Piedmont Airlines, JetBlue/JetBlue Airways, Alaska Airlines, Air China,
        Korean Air, Turkish Airlines, Qatar Airways, Etihad Airways, Swissair, Sabena, Finnair, Aer Lingus,
        Air India, Thai Airways, Malaysia Airlines, Austrian Airlines, SAS/Scandinavian Airlines, All Nippon Airways,
        America West, Air Berlin, Frontier Airlines, China Southern Airlines, China Eastern Airlines,
        Air New Zealand, Wizz Air, Texas Air, Flybe
    """,
    "oil companies": """
        Exxon/Exxon Corp/ExxonMobil/Exxon Mobil, Mobil/Mobil Corp, Chevron/Chevron Corp/ChevronTexaco,
        Texaco/Texaco Inc, Shell/Royal Dutch Shell/Shell Oil, BP/British Petroleum, Amoco/Amoco Corp, Total, Elf,
        ENI/Agip, Conoco/ConocoPhillips, Phillips Petroleum/Phillips, Unocal/Unocal Corp,
        Occidental/Occidental Petroleum, Arco/Atlantic Richfield, Marathon/Marathon Oil, Pennzoil, Statoil,
        Petrobras, Pemex, Yukos, Lukoil, Rosneft, Gazprom, Sibneft, Repsol, Sinopec, PetroChina, Aramco/Saudi Aramco,
        PDVSA/Petroleos de Venezuela, Pertamina, Petronas, Standard Oil, Imperial Oil, Petro-Canada,
        Dome Petroleum/Dome, Amerada Hess, Sun Co, Cairn Energy/Cairn, Citgo
    """,
    "religions": """
        Christianity, Islam, Judaism, Buddhism, Hinduism, Sikhism, Jainism, Taoism, Shinto, Confucianism,
        Zoroastrianism, Catholicism/Roman Catholicism, Protestantism, Bahá'í Faith, Anglicanism, Lutheranism,
        paganism
    """,
    "English football clubs": """
        Arsenal, Chelsea, Liverpool, Manchester United/Man Utd, Manchester City/Man City, Everton,
        Tottenham Hotspur/Tottenham/Spurs, Newcastle United/Newcastle, Aston Villa/Villa, West Ham United/West Ham,
        Leeds United/Leeds, Blackburn Rovers/Blackburn, Bolton Wanderers/Bolton, Middlesbrough, Southampton,
        Portsmouth, Fulham, Charlton Athletic/Charlton, Birmingham City/Birmingham, Crystal Palace,
        Norwich City/Norwich, Sunderland, West Bromwich Albion/West Brom, Leicester City/Leicester,
        Nottingham Forest, Derby County/Derby, Burnley, Watford, Sheffield United, Sheffield Wednesday,
        Wolverhampton Wanderers/Wolves, Ipswich Town/Ipswich, Stoke City/Stoke, Coventry City/Coventry,
        Queens Park Rangers/QPR, Wigan Athletic/Wigan, Reading, Blackpool, Millwall, Brentford,
        Preston North End/Preston, Hull City, Bristol City, Bristol Rovers, Barnsley, Huddersfield Town, Luton Town,
        Oldham Athletic/Oldham, Bradford City, Notts County, Plymouth Argyle, Port Vale, Swindon Town, Walsall,
        Gillingham
    """,
}
CHINESE = {
    "vegetables": """
        白菜/大白菜, 菠菜, 芹菜, 韭菜, 黄瓜, 茄子, 西红柿/番茄, 土豆/马铃薯, 萝卜/白萝卜, 胡萝卜/红萝卜, 洋葱,
        大蒜/蒜, 南瓜, 冬瓜, 苦瓜, 丝瓜, 辣椒, 青椒, 生菜, 油菜, 卷心菜/圆白菜/包菜/甘蓝, 花菜/菜花/花椰菜, 西兰花,
        莴笋/莴苣, 竹笋, 芦笋, 藕/莲藕, 山药, 豆芽, 豌豆, 扁豆, 香菜, 苋菜, 荠菜, 空心菜, 小白菜, 青菜, 香菇, 蘑菇,
        木耳/黑木耳, 红薯/甘薯, 芋头, 生姜/姜, 葱/大葱, 茼蒿, 豆角, 芥菜, 雪里蕻
    """,
    "organs": """
        心脏/心, 肝脏/肝, 脾脏/脾, 肺/肺脏, 肾脏/肾, 胃, 大肠, 小肠, 胆囊/胆, 胰腺/胰, 膀胱, 大脑/脑, 子宫, 卵巢,
        前列腺, 甲状腺, 食管/食道, 气管, 十二指肠, 直肠, 结肠, 乳腺, 睾丸, 肾上腺, 皮肤, 眼睛/眼, 肠/肠道, 输卵管,
        骨髓, 血管
    """,
    "universities": """
        北京大学/北大, 清华大学/清华, 复旦大学/复旦, 浙江大学/浙大, 南京大学, 武汉大学/武大, 中山大学,
        上海交通大学/上海交大, 中国人民大学/人民大学, 北京师范大学/北师大, 南开大学/南开, 天津大学, 同济大学/同济,
        厦门大学, 四川大学, 山东大学, 吉林大学, 东南大学, 中南大学, 华中科技大学, 西安交通大学/西安交大,
        哈尔滨工业大学/哈工大, 中国科学技术大学/中国科技大学/中科大, 北京航空航天大学/北航, 北京理工大学,
        华东师范大学, 华南理工大学, 湖南大学, 重庆大学, 兰州大学, 中国农业大学, 大连理工大学, 西北工业大学, 东北大学,
        暨南大学, 中央财经大学, 上海财经大学, 中国政法大学, 中国传媒大学, 北京科技大学, 北京交通大学, 北京邮电大学,
        电子科技大学, 苏州大学, 郑州大学, 上海大学, 深圳大学, 香港大学, 香港中文大学, 哈佛大学/哈佛, 剑桥大学/剑桥,
        牛津大学/牛津, 斯坦福大学/斯坦福, 耶鲁大学/耶鲁, 麻省理工学院, 哥伦比亚大学
    """,
    "football clubs": """
        皇马/皇家马德里, 巴萨/巴塞罗那, 曼联, 曼城, 切尔西, 阿森纳, 利物浦, 热刺, 拜仁/拜仁慕尼黑, 多特蒙德/多特,
        AC米兰/米兰, 国米/国际米兰, 尤文/尤文图斯, 罗马, 那不勒斯, 拉齐奥, 马竞/马德里竞技, 巴黎圣日耳曼/巴黎,
        瓦伦西亚, 塞维利亚, 埃弗顿, 纽卡斯尔/纽卡, 沙尔克/沙尔克04, 勒沃库森, 里昂, 马赛, 波尔图, 本菲卡, 阿贾克斯,
        佛罗伦萨, 恒大/广州恒大, 国安/北京国安, 鲁能/山东鲁能, 申花/上海申花
    """,
    "sports": """
        足球, 篮球, 排球, 网球, 乒乓球, 羽毛球, 游泳, 田径, 体操, 跳水, 举重, 射击, 射箭, 击剑, 拳击, 柔道, 摔跤,
        跆拳道, 高尔夫/高尔夫球, 台球/斯诺克, 棒球, 垒球, 手球, 曲棍球, 冰球, 橄榄球, 滑雪, 滑冰/溜冰, 花样滑冰,
        短道速滑, 自行车, 赛艇, 帆船, 马术, 武术, 围棋, 象棋, 国际象棋, 赛车, 跑步/慢跑, 登山/爬山, 瑜伽, 太极拳,
        跳绳, 保龄球, 马拉松
    """,
    "festivals": """
        春节, 元宵节/元宵, 清明节/清明, 端午节/端午, 七夕/七夕节, 中秋节/中秋, 重阳节/重阳, 元旦, 国庆节/国庆/十一,
        劳动节/五一, 圣诞节/圣诞, 情人节, 母亲节, 父亲节, 儿童节, 妇女节, 教师节, 感恩节, 万圣节, 复活节, 愚人节,
        除夕, 腊八节/腊八, 冬至, 青年节, 中元节, 植树节
    """,
    "brokers": """
        中信证券, 国泰君安/国泰君安证券, 海通证券, 广发证券, 招商证券, 华泰证券, 国信证券, 银河证券/中国银河,
        申银万国/申万宏源/申银万国证券, 光大证券, 东方证券, 兴业证券, 长江证券, 中金公司/中金, 中信建投/中信建投证券,
        平安证券, 安信证券, 方正证券, 国金证券, 东北证券, 西南证券, 宏源证券, 国元证券, 东吴证券, 民生证券, 联合证券,
        华夏证券, 南方证券, 天风证券, 浙商证券, 国海证券, 山西证券, 渤海证券, 湘财证券, 长城证券, 东海证券, 上海证券,
        中银国际, 华安证券, 财通证券, 金元证券, 国联证券, 中原证券
    """,
    "metals": """
        铜, 铝, 锌, 铅, 镍, 锡, 金/黄金, 银/白银, 铁, 铂/铂金, 钯, 钨, 钼, 钛, 镁, 锰, 铬, 钴, 锂, 汞, 镉, 钒, 锑
    """,
}
UNSEEN_ENGLISH = {
    "music genres": """
        rock, pop, jazz, blues, country, folk, hip hop/rap, soul, funk, reggae, punk/punk rock, heavy metal/metal,
        disco, techno, house, gospel, classical, R&B/rhythm and blues, ska, grunge, indie/indie rock, hard rock,
        alternative rock, pop rock, electronic/electronica, dance, trance, bluegrass, opera, swing, salsa, new wave,
        progressive rock, rock and roll, synthpop
    """,
    "capitals": """
        London, Paris, Berlin, Rome, Madrid, Lisbon, Dublin, Vienna, Prague, Warsaw, Budapest, Athens, Moscow, Oslo,
        Stockholm, Helsinki, Copenhagen, Brussels, Amsterdam, Bern, Belgrade, Bucharest, Sofia, Zagreb, Kiev, Minsk,
        Riga, Tallinn, Vilnius, Ankara, Cairo, Tokyo, Beijing, Seoul, Bangkok, Jakarta, Manila, Hanoi, New Delhi,
        Islamabad, Tehran, Baghdad, Damascus, Beirut, Riyadh, Doha, Nairobi, Tunis, Algiers, Ottawa, Washington,
        Mexico City, Havana, Lima, Santiago, Buenos Aires, Caracas, Bogotá, Canberra, Wellington, Kuala Lumpur,
        Ljubljana, Bratislava, Kabul, Baku, Montevideo
    """,
    "basketball teams": """
        Boston Celtics/Celtics, Los Angeles Lakers/Lakers, Chicago Bulls/Bulls, New York Knicks/Knicks,
        Miami Heat/Heat, Orlando Magic/Magic, Detroit Pistons/Pistons, Indiana Pacers/Pacers,
        Cleveland Cavaliers/Cavaliers, Milwaukee Bucks/Bucks, Atlanta Hawks/Hawks, Toronto Raptors/Raptors,
        Philadelphia 76ers/76ers, New Jersey Nets/Brooklyn Nets/Nets, Washington Wizards/Washington Bullets/Wizards,
        Charlotte Bobcats/Bobcats, New Orleans Hornets/Charlotte Hornets/Hornets, San Antonio Spurs/Spurs,
        Houston Rockets/Rockets, Dallas Mavericks/Mavericks, Memphis Grizzlies/Grizzlies, Denver Nuggets/Nuggets,
        Utah Jazz/Jazz, Phoenix Suns/Suns, Sacramento Kings/Kings, Golden State Warriors/Warriors,
        Los Angeles Clippers/Clippers, Portland Trail Blazers/Trail Blazers, Minnesota Timberwolves/Timberwolves,
        Seattle SuperSonics/SuperSonics, Oklahoma City Thunder/Thunder
    """,
    "technology firms": """
        Microsoft/Microsoft Corp, Apple/Apple Computer, Google, IBM, Intel/Intel Corp, Oracle/Oracle Corp, Dell,
        Hewlett-Packard/HP, Cisco/Cisco Systems, Sony, Samsung/Samsung Electronics, Nokia, Motorola, Yahoo, Amazon,
        eBay, AMD/Advanced Micro Devices, Sun Microsystems/Sun, Toshiba, NEC, Fujitsu, Hitachi, Siemens, Ericsson,
        SAP, Adobe, Novell, Red Hat, Symantec, Compaq, Lenovo, Nintendo, Panasonic/Matsushita, Philips, Sharp, Canon,
        Texas Instruments, AOL/America Online, PeopleSoft, Nvidia, Qualcomm, Facebook, LG, Xerox, Unisys
    """,
}
UNSEEN_CHINESE = {
    "diseases": """
        高血压, 糖尿病, 冠心病, 心脏病, 癌症/恶性肿瘤, 肺癌, 肝癌, 胃癌, 乳腺癌, 宫颈癌, 白血病, 中风/脑卒中, 哮喘,
        肺炎, 肝炎, 乙肝, 结核病/肺结核, 艾滋病, 感冒, 流感, 贫血, 关节炎, 骨质疏松/骨质疏松症, 抑郁症, 肥胖症/肥胖,
        高血脂/高脂血症, 动脉硬化, 心肌梗死/心肌梗塞, 胃炎, 胃溃疡, 肾炎, 肝硬化, 脂肪肝, 痛风, 癫痫, 白内障, 青光眼,
        支气管炎, 鼻炎, 湿疹, 痔疮, 颈椎病, 前列腺炎, 老年痴呆/老年痴呆症, 疟疾, 麻疹, 水痘, 梅毒, 淋病, 禽流感
    """,
    "provincial capitals": """
        石家庄/石家庄市, 太原/太原市, 呼和浩特/呼和浩特市, 沈阳/沈阳市, 长春/长春市, 哈尔滨/哈尔滨市, 南京/南京市,
        杭州/杭州市, 合肥/合肥市, 福州/福州市, 南昌/南昌市, 济南/济南市, 郑州/郑州市, 武汉/武汉市, 长沙/长沙市,
        广州/广州市, 南宁/南宁市, 海口/海口市, 成都/成都市, 贵阳/贵阳市, 昆明/昆明市, 拉萨/拉萨市, 西安/西安市,
        兰州/兰州市, 西宁/西宁市, 银川/银川市, 乌鲁木齐/乌鲁木齐市
    """,
    "ethnic groups": """
        汉族, 壮族, 满族, 回族, 苗族, 维吾尔族, 土家族, 彝族, 蒙古族, 藏族, 布依族, 侗族, 瑶族, 朝鲜族, 白族, 哈尼族,
        哈萨克族, 黎族, 傣族, 畲族, 傈僳族, 拉祜族, 佤族, 水族, 纳西族, 羌族, 土族, 锡伯族, 景颇族, 达斡尔族, 布朗族,
        鄂温克族, 鄂伦春族, 赫哲族, 独龙族
    """,
    "internet firms": """
        腾讯, 百度, 阿里巴巴/阿里, 京东, 网易, 新浪, 搜狐, 字节跳动, 美团, 拼多多, 滴滴, 快手, 携程, 360/奇虎, 搜狗,
        盛大, 优酷, 爱奇艺, 谷歌/Google, 雅虎/Yahoo, 亚马逊, Facebook/脸书, 推特/Twitter, eBay, 当当, 淘宝, 知乎,
        豆瓣, 唯品会, 哔哩哔哩/B站
    """,
}
# Seeds that each have another meaning, by the set that they share.
AMBIGUOUS = {
    "planets": [["Mercury", "Mars"], ["Saturn", "Mercury"]],
    "colours": [["orange", "gold"], ["white", "brown", "green"]],
    "baseball teams": [["Giants", "Twins"], ["Rangers", "Indians", "Angels"]],
    "airlines": [["United", "Delta"], ["Continental", "Northwest", "Delta"]],
    "oil companies": [["Shell", "Total"], ["Marathon", "Shell"]],
    "English football clubs": [["Liverpool", "Chelsea"], ["Reading", "Arsenal"]],
    "football clubs": [["罗马", "米兰"], ["巴黎", "利物浦", "罗马"]],
    "festivals": [["元宵", "清明"], ["十一", "元宵"]],
    "metals": [["金", "银"], ["黄金", "铁"]],
    "music genres": [["rock", "country"], ["house", "soul", "swing"]],
    "basketball teams": [["Heat", "Magic"], ["Jazz", "Kings", "Suns"]],
    "technology firms": [["Apple", "Oracle"], ["Amazon", "Sun", "Sharp"]],
    "capitals": [["Washington", "Wellington"], ["Sofia", "Santiago"]],
    "internet firms": [["亚马逊", "盛大"], ["盛大", "百度"]],
}
