"""Fills a mailbox and an address book in the folder that it is given."""

import mailbox
import sqlite3
import sys
from email.message import EmailMessage
from pathlib import Path

MAIL = [
    ("Daniel Osei", "Agenda for Monday's meeting"),
    ("Hanna Virtanen", "Invoice 2041 is overdue"),
    ("Ravi Menon", "Lunch on Friday?"),
    ("Lucia Ortega", "Photos from the trade fair"),
    ("Hanna Virtanen", "Corrected invoice 2041"),
    ("Tom Becker", "Your parking permit"),
    ("Daniel Osei", "Draft of the annual report"),
    ("Ravi Menon", "Holiday cover in August"),
]


def address(name):
    return f"{name.split()[0].lower()}@example.org"


data = Path(sys.argv[1])
box = mailbox.Maildir(data / "mail")
for folder in ("Clients", "Receipts"):
    box.add_folder(folder)
for at, (name, subject) in enumerate(MAIL):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = f"{name} <{address(name)}>", "claire@example.org", subject
    mail["Date"] = f"{at + 3} Jun 2024 {at + 9}:15:00 +0000"
    mail.set_content(f"Hello Claire,\n\nCould you have a look at this before Thursday?\n\nThanks,\n{name}")
    if "nvoice" in subject:
        mail.add_attachment("item,amount\nDesign,1200\n", subtype="csv", filename="invoice-2041.csv")
    kept = mailbox.MaildirMessage(mail)
    kept.set_subdir("cur")
    kept.set_flags(("S", "", "FS")[at % 3])
    box.add(kept)
with sqlite3.connect(data / "roundcube.db") as database:
    database.executescript(Path("/usr/share/roundcube/SQL/sqlite.initial.sql").read_text())
    database.execute("INSERT INTO users (user_id, username, mail_host) VALUES (1, 'claire', '127.0.0.1')")
    database.execute(
        "INSERT INTO identities (user_id, standard, name, email) VALUES (1, 1, 'Claire Dubois', 'claire@example.org')"
    )
    for name in sorted(dict(MAIL)):
        database.execute(
            "INSERT INTO contacts (user_id, name, email, firstname, surname, words) VALUES (1, ?, ?, ?, ?, ?)",
            (name, address(name), *name.split(), f" {name.lower()}"),
        )
