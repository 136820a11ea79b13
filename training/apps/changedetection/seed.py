"""Makes a store without the default watches, which would fetch other sites. Each watch is of the login page."""

import os
import sys
import time

from changedetectionio.store import ChangeDetectionStore

WATCHES = [
    ("Laptop price", "Shopping"),
    ("Concert tickets", "Shopping"),
    ("Council planning notices", "News"),
    ("Supplier terms", "Work"),
    ("Job openings", "Work"),
    ("Ferry timetable", "Travel"),
]

store = ChangeDetectionStore("data", include_default_watches=False)
now = int(time.time())
for number, (title, tag) in enumerate(WATCHES):
    key = store.add_watch(f"http://127.0.0.1:{sys.argv[1]}/login?page={number}", tag, {"title": title})
    watch = store.data["watching"][key]
    for age, price in [(3, 899), (2, 879), (1, 849)]:
        text = f"{title}\nPrice: ${price}\nIn stock\nFree delivery"
        watch.save_history_text(text, str(now - age * 86400), f"{number}-{age}")
    watch.update(last_checked=now - 600 * number, paused=number == 3)
store.sync_to_json()
# The store's saving thread would keep the process alive.
os._exit(0)
