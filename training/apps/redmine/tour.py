PROJECT = "/projects/warehouse-app"


async def tour(page, keep):
    await page.goto("/login")
    await page.fill("#username", "admin")
    await page.fill("#password", "wrong")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await page.click("#login-submit")
    await page.fill("#password", "Tracker-2024")
    await page.click("#login-submit")
    await page.locator("#loggedas").wait_for()
    async with keep("overview", "Opened the project Warehouse App"):
        await page.goto(PROJECT)
    async with keep("issues", "Clicked the Issues tab"):
        await page.click("#main-menu a.issues")
    async with keep("row-menu", "Clicked the three dots in the row of Stock count goes negative"):
        await page.click("#issue-4 .js-contextmenu")
        await page.locator("#context-menu ul").first.wait_for()
    async with keep("new-issue", "Opened the new issue form"):
        await page.goto(f"{PROJECT}/issues/new")
    async with keep("subject-blank", "Clicked Create on the new issue form with an empty Subject"):
        await page.click("#issue-form [name=commit]")
    await page.fill("#issue_subject", "Pallet weight is rounded down")
    await page.fill("#issue_description", "A pallet of 412.8 kg is saved as 412 kg.")
    await page.select_option("#issue_priority_id", label="High")
    await page.select_option("#issue_assigned_to_id", label="Aisha Bello")
    async with keep("issue-created", "Filled in the subject Pallet weight is rounded down and clicked Create"):
        await page.click("#issue-form [name=commit]")
    await page.goto("/issues/9/time_entries/new")
    await page.fill("#time_entry_hours", "two")
    async with keep("time-invalid", "Clicked Create on the spent time form with two as the Hours and no Activity"):
        await page.click("#new_time_entry [name=commit]")
    async with keep("spent-time", "Clicked the Spent time tab"):
        await page.click("#main-menu a.time-entries")
    async with keep("roadmap", "Clicked the Roadmap tab"):
        await page.click("#main-menu a.roadmap")
    await page.goto(f"{PROJECT}/settings")
    async with keep("settings-saved", "Clicked Save in the project's settings"):
        await page.locator("#tab-content-info [name=commit]").click()
    async with keep("members", "Clicked the Members tab of the settings"):
        await page.click("#tab-members")
    async with keep("new-member", "Clicked New member"):
        await page.get_by_role("link", name="New member").click()
        await page.locator("#ajax-modal form").wait_for()
    await page.goto(PROJECT)
    await page.fill("#q", "Rotterdam")
    async with keep("search", "Searched for Rotterdam"):
        await page.keyboard.press("Enter")
        await page.locator("#search-results").wait_for()
    async with keep("users", "Opened Administration > Users"):
        await page.goto("/users")
    async with keep("account", "Clicked My account"):
        await page.click("a.my-account")
