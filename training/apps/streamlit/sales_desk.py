"""A small sales application. Its data lives in the browser's session."""

import datetime

import streamlit as st

COLUMNS = ("Customer", "Region", "Plan", "Seats")
CUSTOMERS = [
    ("Alder Foods", "North", "Team", 14),
    ("Birch Legal", "South", "Starter", 3),
    ("Cedar Clinics", "North", "Enterprise", 120),
    ("Delta Freight", "West", "Team", 35),
    ("Elm Studios", "East", "Starter", 5),
    ("Fjord Travel", "West", "Team", 22),
]
EXPENSES = [
    ("Train to Leeds", "Maria", 86.4),
    ("Client lunch", "Jonas", 132),
    ("Trade fair stand", "Keiko", 940),
    ("Hotel in Lyon", "Omar", 218.5),
]
REGIONS = ["North", "South", "East", "West"]
PLANS = ["Starter", "Team", "Enterprise"]

st.set_page_config("Sales Desk", layout="wide")
state = st.session_state
state.setdefault("customers", list(CUSTOMERS))
state.setdefault("expenses", list(EXPENSES))


def sign_in():
    with st.columns(3)[1].form("sign-in"):
        st.header("Sales Desk")
        name, password = st.text_input("Username"), st.text_input("Password", type="password")
        st.checkbox("Keep me signed in")
        if st.form_submit_button("Sign in", type="primary"):
            if (name, password) == ("maria", "sales-desk"):
                state.user = name
                st.rerun()
            st.error("Wrong username or password.")


def overview():
    st.title("Overview")
    st.segmented_control("Period", ["Week", "Month", "Quarter", "Year"], default="Month")
    figures = [
        ("Revenue", "$48,200", "12%"),
        ("Open deals", "17", "-2"),
        ("Win rate", "34%", "3%"),
        ("Refunds", "$610", "-8%"),
    ]
    for column, figure in zip(st.columns(4), figures, strict=True):
        column.metric(*figure, border=True)
    st.warning("Three contracts expire this month.")
    st.progress(0.68, "68% of the quarterly target")
    st.table([dict(zip(COLUMNS, row, strict=True)) for row in state.customers])


@st.dialog("Delete customer")
def delete(row):
    st.write(f"Delete {row[0]}? This cannot be undone.")
    st.checkbox("Also delete its invoices")
    left, right = st.columns(2)
    if left.button("Yes, delete", type="primary"):
        state.customers.remove(row)
        state.notice = f"{row[0]} was deleted."
        st.rerun()
    if right.button("Cancel"):
        st.rerun()


def customers():
    st.title("Customers")
    left, right = st.columns(2)
    search, regions = left.text_input("Search", placeholder="Company name"), right.multiselect("Regions", REGIONS)
    rows = [row for row in state.customers if search.lower() in row[0].lower() and row[1] in (regions or REGIONS)]
    if not rows:
        st.info("No customers match these filters.")
    for row in rows:
        cells = st.columns([3, 2, 2, 1, 2, 1])
        for cell, value in zip(cells, row, strict=False):
            cell.text(value)
        with cells[4].popover("Contact"):
            st.radio("Send by", ["Email", "Text message"], key=f"by{row}")
            st.button("Send reminder", key=f"send{row}")
        if cells[5].button("", icon=":material/delete:", key=f"delete{row}"):
            delete(row)


def new_deal():
    st.title("New deal")
    messages = st.container()
    with st.form("deal"):
        left, right = st.columns(2)
        company, email = left.text_input("Company"), right.text_input("Contact email", help="The quote is sent here.")
        left.selectbox("Region", REGIONS, index=None)
        right.date_input("Closing date", datetime.date(2025, 6, 16))
        left.number_input("Seats", 1, 500, 10)
        right.slider("Discount (%)", 0, 40, 5)
        left.radio("Plan", PLANS, horizontal=True)
        right.checkbox("Needs legal review")
        st.text_area("Notes")
        if st.form_submit_button("Create deal", type="primary"):
            if not company:
                messages.error("Company is required.")
            elif "@" not in email:
                messages.error("Enter a valid contact email.")
            else:
                messages.success(f"The deal with {company} was created.")


def expenses():
    st.title("Expenses")
    waiting, upload = st.tabs(["Waiting for approval", "Upload receipts"])
    for row in state.expenses:
        text, *cells = waiting.container(border=True).columns([4, 1, 1])
        text.markdown(f"**{row[0]}**  \n{row[1]} · ${row[2]:.2f}")
        for cell, verb, done in zip(cells, ["Approve", "Reject"], ["approved", "rejected"], strict=True):
            if cell.button(verb, key=f"{verb}{row}"):
                state.expenses.remove(row)
                state.notice = f"{row[0]} was {done}."
                st.rerun()
    upload.file_uploader("Receipt", ["pdf", "png"])
    upload.pills("Category", ["Travel", "Meals", "Events", "Software"])
    upload.download_button("Download template", "date,amount\n", "expenses.csv")


def settings():
    st.title("Settings")
    st.text_input("Display name", "Maria Lopez")
    for name, is_on in [("Weekly summary", True), ("Alert me about large deals", False), ("Share my calendar", True)]:
        st.toggle(name, is_on)
    st.radio("Currency", ["US dollar", "Euro", "Pound sterling"])
    with st.expander("Advanced"):
        st.time_input("Send reports at", datetime.time(8, 30))
        st.checkbox("Include archived customers")
    if st.button("Save settings", type="primary"):
        st.toast("Settings saved.")


if "notice" in state:
    st.toast(state.pop("notice"))
if "user" in state:
    st.sidebar.caption("Signed in as Maria Lopez")
    st.sidebar.button("Sign out", on_click=state.clear)
    views = [(overview, "home"), (customers, "group"), (new_deal, "add"), (expenses, "receipt"), (settings, "settings")]
    st.navigation(
        [
            st.Page(view, title=view.__name__.replace("_", " ").capitalize(), icon=f":material/{icon}:")
            for view, icon in views
        ]
    ).run()
else:
    st.navigation([st.Page(sign_in)], position="hidden").run()
