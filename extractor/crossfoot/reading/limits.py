"""The most that is read. Each limit lies far above what real reports need."""

MAX_FILE_BYTES = 500_000_000
MAX_PAGES = 10_000
MAX_OBJECTS_PER_PAGE = 500_000
MAX_CHARACTERS_PER_PAGE = 500_000
MAX_BLOTS_PER_PAGE = 50_000  # separate specks and letters in a scan
MAX_PIXELS = 40_000_000  # in one picture of a page; a larger page is drawn more coarsely
MAX_WORKER_BYTES = 3_000_000_000
MAX_SILENT_SECONDS = 20.0  # a worker that shows no progress for this long has hung
MAX_LOST_WORKERS = 3  # crashes and hangs in one reading, before the whole file is refused
HEAD_BYTES = 1032  # readers accept up to 1,024 bytes before "%PDF-"
