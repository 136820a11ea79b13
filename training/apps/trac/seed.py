import base64
import hashlib
from pathlib import Path

from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket

TICKETS = [
    ("Map tiles flicker when zooming", "defect", "critical", "Renderer", "maria"),
    ("Export a route as PDF", "enhancement", "major", "Routing", "jonas"),
    ("Search ignores accents", "defect", "major", "Search", "admin"),
    ("Update the installation guide", "task", "minor", "Renderer", "maria"),
    ("Route avoids open bridges", "defect", "blocker", "Routing", "admin"),
    ("Dark theme for night driving", "enhancement", "minor", "Renderer", "keiko"),
    ("Search by postcode is slow", "defect", "major", "Search", "jonas"),
    ("Remove the old route cache", "task", "trivial", "Routing", "keiko"),
]
MILESTONES = ["Spring release", "Summer release", "Backlog"]

Path("users").write_text("admin:{SHA}" + base64.b64encode(hashlib.sha1(b"atlas-maps").digest()).decode() + "\n")
env = Environment("atlas")
env.config.set("header_logo", "src", "common/trac_banner.png")
env.config.save()
PermissionSystem(env).grant_permission("admin", "TRAC_ADMIN")
for model, names in [(Component, ["Renderer", "Routing", "Search", "Mobile"]), (Milestone, MILESTONES)]:
    for old in list(model.select(env)):
        old.delete()
    for name in names:
        new = model(env)
        new.name = name
        new.insert()
for number, (summary, kind, priority, component, owner) in enumerate(TICKETS):
    ticket = Ticket(env)
    ticket.populate({"summary": summary, "type": kind, "priority": priority, "component": component, "owner": owner})
    ticket.populate(
        {
            "reporter": "keiko",
            "status": "new",
            "milestone": MILESTONES[number % 3],
            "description": "Reported by two customers this week.",
        }
    )
    ticket.insert()
    if number == 3:
        ticket.populate({"status": "closed", "resolution": "fixed"})
    ticket.save_changes("maria", "I have looked into this on version 2.0.")
