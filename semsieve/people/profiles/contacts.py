"""Contact details, which are cut out of a profile before anything else reads it."""

import re

from semsieve.people.person import Detail

_AT = r"(?:[@＠]|\s?[\[(（{]\s?(?:at|AT|@)\s?[\])）}]\s?|#(?=[a-z0-9]+\.[a-z]))"
_DOT = r"(?:\.|\s?[\[(]dot[\])]\s?| dot | DOT )"
_EMAIL = re.compile(
    rf"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{{1,64}}(?:{_AT}[A-Za-z0-9-]+(?:{_DOT}[A-Za-z0-9-]+)+"
    rf"| (?:at|AT|@) [a-z0-9-]+(?:{_DOT}[a-z0-9-]+)*{_DOT}(?:edu|com|org|cn|uk)\b)"
)
_EMAIL_SIGNS = "@|＠|#|at]|at)|AT|at}|at）|[ at|( at|.edu|.com|.org|.cn|.uk|dot".split("|")  # noqa: SIM905
# The shapes of telephone numbers that no range of years has, and of a Chinese identity card's.
_PHONE = re.compile(
    r"(?<![\d-])(?:\+\d[\d ()-]{7,18}\d|1[3-9]\d[ -]?\d{4}[ -]?\d{4}|[(（]?0\d{2,3}[)）]?[ －-]?\d{3,4}[ -]?\d{4}"
    r"|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\d{6}(?:19|20)\d{9}[\dXx])(?!\d)"
)
_MAY_HAVE_PHONE = re.compile(r"\d[\d ().－）-]{8,}\d").search
_LABEL = (
    r"(?:联系|办公|移动)?(?:电\s?话|電話)|手机号?|传\s?真|(?:电子)?[邮郵]\s?箱|电子邮件|微信号?|(?:通[讯信]|联系|办公|家庭)?[地住]\s?址|"
    r"通讯处|办公(?:室|地点)|联系方式|傳真|分機|身份证号?码?|"
    r"(?<![A-Za-z])(?i:(?:home |postal |mailing )?address|tel|(?:tele)?phone|mobile|fax|e-?mail|office|"
    r"location|room|qq)\.?"
)
_ENDS_WITH_LABEL = re.compile(rf"(?:{_LABEL})\s?$").search
_NEXT_LABEL = r"[ ,，]*(?:研究|职称|职务|Research|Interests|Education)"
_LABELLED = re.compile(
    rf"(?:{_LABEL})\s?[:：][ \t]*(?:\n(?=.{{0,12}}\d))?[^\n\t。；;|]{{1,160}}?"
    rf"(?:(?<=[a-z\d]{{4}})\.(?= [A-Z])|(?=[\n\t。；;|]|$|{_NEXT_LABEL}))"
)
_COLON = re.compile("[:：]")


def without_contacts(text: str) -> tuple[str, list[Detail]]:
    """The text without e-mail addresses, telephone numbers and labelled addresses, and what was cut."""
    found: list[Detail] = []

    def cut(match: re.Match[str]) -> str:
        written = " ".join(match[0].split())
        found.append(Detail("contact", _COLON.split(written, 1)[-1].strip(), written))
        return ""

    if any(_ENDS_WITH_LABEL(text, max(colon.start() - 12, 0), colon.start()) for colon in _COLON.finditer(text)):
        text = _LABELLED.sub(cut, text)
    if any(sign in text for sign in _EMAIL_SIGNS):
        text = _EMAIL.sub(cut, text)
    return _PHONE.sub(cut, text) if _MAY_HAVE_PHONE(text) else text, found
