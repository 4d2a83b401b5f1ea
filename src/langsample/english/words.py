"""Small closed classes of words."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HESITATIONS = _words("uh um er erm uhm umm uhh")  # fillers that are never an exclamation or a tag
FILLERS = HESITATIONS | _words("ah eh hm hmm")

# Fillers only when they stand in a maze and repair nothing.
DISCOURSE_MARKERS = _words("like well oh okay ok mm yeah you_know i_mean let's_see let_me_see")

# What a listener says to show that she is following.
BACKCHANNELS = _words(
    """yeah yes yep yup no nope okay ok oh ooh huh uh_huh uhhuh um_hum mhm mm hum huh_uh uhuh right
    sure really wow gosh well good great true exactly absolutely alright all i see goodness boy"""
)

# Said twice or more in a row, these are emphasis or grammar, not a repetition.
EMPHATIC = _words("very really bye night knock")

PRONOUNS = _words(
    """i me my mine myself you your yours yourself yourselves he him his himself she her hers
    herself it its itself we us our ours ourselves they them their theirs themselves"""
)

FINITE_BE = _words("am is are was were")

# They look like a root and an ending, but the root's sound changes or the guide lists them.
NEVER_SLASHED = _words(
    """is was has does says hasta don't won't ain't shan't his hers its ours yours theirs gotten
    broken been seen clothes scissors"""
)

# With the lists of roots, enough to tell English from other text.
COMMON = PRONOUNS | _words(
    """a an the and but or so then because if when where what who why how this that these those
    there here is am are was were be been can could will would not no yes yeah to of in on at
    for with from up down out off all some one two three more too very just now got went said had
    did don't it's that's i'm he's she's there's can't didn't gonna wanna oh okay hi bye mommy
    go do daddy mom dad big little boy girl car um uh mhm uhhuh"""
)

_CONTRACTED = """didn't doesn't don't isn't wasn't weren't aren't can't couldn't wouldn't shouldn't
    hasn't haven't hadn't ain't i'm i've he's she's that's what's there's where's here's they're
    you're they've you've we've they'll you'll it'll"""
# Contractions that quick typists spell without the apostrophe, and that are no other word.
WITH_APOSTROPHE = {word.replace("'", ""): word for word in _CONTRACTED.split()}
