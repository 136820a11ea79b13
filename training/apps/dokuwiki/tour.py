START = """====== Welcome ======
This handbook tells how we work. New here? Begin with [[onboarding]].
===== Policies =====
  * [[policies:travel]]
  * [[policies:expenses]]
  * [[policies:holidays]]
===== Contacts =====
^ Team ^ Person ^ Extension ^
| Finance | Yuki Tanaka | 214 |
| Travel desk | Marco Bianchi | 305 |
| Facilities | Sam Reid | 118 |
===== Office hours =====
The office is open from **8:00** to **18:30**.
"""
PAGES = [
    ("onboarding", "====== Onboarding ======\nCollect your badge and your travel card.", "First version"),
    ("policies:travel", "====== Travel ======\nBook travel two weeks ahead.", "First version"),
    ("policies:expenses", "====== Expenses ======\nClaim travel costs within 30 days.", "Moved from the intranet"),
    ("policies:holidays", "====== Holidays ======\nEveryone has 28 days a year.", "First version"),
    ("policies:travel", "====== Travel ======\nBook travel three weeks ahead.", "Longer notice"),
    ("policies:travel", "====== Travel ======\nBook travel three weeks ahead.\n\nTake the train.", "Prefer trains"),
    ("start", START, "Add contacts"),
]


async def tour(page, keep):
    async with keep("login", "Opened the login page"):
        await page.goto("/doku.php?id=start&do=login")
    await page.fill("[name=u]", "helen")
    await page.fill("[name=p]", "wrong")
    async with keep("login-failed", "Clicked Log In with a wrong password"):
        await page.click("#dw__login button")
    await page.fill("[name=p]", "Handbook-2024")
    await page.click("#dw__login button")
    await page.get_by_text("Logged in as").wait_for()
    for name, text, summary in PAGES:
        await page.goto(f"/doku.php?id={name}&do=edit")
        await page.fill("#wiki__text", text)
        await page.fill("#edit__summary", summary)
        await page.click("#edbtn__save")
        await page.locator("#dokuwiki__content h1").wait_for()
    async with keep("start", "Opened the start page"):
        await page.goto("/doku.php?id=start")
    async with keep("editor", "Clicked Edit this page"):
        await page.click("#dokuwiki__pagetools .edit a")
    async with keep("link-wizard", "Clicked Internal Link in the editor's toolbar"):
        await page.locator("button[title^='Internal Link']").click()
    await page.goto("/doku.php?id=onboarding")
    await page.fill("#qsearch__in", "travel")
    async with keep("search", "Searched for travel"):
        await page.keyboard.press("Enter")
        await page.locator(".search_fulltextresult").wait_for()
    async with keep("revisions", "Opened the old revisions of the page Travel"):
        await page.goto("/doku.php?id=policies:travel&do=revisions")
    await page.locator("#page__revisions [type=checkbox]").first.check()
    await page.locator("#page__revisions [type=checkbox]").last.check()
    async with keep("differences", "Ticked two revisions and clicked Show differences between selected revisions"):
        await page.click("#page__revisions button")
    async with keep("media", "Opened the Media Manager at the namespace wiki"):
        await page.goto("/doku.php?id=start&do=media&ns=wiki")
    async with keep("admin", "Clicked Admin"):
        await page.click("#dokuwiki__usertools .admin a")
    await page.get_by_role("link", name="User Manager").click()
    for field, value in [
        ("userid", "noor"),
        ("userpass", "Handbook-2024"),
        ("userpass2", "Handbook-2024"),
        ("username", "Noor Haddad"),
        ("usermail", "noor@example.org"),
    ]:
        await page.fill(f"#add_{field}", value)
    async with keep("user-added", "Filled in the Add User form for Noor Haddad and clicked Add"):
        await page.click("[name='fn[add]']")
    async with keep("access", "Opened Access Control List Management"):
        await page.goto("/doku.php?id=start&do=admin&page=acl")
    await page.goto("/doku.php?id=start&do=profile")
    await page.fill("[name=newpass]", "Spring-2025")
    await page.fill("[name=passchk]", "Spring-2026")
    await page.locator("[name=oldpass]").first.fill("Handbook-2024")
    async with keep("passwords-differ", "Clicked Save on the profile with two different new passwords"):
        await page.get_by_role("button", name="Save").click()
    async with keep("recent-changes", "Clicked Recent Changes"):
        await page.get_by_role("link", name="Recent Changes").click()
