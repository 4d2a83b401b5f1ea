"""How large an input may be. Each limit is far above what a real sample needs."""

MAX_FILE_BYTES = 32 * 2**20  # 50,000 CHAT utterances with their tiers take about 12 MB
MAX_UNPACKED_BYTES = 128 * 2**20  # the inside of a .docx or .xlsx
MAX_UTTERANCE_CHARACTERS = 50_000  # running text may hold a whole sample on one line
MAX_NESTING = 20  # brackets within brackets
MAX_ROWS = 200_000  # of a sheet
MAX_COLUMNS = 64  # of a sheet; those further right are not read
