"""A small team chat. Its data lives in memory."""

import sys

from nicegui import ui

CHANNELS = {
    "general": [
        ("Omar", "Good morning! The office is closed on Friday."),
        ("Keiko", "Thanks. Is the demo still at three?"),
        ("Maria", "Yes, in the small meeting room."),
        ("Jonas", "I will bring the new prototype."),
    ],
    "design": [("Keiko", "The new icons are ready for review."), ("Lena", "I like the round ones best.")],
    "releases": [("Jonas", "Version 2.4 is out.")],
    "support": [],
}
MEMBERS = [
    ("Maria Lopez", "Owner"),
    ("Omar Haddad", "Admin"),
    ("Keiko Sato", "Member"),
    ("Jonas Weber", "Member"),
    ("Lena Fischer", "Guest"),
    ("Paul Mensah", "Member"),
]
ROLES = ["Owner", "Admin", "Member", "Guest"]


def icon_button(icon, action=None):
    return ui.button(icon=icon, on_click=action).props("flat round dense color=grey-8")


@ui.refreshable
def channel_list():
    with ui.list().classes("w-full"):
        for name in CHANNELS:
            ui.item(f"# {name}", on_click=lambda name=name: ui.navigate.to(f"/channel/{name}"))


def frame():
    def create():
        if name.validate():
            CHANNELS[name.value] = []
            channel_list.refresh()
            dialog.close()
            ui.notify(f"Channel #{name.value} created", type="positive")

    with ui.dialog() as dialog, ui.card().classes("w-96"):
        ui.label("Create a channel").classes("text-h6")
        rules = {"Enter a name": bool, "This name is already taken": lambda value: value not in CHANNELS}
        name = ui.input("Channel name", validation=rules).classes("w-full")
        ui.textarea("Purpose").classes("w-full")
        ui.switch("Make private")
        with ui.row():
            ui.button("Cancel", on_click=dialog.close).props("flat")
            ui.button("Create", on_click=create)
    with ui.header().classes("items-center"):
        ui.button(icon="menu", on_click=lambda: drawer.toggle()).props("flat round color=white")
        ui.label("Campside").classes("text-h6")
        ui.space()
        with ui.button(icon="notifications").props("flat round color=white"):
            ui.badge("3", color="red").props("floating")
        with ui.button(icon="account_circle").props("flat round color=white"), ui.menu():
            for entry in ("Set a status", "Pause notifications", "My profile", "Sign out"):
                ui.menu_item(entry)
    with ui.left_drawer(value=True).classes("bg-blue-1") as drawer:
        with ui.row().classes("items-center w-full justify-between"):
            ui.label("Channels").classes("text-bold")
            icon_button("add", dialog.open)
        channel_list()
        ui.separator()
        ui.link("Members", "/members")
        ui.link("Preferences", "/preferences")


@ui.page("/")
def sign_in():
    def submit():
        if password.value == "camp-side":
            ui.navigate.to("/channel/general")
        else:
            ui.notify("Wrong email or password", type="negative")

    with ui.card().classes("absolute-center w-96 items-stretch"):
        ui.label("Sign in to Campside").classes("text-h5")
        ui.input("Email")
        password = ui.input("Password", password=True, password_toggle_button=True)
        ui.checkbox("Remember me")
        ui.button("Sign in", on_click=submit)
        ui.link("Forgot your password?", "/")


@ui.page("/channel/{name}")
def channel(name: str):
    async def delete(message):
        if await confirm:
            CHANNELS[name].remove(message)
            ui.notify("Message deleted", close_button="Dismiss")
            messages.refresh()

    def send():
        CHANNELS[name].append(("Maria", draft.value))
        draft.value = ""
        messages.refresh()

    @ui.refreshable
    def messages():
        if not CHANNELS[name]:
            ui.label("No messages yet. Say hello!")
        for number, message in enumerate(CHANNELS[name]):
            with ui.row().classes("w-full items-center"):
                ui.chat_message(
                    message[1], name=message[0], stamp=f"09:{10 + number * 4}", sent=message[0] == "Maria"
                ).classes("grow")
                icon_button("thumb_up")
                icon_button("reply")
                with icon_button("more_vert"), ui.menu():
                    for entry in ("Copy link", "Pin to channel", "Mark unread"):
                        ui.menu_item(entry)
                    ui.menu_item("Delete message", lambda message=message: delete(message))

    frame()
    with ui.dialog() as confirm, ui.card():
        ui.label("Delete this message for everyone?")
        with ui.row():
            ui.button("Keep it", on_click=confirm.close).props("flat")
            ui.button("Delete", color="negative", on_click=lambda: confirm.submit(True))
    with ui.row().classes("w-full items-center"):
        ui.label(f"# {name}").classes("text-h5 grow")
        for icon in ("star_border", "call", "search", "info"):
            icon_button(icon)
    messages()
    with ui.row().classes("w-full items-center"):
        icon_button("attach_file")
        draft = ui.input(placeholder=f"Message #{name}").props("outlined dense").classes("grow")
        icon_button("mood")
        icon_button("send", send)


@ui.page("/members")
def members():
    def invite():
        dialog.close()
        ui.notify(f"Invitation sent to {email.value}", type="positive")

    frame()
    with ui.dialog() as dialog, ui.card().classes("w-96 items-stretch"):
        ui.label("Invite a colleague").classes("text-h6")
        email = ui.input("Email address")
        ui.select(ROLES, label="Role", value="Member")
        ui.select(list(CHANNELS), label="Add to channels", multiple=True, value=["general"]).props("use-chips")
        ui.button("Send invitation", on_click=invite)
    with ui.row().classes("w-full items-center"):
        ui.label("Members").classes("text-h5 grow")
        search = ui.input("Filter members").props("clearable")
        ui.button("Invite", icon="person_add", on_click=dialog.open)
    rows = [{"name": name, "email": f"{name.split()[0].lower()}@example.com", "role": role} for name, role in MEMBERS]
    table = ui.table(rows=rows, row_key="name", selection="multiple", pagination=10).classes("w-full")
    search.bind_value(table, "filter")


@ui.page("/preferences")
def preferences():
    frame()
    with ui.tabs() as tabs:
        for name in ("Profile", "Notifications"):
            ui.tab(name)
    with ui.tab_panels(tabs, value="Profile").classes("w-full"):
        with ui.tab_panel("Profile"):
            ui.input("Full name", value="Maria Lopez")
            ui.input("Job title")
            ui.select(["English", "Deutsch", "Español"], label="Language", value="English").classes("w-48")
            ui.textarea("About me")
            ui.label("Theme")
            ui.toggle(["Light", "Dark", "System"], value="Light")
        with ui.tab_panel("Notifications"):
            ui.label("Notify me about")
            ui.radio(["All messages", "Mentions only", "Nothing"], value="Mentions only")
            ui.switch("Play a sound", value=True)
            ui.switch("Show message previews")
            ui.checkbox("Email me a daily digest")
            ui.number("Minutes before I am away", value=10).classes("w-64")
    ui.button("Save changes", on_click=lambda: ui.notify("Preferences saved", type="positive", position="top-right"))


ui.run(host="127.0.0.1", port=int(sys.argv[1]), title="Campside", show=False, reload=False, reconnect_timeout=30)
