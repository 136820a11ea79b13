from base64 import b64encode

REPO = "/maria/booking-api"
ISSUES = [
    ("Refund is sent twice when the card is declined", [1], "tomas"),
    ("Export bookings as CSV", [3], "priya"),
    ("Calendar shows the wrong week in January", [1, 4], "maria"),
    ("Document the rate limits", [4], "tomas"),
    ("Allow a booking for more than eight guests", [3], "maria"),
    ("Which time zone do reminders use?", [6], "priya"),
    ("Search ignores accents in names", [1], "tomas"),
]


async def seed(page):
    async def api(path, method="POST", **data):
        headers = {"Authorization": "Basic " + b64encode(b"maria:Harbour-2024").decode()}
        await page.request.fetch(f"/api/v1{path}", method=method, data=data, headers=headers)

    for name, about in [
        ("booking-api", "Reservations and payments"),
        ("website", "The public site"),
        ("mobile-app", "For iOS and Android"),
        ("handbook", "How we work"),
    ]:
        await api("/user/repos", name=name, description=about, auto_init=True, issue_labels="Default", license="MIT")
    for name in ("tomas", "priya", "jonas"):
        await api("/admin/users", username=name, email=f"{name}@example.org", password="Harbour-2024")
        await api(f"/repos{REPO}/collaborators/{name}", "PUT", permission="write")
    for title in ("Version 1.2", "Version 2.0"):
        await api(f"/repos{REPO}/milestones", title=title)
    for title, labels, who in ISSUES:
        body = "Reported by the front desk.\n\n- [x] Reproduce it\n- [ ] Add a test"
        await api(f"/repos{REPO}/issues", title=title, body=body, labels=labels, assignees=[who], milestone=1)
    await api(f"/repos{REPO}/issues/1/comments", body="It happens only after a retry.")
    for path in ("src/refunds.py", "docs/setup.md", "Makefile"):
        await api(f"/repos{REPO}/contents/{path}", content=b64encode(b"# To do\n").decode(), message=f"Add {path}")


async def tour(page, keep):
    await seed(page)
    await page.goto("/user/login")
    await page.fill("#user_name", "maria")
    await page.fill("#password", "wrong")
    async with keep("login-failed", "Clicked Sign In with a wrong password"):
        await page.get_by_role("button", name="Sign In").click()
    await page.fill("#password", "Harbour-2024")
    async with keep("dashboard", "Signed in as maria"):
        await page.get_by_role("button", name="Sign In").click()
        await page.get_by_text("maria/handbook").last.wait_for()
    async with keep("new-repository", "Opened the form for a new repository"):
        await page.goto("/repo/create")
    await page.fill("#repo_name", "website")
    await page.fill("#description", "A second try at the site")
    await page.check("input[name=private]")
    async with keep("name-taken", "Clicked Create Repository with the name website, which is already used"):
        await page.get_by_role("button", name="Create Repository").click()
    async with keep("repository", "Opened the repository booking-api"):
        await page.goto(REPO)
    async with keep("issues", "Opened the Issues tab"):
        await page.goto(f"{REPO}/issues")
    async with keep("sort-menu", "Clicked Sort above the list of issues"):
        await page.locator("#issue-filters .dropdown", has_text="Sort").click()
    await page.goto(f"{REPO}/issues/new")
    await page.fill("#issue_title", "Invoice has no VAT number")
    async with keep("new-issue", "Typed a title and a description in the new issue form"):
        await page.locator("textarea[name=content]").fill("Customers in Germany need it on every invoice.")
    async with keep("issue", "Opened the issue Refund is sent twice when the card is declined"):
        await page.goto(f"{REPO}/issues/1")
    async with keep("labels", "Opened the repository's labels"):
        await page.goto(f"{REPO}/labels")
    async with keep("delete-label", "Clicked Delete in the row of the label duplicate"):
        await page.locator("li.item", has_text="duplicate").get_by_text("Delete").click()
    await page.goto(f"{REPO}/milestones/new")
    await page.fill("input[name=title]", "Summer release")
    async with keep("milestone-created", "Clicked Create Milestone with the title Summer release"):
        await page.get_by_role("button", name="Create Milestone").click()
    await page.goto(f"{REPO}/settings")
    async with keep("settings-saved", "Clicked Update Settings in the repository's settings"):
        await page.get_by_role("button", name="Update Settings").first.click()
    async with keep("users", "Opened Site Administration > User Accounts"):
        await page.goto("/-/admin/users")
    async with keep("account-menu", "Clicked the avatar in the top bar"):
        await page.locator("#navbar .dropdown").last.click()
