"""Makes private torrents that have no tracker, some complete and some not, in the current folder."""

from hashlib import sha1
from pathlib import Path

PIECE = 2**18
TORRENTS = [
    ("Conference talks 2024", 12, 12),
    ("Field recordings", 20, 7),
    ("City map tiles", 8, 8),
    ("Weather archive", 16, 0),
    ("Lecture notes", 4, 4),
    ("Telescope images", 24, 18),
]


def encoded(value):
    if isinstance(value, int):
        return b"i%de" % value
    if isinstance(value, list):
        return b"l" + b"".join(map(encoded, value)) + b"e"
    if isinstance(value, dict):
        return b"d" + b"".join(encoded(key) + encoded(value[key]) for key in sorted(value)) + b"e"
    data = value.encode() if isinstance(value, str) else value
    return b"%d:%s" % (len(data), data)


for name, pieces, present in TORRENTS:
    folder, each = Path("downloads", name), pieces // 4
    folder.mkdir()
    files = [{"path": [f"part-{at + 1}.zip"], "length": each * PIECE} for at in range(4)]
    for at, file in enumerate(files):
        (folder / file["path"][0]).write_bytes(b"x" * PIECE * min(each, max(0, present - at * each)))
    hashes = sha1(b"x" * PIECE).digest() * pieces
    info = {"name": name, "files": files, "piece length": PIECE, "pieces": hashes, "private": 1}
    Path("torrents", f"{sha1(encoded(info)).hexdigest()}.torrent").write_bytes(encoded({"info": info}))
